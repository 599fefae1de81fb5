//! REDEFINES as a second reading.

use crate::support::{assert_both_ways, assert_mentions, read, read_error, write_error};
use flatfile::FlatFile;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, literal(start = 5, value = "-"))]
struct Parts {
    #[flatfile(pic = "9(4)")]
    year: u16,
    #[flatfile(pic = "9(2)")]
    month: u8,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Dated {
    #[flatfile(pic = "X(7)")]
    date: String,
    #[flatfile(flatten, redefines = date)]
    parts: Option<Parts>,
    #[flatfile(pic = "9")]
    code: u8,
    #[flatfile(width = 2, redefines = date)]
    century: Option<u8>,
}

fn dated(date: &str, parts: Option<(u16, u8)>, century: Option<u8>) -> Dated {
    Dated {
        date: date.into(),
        parts: parts.map(|(year, month)| Parts { year, month }),
        code: 1,
        century,
    }
}

#[test]
fn a_view_is_none_where_the_bytes_are_not_of_its_type() {
    let records = [
        dated("2024-02", Some((2024, 2)), Some(20)),
        dated("unknown", None, None),
        dated("0999/12", None, Some(9)),
        dated("", None, None),
    ];
    assert_both_ways(&records, "2024-021\nunknown1\n0999/121\n       1\n");
    let error = read_error::<Dated>("unknownx\n");
    assert_eq!((error.field(), error.others().len()), (Some("code"), 0));
}

#[test]
fn the_redefined_field_is_written_and_a_view_must_agree() {
    let written =
        flatfile::to_vec(&[dated("2024-02", None, None), dated("2024-03", None, None)]).unwrap();
    assert_eq!(written, b"2024-021\n2024-031\n");
    assert_mentions(
        &write_error(dated("2024-02", Some((2024, 3)), None)),
        &["field `parts`", "disagrees"],
    );
    let error = flatfile::to_vec(&[dated("2024-02", None, None), dated("unknown", None, Some(20))])
        .unwrap_err();
    assert_mentions(&error, &["record 2", "field `century`", "disagrees"]);
}

#[test]
fn a_delimited_file_has_no_views() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Listed(#[flatfile(flatten)] Dated);
    let written = flatfile::to_vec(&[Listed(dated("2024-02", Some((2024, 2)), Some(20)))]).unwrap();
    assert_eq!(written, b"date,code\n2024-02,1\n");
    assert_eq!(read::<Listed>(written), [Listed(dated("2024-02", None, None))]);
}

#[test]
fn the_layout_shows_each_view() {
    let table = "\
Dated: fixed width, 8 long
start  end  width  name         type
    1    7      7  date         String, pic X(7)
    1    7      7  parts        view, Option<Parts>
    1    4      4    year       u16, pic 9(4)
    5    5      1    (literal)  \"-\"
    6    7      2    month      u8, pic 9(2)
    1    2      2  century      view, Option<u8>
    1    2      2    century    Option<u8>
    8    8      1  code         u8, pic 9
";
    assert_eq!(Dated::LAYOUT.to_string(), table);
}
