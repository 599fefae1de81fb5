//! Reading and writing through tokio's traits.

use super::inputs::{Balance, Batch, Note, Sample};
use super::{Transcript, show};
use crate::support::{assert_mentions, block_on};
use fastrand::Rng;
use flatfile::{Compression, ErrorKind, FlatFile, Owned};
use futures_core::Stream;
use std::fmt::Debug;
use std::io::{self, Read};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// Often not ready, sometimes interrupted, and then passes at most `most` bytes.
struct Fitful<T> {
    inner: T,
    most: usize,
    random: Rng,
}

impl<T> Fitful<T> {
    fn new(inner: T, most: usize) -> Fitful<T> {
        Fitful { inner, most, random: Rng::with_seed(1) }
    }

    fn allowance(&mut self, context: &mut Context<'_>) -> Poll<io::Result<usize>> {
        match self.random.u8(..6) {
            0..3 => {
                context.waker().wake_by_ref();
                Poll::Pending
            }
            3 => Poll::Ready(Err(io::ErrorKind::Interrupted.into())),
            _ => Poll::Ready(Ok(self.random.usize(1..=self.most))),
        }
    }
}

impl<R: Read + Unpin> AsyncRead for Fitful<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        room: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.allowance(context).map(|len| {
            let count = self.inner.read(room.initialize_unfilled_to(len?.min(room.remaining())))?;
            room.advance(count);
            Ok(())
        })
    }
}

impl<W: io::Write + Unpin> AsyncWrite for Fitful<W> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.allowance(context).map(|len| self.inner.write(&bytes[..len?.min(bytes.len())]))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.allowance(context).map(|len| len.and_then(|_| self.inner.flush()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        panic!("the destination is the caller's to shut down")
    }
}

/// Drops the future if it is not ready at once.
fn now<F: Future>(future: F) -> Poll<F::Output> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}

fn assert_async_is_serial<T: Owned + Debug + Sample>() {
    let mut dropped = 0;
    for case in T::cases() {
        let source = || Fitful::new(&case.input[..], case.input.len() / 3 + 1);
        let serial = Transcript::serial::<T>(&case);
        let streamed = Transcript::of::<T>(&case, |options| {
            let mut reader = options.async_reader(source()).unwrap();
            block_on(async {
                let mut outcomes = Vec::new();
                while let Some(outcome) =
                    std::future::poll_fn(|context| Pin::new(&mut reader).poll_next(context)).await
                {
                    outcomes.push(show(outcome));
                }
                outcomes
            })
        });
        streamed.assert_same(&serial, &case);

        let impatient = Transcript::of::<T>(&case, |options| {
            let (mut reader, mut outcomes) = (options.async_reader(source()).unwrap(), Vec::new());
            loop {
                match now(reader.read()).map(Result::transpose) {
                    Poll::Pending => dropped += 1,
                    Poll::Ready(Some(outcome)) => outcomes.push(show(outcome)),
                    Poll::Ready(None) => return outcomes,
                }
            }
        });
        impatient.assert_same(&serial, &case);
    }
    assert!(dropped > 100);
}

#[test]
fn async_reading_is_serial_reading_even_if_pending_reads_are_dropped() {
    assert_async_is_serial::<Note>();
    assert_async_is_serial::<Balance>();
    assert_async_is_serial::<Batch>();
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(skip_rows = 1, header, footer_rows = 1)]
struct Name<'a> {
    name: &'a str,
}

#[test]
fn an_async_reader_lends_records_and_knows_its_margins() {
    block_on(async {
        let source = Fitful::new(&b"top\nname\n\"a\"\"b\"\nend\n"[..], 2);
        let mut reader = Name::options().async_reader(source).unwrap();
        assert_eq!(reader.headers().await.unwrap(), ["name"]);
        assert_eq!(reader.read().await.unwrap(), Some(Name { name: "a\"b" }));
        assert_eq!(reader.read().await.unwrap(), None);
        assert_eq!([reader.skipped_lines(), reader.footer_lines()], [["top"], ["end"]]);
        let progress = reader.progress();
        assert_eq!((progress.records, progress.lines, progress.bytes), (1, 4, 20));
    });
    let packed = Name::options().compression(Compression::Gzip).async_reader(&b""[..]);
    assert_mentions(&packed.unwrap_err(), &["does not decompress"]);
}

#[test]
fn an_async_writer_writes_each_record_once_even_if_pending_writes_are_dropped() {
    let names: Vec<_> = (0..3000).map(|number| format!("{number:060}")).collect();
    let expected = format!("top\nname\n{}\nend\n", names.join("\n"));
    for compression in [Compression::None, Compression::Gzip] {
        let options = Name::options().compression(compression);
        let (mut writer, mut dropped) =
            (options.async_writer(Fitful::new(Vec::new(), 500)).unwrap(), 0);
        block_on(writer.write_line("top")).unwrap();
        for (index, name) in names.iter().enumerate() {
            while now(writer.write(&Name { name })).map(Result::unwrap).is_pending() {
                dropped += 1;
            }
            if index % 1300 == 0 {
                _ = now(writer.flush()).map(Result::unwrap);
            }
        }
        block_on(writer.write_line("end")).unwrap();
        assert!(writer.records() == 3000 && dropped > 0);
        let (bytes, mut text) = (block_on(writer.finish()).unwrap().inner, String::new());
        match compression {
            Compression::Gzip => flate2::read::GzDecoder::new(&bytes[..]).read_to_string(&mut text),
            _ => (&bytes[..]).read_to_string(&mut text),
        }
        .unwrap();
        assert!(text == expected);
    }
}

#[test]
fn an_async_writer_checks_order_and_fills_totals() {
    block_on(async {
        let mut writer = Batch::options().async_writer(Vec::new()).unwrap();
        let (entry, mut close) =
            (Batch::Entry { cents: 5, text: "a".into() }, Batch::Close { count: 0, cents: 0 });
        assert_eq!(writer.write(&entry).await.unwrap_err().kind(), ErrorKind::Order);
        writer.write(&Batch::Open).await.unwrap();
        writer.write(&entry).await.unwrap();
        writer.fill_totals(&mut close).unwrap();
        writer.write(&close).await.unwrap();
        assert_eq!(writer.finish().await.unwrap(), b"O\nE,5,a\nC,1,5\n");

        let empty = Batch::options().async_writer(Vec::new()).unwrap();
        assert_eq!(empty.finish().await.unwrap_err().kind(), ErrorKind::Order);
    });
}

#[test]
fn an_async_writer_that_fails_or_is_dropped_says_so() {
    block_on(async {
        let mut room = [0; 1];
        let mut writer = Batch::options().async_writer(Fitful::new(&mut room[..], 9)).unwrap();
        writer.write(&Batch::Open).await.unwrap();
        assert_eq!(writer.flush().await.unwrap_err().kind(), ErrorKind::Io);
        assert_mentions(&writer.finish().await.err().unwrap(), &["earlier write"]);
    });
    let mut warnings = 0;
    drop(Batch::options().on_warning(|_| warnings += 1).async_writer(Vec::new()));
    assert_eq!(warnings, 1);
}
