//! Quotes and line ends that are declared to be text.

use crate::support::{assert_both_ways, assert_mentions, assert_row, read, read_error, read_with};
use flatfile::{ErrorKind, FlatFile};

texts!(Usual[2]);
texts!(Loose[2] loose_quotes);

#[test]
fn a_quote_that_closes_nothing_is_text() {
    let file = "\"a \"b\" c\",d\n\"5\" x 7\" ,\"e\"\"f\"\n\"g\"h\ni\",\"j\"k\"";
    let right = [["a \"b\" c", "d"], ["5\" x 7", "e\"f"], ["g\"h\ni", "j\"k"]];
    assert_eq!(read::<Loose>(file), right.map(Loose::of));
    assert_mentions(&read_error::<Loose>("a,\"b\"c\n"), &["not closed"]);
}

#[test]
fn output_still_doubles_its_quotes() {
    assert_row(Loose::of(["a\"b", "\","]), "\"a\"\"b\",\"\"\",\"\n");
}

#[test]
fn loose_quotes_is_named_only_where_the_row_would_read() {
    assert_mentions(&read_error::<Usual>("\"a \"b\" c\",d\n"), &["`loose_quotes`"]);
    for file in ["\"a,\"b\"\n", "\"a\"b,c\n"] {
        assert!(!read_error::<Usual>(file).to_string().contains("loose_quotes"), "{file}");
    }
    let error = read_with(Usual::options().strict(true), "\"a \"b\" c\",d\n").unwrap_err();
    assert!(!error.to_string().contains("loose_quotes"));
}

#[test]
fn loose_quotes_cannot_be_made_strict() {
    let error = read_with(Loose::options().strict(true), "a,b\n").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Options);
}

texts!(Feeds[2] terminator = "\n", other_line_ends = "text");

#[test]
fn other_line_ends_are_ordinary_characters() {
    assert_row(Feeds::of(["a\rb", "c\r"]), "a\rb,c\r\n");
    assert_row(Feeds::of(["a\nb", "c"]), "\"a\nb\",c\n");
    assert_eq!(read::<Feeds>("a,b\r"), [Feeds::of(["a", "b\r"])]);
    texts!(Pairs[2] terminator = "\r\n", other_line_ends = "text");
    assert_row(Pairs::of(["a\nb", "\rc\r"]), "a\nb,\rc\r\r\n");

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, terminator = "\n", other_line_ends = "text")]
    struct Fixed(#[flatfile(width = 3)] String);
    assert_both_ways(&[Fixed("a\rb".into()), Fixed("cd\r".into())], "a\rb\ncd\r\n");
}

#[test]
fn a_wrong_line_end_gets_the_remedy_that_works() {
    #[derive(flatfile::FlatFile, Debug)]
    #[flatfile(terminator = "\n", other_line_ends = "error")]
    struct Three([Option<String>; 3]);
    texts!(Mended[3] terminator = "\n", other_line_ends = "text");
    let inside = read_error::<Three>("1,up\rdown,2\n").to_string();
    assert!(inside.contains("`other_line_ends = \"text\"`") && !inside.contains("write_term"));
    assert_eq!(read::<Mended>("1,up\rdown,2\n"), [Mended::of(["1", "up\rdown", "2"])]);
    let pair = read_error::<Three>("1,up,2\r\n").to_string();
    assert!(pair.contains("`write_terminator`") && !pair.contains("other_line_ends"));
    let either = read_error::<Three>("1,2,up\rdown\n");
    assert_mentions(&either, &["`write_terminator`", "other_line_ends"]);
}
