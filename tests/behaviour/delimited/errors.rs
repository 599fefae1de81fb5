//! What an error says: its kind, its place, its two forms and its remedy.

use crate::support::{assert_mentions, outcomes, read_error, read_with, write_error};
use flatfile::{ErrorKind, FlatFile};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header)]
struct Stock {
    id: u32,
    qty: u32,
}

#[derive(FlatFile, Debug, PartialEq)]
struct Item {
    id: u32,
    name: String,
    price: f64,
}

#[test]
fn a_bad_value_has_its_whole_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("orders.txt");
    std::fs::write(&path, "id,qty\n1,2\n1,4x\r\n5,6\n").unwrap();
    let [_, second, third] = Vec::from_iter(Stock::open(&path).unwrap()).try_into().unwrap();
    let error = second.unwrap_err();

    assert_eq!((error.kind(), error.path()), (ErrorKind::Value, Some(&*path)));
    assert_eq!((error.line(), error.record(), error.byte()), (Some(3), Some(2), Some(11)));
    assert_eq!((error.field(), error.raw()), (Some("qty"), Some(&b"1,4x\r\n"[..])));
    let line = format!("{}:3: field `qty`: \"4x\" is not a whole number", path.display());
    assert_eq!(error.to_string(), line);
    assert_eq!(format!("{error:#}"), format!("{line}\n    1,4x\n      ^^"));
    assert_eq!(format!("{error:?}"), format!("{error:#}"));
    assert_eq!(third.unwrap(), Stock { id: 5, qty: 6 });
}

#[test]
fn lines_are_physical() {
    assert_mentions(&read_error::<Stock>("id,qty\n1,4x"), &["line 2", "`qty`", "\"4x\""]);
    assert_eq!(read_error::<Item>("1,\"a\nb\",2\nx,c,2").line(), Some(3));
    assert_eq!(read_error::<Item>("1,a,2\r\n\r\nx,c,2\r\n").line(), Some(3));
    assert_eq!(read_error::<Item>("1,\"a\r\nb\rc\",x\r").line(), Some(3));
}

#[test]
fn the_other_bad_fields_of_a_row_come_with_the_first() {
    let [first, second] = outcomes::<Item>(b"x,\xFF,y\n1,a,z\n").try_into().unwrap();
    let error = first.unwrap_err();
    let others: Vec<_> = error.others().iter().map(|other| (other.field(), other.kind())).collect();
    assert_eq!(error.field(), Some("id"));
    assert_eq!(others, [(Some("name"), ErrorKind::Encoding), (Some("price"), ErrorKind::Value)]);
    assert_eq!(error.others()[1].line(), Some(1));
    assert!(second.unwrap_err().others().is_empty());
}

#[test]
fn the_caret_stands_under_the_field_whatever_precedes_it() {
    let caret_form = |input: &[u8]| {
        let text = format!("{:#}", read_error::<Item>(input));
        text.lines().skip(1).map(|line| line[4..].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(caret_form("1,東京,x".as_bytes()), ["1,東京,x", "       ^"]);
    assert_eq!(caret_form(b"1,\"a\n\tb\",\n"), ["1,\"a\\n\\tb\",", "           ^"]);
    assert_eq!(caret_form(b"1,a\xFFb,2\n"), ["1,a<FF>b,2", "  ^^^^^^"]);
    assert_eq!(caret_form(b"1,\"a\"b,2\n"), ["1,\"a\"b,2", "  ^^^^"]);
    assert_eq!(caret_form(b"1,a\n"), ["1,a"]);
}

#[test]
fn excerpts_are_short_and_harmless_to_a_terminal() {
    let long = "\x1B[2J\u{202E}".repeat(5_000);
    let rows = [format!("{long},{long},{long}"), format!("1,\"{long}"), format!("1,{long}")];
    for row in rows {
        let error = flatfile::from_slice::<Item>(row).unwrap_err();
        let (line, full) = (error.to_string(), format!("{error:#}"));
        assert!(!line.contains('\n') && line.len() < 400 && full.len() < 1200, "{full}");
        assert!(!full.contains(['\x1B', '\u{202E}']), "{full}");
    }
}

#[test]
fn a_wrong_delimiter_is_named() {
    let rows = ["1;a;2", "1;a;2,5", "1;a,b,c;2,5", "1;a,b;2,5", "\"1\";\"a\";\"2\""];
    for row in rows {
        assert_mentions(&read_error::<Item>(row), &["`delimiter` seems to be \";\""]);
    }
    assert_mentions(&read_error::<Item>("1\ta\t2"), &["`delimiter` seems to be \"\\t\""]);
}

#[test]
fn the_delimiter_is_not_blamed_for_other_faults() {
    for input in ["1,a;b;c,x", "1,\"a\"b;c;d,2", "1,a,2\n2,a;b;c", "1,a;b;c;d;e"] {
        let message = read_error::<Item>(input).to_string();
        assert!(!message.contains("seems"), "{message}");
    }
}

#[test]
fn an_undeclared_title_or_header_is_pointed_out() {
    assert_mentions(&read_error::<Item>("Price list\n1,a,2\n"), &["title", "`skip_rows`"]);
    assert_mentions(&read_error::<Item>("Price list,,\n1,a,2\n"), &["title", "`skip_rows`"]);
    assert_mentions(&read_error::<Item>("ID,Name,Price\n1,a,2\n"), &["`header`"]);
    assert_mentions(&read_error::<Item>("No,Name,Cost\n1,a,2\n"), &["`header`"]);
}

#[test]
fn a_row_of_units_or_totals_is_pointed_out() {
    assert_mentions(&read_error::<Stock>("id,qty\n,pieces\n1,2\n"), &["`skip_after_header`"]);
    for totals in ["Total,2", "GRAND TOTAL:,2", ",Sum", "Total: 2"] {
        assert_mentions(&read_error::<Stock>(format!("id,qty\n1,2\n{totals}")), &["`footer_rows`"]);
    }
    assert!(read_error::<Stock>("id,qty\n1,2\nSummer,2").to_string().ends_with("whole number"));
}

#[test]
fn signs_of_a_mainframe_file_are_pointed_out() {
    #[derive(FlatFile, Debug)]
    #[flatfile(fixed)]
    #[allow(dead_code, reason = "no row reads")]
    struct Host(#[flatfile(width = 2)] String, #[flatfile(width = 3)] i16);

    assert_mentions(&read_error::<Host>(b"\xC1\x40\xF1\xF2\xF3"), &["ibm037"]);
    assert_mentions(&read_error::<Host>(b"\xC1\xE9123"), &["windows-1252"]);
    assert_mentions(&read_error::<Host>("ab12L"), &["overpunched", "`pic`"]);
    let error = read_with(Host::options().encoding("ibm037"), "ab123\nab123\n").unwrap_err();
    assert_mentions(&error, &["0A ends no line in EBCDIC"]);
}

#[test]
fn a_repeated_header_is_pointed_out() {
    assert_mentions(
        &read_error::<Stock>("id,qty\n1,2\nid,qty\n"),
        &["line 3", "repeats the header"],
    );
}

#[test]
fn a_refused_record_names_its_number_and_leaves_no_bytes() {
    #[derive(FlatFile)]
    #[flatfile(encoding = "ascii")]
    struct Word {
        text: String,
    }

    let word = |text: &str| Word { text: text.into() };
    let mut writer = Word::writer(Vec::new());
    writer.write(&word("a")).unwrap();
    let error = writer.write(&word("né")).unwrap_err();
    writer.write(&word("b")).unwrap();

    assert_eq!((error.record(), error.field()), (Some(2), Some("text")));
    assert_mentions(&error, &["\"né\"", "'é'"]);
    assert_eq!(writer.finish().unwrap(), b"a\nb\n");
    assert_eq!(write_error(word("é")).kind(), ErrorKind::Encoding);
}
