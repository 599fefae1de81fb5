//! One record type under other dialects, chosen at run time.

use crate::support::{assert_mentions, read_with, write_with};
use flatfile::{ErrorKind, FlatFile, Options, QuoteStyle};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(null = "n/a")]
struct Part {
    id: u8,
    name: String,
}

type Override = fn(Options<'static, Part>) -> Options<'static, Part>;

fn parts() -> [Part; 2] {
    [Part { id: 1, name: "é,'".into() }, Part { id: 2, name: "b".into() }]
}

#[test]
fn each_override_acts_on_reading_and_writing() {
    let dialects: [(Override, &[u8]); 9] = [
        (|options| options.delimiter(';'), "1;é,'\n2;b\n".as_bytes()),
        (|options| options.delimiter(["<>", ","]), "1<>\"é,'\"\n2<>b\n".as_bytes()),
        (|options| options.delimiter(0xFE).encoding("latin1"), b"1\xFE\xE9,'\n2\xFEb\n"),
        (|options| options.quote('\''), "1,'é,'''\n2,b\n".as_bytes()),
        (|options| options.quote(false).escape('\\'), "1,é\\,'\n2,b\n".as_bytes()),
        (|options| options.terminator("~"), "1,\"é,'\"~2,b~".as_bytes()),
        (|options| options.encoding("windows-1252"), b"1,\"\xE9,'\"\n2,b\n"),
        (|options| options.header(true), "id,name\n1,\"é,'\"\n2,b\n".as_bytes()),
        (|options| options.quote_style(QuoteStyle::Text), "1,\"é,'\"\n2,\"b\"\n".as_bytes()),
    ];
    for (dialect, bytes) in dialects {
        assert_eq!(write_with(dialect(Part::options()), &parts()).unwrap(), bytes);
        assert_eq!(read_with(dialect(Part::options()), bytes).unwrap(), parts());
    }
}

#[test]
fn a_header_may_be_added_or_taken_away() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, deny_unknown_columns, skip_after_header = 1)]
    struct Headed {
        id: u8,
    }

    let reordered = read_with(Part::options().header(true), "name;id\né,';1\nb;2");
    assert_eq!(reordered.unwrap(), parts());
    assert_eq!(read_with(Headed::options().header(false), "1\n").unwrap(), [Headed { id: 1 }]);
    assert_eq!(write_with(Headed::options().header(false), &[Headed { id: 1 }]).unwrap(), b"1\n");
}

#[test]
fn lines_around_the_data_may_be_dropped() {
    let options = Part::options().skip_rows(2).footer_rows(1);
    assert_eq!(read_with(options, "\"x\n\n1,\"é,'\"\n2,b\nend\n").unwrap(), parts());
}

#[test]
fn overrides_are_checked_like_attributes() {
    let mistakes: [(Override, &[&str]); 14] = [
        (|options| options.delimiter('"'), &["`quote`", "`delimiter`"]),
        (|options| options.escape(','), &["`escape`", "`delimiter`"]),
        (|options| options.delimiter('\n'), &["`delimiter`", "terminator"]),
        (|options| options.terminator(','), &["`delimiter`", "terminator"]),
        (|options| options.delimiter(""), &["`delimiter`", "empty"]),
        (|options| options.delimiter('\0'), &["NUL"]),
        (|options| options.delimiter(true), &["`delimiter`", "`true`"]),
        (|options| options.quote(["'", "`"]), &["`quote`", "one symbol"]),
        (|options| options.delimiter('/'), &["\"n/a\"", "holds the delimiter"]),
        (|options| options.delimiter('€').encoding("latin1"), &["'€'", "lacks"]),
        (|options| options.delimiter(b';').encoding("utf-16le"), &["raw byte"]),
        (|options| options.encoding("utf-9"), &["utf-9"]),
        (|options| options.terminator(""), &["fixed-width"]),
        (|options| options.quote(false).quote_style(QuoteStyle::Always), &["needs a `quote`"]),
    ];
    for (mistake, words) in mistakes {
        let on_read = mistake(Part::options()).reader(&b""[..]).map(drop);
        let on_write = mistake(Part::options()).writer(Vec::new()).map(drop);
        for error in [on_read.unwrap_err(), on_write.unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Options);
            assert_mentions(&error, words);
        }
    }
}

#[test]
fn a_fixed_width_record_takes_no_delimiter() {
    #[derive(FlatFile, Debug)]
    #[flatfile(fixed)]
    struct Code(#[flatfile(width = 2)] u8);

    let error = read_with(Code::options().delimiter(','), "12").unwrap_err();
    assert_mentions(&error, &["`delimiter`", "fixed width"]);
}
