//! Quotes, read and written.

use super::NULL;
use crate::support::{assert_mentions, assert_row, outcomes, read, read_error, write_error};
use flatfile::{ErrorKind, FlatFile};

#[derive(FlatFile, Clone, Debug, PartialEq)]
struct Item(u32, String);

const ADDRESS: &str = "342-3849, 'Smith, Jenna', 'Rockville, MD', 6";

#[test]
fn blanks_around_quotes_are_dropped() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(quote = '\'')]
    struct Person(String, String, String, u8);

    let person = Person("342-3849".into(), "Smith, Jenna".into(), "Rockville, MD".into(), 6);
    assert_eq!(read::<Person>(ADDRESS), [person]);
    assert_eq!(read::<Item>("\t\"1\" , \"a\"\t\n"), [Item(1, "a".into())]);
}

#[test]
fn without_a_quote_every_delimiter_separates() {
    texts!(Row[6] quote = false);
    let row = Row::of(["342-3849", " 'Smith", " Jenna'", " 'Rockville", " MD'", " 6"]);
    assert_row(row, format!("{ADDRESS}\n"));
    assert_row(Row::of(["\"a", "b\"", "c", "d", "e", "f"]), "\"a,b\",c,d,e,f\n");
    let error = write_error(Row::of(["a", "b,c", "d", "e", "f", "g"]));
    assert_mentions(&error, &["\"b,c\"", "holds the delimiter"]);
    assert_mentions(&write_error(Row::of(["a\nb"; 6])), &["holds a line end"]);
}

#[test]
fn a_quote_is_doubled_inside_quotes() {
    texts!(Row[1] quote = '\'', quote_escape = '\'');
    assert_row(Row::of(["o'clock"]), "'o''clock'\n");
    assert_row(Item(1, "\"".into()), "1,\"\"\"\"\n");
}

#[test]
fn the_escape_and_doubling_are_both_read_and_the_escape_is_written() {
    texts!(Row[1] quote = '\'', escape = '\\');
    assert_row(Row::of(["o'clock"]), "'o\\'clock'\n");
    assert_row(Row::of(["Not the nine o'clock news"]), "'Not the nine o\\'clock news'\n");
    assert_eq!(read::<Row>("'o''clock'"), [Row::of(["o'clock"])]);
}

#[test]
fn a_declared_quote_escape_replaces_doubling() {
    texts!(Caret[1] quote_escape = '^');
    texts!(Nothing[2] quote_escape = false);
    assert_row(Caret::of(["a\"b^c"]), "\"a^\"b^c\"\n");
    assert_eq!(read_error::<Caret>("\"a\"\"b\"").kind(), ErrorKind::Row);
    assert_eq!(read_error::<Nothing>("\"a\"\"b\",c").kind(), ErrorKind::Row);
    assert_row(Nothing::of(["5\" nail", "a,b"]), "5\" nail,\"a,b\"\n");
    assert_eq!(write_error(Nothing::of(["\",", "c"])).kind(), ErrorKind::Value);
}

#[test]
fn a_string_may_be_the_quote() {
    texts!(Row[3] delimiter = "::", quote = "~~");
    assert_row(Row::of(["k", "::", "z"]), "k::~~::~~::z\n");
    assert_row(Row::of(["~", "a~~b", "z"]), "~::~~a~~~~b~~::z\n");
}

#[test]
fn line_ends_in_quotes_are_kept_as_they_are() {
    assert_row(Item(1, "a\r\nb\rc\n".into()), "1,\"a\r\nb\rc\n\"\n");
}

#[test]
fn without_multiline_a_bad_quote_spoils_one_row() {
    texts!(Row[2] multiline = false);
    let [first, second] = outcomes::<Row>("1,\"a\n2,b").try_into().unwrap();
    assert_eq!(first.unwrap_err().line(), Some(1));
    assert_eq!(second.unwrap(), Row::of(["2", "b"]));
    assert_mentions(&write_error(Row::of(["1", "a\nb"])), &["holds a line end"]);
}

#[test]
fn an_unclosed_quote_is_an_error_where_it_opened() {
    let [only] = outcomes::<Item>("1,\"x\n2,y\n").try_into().unwrap();
    let error = only.unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Row, Some(1)));
    assert_eq!(error.raw(), Some(&b"1,\"x\n2,y\n"[..]));
    assert_mentions(&error, &["not closed", "lines 1 to 2"]);
}

#[test]
fn text_after_a_closing_quote_spoils_the_row_up_to_its_line_end() {
    let [first, second] = outcomes::<Item>("1,\"x\"y,\"\n2,z\n").try_into().unwrap();
    assert_mentions(&first.unwrap_err(), &["line 1", "follows a closing quote"]);
    assert_eq!(second.unwrap(), Item(2, "z".into()));
    assert_mentions(&read_error::<Item>("1,\"x\"y"), &["\"y\""]);
    assert_mentions(&read_error::<Item>("1,\"x\n2,\"y\"\n"), &["lines 1 to 2"]);
}

#[test]
fn a_quote_in_the_middle_of_a_field_is_data() {
    let nails = [Item(1, "5\" nail".into()), Item(2, "6\" nail".into())];
    assert_eq!(read::<Item>("1,5\" nail\n2,6\" nail\n"), nails);
}

#[test]
fn a_record_of_one_empty_text_is_quoted() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Lone(String);

    assert_row(Lone(String::new()), "\"\"\n");
    assert_row(Lone(" ".into()), " \n");
}

#[test]
fn quote_styles_choose_the_fields_and_never_a_null() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(quote_style = "always")]
    struct Always(u8, String, Option<u8>, #[flatfile(quote_style = "needed")] String);

    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(quote_style = "text")]
    struct Text(u8, String, bool, #[flatfile(quote_style = "always")] u8);

    texts!(Never[2] quote_style = "never", escape = '\\');
    texts!(Optional[3] quote = '\'', quote_style = "text");
    assert_row(Always(1, "a".into(), None, "b".into()), "\"1\",\"a\",,b\n");
    assert_row(Text(1, "a".into(), true, 2), "1,\"a\",true,\"2\"\n");
    assert_row(Never::of(["a,b", "\"c\n"]), "a\\,b,\\\"c\\\n\n");
    assert_row(Optional::of(["a", NULL, "c"]), "'a',,'c'\n");
}

#[test]
fn trim_strips_only_unquoted_text() {
    texts!(Row[4] trim);
    let row = Row::of(["1", "a,b", " c", "d"]);
    assert_eq!(read::<Row>("1, \"a,b\" ,\" c\", d "), std::slice::from_ref(&row));
    assert_row(row, "1,\"a,b\",\" c\",d\n");
    assert_row(Item(1, " a\t".into()), "1, a\t\n");
}
