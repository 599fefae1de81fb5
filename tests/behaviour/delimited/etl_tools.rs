//! What docs/etl-tools.md says of each tool's files.

use super::NULL;
use crate::support::{assert_both_ways, assert_mentions, assert_row, read, write_error};
use flatfile::FlatFile;

texts!(PowerCenter[2] escape = '\\', escape_only_delimiters, terminator = "\n", other_line_ends = "text");

#[test]
fn powercenter_escapes_only_a_delimiter_in_unquoted_text() {
    let of = PowerCenter::of;
    assert_eq!(read::<PowerCenter>("1,C:\\dir\\\n2,x\n"), [of(["1", "C:\\dir\\"]), of(["2", "x"])]);
    assert_row(of(["C:\\dir\\", "x"]), "\"C:\\dir\\\",x\n");
    assert_row(of(["a\\,b", "\\\\host"]), "\"a\\,b\",\\\\host\n");
    assert_row(of(["a\\\"b", "x"]), "\"a\\\"\"b\",x\n");
    assert_eq!(read::<PowerCenter>("a\\,b\\\\,c,d\\\"\n"), [of(["a,b\\,c", "d\\\""])]);
}

#[test]
fn a_narrow_escape_protects_nothing_else() {
    texts!(Bare[2] quote = false, escape = '\\', escape_only_delimiters, null = "NA", comment = '#');
    assert_row(Bare::of(["a,b", "\\NA"]), "a\\,b,\\NA\n");
    assert_row(Bare::of(["\\#", NULL]), "\\#,NA\n");
    assert_row(Bare::of(["a", "b\\"]), "a,b\\\n");
    assert_mentions(&write_error(Bare::of(["a", "b\nc"])), &["line end"]);
    assert_mentions(&write_error(Bare::of(["a", "NA"])), &["null"]);
    assert_mentions(&write_error(Bare::of(["a\\", "b"])), &["would not read back"]);
}

#[test]
fn a_bare_cr_is_data_to_powercenter() {
    assert_row(PowerCenter::of(["up\rdown", "x"]), "up\rdown,x\n");
}

#[test]
fn powercenter_skips_lines_where_a_line_end_stands_between_records() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, skip_rows = 1)]
    struct Pair(#[flatfile(width = 3)] String, #[flatfile(width = 3)] u32);
    assert_eq!(read::<Pair>("A longer title\nAAA  1\n"), [Pair("AAA".into(), 1)]);
}

#[test]
fn boomi_positions_and_pads_data() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Positioned {
        #[flatfile(width = 4, pad = '*')]
        name: String,
        #[flatfile(start = 5, width = 4, pad = '#', align = "right")]
        code: String,
    }
    assert_both_ways(&[Positioned { name: "ab".into(), code: "c".into() }], "ab**###c\n");
}

#[test]
fn boomi_quotes_all_character_data_or_else_escapes_the_delimiter() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(quote_style = "text")]
    struct Qualified(u32, String);
    assert_row(Qualified(7, "city".into()), "7,\"city\"\n");
    texts!(Unqualified[2] quote = false, escape = '\\');
    assert_row(Unqualified::of(["city,state", "x"]), "city\\,state,x\n");
}

#[test]
fn beside_a_qualifier_escape_boomis_delimiter_escape_leaves_qualifiers_alone() {
    texts!(Boomi[2] quote_escape = '^', escape = '\\', escape_only_delimiters, quote_style = "text");
    assert_row(Boomi::of(["a\"b", "c\\"]), "\"a^\"b\",\"c\\\"\n");
    assert_eq!(read::<Boomi>("city\\,state,x\n"), [Boomi::of(["city,state", "x"])]);
}

#[test]
fn boomis_octal_byte_needs_a_backslash() {
    texts!(Octal[2] delimiter = byte("\\011"));
    texts!(Decimal[2] delimiter = byte("011"));
    assert_row(Octal::of(["a", "b"]), "a\tb\n");
    assert_row(Decimal::of(["a", "b"]), "a\x0Bb\n");
}

#[test]
fn pentahos_list_of_file_names_is_the_readers() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.csv", "b.csv"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| std::fs::write(path, "a,b\n").unwrap());
    let mut reader = PowerCenter::options().open_all(&paths).unwrap();
    assert_eq!(reader.by_ref().map(Result::unwrap).count(), 2);
    assert_eq!(reader.files(), paths);
}

#[test]
fn javas_utf16_without_a_mark_is_big_endian() {
    texts!(Java[2] encoding = "utf-16be");
    assert_eq!(read::<Java>(b"\0a\0,\0b\0\n"), [Java::of(["a", "b"])]);
}

#[test]
fn pentahos_two_digit_years_start_eighty_years_before_the_run() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(format = "%d/%m/%y", first_year = 1946)]
    struct RunIn2026(jiff::civil::Date);

    let days = [1946, 1968, 2045].map(|year| RunIn2026(jiff::civil::date(year, 1, 1)));
    assert_eq!(read::<RunIn2026>("01/01/46\n01/01/68\n01/01/45\n"), days);
}
