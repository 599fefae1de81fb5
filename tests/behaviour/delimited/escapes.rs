//! The escape, its own escape, escape sequences and formulas.

use super::NULL;
use crate::support::{assert_mentions, assert_row, read, write_error};
use flatfile::FlatFile;

#[test]
fn the_escape_acts_only_before_a_symbol() {
    texts!(Row[2] escape = '\\');
    assert_eq!(read::<Row>("a\\,b,c"), [Row::of(["a,b", "c"])]);
    assert_eq!(read::<Row>("a\\b,c\\"), [Row::of(["a\\b", "c\\"])]);
    assert_eq!(read::<Row>("\\\"a,b\\\nc\\\r\nd\n"), [Row::of(["\"a", "b\nc\r\nd"])]);
}

#[test]
fn without_quotes_the_escape_is_written() {
    texts!(Row[2] quote = false, escape = '\\');
    assert_row(Row::of(["city,state", "x"]), "city\\,state,x\n");
    assert_row(Row::of(["dir\\subdir", "x"]), "dir\\\\subdir,x\n");
    assert_row(Row::of(["d\\", "e"]), "d\\\\,e\n");
}

#[test]
fn the_escape_may_have_no_escape_of_its_own() {
    texts!(Row[1] escape = '\\', escape_escape = false);
    assert_eq!(read::<Row>("a\\\\,b"), [Row::of(["a\\,b"])]);
    assert_row(Row::of(["a\\\\b"]), "a\\\\b\n");
    assert_mentions(&write_error(Row::of(["a\\"])), &["\"a\\\\\"", "the escape"]);
}

#[test]
fn another_character_may_escape_the_escape() {
    texts!(Row[2] quote = false, escape = '\\', escape_escape = '^');
    assert_row(Row::of(["a\\", "b"]), "a^\\,b\n");
    assert_row(Row::of(["a^b", "^"]), "a^b,^\n");
}

#[test]
fn kept_escapes_act_and_stay() {
    texts!(Row[1] escape = '\\', keep_escapes);
    assert_row(Row::of(["a\\,b"]), "a\\,b\n");
    assert_eq!(read::<Row>("\"a\"\"b\\\"\""), [Row::of(["a\"\"b\\\""])]);
    assert_row(Row::of(["a,b"]), "\"a,b\"\n");
}

#[test]
fn sequences_spell_control_characters() {
    texts!(Row[2] delimiter = '\t', quote = false, escape = '\\', escape_sequences, null = "\\N");
    let controls = Row::of(["\n\r\t\x08\x0C\x0B\0\x1A", "\\x"]);
    assert_eq!(read::<Row>("\\n\\r\\t\\b\\f\\v\\0\\Z\t\\x"), [controls]);
    assert_row(Row::of(["a\nb\rc\td\\n", NULL]), "a\\nb\\rc\\td\\\\n\t\\N\n");
    assert_row(Row::of(["\\N", ""]), "\\\\N\t\n");
}

#[test]
fn a_null_token_is_escaped_only_as_a_whole_field() {
    texts!(Row[1] escape = '\\', null = "NA");
    assert_eq!(
        read::<Row>("C:\\NAME\n\\NA\n\\NAME\n"),
        ["C:\\NAME", "NA", "\\NAME"].map(|text| Row::of([text]))
    );
}

#[test]
fn pipes_single_quotes_backslashes_and_stars_work_together() {
    texts!(Row[5] delimiter = "|", quote = '\'', escape = '\\', null = "*");
    let row = Row::of([NULL, "*", "*", "", "a|b"]);
    assert_eq!(read::<Row>("*|'*'|\\*||a\\|b"), std::slice::from_ref(&row));
    assert_row(row, "*|'*'|'*'||'a|b'\n");
}

#[test]
fn formulas_are_written_behind_an_apostrophe() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(escape_formulas)]
    struct Cell(String, i8, char);

    let cell = |text: &str, character| Cell(text.into(), -5, character);
    assert_row(cell("=1+1", 'x'), "'=1+1,-5,x\n");
    assert_row(cell("'tis", '\''), "'tis,-5,'\n");
    assert_row(cell("''@a", '-'), "'''@a,-5,'-\n");
    assert_row(cell("\ta", '\t'), "'\ta,-5,'\t\n");
    assert_row(cell("\r", '+'), "\"'\r\",-5,'+\n");
    assert_eq!(read::<Cell>("=1,-5,="), [cell("=1", '=')]);
}
