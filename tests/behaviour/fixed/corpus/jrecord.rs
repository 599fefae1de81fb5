//! JRecord's binary files from three compilers. Each record has one value as text and in numbers
//! of every size.

use super::records;
use crate::support::corpus_bytes;
use flatfile::{FlatFile, to_vec};
use rust_decimal::Decimal;

/// Each number is given as its slack bytes and its picture. A semicolon goes before it.
macro_rules! check {
    ($test:ident, $file:literal, $compiler:literal, $($slack:literal $picture:literal)+) => {
        #[test]
        #[ignore = "needs the corpus"]
        fn $test() {
            #[derive(Debug, FlatFile)]
            #[flatfile(fixed, terminator = "", compiler = $compiler, filler_pad = 0x00)]
            struct Record(
                #[flatfile(pic = "--,---,---,---,---,--9.99")] Decimal,
                $(
                    #[flatfile(pic = "X")] char,
                    #[flatfile(pic = $picture, filler_before = $slack)] Decimal,
                )+
            );
            #[derive(FlatFile)]
            struct AsCsv(#[flatfile(flatten)] Record);
            let file = concat!("cobol-jrecord/", $file);
            let records = records::<Record>(file);
            assert!(to_vec(&records).unwrap() == corpus_bytes(file), "the bytes differ");
            let csv = to_vec(&records.into_iter().map(AsCsv).collect::<Vec<_>>()).unwrap();
            assert_values(str::from_utf8(&csv).unwrap());
        }
    };
}

fn assert_values(csv: &str) {
    let numbers = |line: &str| line.split(",;,").map(|cell| cell.parse().unwrap()).collect();
    let rows: Vec<Vec<Decimal>> = csv.lines().map(numbers).collect();
    assert_eq!(rows.len(), 40);
    let cents = |cents| Decimal::new(cents, 2);
    assert_eq!([rows[0][0], rows[1][0], rows[39][0]], [cents(123), cents(-123), cents(-120)]);
    for row in rows {
        let (value, numbers) = (row[0], &row[1..]);
        assert_eq!(numbers[16], value);
        // The others hold the value wherever their pictures have room for it.
        let fits = |digits: usize| value.abs() < Decimal::from(10_u64.pow(digits as u32));
        assert!(!fits(2) || numbers[0] == value.trunc(), "{row:?}");
        assert!((1..16).all(|digits| !fits(digits) || numbers[digits] == value), "{row:?}");
        assert!(!fits(5) || numbers[17] == value.abs(), "{row:?}");
    }
}

// The files hold more digits than their pictures have, which under IBM's rules takes `COMP-5`.
check! {
    mainframe_numbers_are_aligned_to_eight_bytes, "mvsCompSync.bin", "ibm",
    0 "S99 COMP-5" 1 "S9V99 COMP-5" 1 "S9(2)V99 COMP-5" 3 "S9(3)V99 COMP-5"
    3 "S9(4)V99 COMP-5" 3 "S9(5)V99 COMP-5" 3 "S9(6)V99 COMP-5" 3 "S9(7)V99 COMP-5"
    3 "S9(8)V99 COMP-5" 7 "S9(9)V99 COMP-5" 7 "S9(10)V99 COMP-5" 7 "S9(11)V99 COMP-5"
    7 "S9(12)V99 COMP-5" 7 "S9(13)V99 COMP-5" 7 "S9(14)V99 COMP-5" 7 "S9(15)V99 COMP-5"
    7 "S9(16)V99 COMP-5" 3 "9(5)V99 COMP-5"
}

check! {
    fujitsu_s_numbers_are_aligned_to_four_bytes, "fjCompSync.bin", "ibm",
    0 "S99 COMP-5" 1 "S9V99 COMP-5" 1 "S9(2)V99 COMP-5" 3 "S9(3)V99 COMP-5"
    3 "S9(4)V99 COMP-5" 3 "S9(5)V99 COMP-5" 3 "S9(6)V99 COMP-5" 3 "S9(7)V99 COMP-5"
    3 "S9(8)V99 COMP-5" 3 "S9(9)V99 COMP-5" 3 "S9(10)V99 COMP-5" 3 "S9(11)V99 COMP-5"
    3 "S9(12)V99 COMP-5" 3 "S9(13)V99 COMP-5" 3 "S9(14)V99 COMP-5" 3 "S9(15)V99 COMP-5"
    3 "S9(16)V99 COMP-5" 3 "9(5)V99 COMP-5"
}

check! {
    micro_focus_takes_the_fewest_bytes, "mfComp.bin", "microfocus",
    0 "S99 COMP" 0 "S9V99 COMP" 0 "S9(2)V99 COMP" 0 "S9(3)V99 COMP" 0 "S9(4)V99 COMP"
    0 "S9(5)V99 COMP" 0 "S9(6)V99 COMP" 0 "S9(7)V99 COMP" 0 "S9(8)V99 COMP" 0 "S9(9)V99 COMP"
    0 "S9(10)V99 COMP" 0 "S9(11)V99 COMP" 0 "S9(12)V99 COMP" 0 "S9(13)V99 COMP" 0 "S9(14)V99 COMP"
    0 "S9(15)V99 COMP" 0 "S9(16)V99 COMP" 0 "9(5)V99 COMP"
}

check! {
    micro_focus_has_little_endian_comp_5, "mfComp5Sync.bin", "microfocus",
    0 "S99 COMP-5" 0 "S9V99 COMP-5" 0 "S9(2)V99 COMP-5" 0 "S9(3)V99 COMP-5" 0 "S9(4)V99 COMP-5"
    0 "S9(5)V99 COMP-5" 0 "S9(6)V99 COMP-5" 0 "S9(7)V99 COMP-5" 0 "S9(8)V99 COMP-5"
    0 "S9(9)V99 COMP-5" 0 "S9(10)V99 COMP-5" 0 "S9(11)V99 COMP-5" 0 "S9(12)V99 COMP-5"
    0 "S9(13)V99 COMP-5" 0 "S9(14)V99 COMP-5" 0 "S9(15)V99 COMP-5" 0 "S9(16)V99 COMP-5"
    0 "9(5)V99 COMP-5"
}
