//! Tables whose columns are set apart by runs of blanks.

use super::NULL;
use crate::support::{
    assert_mentions, assert_row, assert_warns, read, read_error, read_warned, read_with,
    write_error,
};
use flatfile::FlatFile;

texts!(Words[3] delimiter = blanks, comment = '#');

#[test]
fn runs_of_blanks_and_tabs_separate_and_count_for_nothing_at_the_ends() {
    let file = "a b c\n  a \t b\t\tc  \r\n \t\n   # note\n\ta b \"c\" ";
    assert_eq!(read::<Words>(file), vec![Words::of(["a", "b", "c"]); 3]);
    assert_mentions(&read_error::<Words>(" a b \n"), &["has 2 columns"]);
}

#[test]
fn output_has_one_blank_and_quotes_what_would_split_or_vanish() {
    assert_row(Words::of(["a", "b", "c"]), "a b c\n");
    assert_row(Words::of(["", "b\tc", " d"]), "\"\" \"b\tc\" \" d\"\n");
    for texts in [[NULL, "b", "c"], ["a", NULL, "c"], ["a", "b", NULL]] {
        assert_mentions(&write_error(Words::of(texts)), &["`delimiter = blanks`", "`null` token"]);
    }
    texts!(Dotted[3] delimiter = blanks, null = ".", encoding = "ibm037", terminator = 0x25);
    assert_row(Dotted::of([NULL, "A", NULL]), b"\x4B\x40\xC1\x40\x4B\x25");
}

#[test]
fn a_line_of_blanks_is_an_empty_line() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(delimiter = blanks)]
    struct Word(String);
    assert_eq!(read::<Word>(" a\n  \n"), [Word("a".into())]);
    texts!(Kept[2] delimiter = blanks, keep_empty_rows);
    assert_eq!(read::<Kept>("  \n"), [Kept::of([NULL, NULL])]);
}

#[test]
fn an_override_replaces_it() {
    let records = read_with(Words::options().delimiter(';'), " a;;c d\n").unwrap();
    assert_eq!(records, [Words::of([" a", NULL, "c d"])]);
}

#[test]
fn merged_blanks_are_told_of_it_and_it_gives_the_right_values() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, delimiter = ' ', merge_delimiters)]
    struct Merged {
        fam: String,
        id: String,
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, delimiter = blanks)]
    struct Aligned {
        fam: String,
        id: u32,
        p: f64,
    }
    let file = "   FAM   ID     P\nLONGFA   12   0.5 \n";
    assert_warns(&read_warned::<Merged>(file).1, &["`delimiter = blanks`"]);
    let right = Aligned { fam: "LONGFA".into(), id: 12, p: 0.5 };
    assert_eq!(read_warned::<Aligned>(file), (vec![right], vec![]));
    assert_mentions(&read_error::<Merged>("FAM ID\n  a  12\n"), &["`delimiter = blanks`"]);
}

#[test]
fn values_are_converted_on_the_fast_path() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(delimiter = blanks)]
    struct Reading(u32, String, f64);
    let file = "  7  north  1.5 \n".repeat(100);
    let mut reader = Reading::reader(file.as_bytes());
    assert_eq!(reader.by_ref().map(Result::unwrap).count(), 100);
    assert!(reader.__detours() <= 100, "only the rows themselves are split by the general path");
}
