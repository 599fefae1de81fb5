//! What is wrong, ambiguous or unsupported is one error, with its place and a remedy.

use crate::support::{assert_refused, compile, compile_files, layout};

#[test]
fn an_error_names_its_line_and_column_and_quotes_them() {
    let source = "    05 N-ITEMS PIC 9.\n    05 ITEM PIC X OCCURS 0 TO 9 DEPENDING ON N-ITEM.";
    let error = "\
A.cpy:2:46: DEPENDING ON N-ITEM names no earlier item; did you mean N-ITEMS?
    2 |     05 ITEM PIC X OCCURS 0 TO 9 DEPENDING ON N-ITEM.";
    assert_eq!(compile(source, "", "").err().unwrap(), error);
}

#[test]
fn wrong_copybooks_are_refused() {
    let cases = [
        ("", "declares no items"),
        (
            "05 A PIC X OCURS 2.",
            "1:12: OCURS is no clause that is known here; did you mean OCCURS?",
        ),
        ("05 A PIC X\n05 B PIC X.", "1:10: a period is missing"),
        ("05 A PIC 9(4) COMP", "ends after this, where a period should follow"),
        ("05 A PIC X PIC 9.", "1:12: the item has this clause twice"),
        ("05 A PIC X(0).", "the picture `X(0)` of A is wrong"),
        ("05 A PIC X VALUE 'B.", "1:18: this literal lacks its closing '"),
        ("05 A PIC 9(3)..", "remove it if it is stray"),
        ("50 A PIC X.", "expected a level number"),
        ("88 A VALUE 1.", "needs an item before it"),
        ("05 A.", "A has no PIC and no items"),
        ("05 A PIC X.\n10 B PIC X.", "2:1: A has a PIC"),
        ("05 A POINTER.", "declare it as `PIC X(4)`"),
        (
            "05 A PIC X. 05 B PIC X. 05 C REDEFINES A PIC X.",
            "REDEFINES A does not name the item just before",
        ),
        ("05 A PIC X OCCURS 1 TO 5.", "needs DEPENDING ON"),
        ("05 A PIC X OCCURS 0.", "at least one item"),
        ("05 A PIC X(9999) OCCURS 9999999999999999999.", "makes the record longer than"),
        ("05 N PIC X. 05 A PIC X OCCURS 5 DEPENDING N.", "no whole number"),
        ("05 N PIC 9. 05 N PIC 9. 05 A PIC X OCCURS 5 DEPENDING N.", "names several items"),
        ("05 N PIC 9 OCCURS 2. 05 A PIC X OCCURS 5 DEPENDING N.", "in another table"),
        ("05 N PIC 9. 05 A PIC X OCCURS 5 DEPENDING N.", "declare `occurs = \"reserve\"`"),
        ("05 N PIC 9. 05 A PIC X OCCURS 5 DEPENDING N. 05 B COMP-1 SYNC.", "would vary"),
        ("05 A PIC X. 05 B COMP-2 SYNC.", "`sync = 8`, with which the record is 12 or 16 long"),
    ];
    for (source, cause) in cases {
        assert_refused(compile(source, "", ""), &[cause]);
    }
}

#[test]
fn an_unsettled_redefinition_offers_remedies_that_work() {
    let source = "05 KIND PIC X.\n05 PLAIN PIC X(2).\n05 PACKED REDEFINES PLAIN PIC 9(3) COMP-3.";
    let error = compile(source, "", "").err().unwrap();
    assert!(error.starts_with("A.cpy:3:1: PACKED redefines PLAIN"), "{error}");
    let choice = error.split("\n\n").nth(1).unwrap().replace("the_field", "kind");
    assert_eq!(layout(compile(source, "", &choice)), "kind@0+1 plain@1+2");
    let omission = error.split('`').nth(1).unwrap();
    assert_eq!(
        layout(compile(source, "", &format!("struct Record {{ {omission} }}"))),
        "kind@0+1 plain@1+2"
    );
}

#[test]
fn a_patch_must_match_and_keep_the_offsets() {
    let source = "01 SALE. 05 KIND PIC X. 05 PRICE PIC 9(4) OCCURS 2.\n05 TEXT PIC X. 05 DIGIT REDEFINES TEXT PIC 9.";
    let cases = [
        ("struct Sales { kind: _ }", "did you mean `Sale`?"),
        ("struct Sale { prise: _ }", "did you mean `price`?"),
        ("struct Sale {} struct Sale {}", "patched twice"),
        ("struct Sale { #[flatfile(pic = \"X(2)\")] kind: _ }", "later offsets would move"),
        ("struct Sale { #[flatfile(width = 3)] price: _ }", "later offsets would move"),
        ("struct Sale { price: [_; 3] }", "later offsets would move"),
        ("struct Sale { #[flatfile(start = 2)] kind: _ }", "takes no `start`"),
        ("#[flatfile(by = kind)] enum Texts { Digit }", "did you mean `Text`?"),
        ("#[flatfile(by = kind)] enum Text { Digits }", "did you mean `Digit`?"),
        ("#[flatfile(by = kin)] enum Text { Digit }", "did you mean `kind`?"),
        ("enum Text { Digit }", "needs `#[flatfile(by = field)]`"),
    ];
    for (patch, cause) in cases {
        assert_refused(compile(source, "", patch), &[cause]);
    }
    assert_refused(compile(source, "record = \"SAL\"", ""), &["did you mean `SALE`?"]);
    assert_refused(compile(source, "borow", ""), &["did you mean `borrow`?"]);
}

#[test]
fn the_encoding_and_the_framing_must_be_given() {
    let compile = |module| compile_files(&[("A.cpy", b"05 A PIC X.")], "", module);
    assert_refused(compile("#[flatfile(rdw)] mod a {}"), &["encoding = "]);
    assert_refused(
        compile("#[flatfile(encoding = \"ibm037\")] mod a {}"),
        &["`terminator = \"\"`", "`rdw`"],
    );
}
