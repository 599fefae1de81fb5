//! A group that fails is not held, however long it goes on.

use crate::Cycle;
use crate::heap::measure;
use flatfile::{ErrorKind, FlatFile, Group};
use std::io::{self, Read};

#[derive(FlatFile)]
struct Head(u32);

#[derive(FlatFile)]
struct Line(String, u32);

#[derive(FlatFile)]
enum Record {
    #[flatfile(tag = "H")]
    Head(Head),
    #[flatfile(tag = "L")]
    Line(Line),
}

#[derive(Group)]
#[flatfile(of = Record)]
struct Order {
    head: Head,
    lines: Vec<Line>,
}

/// The heap's peak for an order of so many lines and a small one after it, and the kinds of error.
fn cost(line: &str, count: usize, keeps_rejects: bool) -> (isize, Vec<ErrorKind>) {
    let lines = Cycle { bytes: line.as_bytes(), at: 0 }.take((line.len() * count) as u64);
    let source = b"H,1\n".chain(lines).chain(&b"H,2\nL,nut,3\n"[..]);
    let (usage, kinds) = measure(|| {
        let options = Record::options().max_record_bytes(50_000).on_warning(|_| {});
        let options = if keeps_rejects { options.rejects(io::sink()) } else { options };
        let (mut reader, mut kinds) = (options.reader(source).unwrap(), Vec::new());
        loop {
            match reader.read_group::<Order>().transpose().expect("the small order is read") {
                Ok(order) => break assert_eq!((order.head.0, order.lines.len()), (2, 1)),
                Err(error) => kinds.push(error.kind()),
            }
        }
        kinds
    });
    (usage.peak, kinds)
}

#[test]
fn five_times_the_lines_take_no_more_memory() {
    for (line, keeps_rejects, kinds) in [
        ("L,a bolt of good steel,1\n", false, &[ErrorKind::Limit][..]),
        ("L,a bolt of good steel,1\n", true, &[ErrorKind::Limit]),
        ("L,a bolt of good steel,x\n", false, &[ErrorKind::Value]),
        ("L,a bolt of good steel,x\n", true, &[]),
    ] {
        let [small, large] = [10_000, 50_000].map(|count| cost(line, count, keeps_rejects));
        assert_eq!(large.1, kinds, "{line:?}");
        assert!(large.0 <= small.0 + small.0 / 4, "{line:?}: {}, then {}", small.0, large.0);
    }
}
