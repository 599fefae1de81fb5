//! `strict` tolerates nothing that is not declared, and accepts all that the writer produces.

use super::{Item, item};
use crate::support::{
    assert_mentions, assert_warns, outcomes, read, read_error, read_warned, read_with, write_with,
};
use flatfile::{FlatFile, Owned};
use std::fmt::Debug;

/// The file reads as it is, and under `strict` is refused with these words on either path.
#[track_caller]
fn assert_refused<T: Owned + Debug>(file: impl AsRef<[u8]>, words: &[&str]) {
    read::<T>(&file);
    let [fast, general] = [T::options(), T::options().__general_path()]
        .map(|options| read_with(options.strict(true), &file).unwrap_err());
    assert_mentions(&fast, words);
    assert_eq!(fast.to_string(), general.to_string());
}

#[derive(FlatFile, Debug, PartialEq)]
struct Sale(u32, String, Option<f64>);

#[test]
fn empty_and_blank_rows_are_refused() {
    assert_refused::<Sale>("1,a,2\n\n3,b,4\n", &["line 2", "is empty", "`strict`"]);
    assert_refused::<Sale>("1,a,2\n  \n", &["line 2", "is blank"]);
    assert_refused::<Sale>(",,\n", &["is blank"]);
}

#[test]
fn a_blank_record_is_a_warning_and_under_strict_an_error() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "")]
    struct Packed(#[flatfile(pic = "X")] String, #[flatfile(pic = "9")] u8);
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "ibm037", rdw)]
    struct Described(#[flatfile(pic = "X")] String, #[flatfile(pic = "9")] u8);
    let file = b"\xC1\xF1\x40\x40\xC2\xF2";
    assert_warns(&read_warned::<Packed>(file).1, &["blank record"]);
    assert_refused::<Packed>(file, &["record 2", "is blank"]);
    assert_refused::<Described>(b"\0\x06\0\0\xC1\xF1\0\x06\0\0\x40\x40", &["record 2", "is blank"]);
}

#[test]
fn nothing_undeclared_stands_above_the_header() {
    assert_refused::<Item>("Stock\nid,name\n1,a\n", &["\"Stock\"", "`skip_rows`"]);
    assert_refused::<Item>("\nid,name\n1,a\n", &["empty line"]);
    assert_refused::<Item>("id, \"name\"\n1,a\n", &["header"]);
    let options = Item::options().strict(true).skip_rows(1);
    assert_eq!(read_with(options, "Stock\nid,name\n1,a\n").unwrap(), [item(1, "a")]);
}

#[test]
fn a_delimiter_that_is_lost_before_a_quoted_field_is_refused() {
    #[derive(FlatFile, Debug)]
    struct Lot(u32, String, String, String);
    assert_refused::<Lot>("7,$78.07\"Table, round\",x\n", &["holds a quote", "line 1"]);
}

#[test]
fn every_stray_quote_is_refused_and_costs_only_its_row() {
    #[derive(FlatFile, Debug)]
    #[flatfile(strict)]
    struct Usual(String, String);
    #[derive(FlatFile, Debug)]
    #[flatfile(strict, escape = '\\', comment = '#')]
    struct Escaped(String, String);
    let file = "a,5\" nail\n\"b\nc\",d\n".repeat(40);
    let right = [false, true].repeat(40);
    assert_eq!(outcomes::<Usual>(&file).iter().map(Result::is_ok).collect::<Vec<_>>(), right);
    assert_eq!(outcomes::<Escaped>(&file).iter().map(Result::is_ok).collect::<Vec<_>>(), right);
    assert_eq!(read::<Escaped>("# note\na,5\\\" nail")[0].1, "5\" nail");
    assert_eq!(read_with(Usual::options().strict(false), &file).unwrap().len(), 80);
}

#[test]
fn blanks_around_quotes_and_numbers_are_refused() {
    assert_refused::<Sale>("1, \"a\",2\n", &["blanks around its quotes"]);
    assert_refused::<Sale>("1,\"a\"\t,2\n", &["blanks around its quotes"]);
    for file in [" 1,a,2\n", "1\t,a,2\n", "1,a, 2.5\n", "1,a,\"2.5 \"\n", "1,a, \n"] {
        assert_refused::<Sale>(file, &["blanks around it", "`trim`"]);
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(strict)]
    struct Trimmed(#[flatfile(trim)] u32, String);
    assert_eq!(read::<Trimmed>(" 1 , a \n"), [Trimmed(1, " a ".into())]);
}

#[test]
fn a_decimal_mark_in_an_integer_is_refused_unless_declared() {
    assert_refused::<Sale>("1.0,a,2\n", &["\"1.0\"", "decimal mark"]);
    assert_refused::<Sale>("1.,a,2\n", &["decimal mark"]);
    assert_refused::<Columns>("  1.000203   04\n", &["decimal mark"]);
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(strict)]
    struct Marked(#[flatfile(decimals = 2)] u32, #[flatfile(currency = "Rs.")] u32);
    assert_eq!(read::<Marked>("1.00,Rs.5\n"), [Marked(1, 5)]);
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Columns(
    #[flatfile(width = 5)] i32,
    #[flatfile(width = 4, pad = '0')] Option<i32>,
    #[flatfile(width = 4, align = "left")] f64,
    #[flatfile(pic = "99")] u8,
);

#[test]
fn a_fixed_record_is_held_to_its_length_alignment_and_pads() {
    let good = "   -1-0020.5 04\n";
    let records = read_with(Columns::options().strict(true), good).unwrap();
    assert_eq!(records, [Columns(-1, Some(-2), 0.5, 4)]);
    for (row, words) in [
        ("   -1-0020.5 04  \n", "has 17 bytes"),
        ("  1  00020.5 04\n", "not aligned to the right"),
        ("0000100020.5 04\n", "padded with zeros"),
        (" -00100020.5 04\n", "padded with zeros"),
        ("    1   20.5 04\n", "padded with blanks"),
        ("    10002 0.504\n", "not aligned to the left"),
        ("    100020.5  4\n", "blanks in place of digits"),
    ] {
        assert_refused::<Columns>([good, good, row, good, good].concat(), &["line 3", words]);
    }
}

#[test]
fn what_is_declared_stays_allowed() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(strict, header, keep_empty_rows, comment = '#')]
    struct Note {
        id: Option<u32>,
    }
    assert_eq!(read::<Note>("# a\nid\n\n# b\n1\n"), [Note { id: None }, Note { id: Some(1) }]);
    assert_mentions(&read_error::<Note>("id\n1 \n"), &["`strict`"]);
}

#[test]
fn ordinary_rows_stay_on_the_fast_path() {
    fn detours<T: Owned>(row: &str) -> u64 {
        let file = row.repeat(100);
        let mut reader = T::options().strict(true).reader(file.as_bytes()).unwrap();
        assert_eq!(reader.by_ref().map(Result::unwrap).count(), 100);
        reader.__detours()
    }
    assert_eq!(detours::<Sale>("1,\"a, b\",2.5\n"), 0);
    assert_eq!(detours::<Columns>("   -100020.5 04\n"), 0);
}

#[test]
fn everything_that_the_writer_produces_is_accepted() {
    macro_rules! check {
        ($({$($file:tt)*} [$($text:tt)*] [$($whole:tt)*] [$($real:tt)*])*) => {$({
            #[derive(FlatFile, Clone, Debug, PartialEq)]
            #[flatfile($($file)*)]
            struct Row {
                #[flatfile($($text)*)] text: Option<String>,
                #[flatfile($($whole)*)] whole: Option<i32>,
                #[flatfile($($real)*)] real: Option<f64>,
            }
            check_writer(|text, whole, real| Row { text, whole, real });
        })*};
    }
    check! {
        {header} [] [decimals = 2] [sign = "parentheses"]
        {escape = '\\', quote_style = "never"} [] [thousands = ','] [currency = "Rs. "]
        {delimiter = blanks, null = "NA"} [] [thousands = ' '] []
        {escape = '\\', escape_only_delimiters, encoding = "utf-16le"} [] [] []
        {terminator = "\n", other_line_ends = "text", delimiter = ';'} [] [thousands = '.'] [decimal = ',']
        {fixed} [width = 6] [width = 8, pad = '0'] [width = 10, align = "left"]
        {fixed, encoding = "ibm037", terminator = ""} [width = 6] [pic = "S9(6)"] [width = 9, scale = 2]
        {fixed, null = "000"} [width = 6] [width = 9, sign = "trailing"] [width = 10, pad = '*']
    }
}

/// What is written with or without `strict` reads the same with it as without.
fn check_writer<T: Owned + Debug + PartialEq>(
    make: fn(Option<String>, Option<i32>, Option<f64>) -> T,
) {
    let mut rng = fastrand::Rng::with_seed(15);
    for is_strict in [false, true] {
        let mut writer = T::options().strict(is_strict).writer(Vec::new()).unwrap();
        let mut written = 0;
        for _ in 0..300 {
            let pieces = ['a', '"', ',', ' ', '\t', '\\', '\r', '\n', '0'];
            let text = (0..rng.usize(..4)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let [whole, cents] = [(); 2].map(|()| rng.i32(-99_999..99_999) >> rng.u32(..18));
            let [a, b, c] = [(); 3].map(|()| rng.u8(..4) > 0);
            let record =
                make(a.then_some(text), b.then_some(whole), c.then_some(f64::from(cents) / 100.0));
            written += usize::from(writer.write(&record).is_ok());
        }
        let file = writer.finish().unwrap();
        let records = read_with(T::options().strict(true), &file).unwrap();
        assert!(written > 150 && records.len() == written, "{written} were written");
        assert_eq!(records, read_with(T::options(), &file).unwrap());
    }
}

#[test]
fn a_quote_that_could_only_stand_bare_is_refused_in_any_row() {
    let options = || Sale::options().strict(true).quote_style(flatfile::QuoteStyle::Never);
    let sales = [Sale(1, "a".into(), None), Sale(2, "84\"90".into(), None)];
    for sales in [&sales[1..], &sales[..]] {
        assert_mentions(&write_with(options(), sales).unwrap_err(), &["quote"]);
    }
}
