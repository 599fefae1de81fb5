//! Stored numbers against GnuCOBOL, which runs `numbers.cob` beside this file.

use fastrand::Rng;
use flatfile::{FlatFile, from_slice, to_vec};
use rust_decimal::Decimal;
use std::path::Path;
use std::process::Command;

/// The program's STORED-RECORD.
#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed, terminator = "")]
struct Stored(
    #[flatfile(pic = "9(5)")] Decimal,
    #[flatfile(pic = "S9(7)V99")] Decimal,
    #[flatfile(pic = "S9(18)")] Decimal,
    #[flatfile(pic = "S9(4) SIGN LEADING")] Decimal,
    #[flatfile(pic = "S9(3)V9 SIGN LEADING SEPARATE")] Decimal,
    #[flatfile(pic = "S9(3)V9 SIGN TRAILING SEPARATE")] Decimal,
    #[flatfile(pic = "9(4) COMP-3")] Decimal,
    #[flatfile(pic = "S9(9)V99 COMP-3")] Decimal,
    #[flatfile(pic = "S9(16)V99 PACKED-DECIMAL")] Decimal,
    #[flatfile(pic = "S9(20)V9(5) COMP-3")] Decimal,
    #[flatfile(pic = "S9(4) COMP")] Decimal,
    #[flatfile(pic = "9(9) BINARY")] Decimal,
    #[flatfile(pic = "S9(5)V99 COMP-4")] Decimal,
    #[flatfile(pic = "S9(18) COMP")] Decimal,
    #[flatfile(pic = "S9(3)PP")] Decimal,
);

/// The digits, the decimals and the presence of a sign, for each field of `Stored`.
const SHAPES: [(u32, i32, bool); 15] = [
    (5, 0, false),
    (9, 2, true),
    (18, 0, true),
    (4, 0, true),
    (4, 1, true),
    (4, 1, true),
    (4, 0, false),
    (11, 2, true),
    (18, 2, true),
    (25, 5, true),
    (4, 0, true),
    (9, 0, false),
    (7, 2, true),
    (18, 0, true),
    (3, -2, true),
];

fn stored([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o]: [Decimal; 15]) -> Stored {
    Stored(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
}

/// Zero, the extremes, and numbers of every length.
fn numbers() -> Vec<[Decimal; 15]> {
    let mut random = Rng::with_seed(3);
    let mut number = |row: usize, (digits, scale, is_signed): (u32, i32, bool)| {
        let size = match row {
            0 => 0,
            1 | 2 => 10_i128.pow(digits) - 1,
            _ => {
                let len = random.u32(1..=digits);
                random.i128(0..10_i128.pow(len))
            }
        };
        let is_negative = is_signed && (row == 2 || (row > 2 && random.bool()));
        let size = size * 10_i128.pow(scale.min(0).unsigned_abs());
        Decimal::from_i128_with_scale(if is_negative { -size } else { size }, scale.max(0) as u32)
    };
    (0..500).map(|row| SHAPES.map(|shape| number(row, shape))).collect()
}

/// The program's PLAIN-RECORDs: for each number a sign, twenty digits and five decimals.
fn plain(rows: &[[Decimal; 15]]) -> Vec<u8> {
    let spell = |number: &Decimal| {
        format!("{:+026}", number.mantissa() * 10_i128.pow(5 - number.scale())).into_bytes()
    };
    rows.iter().flatten().flat_map(spell).collect()
}

/// Has the program turn the file `input` into the file `output`.
fn run_program(action: &str, input: (&str, &[u8]), output: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/behaviour/fixed/numbers.cob");
    let run = |command: &mut Command| {
        let outcome = command.current_dir(&folder).output().expect("GnuCOBOL is installed");
        assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&outcome.stderr));
    };
    run(Command::new("cobc").args(["-x", "-free", "-fsign=EBCDIC", "-o", "numbers"]).arg(source));
    std::fs::write(folder.path().join(input.0), input.1).unwrap();
    run(Command::new(folder.path().join("numbers")).arg(action));
    std::fs::read(folder.path().join(output)).unwrap()
}

#[test]
#[ignore = "needs GnuCOBOL"]
fn numbers_stored_by_cobol_are_read_and_written_alike() {
    let numbers = numbers();
    let theirs = run_program("store", ("plain.dat", &plain(&numbers)), "stored.dat");
    let records: Vec<_> = numbers.into_iter().map(stored).collect();
    let read = from_slice::<Stored>(&theirs).unwrap();
    assert_eq!(read.len(), records.len());
    read.iter().zip(&records).for_each(|(read, record)| assert_eq!(read, record));
    assert!(to_vec(&records).unwrap() == theirs, "the bytes differ");
}

#[test]
#[ignore = "needs GnuCOBOL"]
fn cobol_reads_the_numbers_that_we_store() {
    let numbers = numbers();
    let records: Vec<_> = numbers.iter().copied().map(stored).collect();
    let theirs = run_program("load", ("stored.dat", &to_vec(&records).unwrap()), "plain.dat");
    assert!(theirs == plain(&numbers), "COBOL read other numbers");
}
