//! Threads that read their own ranges of a file or a slice get just what a serial read does.

use super::{describe, show};
use flatfile::{FlatFile, Options, Owned, Part, Reader};
use std::fmt::Debug;
use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn on_threads(count: usize, work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work);
}

/// The outcomes, which must come from records that were each handed to `map` once and no others.
fn mapped<T: Owned + Debug>(reader: Reader<'_, T, impl Read>) -> Vec<String> {
    let calls = AtomicUsize::new(0);
    let map = |record: T| (calls.fetch_add(1, Relaxed), format!("{record:?}")).1;
    let outcomes: Vec<_> = reader.par_map(map).collect();
    assert_eq!(calls.into_inner(), outcomes.iter().flatten().count());
    outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(|error| describe(&error))).collect()
}

#[track_caller]
fn assert_same(ours: &[String], serial: &[String], way: &str) {
    for index in 0..ours.len().max(serial.len()) {
        assert_eq!(ours.get(index), serial.get(index), "number {index}, {way}");
    }
}

/// Rows are drawn by `row` until the file has several dozen short ranges and some long ones.
fn assert_ranges_agree<T: Owned + Debug>(
    options: fn() -> Options<'static, T>,
    row: fn(&mut fastrand::Rng) -> Vec<u8>,
) {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut random, mut bytes) =
        (folder.path().join("file"), fastrand::Rng::with_seed(7), Vec::new());
    while bytes.len() < 600_000 {
        bytes.extend(row(&mut random));
    }
    std::fs::write(&path, &bytes).unwrap();
    let serial: Vec<_> = options().__general_path().open(&path).unwrap().map(show).collect();
    let unnamed: Vec<_> =
        serial.iter().map(|line| line.replace(&format!("{}:", path.display()), "line ")).collect();
    assert!(serial.len() > 200);
    on_threads(5, || {
        assert_same(&mapped(options().open(&path).unwrap()), &serial, "from a file");
        if !T::LAYOUT.is_fixed() {
            assert_same(&mapped(options().reader(&bytes[..]).unwrap()), &unnamed, "from a slice");
        }
        let Ok(parts) = options().split(&path, 3) else { return };
        let read = |part| mapped(options().open_part(&path, part).unwrap());
        assert_same(&parts.into_iter().flat_map(read).collect::<Vec<_>>(), &serial, "in parts");
    });
}

#[derive(FlatFile, Debug)]
#[flatfile(comment = '#')]
#[allow(dead_code, reason = "compared through `Debug`")]
struct Note(u32, String, #[flatfile(line_number)] u64, #[flatfile(row_number)] u64);

/// Text that looks like rows, so that a guess inside it finds nothing amiss.
fn false_rows(random: &mut fastrand::Rng, line_end: &str) -> String {
    format!("1,a{line_end}").repeat(if random.u8(..8) == 0 {
        random.usize(..1500)
    } else {
        random.usize(..4)
    })
}

#[test]
fn quoted_line_ends_and_bare_quotes_do_not_mislead_a_guess() {
    assert_ranges_agree(Note::options, |random| {
        let text = false_rows(random, "\r\n");
        let rows = [
            format!("7,\"{text}\"\r\n"),
            "8,12\" pipe\n".into(),
            "#\"\r".into(),
            "x,\"\"\"\"\n\n".into(),
        ];
        rows[random.usize(..4)].clone().into()
    });
}

#[test]
fn escaped_line_ends_do_not_mislead_a_guess() {
    assert_ranges_agree(
        || Note::options().escape('\\'),
        |random| {
            let text = false_rows(random, "\\\n").replace(',', "\\,");
            format!("7,{text}{}\n", random.choice(["", "\\\\", "\\\"", "\\\r\n"]).unwrap()).into()
        },
    );
}

#[test]
fn ranges_of_utf16_begin_at_whole_units() {
    assert_ranges_agree(
        || Note::options().encoding("utf-16le"),
        |random| {
            let row = format!("7,\"\u{0A0A}{}🙂\"\n", false_rows(random, "\n"));
            row.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
    );
}

#[test]
fn a_row_longer_than_a_range_is_read() {
    assert_ranges_agree(Note::options, |random| match random.usize(..1000) {
        0 => format!("1,\"{}\"\n", "2,b\n".repeat(40_000)).into(),
        _ => format!("3,{}\n", "c".repeat(80)).into(),
    });
}

#[test]
fn the_order_of_records_is_followed_across_ranges() {
    #[derive(FlatFile, Debug)]
    #[flatfile(order = "(Open Item* Close)*")]
    enum Batch {
        #[flatfile(tag = "O")]
        Open,
        #[flatfile(tag = "I")]
        Item { note: String },
        #[flatfile(tag = "C")]
        Close,
    }

    assert_ranges_agree(Batch::options, |random| {
        let items = format!("I,{}\n", "x".repeat(60)).repeat(random.usize(..90));
        format!("{}{items}C\n", if random.u8(..20) == 0 { "" } else { "O\n" }).into()
    });
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, terminator = "")]
struct Packed(
    #[flatfile(pic = "9(5) COMP-3")] u32,
    #[flatfile(width = 94)] String,
    #[allow(dead_code, reason = "compared through `Debug`")]
    #[flatfile(row_number)]
    u64,
);

fn packed(random: &mut fastrand::Rng) -> Vec<u8> {
    [&[0x12, 0x34, if random.u8(..50) == 0 { 0x0A } else { 0x5F }][..], &[b'x'; 94]].concat()
}

#[test]
fn records_of_one_length_are_found_by_arithmetic() {
    assert_ranges_agree(Packed::options, packed);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    std::fs::write(&path, packed(&mut fastrand::Rng::with_seed(1)).repeat(10)).unwrap();
    let part = |first: u64, count: u64| Part {
        byte: 97 * first,
        len: 97 * count,
        line: 1,
        record: first + 1,
    };
    assert_eq!(Packed::options().split(&path, 3).unwrap(), [part(0, 4), part(4, 3), part(7, 3)]);
}

#[test]
fn few_bad_rows_are_converted_ahead_of_the_caller() {
    static CONVERTED: AtomicUsize = AtomicUsize::new(0);
    fn refuse(_: &Bad) -> Result<(), &'static str> {
        CONVERTED.fetch_add(1, Relaxed);
        Err("bad")
    }
    #[derive(FlatFile)]
    #[flatfile(validate = refuse)]
    struct Bad(u8);

    let file = "1\n".repeat(150_000);
    on_threads(8, || {
        let outcomes = Bad::reader(file.as_bytes()).par_map(|bad| bad.0).enumerate();
        let waiting = outcomes
            .map(|(index, outcome)| (outcome.unwrap_err(), CONVERTED.load(Relaxed) - index).1);
        assert!(waiting.max().unwrap() < 20_000);
    });
    assert_eq!(CONVERTED.load(Relaxed), 150_000);
}
