//! The members of a gzip file, as one stream.

use super::Retrying;
use flate2::bufread::GzDecoder;
use std::io::{self, BufRead, BufReader, Read};

const IS_PRESENT: &str = "a member is taken only to be replaced";

pub(crate) struct Members<R> {
    member: Option<GzDecoder<BufReader<Retrying<R>>>>,
    /// Whether zeros have followed a member, as tapes and block devices leave them.
    pub is_padded: bool,
}

impl<R: Read> Members<R> {
    pub fn new(source: Retrying<R>) -> Members<R> {
        let member = GzDecoder::new(BufReader::with_capacity(32 << 10, source));
        Members { member: Some(member), is_padded: false }
    }

    pub fn bytes_read(&self) -> u64 {
        self.member.as_ref().expect(IS_PRESENT).get_ref().get_ref().bytes_read
    }

    /// Passes over the zeros after a member, and says whether anything follows them.
    fn skip_padding(&mut self) -> io::Result<bool> {
        let source = self.member.as_mut().expect(IS_PRESENT).get_mut();
        loop {
            let bytes = source.fill_buf()?;
            match bytes.iter().take_while(|&&byte| byte == 0).count() {
                0 => return Ok(!bytes.is_empty()),
                zeros => source.consume(zeros),
            }
            self.is_padded = true;
        }
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.member.as_mut().expect(IS_PRESENT).read(room)?;
            if count > 0 || room.is_empty() || !self.skip_padding()? {
                return Ok(count);
            }
            self.member = self.member.take().map(|member| GzDecoder::new(member.into_inner()));
        }
    }
}
