//! What holds for any value and any input, over a spread of fixed-width layouts.

use crate::support::outcomes;
use fastrand::Rng;
use flatfile::{FlatFile, Owned, from_slice};
use rust_decimal::Decimal;
use std::fmt::Debug;

trait Hostile {
    fn hostile(random: &mut Rng) -> Self;
}

impl Hostile for String {
    /// Has no blanks at its ends, where a column may add or take them.
    fn hostile(random: &mut Rng) -> Self {
        const PIECES: [&str; 24] = [
            "a", "b", "A", "Z", "1", "7", "0", " ", "_", "*", "-", "#", "NA", "\t", "\n", "\r",
            "\0", "\x0E", "\x1A", "\u{85}", "é", "日", "ソ", "\u{FEFF}",
        ];
        let choice = if random.bool() { 13 } else { PIECES.len() };
        let text: String = (0..random.usize(..4)).map(|_| PIECES[random.usize(..choice)]).collect();
        text.trim_matches(' ').into()
    }
}

impl Hostile for i64 {
    fn hostile(random: &mut Rng) -> Self {
        match random.u8(..12) {
            0 => [0, 10, 13, 0x0D0A, 0x2020, 0x4040, -1, i64::MIN, i64::MAX][random.usize(..9)],
            1 => random.i64(..) >> random.u8(..64),
            _ => random.i64(-999..9999) / 10_i64.pow(random.u32(..4)),
        }
    }
}

impl Hostile for Decimal {
    fn hostile(random: &mut Rng) -> Self {
        Decimal::new(i64::hostile(random), random.u32(..3) + u32::from(random.u8(..8) == 0))
    }
}

impl Hostile for char {
    fn hostile(random: &mut Rng) -> Self {
        String::hostile(random).chars().next().unwrap_or(' ')
    }
}

impl<T: Hostile> Hostile for Option<T> {
    fn hostile(random: &mut Rng) -> Self {
        (random.u8(..4) > 0).then(|| T::hostile(random))
    }
}

/// Declares each layout, and runs both properties on it in a module of its own.
macro_rules! layouts {
    ($($module:ident($($file:tt)*) { $($type:ty: ($($options:tt)*)),+ $(,)? })+) => {$(
        mod $module {
            use super::*;

            #[derive(Debug, PartialEq, FlatFile)]
            #[flatfile(fixed, $($file)*)]
            struct Row($(#[flatfile($($options)*)] $type),+);

            impl Hostile for Row {
                fn hostile(random: &mut Rng) -> Self {
                    Row($(<$type>::hostile(random)),+)
                }
            }

            #[test]
            fn values_read_back_equal_or_are_refused() {
                check_values::<Row>();
            }

            #[test]
            fn damaged_input_reads_alike_in_pieces_of_any_size() {
                check_damage::<Row>();
            }
        }
    )+};
}

layouts! {
    plain(comment = '#') { String: (width = 4), Option<String>: (width = 3, align = "right"), i64: (width = 4), char: (width = 1) }
    zero_filled(pad = '0', terminator = "\r\n") { i64: (width = 4), Option<i64>: (width = 18), Decimal: (width = 7, scale = 2) }
    null_tokens(null = "NA", gap = 1, line_sequential) { Option<String>: (width = 3), Option<Decimal>: (width = 6), String: (width = 4) }
    pads(null_char = '*', terminator = "_") { Option<String>: (width = 4, pad = ['-', '0']), Option<i64>: (width = 5, pad = '#', repeat_null) }
    characters(unit = "chars", terminator = "") { String: (width = 3), Option<char>: (width = 1), i64: (width = 4) }
    utf_16(encoding = "utf-16le", record_gap = 2) { String: (width = 3), Option<i64>: (pic = "S9(4)") }
    shift_jis(encoding = "shift_jis") { String: (width = 4), Option<String>: (width = 3, filler_before = 1), i64: (pic = "S9(4) COMP") }
    iso_2022(encoding = "iso-2022-jp") { String: (width = 9), Option<String>: (width = 10, null_char = '日'), i64: (width = 4) }
    host(encoding = "ibm037") { Option<i64>: (pic = "S9(4) COMP-5", null_char = 0x40), String: (width = 3), Decimal: (pic = "S9(15)V99 COMP-3"), i64: (pic = "S9(5)") }
    shifts(encoding = "ibm939", rdw, bdw) { String: (width = 6), i64: (pic = "S9(9) COMP"), Option<String>: (width = 5), Decimal: (pic = "S9(4).99 LEADING") }
}

/// The file of those records that are accepted, and which of them were.
fn write<T: Owned>(records: &[&T]) -> (Vec<u8>, Vec<bool>) {
    let mut writer = T::writer(Vec::new());
    let accepted = records.iter().map(|record| writer.write(*record).is_ok()).collect();
    (writer.finish().unwrap(), accepted)
}

fn hostile_records<T: Hostile>(count: usize) -> Vec<T> {
    let mut random = Rng::with_seed(5);
    (0..count).map(|_| T::hostile(&mut random)).collect()
}

fn check_values<T: Owned + Hostile + Debug + PartialEq>() {
    let records = hostile_records::<T>(300);
    let (file, accepted) = write(&records.iter().collect::<Vec<_>>());
    let kept: Vec<&T> =
        records.iter().zip(&accepted).filter(|pair| *pair.1).map(|pair| pair.0).collect();
    assert!(kept.len() > 30, "only {} records were accepted", kept.len());
    let read = from_slice::<T>(&file).unwrap();
    assert_eq!(read.len(), kept.len());
    read.iter().zip(&kept).for_each(|(read, kept)| assert_eq!(read, *kept));

    // A writer takes most care over its first row, and may take a short cut for the second.
    let (empty, _) = write::<T>(&[]);
    for (record, is_accepted_later) in records.iter().zip(accepted) {
        let (once, accepted) = write(&[record]);
        if !accepted[0] {
            let may_be_a_mark = format!("{record:?}").contains("\"\\u{feff}");
            assert!(!is_accepted_later || may_be_a_mark, "{record:?} is only accepted later");
            continue;
        }
        let (twice, accepted) = write(&[record, record]);
        assert_eq!(accepted, [true, true], "{record:?}");
        let row = &twice[once.len()..];
        assert!(
            row.len() + empty.len() <= once.len() && once.ends_with(row),
            "{record:?}: {twice:02X?}"
        );
        assert_eq!(from_slice::<T>(&once).unwrap().first(), Some(record));
    }
}

fn check_damage<T: Owned + Hostile + Debug>() {
    const TROUBLE: &[u8] = b"\0\n\r\x0E\x0F\x15\x1A\x1B$(B %@-0\x81\xC3\xD8\xF0\xFF";
    let mut random = Rng::with_seed(7);
    let records = hostile_records::<T>(400);
    for some in records.chunks(8) {
        let (good, _) = write(&some.iter().collect::<Vec<_>>());
        for _ in 0..3 {
            let mut file = good.clone();
            for _ in 0..random.usize(1..8) {
                let at = random.usize(..=file.len());
                let end = file.len().min(at + random.usize(..2));
                let byte = if random.bool() {
                    random.u8(..)
                } else {
                    TROUBLE[random.usize(..TROUBLE.len())]
                };
                file.splice(at..end, (random.u8(..4) > 0).then_some(byte));
            }
            assert!(outcomes::<T>(&file).len() <= file.len(), "{file:02X?}");
        }
        let noise: Vec<u8> = (0..random.usize(..60)).map(|_| random.u8(..)).collect();
        assert!(outcomes::<T>(&noise).len() <= noise.len(), "{noise:02X?}");
    }
}
