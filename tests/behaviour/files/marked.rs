//! Margins that are found by their text.

use crate::support::{Folder, assert_mentions, read, read_error, write_error};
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
fn without_a_header_the_marked_line_is_the_first_row_that_is_written() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(skip_until = "1")]
    struct Number(u8);

    assert_mentions(&write_error(Number(20)), &["`skip_until`"]);
    let mut writer = Number::writer(Vec::new());
    writer.write_line("Title").unwrap();
    [10, 20].into_iter().for_each(|number| writer.write(&Number(number)).unwrap());
    let file = writer.finish().unwrap();
    assert_eq!(file, b"Title\n10\n20\n");
    assert_eq!(read::<Number>(file), [Number(10), Number(20)]);
}

#[test]
fn a_reading_that_ends_at_too_many_errors_has_no_footer() {
    let file = "text,cents\na,x\nTotal 3\n";
    let mut reader = Entry::options().max_errors(0).reader(file.as_bytes()).unwrap();
    assert!(reader.next().unwrap().is_err() && reader.next().is_none());
    assert_eq!(reader.footer_lines(), [""; 0]);
}
