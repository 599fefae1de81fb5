//! Text that is kept from spreadsheets, or held to a set of characters.

use super::{assert_bad, assert_fast, assert_reads, assert_spelled};
use crate::support::{assert_both_ways, assert_mentions, assert_refused, read_error};
use flatfile::FlatFile;

columns! {
    Formula(text_formulas);
    StrictFormula(text_formulas, strict);
    NullFormula(text_formulas, null = "NA");
    Bank(delimiter = '|', charset = "A-Z0-9 .,/-");
    Nordic(charset = "a-zå-ö", null = "NA");
    FixedCapitals(fixed, charset = "A-Z", encoding = "latin1") in 4;
    StarredCapitals(fixed, charset = "A-Z", pad = '*') in 4;
    DigitFormula(text_formulas, charset = "0-9");
}

fn text(text: &str) -> String {
    text.into()
}

#[test]
fn a_text_formula_is_quoted_only_where_needed() {
    for (value, row) in [
        ("00417", r#"="00417""#),
        ("", r#"="""#),
        ("3\" nail", r#"="3"" nail""#),
        ("a,b", r#""=""a,b""""#),
        ("a\nb", "\"=\"\"a\nb\"\"\""),
        ("=\"1\"", r#"="=""1""""#),
    ] {
        assert_spelled(Formula(text(value)), row);
        assert_spelled(StrictFormula(text(value)), row);
    }
}

#[test]
fn text_is_read_with_or_without_its_formula() {
    let rows = ["00417", "\"00417\"", "=\"00417\"", r#""=""00417""""#];
    assert_reads(&rows, Formula(text("00417")));
    assert_reads(&rows, StrictFormula(text("00417")));
    assert_reads(&["=\"a\"&\"b\""], Formula(text("=\"a\"&\"b\"")));
    assert_mentions(&read_error::<StrictFormula<String>>("=\"a\"b"), &["line 1", "quote"]);
}

#[test]
fn a_text_formula_is_no_null_and_no_number() {
    let records = [Some(text("NA")), None, Some(text(""))].map(NullFormula);
    assert_both_ways(&records, "=\"NA\"\nNA\n=\"\"\n");
    assert_spelled(Formula(417), "417");
    assert_bad::<Formula<u32>>("=\"417\"", &["not a whole number"]);
}

#[test]
fn text_keeps_to_its_charset() {
    assert_spelled(Bank(text("A-Z 0/9.,")), "A-Z 0/9.,");
    assert_spelled(Nordic(Some(text("smörgås"))), "smörgås");
    assert_bad::<Bank<String>>("AB\nAb", &["line 2", "'b'", "A-Z0-9 .,/-"]);
    assert_bad::<Bank<char>>("A\né", &["line 2", "'é'"]);
    assert_bad::<Nordic<Option<String>>>("a\nü", &["line 2", "'ü'"]);
    assert_refused(Bank(text("A")), Bank(text("A&B")), &["'&'", "`charset`"]);
    assert_refused(Bank('A'), Bank('a'), &["'a'", "`charset`"]);
}

#[test]
fn padding_nulls_and_formulas_are_no_part_of_the_text() {
    assert_spelled(Nordic(None::<String>), "NA");
    assert_spelled(FixedCapitals(text("AB")), "AB  ");
    assert_spelled(StarredCapitals(text("AB")), "AB**");
    assert_spelled(DigitFormula(text("007")), "=\"007\"");
    assert_bad::<FixedCapitals<String>>("AB  \nA B ", &["line 2", "' '"]);
    assert_refused(FixedCapitals(text("A")), FixedCapitals(text("É")), &["'É'"]);
    assert_bad::<DigitFormula<String>>("=\"0x7\"", &["'x'"]);
}

#[test]
fn inherited_options_reach_only_text() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Inner(String, #[flatfile(charset = "a-z")] String);

    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(header, text_formulas, charset = "A-Z")]
    struct Outer {
        count: i8,
        flag: bool,
        #[flatfile(with = flatfile::via_str)]
        port: u16,
        code: String,
    }

    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(charset = "A-Z")]
    struct Nested(#[flatfile(flatten)] Inner, #[flatfile(separator = ';')] Vec<String>);

    let outer = Outer { count: -1, flag: true, port: 80, code: text("A") };
    assert_both_ways(&[outer], "count,flag,port,code\n-1,true,80,=\"A\"\n");
    assert_spelled(Nested(Inner(text("A"), text("b")), vec![text("C"), text("D")]), "A,b,C;D");
    for row in ["a,b,C", "A,B,C", "A,b,C;d"] {
        assert_bad::<Nested>(row, &["`charset`"]);
    }
}

#[test]
fn guarded_text_stays_on_the_fast_path() {
    assert_fast("AZ 09", Bank(text("AZ 09")));
    assert_fast("AB  ", FixedCapitals(Some(text("AB"))));
    assert_fast("00417", Formula(text("00417")));
    assert_fast("=\"00417\"", Formula(text("00417")));
}
