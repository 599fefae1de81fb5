//! Reading past the lines around the data: skipped rows, footers, wrapped lines and pages.

use super::{Item, Word, item, words};
use crate::support::{
    Trickle, assert_mentions, outcomes, read, read_error, read_with, write_error,
};
use flatfile::{ErrorKind, FlatFile};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(skip_rows = 1, footer_rows = 1)]
struct Framed(String);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(wrapped_lines = 1)]
struct Wrapped(String, String, String);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(skip_rows = 1, page(records = 2, header = 1, footer = 1))]
struct Paged(String);

fn paged(input: &str) -> Vec<String> {
    read::<Paged>(input).into_iter().map(|record| record.0).collect()
}

#[test]
fn skipped_rows_are_never_parsed() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(skip_rows = 2)]
    struct Row(String);

    assert_eq!(read::<Row>("\"x\n\na\n"), [Row("a".into())]);
    assert_eq!(read::<Row>(b"\xE9\r\n\"\r\n"), []);
    assert_mentions(&read_error::<Row>("only one\n"), &["skip_rows"]);
}

#[test]
fn the_footer_is_the_last_line_with_text() {
    for input in ["H\na\nT\n", "H\na\nT", "H\na\nT\n\n", "H\r\na\r\n\"T\r\n\r\n\x1A", "H\ra\rT\r"] {
        assert_eq!(read::<Framed>(input), [Framed("a".into())], "{input:?}");
    }
    assert_eq!(read::<Framed>("H\nT\n"), []);
}

#[test]
fn a_file_too_short_for_its_footer_is_an_error() {
    for input in ["H\n", "H\n\n\n"] {
        assert_mentions(&read_error::<Framed>(input), &["footer_rows"]);
    }
    assert_mentions(&read_with(Word::options().footer_rows(3), "a\nb\n").unwrap_err(), &["3"]);
}

#[test]
fn an_open_quote_does_not_swallow_the_footer() {
    let error = read_error::<Framed>("H\n\"a\nT\"\n");
    assert_eq!((error.line(), error.raw()), (Some(2), Some(&b"\"a\n"[..])));
}

#[test]
fn dropped_lines_are_kept_for_the_caller() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(skip_rows = 1, header, skip_after_header = 2, footer_rows = 2, encoding = "latin1")]
    struct Row {
        kg: u32,
        #[flatfile(line_number)]
        line: u32,
    }

    let mut reader = Row::reader(&b"Caf\xE9\nkg\n(mass)\n--\n7\n\nsum 7\n\n"[..]);
    let rows: Vec<Row> = reader.by_ref().map(Result::unwrap).collect();
    assert_eq!(rows, [Row { kg: 7, line: 5 }]);
    assert_eq!(reader.skipped_lines(), ["Café", "(mass)", "--"]);
    assert_eq!(reader.footer_lines(), ["", "sum 7"]);
}

#[test]
fn only_the_first_hundred_dropped_lines_are_kept() {
    let lines: Vec<String> = (0..301).map(|number| number.to_string()).collect();
    let input = lines.join("\n");
    let mut reader =
        Word::options().skip_rows(150).footer_rows(150).reader(input.as_bytes()).unwrap();
    assert_eq!(reader.by_ref().map(Result::unwrap).collect::<Vec<_>>(), words(&["150"]));
    assert_eq!(reader.skipped_lines(), &lines[..100]);
    assert_eq!(reader.footer_lines(), &lines[151..251]);
}

#[test]
fn the_header_is_no_footer() {
    let options = || Item::options().footer_rows(1);
    assert_eq!(read_with(options(), "id,name\n1,a\nend").unwrap(), [item(1, "a")]);
    assert_mentions(&read_with(options(), "id,name\n").unwrap_err(), &["footer_rows"]);
}

#[test]
fn where_there_are_no_lines_records_are_dropped() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, terminator = "", skip_rows = 1, footer_rows = 1)]
    struct Row(#[flatfile(width = 2)] u8);

    assert_eq!(read::<Row>("HH1234TT"), [Row(12), Row(34)]);
    assert_eq!(read_error::<Row>("HH1234T").kind(), ErrorKind::Row);
}

#[test]
fn margins_agree_with_slicing_the_lines() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..1500 {
        let lines: Vec<&str> =
            (0..random.usize(..9)).map(|_| ["", "a", "bb", "ccc"][random.usize(..4)]).collect();
        let end = ["\n", "\r\n", "\r"][random.usize(..3)];
        let input: String = lines.iter().map(|line| format!("{line}{end}")).collect();
        let (skip, footer) = (random.usize(..3), random.usize(..4));

        let expected = lines.get(skip..).and_then(|rest| {
            let with_text = rest.iter().rposition(|line| !line.is_empty()).map_or(0, |at| at + 1);
            let body = &rest[..with_text.checked_sub(footer)?];
            Some(words(&body.iter().copied().filter(|line| !line.is_empty()).collect::<Vec<_>>()))
        });
        let source = Trickle { bytes: input.as_bytes(), size: random.usize(1..20) };
        let reader = Word::options().skip_rows(skip).footer_rows(footer).reader(source).unwrap();
        let found = reader.collect::<Result<Vec<_>, _>>().ok();
        assert_eq!(found, expected, "{input:?} without {skip} and {footer}");
    }
}

#[test]
fn wrapped_lines_are_joined_with_nothing_between() {
    let record = || Wrapped("a".into(), "bc".into(), "d".into());
    assert_eq!(read::<Wrapped>("a,b\nc,d\n"), [record()]);
    assert_eq!(read::<Wrapped>("a,\"b\r\nc\",d\r\na,bc,d\r\n\r\n\r\n"), [record(), record()]);
}

#[test]
fn a_file_that_ends_within_a_wrapped_record_is_an_error() {
    let results = outcomes::<Wrapped>("a,b\nc,d\ne,f,g\n");
    let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((error.line(), error.raw()), (Some(3), Some(&b"e,f,g\n"[..])));
}

#[test]
fn headers_and_footers_never_wrap() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, header, wrapped_lines = 1, footer_rows = 1)]
    struct Row {
        #[flatfile(width = 3)]
        code: String,
        #[flatfile(width = 2)]
        count: u8,
    }

    let results = outcomes::<Row>("head\nab\nc12\nde\nfxx\nfoot\n");
    let [Ok(first), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!(*first, Row { code: "abc".into(), count: 12 });
    assert_eq!((error.line(), error.field()), (Some(4), Some("count")));
}

#[test]
fn a_short_last_page_still_has_its_footer() {
    for end in ["", "\n", "\n\n\n", "\n\x0C", "\n\x0C\n", "\n\x1A"] {
        assert_eq!(paged(&format!("D\nH\na\nb\nF\nH\nc\nF{end}")), ["a", "b", "c"], "{end:?}");
        assert_eq!(paged(&format!("D\nH\na\nb\nF{end}")), ["a", "b"], "{end:?}");
    }
    assert_eq!(paged("D\nH\nF\n"), [""; 0]);
    assert_mentions(&read_error::<Paged>("D\nH\na\nb\nF\nH\n"), &["page"]);
}

#[test]
fn pages_may_have_empty_frames() {
    assert_eq!(paged("D\n\na\nb\n\n\nc\n\n"), ["a", "b", "c"]);
}

#[test]
fn the_frames_of_pages_are_kept_for_the_caller() {
    let mut reader = Paged::reader(&b"D\nH1\na\nb\nF1\n\x0CH2\nc\nF2\n"[..]);
    assert_eq!(reader.by_ref().map(Result::unwrap).count(), 3);
    assert_eq!(reader.skipped_lines(), ["D", "H1", "H2"]);
    assert_eq!(reader.footer_lines(), ["F1", "F2"]);
}

#[test]
fn a_form_feed_at_the_start_of_a_page_is_no_data() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(page(records = 2, header = 0, footer = 0), wrapped_lines = 1)]
    struct Row(u32, #[flatfile(line_number)] u32);

    assert_eq!(read::<Row>("\x0C1\n2\n3\n4\n\x0C5\n6\n"), [Row(12, 1), Row(34, 3), Row(56, 5)]);
}

#[test]
fn a_page_that_begins_too_soon_or_too_late_is_an_error() {
    for (pages, line) in [("H\na\nF\n\x0CH\nb\nc\nF\n", 2), ("H\na\nb\nc\nF\n\x0CH\nd\nF\n", 6)] {
        let error = read_error::<Paged>(format!("D\n{pages}"));
        assert_eq!(error.line(), Some(line));
        assert_mentions(&error, &["form feed", "`page`"]);
    }
    assert_eq!(paged("D\nH\na\nb\n\x0C\nH\nc\nd\n\x0C\nH\ne\nF\n"), ["a", "b", "c", "d", "e"]);
}

#[test]
fn a_long_printout_loses_no_record() {
    let page = |number: u32| format!("\x0Cpage {number}\n{}\n{}\n\"\n", 2 * number, 2 * number + 1);
    let input = format!("title\n{}", (0..5000).map(page).collect::<String>());
    let records: Vec<Paged> = flatfile::from_slice(input).unwrap();
    assert!(records.iter().map(|record| record.0.parse::<u32>().unwrap()).eq(0..10_000));
}

#[test]
fn wrapped_and_paged_layouts_cannot_be_written() {
    let wrapped = write_error(Wrapped("a".into(), "b".into(), "c".into()));
    assert_mentions(&wrapped, &["wrapped_lines", "input only"]);
    let paged = Paged::writer(Vec::new()).write(&Paged("a".into())).unwrap_err();
    assert_eq!(paged.kind(), ErrorKind::Options);
    assert_mentions(&paged, &["page", "input only"]);
}

#[test]
fn a_line_over_the_limit_is_one_error_for_any_read_size() {
    let bytes = [&[b'x'; 100][..], b"\nend\n"].concat();
    for size in [1, 1000] {
        let options = Word::options().footer_rows(1).max_record_bytes(40);
        let error =
            options.reader(Trickle { bytes: &bytes, size }).unwrap().next().unwrap().unwrap_err();
        assert_mentions(&error, &["line 1", "a record is longer than 40 bytes"]);
        let options = Paged::options().skip_rows(0).max_record_bytes(40);
        let error =
            options.reader(Trickle { bytes: &bytes, size }).unwrap().next().unwrap().unwrap_err();
        assert_mentions(&error, &["line 1", "a page is longer than 40 bytes"]);
    }
}
