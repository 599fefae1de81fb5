//! Programs that are built while the tests run.

use crate::runner::{run, run_text};
use crate::support::{BACK_TO_BACK, assert_refused};
use std::fs::write;

#[test]
fn editing_a_copied_file_rebuilds_and_a_stale_patch_is_one_error() {
    let directory = tempfile::tempdir().unwrap();
    let [book, part, source] =
        ["A.cpy", "PART.cpy", "program.rs"].map(|name| directory.path().join(name));
    write(&book, "01 REC.\n05 ID PIC 9(3).\nCOPY PART.\n").unwrap();
    write(&part, "05 AMOUNT PIC 9(4).\n").unwrap();
    let program = format!(
        "#[flatfile::copybook({book:?})] {BACK_TO_BACK} mod a {{ struct Rec {{ amount: Option<_> }} }}
         fn main() {{ print!(\"{{:?}}\", <a::Rec as flatfile::FlatFile>::LAYOUT.record_length()); }}"
    );
    write(&source, program).unwrap();
    assert_eq!(run(&source).unwrap(), "Some(7)");

    write(&part, "05 AMOUNT PIC 9(6).\n").unwrap();
    assert_eq!(run(&source).unwrap(), "Some(9)");

    write(&book, "01 REC.\n05 AMOUNTS PIC 9(6).\n").unwrap();
    assert_refused(
        run(&source),
        &["`amount` is no field of `Rec`; did you mean `amounts`?", "due to 1 previous error"],
    );

    write(&book, "01 REC.\n05 AMOUNT PIC 9(6) COMP-9.\n").unwrap();
    assert_refused(
        run(&source),
        &["A.cpy:2:20: COMP-9 is no clause", "2 | 05 AMOUNT", "due to 1 previous error"],
    );
}

#[test]
fn a_thousand_fields_build_and_read_back() {
    let directory = tempfile::tempdir().unwrap();
    let book = directory.path().join("WIDE.cpy");
    let pictures = ["X(10)", "9(5)", "S9(7)V99 COMP-3", "S9(4) COMP"];
    let fields: String =
        (0..1000).map(|n| format!("05 FIELD-{n} PIC {}.\n", pictures[n % 4])).collect();
    write(&book, fields).unwrap();
    let program = format!(
        "#[flatfile::copybook({book:?})] {BACK_TO_BACK} mod a {{}}
         fn main() {{
             let bytes = flatfile::to_vec(&[a::Record {{ field_999: -7, ..Default::default() }}]).unwrap();
             print!(\"{{}} {{}}\", bytes.len(), flatfile::from_slice::<a::Record>(&bytes).unwrap()[0].field_999);
         }}"
    );
    assert_eq!(run_text(&program), format!("{} -7", 250 * (10 + 5 + 5 + 2)));
}

#[test]
fn the_example_converts_its_extract_to_csv() {
    let examples = std::env::current_exe().unwrap().parent().unwrap().with_file_name("examples");
    let output = std::process::Command::new(examples.join("copybook"))
        .output()
        .expect("`cargo test` builds the examples");
    let csv = "\
POL-NUMBER,POL-HOLDER,POL-STATUS,POL-START,POL-PREMIUM,POL-CLAIMS
7001,Marta Ødegård,A,20240131,1250.50,3
7002,\"Quay & Sons, Ltd\",L,20231105,-99.00,12
7003,Ines Peña,A,20220630,,0
";
    assert_eq!(String::from_utf8(output.stdout).unwrap(), csv);
}

#[test]
#[ignore = "needs the corpus"]
fn the_copybooks_of_the_corpus_read_their_data() {
    let corpus = std::env::var("FLATFILE_CORPUS").expect("FLATFILE_CORPUS names the public files");
    assert_eq!(
        run_text(&include_str!("programs/corpus.rs").replace("$CORPUS", &corpus)),
        "15 copybooks\n"
    );
}
