//! One copybook in all the ways that it may be saved, and COPY.

use crate::support::{BACK_TO_BACK, assert_refused, compile, compile_files, layout};

const LINES: [&str; 7] = [
    "01 CUSTOMER.",
    "05 FULL-NAME PIC X(70) VALUE 'A. B'.",
    "05 BALANCE PIC S9(7)V99",
    "COMP-3.",
    "05 SHOWN PIC ZZ,ZZ9.99.",
    "05 PHONE OCCURS 2.",
    "10 DIGITS PIC 9(10).",
];
const LAYOUT: &str = "full_name@0+70 balance@70+5 shown@75+9 phone@84+20 digits@84+10";

fn saved(line: impl Fn(usize, &str) -> String) -> String {
    LINES.iter().enumerate().map(|(index, text)| line(index, text) + "\n").collect()
}

#[test]
fn every_way_of_saving_gives_one_layout() {
    let fixed = saved(|_, text| format!("       {text}"));
    let numbered = saved(|n, text| format!("{n:06} {text:65}CUST{n:04}"));
    let mut ways = vec![
        saved(|_, text| text.into()),
        saved(|_, text| format!("{:60}{text}", "")),
        saved(|n, text| format!("{n:06} {text}")),
        saved(|n, text| format!("{n:06} {text:>65}{n:08}")),
        saved(|n, text| format!("CHG{n:03} {text}")),
        saved(|_, text| format!("\t{}", text.replace(" PIC", "\tPIC"))),
        saved(|_, text| format!("      {text}")),
        saved(|_, text| format!("{text} *> 05 NOT PIC X.")),
        fixed.replace("FULL-NAME", "FULL-NA\n      -    ME"),
        fixed.replace("'A. B'", "'A.\n      -    'B'"),
        fixed
            .replace("COMP-3.", "USAGE IS COMPUTATIONAL-3. .\n       .")
            .replace("OCCURS 2.", "OCCURS 2.."),
        fixed.replace(" PIC ", ", PICTURE IS "),
    ];
    let insertions = [
        "       EJECT",
        "       SKIP2.",
        "      * 05 NOT PIC X.",
        "* it's",
        "   * no",
        "          * no",
        "      / page",
        "000100D 05 NOT PIC X.",
        "",
    ];
    for source in [fixed, numbered] {
        ways.extend(insertions.map(|line| source.replace('\n', &format!("\n{line}\n"))));
        ways.extend([
            source.to_lowercase(),
            source.replace('\n', "\r\n") + "\x1A",
            source.replace('\n', "\r"),
        ]);
        ways.extend([format!("\u{FEFF}{source}"), source.trim_end().into()]);
    }
    for source in ways {
        assert_eq!(
            layout(compile(&source, "", "").map_err(|error| format!("{error}\n{source}"))),
            LAYOUT,
            "{source}"
        );
    }
}

#[test]
fn nothing_is_silently_cut_at_column_72() {
    for margin in ["      ", "000100"] {
        let source = format!("{margin} {:65}05 B PIC X.", "05 A PIC X.");
        assert_refused(
            compile(&source, "", ""),
            &["A.cpy:1:73", "form = \"free\"", "form = \"fixed\""],
        );
        assert_eq!(layout(compile(&source, "form = \"fixed\"", "")), "a@0+1");
        assert_eq!(layout(compile(&source, "form = \"free\"", "")), "a@0+1 b@1+1");
    }
    assert_refused(compile(&format!("{:>72}99.", "05 A PIC 9(3)."), "", ""), &["form ="]);
    assert_refused(
        compile("       05 A PIC X.\n*CHG01 05 B PIC X.", "", ""),
        &["A.cpy:2:8", "form ="],
    );
}

#[test]
fn copy_finds_its_files_and_replaces_their_text() {
    let files: [(&str, &[u8]); 3] = [
        ("A.cpy", b"01 :TAG:-REC.\nCOPY PART REPLACING ==:P:== BY ==HOME== ==SIZE== BY ==4==.\nCOPY 'near.txt' REPLACING LEADING ==X== BY ==:TAG:== ==PIC 9== BY ==PIC 99==."),
        ("lib/PART.cpy", b"* Caf\xE9\n05 :P:-CITY PIC X(SIZE)."),
        ("near.txt", b"05 X-CODE PIC 9."),
    ];
    let module = format!("{BACK_TO_BACK} mod a {{}}");
    let compile = |arguments| compile_files(&files, arguments, &module);
    let whole = r#"include = ["lib"], replacing = [(":TAG:", "ACCT")]"#;
    assert_eq!(layout(compile(whole)), "home_city@0+4 acct_code@4+2");
    assert_eq!(compile(whole).unwrap().files.len(), 3);
    assert_refused(compile(r#"include = "lib""#), &["A.cpy:1:4", "replacing = "]);
    assert_refused(
        compile(r#"replacing = (":TAG:", "A")"#),
        &["A.cpy:2:1: COPY PART", "include = "],
    );
}

#[test]
fn a_tag_is_replaced_wherever_it_stands_in_a_word() {
    let source = "05 :T:-TO-:T: PIC 9(N)V9(N).";
    let arguments = r#"replacing = [(":T:", "A"), ("N", "3")]"#;
    assert_eq!(layout(compile(source, arguments, "")), "a_to_a@0+6");
}

#[test]
fn a_comma_between_digits_is_not_guessed_at() {
    assert_refused(
        compile("05 A PIC 9V9.\n88 LOW VALUE 1,5.", "", ""),
        &["A.cpy:2:14", "a blank after the comma", "decimal_point_is_comma"],
    );
}
