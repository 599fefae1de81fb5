//! `order`, on read and write.

use super::{Payment, errors};
use crate::support::{Folder, assert_mentions, read_error};
use flatfile::ErrorKind::{Options, Order, Row, Totals, Value};
use flatfile::FlatFile;

#[test]
fn a_file_that_ends_too_soon_says_what_is_missing() {
    let error = read_error::<Payment>("H\nD|5\n");
    assert_mentions(&error, &["the file ends before Trailer"]);
    assert_eq!(errors::<Payment>("H\nD|5\n"), [(Order, 3)]);
    assert_mentions(&read_error::<Payment>(""), &["the file ends before Header"]);
}

#[test]
fn a_record_out_of_order_says_what_could_come_next() {
    let error = read_error::<Payment>("H\nH\nT|0|0\n");
    assert_eq!((error.line(), error.raw()), (Some(2), Some(&b"H\n"[..])));
    assert_mentions(&error, &["Header is out of order", "Detail", "Trailer"]);
    assert_mentions(&read_error::<Payment>("H\nT|0|0\nD|1\n"), &["Detail", "the end of the file"]);
}

#[test]
fn one_slip_gives_one_error() {
    for (input, error) in [
        ("D|5\nD|7\nT|2|12\n", (Order, 1)),
        ("H\nD|5\nH\nD|7\nT|2|12\n", (Order, 3)),
        ("H\nD|5\nT|1|5\nT|1|5\n", (Order, 4)),
        ("H\nD|5\nT|1|5\nH\nD|7\nT|1|7\n", (Order, 4)),
        ("X\nD|5\nT|1|5\n", (Row, 1)),
        ("H|\nD|5\nT|1|5\n", (Row, 1)),
        ("H\nX|5\nD|7\nT|2|12\n", (Row, 2)),
        ("H\nD|x\nD|7\nT|2|12\n", (Value, 2)),
        ("H\nD|5|\nD|7\nT|2|12\n", (Row, 2)),
        ("H\nD|5\nX|1|5\n", (Row, 3)),
        ("H\nD|5\nT|1|x\n", (Value, 3)),
        ("H\nD|6\nT|1|5\n", (Totals, 3)),
    ] {
        assert_eq!(errors::<Payment>(input), [error], "{input:?}");
    }
}

#[derive(FlatFile, Debug)]
#[flatfile(order = "Head (Open Entry+ Close)* Foot")]
enum Batched {
    #[flatfile(tag = "C", totals(sum = sum(Entry.amount)))]
    Close { sum: u32 },
    #[flatfile(tag = "H")]
    Head { id: u8 },
    #[flatfile(tag = "O")]
    Open { id: u8 },
    #[flatfile(tag = "E")]
    Entry { amount: u32 },
    #[flatfile(tag = "F", totals(sum = sum(Entry.amount), batches = count(Close)))]
    Foot { sum: u32, batches: u8 },
}

const BATCHES: &str = "H,1\nO,1\nE,10\nE,20\nC,30\nO,2\nE,5\nC,5\nF,35,2\n";

#[test]
fn a_typo_anywhere_in_nested_batches_gives_one_error() {
    assert_eq!(errors::<Batched>(BATCHES), []);
    for (at, old) in BATCHES.char_indices().filter(|&(_, old)| old != '\n') {
        for typo in ["?", "\"\"?"] {
            let input = format!("{}{typo}{}", &BATCHES[..at], &BATCHES[at + old.len_utf8()..]);
            assert_eq!(errors::<Batched>(&input).len(), 1, "{input:?}");
        }
    }
}

#[test]
fn a_lost_or_doubled_line_gives_one_error() {
    let lines: Vec<_> = BATCHES.split_inclusive('\n').collect();
    for at in 0..lines.len() {
        let lost = [&lines[..at], &lines[at + 1..]].concat().concat();
        let doubled = [&lines[..=at], &lines[at..]].concat().concat();
        for input in [lost, doubled] {
            assert_eq!(errors::<Batched>(&input).len(), 1, "{input:?}");
        }
    }
}

#[test]
fn a_file_cut_at_any_record_is_an_error_unless_a_limit_cuts_it() {
    let lines: Vec<_> = BATCHES.split_inclusive('\n').collect();
    for count in 0..lines.len() {
        assert_eq!(errors::<Batched>(lines[..count].concat()), [(Order, count as u64 + 1)]);
        let limited = Batched::options().limit(count as u64).reader(BATCHES.as_bytes()).unwrap();
        assert_eq!(limited.map(Result::unwrap).count(), count);
    }
}

#[test]
fn errors_of_order_and_totals_are_never_rejects() {
    for (input, kind) in [("H\nH\nT|0|0\n", Order), ("H\nD|1\n", Order), ("H\nT|1|0\n", Totals)] {
        let mut rejects = Vec::new();
        let reader = Payment::options().rejects(&mut rejects).reader(input.as_bytes()).unwrap();
        let kinds: Vec<_> = reader.filter_map(Result::err).map(|error| error.kind()).collect();
        assert_eq!((kinds, rejects), (vec![kind], vec![]));
    }
}

#[test]
fn order_and_totals_hold_for_each_file() {
    let folder = Folder::new();
    let (whole, cut) = (folder.file("whole", "H\nD|5\nT|1|5\n"), folder.file("cut", "H\nD|7\n"));
    let results: Vec<_> = Payment::options().open_all([&whole, &cut, &whole]).unwrap().collect();
    let errors: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    assert_eq!((results.len(), errors.len()), (9, 1));
    assert_eq!((errors[0].kind(), errors[0].path()), (Order, Some(&*cut)));
}

#[test]
fn the_writer_refuses_a_record_out_of_order_and_goes_on() {
    let mut writer = Payment::writer(Vec::new());
    let detail = Payment::Detail { cents: 5 };
    assert_mentions(&writer.write(&detail).unwrap_err(), &["Detail is out of order", "Header"]);
    writer.write(&Payment::Header).unwrap();
    writer.write(&detail).unwrap();
    assert_eq!(writer.write(&Payment::Header).unwrap_err().kind(), Order);
    writer.write(&Payment::Trailer { rows: 1, cents: 5 }).unwrap();
    assert_eq!(writer.write(&detail).unwrap_err().kind(), Order);
    assert_eq!(writer.records(), 3);
    assert_eq!(writer.finish().unwrap(), b"H\nD|5\nT|1|5\n");
}

#[test]
fn a_file_without_its_trailer_is_neither_created_nor_appended_to() {
    let folder = Folder::new();
    let mut writer = Payment::create(folder.path("new")).unwrap();
    writer.write(&Payment::Header).unwrap();
    assert_mentions(&writer.finish().unwrap_err(), &["ends before Trailer"]);
    assert_eq!(Payment::options().append(folder.path("new")).unwrap_err().kind(), Options);
    assert!(!folder.path("new").exists());
}
