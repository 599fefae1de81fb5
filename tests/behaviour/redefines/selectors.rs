//! The kinds of field that select a variant.

use super::nesting::Amount;
use crate::support::{assert_both_ways, assert_mentions, outcomes, read, read_error, write_error};
use flatfile::{Field, FlatFile, Group};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
enum Sign {
    #[flatfile(when = -999..=-1)]
    Negative,
    #[flatfile(when = 0)]
    Zero,
    #[flatfile(other)]
    Other,
}

#[test]
fn an_edited_number_selects_by_its_value() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Edited(#[flatfile(pic = "ZZZCR")] i16, #[flatfile(flatten, by = 0)] Sign);
    let records = [Edited(-12, Sign::Negative), Edited(0, Sign::Zero), Edited(12, Sign::Other)];
    assert_both_ways(&records, " 12CR\n     \n 12  \n");
}

#[test]
fn a_null_number_is_not_zero() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, terminator = "", encoding = "ibm037")]
    struct Packed(
        #[flatfile(pic = "S9(3) COMP-3", null_char = 0x00)] Option<i16>,
        #[flatfile(flatten, by = 0)] Sign,
    );
    assert_both_ways(&[Packed(None, Sign::Other), Packed(Some(0), Sign::Zero)], b"\0\0\0\x0C");
    assert_mentions(&write_error(Packed(None, Sign::Zero)), &["`Other`", "`Zero`"]);
    assert_eq!(read::<Packed>(b"\0\x0D"), [Packed(Some(0), Sign::Zero)]);
    assert!(outcomes::<Packed>(b"\x40\x40\x01\x1C")[1].is_ok());
}

#[test]
fn text_selects_without_its_padding() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Padded(
        #[flatfile(width = 3, align = "right", pad = '*')] String,
        #[flatfile(flatten, by = 0)] Amount,
    );
    assert_both_ways(&[Padded("N".into(), Amount::Number { number: 1 })], "**N  1\n");

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(quote_style = "always")]
    struct Quoted(#[flatfile(trim)] String, #[flatfile(flatten, by = 0)] Amount);
    let record = || [Quoted("N".into(), Amount::Number { number: 1 })];
    assert_eq!(read::<Quoted>(flatfile::to_vec(&record()).unwrap()), record());
    assert_eq!(read::<Quoted>(" N ,1,\"\"\n"), record());
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
enum Era {
    #[flatfile(when = "")]
    Unstated,
    #[flatfile(when = ["和", "あ"..="ん"])]
    Japanese {
        #[flatfile(width = 2)]
        year: u8,
    },
    #[flatfile(when = "W")]
    Western {
        #[flatfile(width = 4)]
        year: u16,
    },
}

#[test]
fn double_byte_and_null_text_select() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "shift_jis")]
    struct Dated(
        #[flatfile(width = 2, null = "--")] Option<String>,
        #[flatfile(flatten, by = 0)] Era,
    );
    let records = [
        Dated(None, Era::Unstated),
        Dated(Some("和".into()), Era::Japanese { year: 6 }),
        Dated(Some("れ".into()), Era::Japanese { year: 7 }),
        Dated(Some("W".into()), Era::Western { year: 2024 }),
    ];
    assert_both_ways(&records, b"--\n\x98\x61 6\n\x82\xEA 7\nW 2024\n");
}

#[test]
fn a_code_selects_whichever_way_it_is_spelled() {
    #[derive(Field, Debug, PartialEq)]
    enum Sort {
        #[flatfile(rename = "N", alias = "9")]
        Number,
        #[flatfile(rename = "T")]
        Text,
    }
    #[derive(Field, Debug, PartialEq)]
    struct Wrapped(Sort);
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "ibm037", rdw)]
    struct Coded(#[flatfile(width = 1)] Wrapped, #[flatfile(flatten, by = 0)] Amount);
    let outcomes = outcomes::<Coded>(b"\0\x07\0\0\xC1\xF1\xF2\0\x08\0\0\xF9\xF1\xF2\xF3");
    let [Err(error), Ok(record)] = &outcomes[..] else { panic!("{outcomes:?}") };
    assert_mentions(error, &["\"A\""]);
    assert_eq!(record, &Coded(Wrapped(Sort::Number), Amount::Number { number: 123 }));
}

#[test]
fn a_truncated_selector_selects_as_it_is_written() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Cut(#[flatfile(width = 1, truncate)] String, #[flatfile(flatten, by = 0)] Amount);
    let written = flatfile::to_vec(&[Cut("Number".into(), Amount::Number { number: 1 })]);
    assert_eq!(written.unwrap(), b"N  1\n");
}

#[test]
fn groups_gather_the_records_that_a_selector_tells_apart() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Head {
        #[flatfile(width = 1)]
        kind: u8,
        #[flatfile(width = 2)]
        name: String,
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Entry {
        #[flatfile(width = 1)]
        kind: u8,
        #[flatfile(width = 1)]
        cents: u8,
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, by = kind)]
    enum Line {
        #[flatfile(when = 1)]
        Head(Head),
        #[flatfile(when = 2..=3)]
        Entry(Entry),
    }
    #[derive(Group, Debug, PartialEq)]
    #[flatfile(of = Line)]
    struct Batch {
        head: Head,
        entries: Vec<Entry>,
    }
    let mut reader = Line::reader(&b"1aa\n2x\n1bb\n9?\n21\n1cc\n34\n"[..]);
    assert_mentions(&reader.read_group::<Batch>().unwrap_err(), &["line 2", "cents"]);
    assert_mentions(&reader.read_group::<Batch>().unwrap_err(), &["line 4", "\"9\""]);
    let last = Batch {
        head: Head { kind: 1, name: "cc".into() },
        entries: vec![Entry { kind: 3, cents: 4 }],
    };
    assert_eq!(reader.read_group::<Batch>().unwrap(), Some(last));
    assert_mentions(&write_error(Line::Entry(Entry { kind: 1, cents: 0 })), &["taken for Head"]);
    assert_mentions(&read_error::<Line>("x1\n"), &["\"x\""]);
}

#[test]
fn a_selector_that_is_made_up_chooses_nothing() {
    #[derive(FlatFile, Debug)]
    #[flatfile(fixed, missing_columns = "default")]
    struct Short(
        #[flatfile(width = 4)] [i16; 1],
        #[flatfile(width = 4)] i16,
        #[flatfile(flatten, by = 1)] Sign,
    );
    assert_mentions(&read_error::<Short>("   1\n"), &["field `1`", "ends before"]);
}
