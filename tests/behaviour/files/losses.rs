//! Input that the reader passes over, or may have taken wrongly, is never passed over in silence.

use crate::support::{assert_mentions, assert_warns, outcomes, read, read_error, read_warned};
use flatfile::{ErrorKind, FlatFile};

macro_rules! letter_and_digit {
    ($name:ident, $($options:tt)*) => {
        #[derive(FlatFile, Debug, PartialEq)]
        #[flatfile(fixed, encoding = "ibm037", $($options)*)]
        struct $name(#[flatfile(pic = "X")] char, #[flatfile(pic = "9")] u8);
    };
}

#[test]
fn a_blank_record_without_line_ends_is_warned_of() {
    letter_and_digit!(Bare, terminator = "");
    letter_and_digit!(Described, rdw);
    letter_and_digit!(Kept, terminator = "", keep_empty_rows);

    let bare = b"\xC1\xF1\x40\x40\xC2\xF2";
    let (records, warnings) = read_warned::<Bare>(bare);
    assert_eq!(records, [Bare('A', 1), Bare('B', 2)]);
    assert_warns(&warnings, &["record 2 at offset 2", "blank", "`keep_empty_rows`"]);

    let (records, warnings) =
        read_warned::<Described>(b"\0\x06\0\0\xC1\xF1\0\x06\0\0\x40\x40\0\x04\0\0");
    assert_eq!(records, [Described('A', 1)]);
    assert!(warnings.len() == 2 && warnings[1].contains("offset 12"), "{warnings:?}");

    let kept = outcomes::<Kept>(bare);
    assert_eq!(kept[1].as_ref().unwrap_err().record(), Some(2));
    assert_eq!(kept[2].as_ref().unwrap(), &Kept('B', 2));
}

#[test]
fn a_blank_record_without_line_ends_is_kept_where_it_can_be_read() {
    letter_and_digit!(Described, rdw, keep_empty_rows);
    letter_and_digit!(Strict, terminator = "", strict);
    let described = outcomes::<Described>(b"\0\x06\0\0\x40\x40\0\x06\0\0\xC2\xF2");
    assert!(matches!(described[..], [Err(_), Ok(Described('B', 2))]), "{described:?}");
    let strict = outcomes::<Strict>(b"\x40\x40\xC2\xF2");
    assert!(matches!(strict[..], [Err(_), Ok(Strict('B', 2))]), "{strict:?}");

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "", keep_empty_rows)]
    struct Optional(#[flatfile(pic = "X")] String, #[flatfile(pic = "9")] Option<u8>);
    let records =
        [Optional("".into(), None), Optional("B".into(), Some(2)), Optional("".into(), None)];
    crate::support::assert_both_ways(&records, b"\x40\x40\xC2\xF2\x40\x40");
}

macro_rules! two_texts {
    ($name:ident, $($options:tt)*) => {
        #[derive(FlatFile, Debug, PartialEq)]
        #[flatfile(fixed, $($options)*)]
        struct $name(#[flatfile(width = 3)] String, #[flatfile(width = 3)] String);
    };
}

#[test]
fn a_line_that_is_dropped_by_length_is_an_error() {
    two_texts!(Skipped, record_gap = 1, skip_rows = 1);
    two_texts!(Headed, record_gap = 1, header = "ignore");
    two_texts!(Lined, skip_rows = 1);

    let file = "\nAAABBB\nCCCDDD\nEEEFFF\n";
    assert_mentions(&read_error::<Skipped>(file), &["holds a line end", "`record_gap`"]);
    assert_eq!(read_error::<Headed>(file).kind(), ErrorKind::Header);
    assert_eq!(read::<Lined>(file)[0], Lined("AAA".into(), "BBB".into()));
    assert_eq!(read::<Skipped>("title!\nAAABBB\n"), [Skipped("AAA".into(), "BBB".into())]);
}

#[test]
fn a_record_that_has_slipped_past_its_gap_is_warned_of() {
    two_texts!(Gapped, record_gap = 1);

    assert_warns(
        &read_warned::<Gapped>("AAABBB\nCCCDD\nEEEEFFF\n").1,
        &["record 2", "holds a line end"],
    );
    let (records, warnings) = read_warned::<Gapped>("A\nABBB\nC\nCDDD");
    assert_eq!((records.len(), warnings.len()), (2, 0));
}

#[test]
fn right_aligned_text_that_the_line_end_cuts_is_an_error() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, line_sequential)]
    struct Account(#[flatfile(width = 1)] char, #[flatfile(width = 9, align = "right")] String);

    assert_mentions(&read_error::<Account>("a  12345\n"), &["cut short"]);
    assert_eq!(
        read::<Account>("a    12345\nb  \n"),
        [Account('a', "12345".into()), Account('b', "".into())]
    );
}

#[test]
fn a_margin_that_takes_a_record_is_warned_of() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(footer_rows = 4)]
    struct Footed(u32, String);
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(skip_rows = 2)]
    struct Titled(u32, String);

    let (records, warnings) = read_warned::<Footed>("1,a\n2,b\nEnd\nof\nreport\n");
    assert_eq!(records, [Footed(1, "a".into())]);
    assert_warns(&warnings, &["line 2", "`footer_rows`", "\"2,b\""]);
    assert_warns(
        &read_warned::<Titled>("Report\n1,a\n2,b\n").1,
        &["line 2", "`skip_rows`", "\"1,a\""],
    );
    // Margins that are all records, or none, are as declared.
    for file in ["1,a\n2,b\n3,c\n4,d\n5,e\n", "1,a\nThe\nend\nof\nit\n"] {
        assert_eq!(read_warned::<Footed>(file).1, [""; 0]);
    }
    assert_eq!(read_warned::<Titled>("1,a\n2,b\n3,c\n").1, [""; 0]);
}

#[test]
fn a_vec_that_takes_a_column_of_its_name_among_others_is_warned_of() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Place {
        name: String,
        keywords: Vec<String>,
    }

    let (places, warnings) = read_warned::<Place>("id,name,keywords\n7,fjord,\"cold,deep\"");
    assert_eq!(places[0].keywords, ["7", "cold,deep"]);
    assert_warns(&warnings, &["`separator`", "`repeated`"]);
    assert_eq!(read_warned::<Place>("name,keywords_1\nfjord,cold").1, [""; 0]);
}

#[test]
fn an_aligned_table_under_merged_blanks_is_warned_of() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, delimiter = ' ', merge_delimiters)]
    struct Sample {
        fam: String,
        id: String,
        p: String,
    }

    for file in ["   FAM   ID     P\nLONGFA   12   0.5 \n", "FAM ID P \n F 12 0.5\n"] {
        assert_warns(&read_warned::<Sample>(file).1, &["`delimiter = blanks`"]);
    }
    assert_eq!(read_warned::<Sample>("FAM  ID P\nF 12  0.5\n").1, [""; 0]);
}

#[test]
fn an_empty_line_that_may_be_empty_text_is_warned_of() {
    macro_rules! copy_text {
        ($name:ident $(, $option:ident)?) => {
            #[derive(FlatFile, Debug, PartialEq)]
            #[flatfile(delimiter = '\t', quote = false, escape = '\\', escape_sequences, null = "\\N" $(, $option)?)]
            struct $name(Option<String>);
        };
    }
    copy_text!(Kept, keep_empty_rows);
    copy_text!(Dropped);

    let (records, warnings) = read_warned::<Kept>("a\n\n\\N\nb\n");
    assert_eq!(records[1..3], [Kept(None), Kept(None)]);
    assert_warns(&warnings, &["line 2", "read as null", "empty text"]);
    let (records, warnings) = read_warned::<Dropped>("a\n\n\\N\nb\n");
    assert_eq!(records.len(), 3);
    assert_warns(&warnings, &["line 2", "passed over", "empty text"]);
}
