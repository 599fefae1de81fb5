//! Owned and borrowed text, characters and raw bytes.

use super::{Plain, assert_bad, assert_reads, assert_spelled};
use crate::support::{assert_both_ways, assert_refused};
use flatfile::FlatFile;
use std::borrow::Cow;

columns! {
    One(fixed) in 1;
    Three(fixed) in 3;
    Latin(encoding = "windows-1252");
}

#[test]
fn every_kind_of_owned_text_keeps_its_blanks_and_zeros() {
    assert_spelled(Plain(String::from(" 007 ")), " 007 ");
    assert_spelled(Plain(Box::<str>::from("a|b")), "\"a|b\"");
}

#[test]
fn borrowed_fields_are_read_and_written_in_one_loop() {
    #[derive(FlatFile)]
    #[flatfile(encoding = "windows-1252")]
    struct Borrowed<'a> {
        plain: &'a str,
        cow: Cow<'a, str>,
        optional: Option<&'a str>,
        raw: &'a [u8],
        rest: Vec<&'a str>,
    }
    let file = b"a,\"say \"\"hi\"\"\",,\xE9,x,y\ncaf\xE9,c,d,\"1,2\"\n";
    let (mut reader, mut writer) = (Borrowed::reader(&file[..]), Borrowed::writer(Vec::new()));
    let mut seen = Vec::new();
    while let Some(record) = reader.read().unwrap() {
        let Borrowed { plain, cow, optional, raw, rest } = &record;
        assert!(matches!(cow, Cow::Borrowed(_)));
        seen.push(format!("{plain} {cow} {optional:?} {raw:?} {rest:?}"));
        writer.write(&record).unwrap();
    }
    assert_eq!(
        seen,
        [r#"a say "hi" None [233] ["x", "y"]"#, r#"café c Some("d") [49, 44, 50] []"#]
    );
    assert_eq!(writer.finish().unwrap(), file);
}

#[test]
fn a_char_is_exactly_one_character() {
    assert_spelled(Plain(['é', '|', ' ', '"']), "é|\"|\"| |\"\"\"\"");
    assert_reads(&[" x "], Plain('x'));
    assert_bad::<Plain<char>>("ab", &["\"ab\" is more than one character"]);
    assert_bad::<Plain<[char; 2]>>("a|", &["is empty"]);
}

#[test]
fn a_blank_column_is_a_blank_char_or_none() {
    assert_spelled(One(['a', ' ']), "a ");
    assert_spelled(One([Some('a'), None]), "a ");
    assert_refused(One([Some('a'); 2]), One([Some('a'), Some(' ')]), &["null"]);
}

#[test]
fn raw_bytes_are_not_decoded() {
    let bytes = || vec![b'a', 0xFF, 0x81];
    assert_both_ways(&[Plain(bytes()), Plain(bytes())], b"a\xFF\x81\na\xFF\x81\n");
    assert_both_ways(&[Latin(bytes()), Latin(vec![b',', 0xE9])], b"a\xFF\x81\n\",\xE9\"\n");
    assert_both_ways(&[Three(bytes()), Three(b"\n\0 ".to_vec())], b"a\xFF\x81\n\n\0 \n");
    assert_both_ways(&[Plain([Some(bytes()), None, Some(vec![])])], b"a\xFF\x81||\"\"\n");
}

#[test]
fn raw_bytes_must_fill_their_column() {
    assert_refused(Three(b"abc".to_vec()), Three(b"ab".to_vec()), &["61 62"]);
    assert_refused(Three(b"abc".to_vec()), Three(b"abcd".to_vec()), &["61 62 63 64"]);
}

#[test]
fn a_fixed_null_token_may_have_blanks() {
    columns! {
        Token(fixed, null = "NA ") in 3;
    }
    assert_spelled(Token(None::<String>), "NA ");
}
