//! Margins that are found by their text, a header in a comment, and a file's last bytes.

use super::Folder;
use crate::support::{assert_both_ways, assert_mentions, read, read_error, write_error};
use flatfile::FlatFile;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header, skip_until = "text,", footer_from = "Total")]
struct Entry {
    text: String,
    cents: i32,
}

const STATEMENT: &str = "Bank \"\ntext,cents\n\"a\nTotal\",1\nb,2\nTotal 3\n\"bye\n";

fn entries() -> [Entry; 2] {
    [Entry { text: "a\nTotal".into(), cents: 1 }, Entry { text: "b".into(), cents: 2 }]
}

#[test]
fn a_statement_is_read_between_its_marked_lines() {
    assert_eq!(read::<Entry>(STATEMENT), entries());
    assert_eq!(read::<Entry>("x\rtext,cents\rb,2\rTotal"), entries()[1..]);
    let mut reader = Entry::reader(STATEMENT.as_bytes());
    assert_eq!(reader.by_ref().count(), 2);
    assert_eq!(reader.skipped_lines(), ["Bank \""]);
    assert_eq!(reader.footer_lines(), ["Total 3", "\"bye"]);
    assert_mentions(&read_error::<Entry>("a\nb\n"), &["`skip_until`"]);
    assert_mentions(&read_error::<Entry>("text,cents\nb,2\n"), &["`footer_from`"]);
}

#[test]
fn a_statement_is_written_with_its_marked_lines() {
    let mut writer = Entry::writer(Vec::new());
    writer.write_line("Bank \"").unwrap();
    entries().iter().for_each(|entry| writer.write(entry).unwrap());
    let error = writer.write(&Entry { text: "Totals".into(), cents: 0 }).unwrap_err();
    assert_mentions(&error, &["footer"]);
    writer.write_line("Total 3").unwrap();
    writer.write_line("\"bye").unwrap();
    assert_eq!(writer.finish().unwrap(), STATEMENT.as_bytes());
    assert_mentions(&flatfile::to_vec(&entries()).unwrap_err(), &["`footer_from`"]);
}

#[test]
fn a_statement_can_be_split_and_not_appended_to() {
    let folder = Folder::new();
    let path = folder.file("a.csv", STATEMENT);
    let parts = Entry::options().split(&path, 2).unwrap().into_iter();
    let read = parts.flat_map(|part| Entry::options().open_part(&path, part).unwrap());
    assert_eq!(read.map(Result::unwrap).collect::<Vec<_>>(), entries());
    assert_mentions(&Entry::options().append(&path).unwrap_err(), &["`footer_from`"]);
}

#[test]
fn records_without_line_ends_have_marked_margins() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, terminator = "", skip_until = "1", footer_from = "E")]
    struct Row(#[flatfile(width = 2)] u8);

    assert_eq!(read::<Row>("x11020ENzz"), [Row(10), Row(20)]);
}

#[test]
fn the_last_comment_is_the_header() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header = "comment", comment = '~')]
    struct Log {
        hours: u8,
        volts: f64,
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, comment = '~')]
    struct Plain {
        hours: u8,
        volts: f64,
    }

    let (input, rows) = ("~Log\n~Hours\tVolts\n0\t4.1\n", [Log { hours: 0, volts: 4.1 }]);
    assert_mentions(&read_error::<Plain>(input), &["`header = \"comment\"`"]);
    assert_eq!(read::<Log>(input), rows);
    assert_both_ways(&rows, "~hours,volts\n0,4.1\n");
}

#[test]
fn file_end_replaces_the_last_line_end() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(file_end = "", keep_empty_rows)]
    struct Bare(Option<u8>);
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(terminator = "\r\n", file_end = "\r\n\x1A")]
    struct Dos(u8);

    assert_both_ways(&[Bare(None), Bare(Some(2))], "\n2");
    assert_mentions(&write_error(Bare(None)), &["`file_end`"]);
    assert_both_ways(&[Dos(1), Dos(2)], "1\r\n2\r\n\x1A");
}

#[test]
fn windows_numbers_name_asian_code_pages() {
    let pages: [(&str, &[u8], &str); 4] = [
        ("cp874", b"\xA1", "ก"),
        ("cp936", b"\xD6\xD0", "中"),
        ("cp949", b"\xB0\xA1", "가"),
        ("cp950", b"\xA4\xA4", "中"),
    ];
    for (label, bytes, text) in pages {
        let words = super::read_with(super::Word::options().encoding(label), bytes);
        assert_eq!(words.unwrap(), super::words(&[text]));
    }
}
