//! The examples of mainframe and Japanese files.

use super::hex;
use crate::support::run_example;

fn sample(name: &str) -> String {
    format!("{}/examples/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[track_caller]
fn printed(example: &str, arguments: &[&str]) -> String {
    let output = run_example(example, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_ebcdic_example_converts_its_extract_to_csv() {
    let csv = "\
number,holder,kind,opened,balance,rate,transactions
100234,Harbour Lights Café,C,20190314,15200.75,1.250,42
100871,\"Müller, Söhne & Co.\",C,20210701,-384.10,,7
204415,Northfield Allotments,S,20081120,987654.32,3.125,0
300002,Old Mill Bakery,S,20240229,0.00,0.500,1031
";
    assert_eq!(printed("ebcdic", &[]), csv);
}

#[test]
fn the_ebcdic_example_names_a_damaged_field() {
    let mut extract = std::fs::read(sample("accounts.ebcdic")).unwrap();
    extract[93] = 0x07;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, extract).unwrap();
    let output = run_example("ebcdic", &[file.path().to_str().unwrap()]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert!(message.contains("`balance`: the bytes 00 00 00 38 41 07 at offset 88"), "{message}");
}

#[test]
fn the_japanese_example_lists_its_products_and_converts_them() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("products.txt");
    let list = "\
A1001 緑茶 (ﾘｮｸﾁｬ) 500ml×24本 2880円
B2040 醤油 (ｼｮｳﾕ) 濃口 1L 398円
C0307 北海道産米 (ﾎｯｶｲﾄﾞｳｻﾝﾏｲ) 5kg 2450円
";
    assert_eq!(printed("japanese", &[&sample("products.ibm939"), copy.to_str().unwrap()]), list);
    let copy = std::fs::read(copy).unwrap();
    assert_eq!(copy.len(), 3 * 62);
    assert!(copy.starts_with(&hex("4131303031 97CE 9283 8140")) && copy.ends_with(b"0002450\r\n"));
}
