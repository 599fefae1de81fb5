//! The last bytes of a stream, found in bounded memory.

use std::io::{self, Read};

/// Reads the source to its end. Gives the number of bytes read, and the last `len` of them.
pub(crate) fn read_tail(mut source: impl Read, len: usize) -> io::Result<(u64, Vec<u8>)> {
    let (mut total, mut tail) = (0, Vec::new());
    while let count @ 1.. = (&mut source).take(len.max(64 << 10) as u64).read_to_end(&mut tail)? {
        total += count as u64;
        tail.drain(..tail.len().saturating_sub(len));
    }
    Ok((total, tail))
}
