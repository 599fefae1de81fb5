//! The example of a nightly load.

use crate::support::{Folder, run_example};
use std::io::Read;

fn loaded(folder: &Folder) -> String {
    let (file, mut text) = (std::fs::File::open(folder.path("sales.csv.gz")), String::new());
    flate2::read::GzDecoder::new(file.unwrap()).read_to_string(&mut text).unwrap();
    text
}

#[test]
fn the_samples_are_merged_and_their_bad_rows_set_aside() {
    let folder = Folder::new();
    let output = run_example("nightly", &[folder.path("").to_str().unwrap()]);
    let summary = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    assert!(summary.contains("3 files, 9 rows: 7 loaded, 2 rejected"), "{summary}");
    assert_eq!(folder.text("rejects.txt"), "N-103,kettle,two,24.90\nS-202;toaster;1\r\n");
    let loaded = loaded(&folder);
    assert_eq!(loaded.lines().count(), 8);
    assert!(loaded.contains("\nS-203,\"mug, blue\",6,3.50,south.csv.gz,4\n"), "{loaded}");
}

#[test]
fn a_damaged_input_leaves_the_last_load_in_place() {
    let folder = Folder::new();
    let whole = super::archives::gzip("receipt,article,quantity,price\nX-1,cup,1,2.00\nend\n");
    let (old, cut) =
        (folder.file("sales.csv.gz", "old"), folder.file("in.gz", &whole[..whole.len() - 4]));
    let output =
        run_example("nightly", &[folder.path("").to_str().unwrap(), cut.to_str().unwrap()]);
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("cut short"));
    assert_eq!(std::fs::read(old).unwrap(), b"old");
}
