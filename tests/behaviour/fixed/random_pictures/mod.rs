//! Random pictures and values against GnuCOBOL, in both directions and under three sets of flags.

/// Declares a record with a number for each picture, and a bar after each.
macro_rules! pictures {
    ($name:ident, $compiler:literal, $($picture:literal)+) => {
        #[derive(Debug, PartialEq, FlatFile)]
        #[flatfile(fixed, terminator = "", compiler = $compiler, filler_pad = '|')]
        pub struct $name($(#[flatfile(pic = $picture, filler_after = 1)] Decimal,)+);

        impl Pictures for $name {
            const ALL: &[&str] = &[$($picture),+];

            fn new(mut number: impl FnMut(&str) -> Decimal) -> Self {
                $name($(number($picture)),+)
            }
        }
    };
}

mod drawn;

use fastrand::Rng;
use flatfile::{Owned, from_slice, to_vec};
use rust_decimal::Decimal;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::process::Command;

const ROWS: usize = 60;
const COMMA: &str = " DECIMAL-POINT IS COMMA";
const IBM: &[&str] = &["-std=ibm", "-fsign=EBCDIC"];

trait Pictures: Owned + Debug + PartialEq {
    const ALL: &[&str];

    fn new(number: impl FnMut(&str) -> Decimal) -> Self;
}

/// The picture without its clauses, and with its counts spelled out.
fn symbols(picture: &str) -> String {
    let mut symbols = String::new();
    for piece in picture.split(' ').next().unwrap().split(')') {
        let (before, count) = piece.split_once('(').unwrap_or((piece, "1"));
        symbols += before;
        symbols +=
            &before[before.len().saturating_sub(1)..].repeat(count.parse::<usize>().unwrap() - 1);
    }
    symbols
}

/// How many digits a picture has, how many of them are decimals, and whether it has a sign.
fn shape(picture: &str) -> (u32, i32, bool) {
    let symbols = symbols(picture);
    let floating = "$+-".chars().find(|&symbol| symbols.matches(symbol).count() > 1);
    let digits = |part: &str| part.matches(|c| "9Z*".contains(c) || Some(c) == floating).count();
    let point = if picture.ends_with(COMMA) { ',' } else { '.' };
    let decimals = symbols.split_once([point, 'V']).map_or(0, |(_, after)| digits(after));
    (
        digits(&symbols) as u32 - u32::from(floating.is_some()),
        decimals as i32 - symbols.matches('P').count() as i32,
        symbols.contains(['S', '+', '-', 'C', 'D']),
    )
}

/// Zero, the extremes, and then numbers of every length.
fn number(picture: &str, row: usize, random: &mut Rng) -> Decimal {
    let (digits, scale, is_signed) = shape(picture);
    let len = random.u32(1..=digits);
    let size = match row {
        0 => 0,
        1 | 2 => 10_i128.pow(digits) - 1,
        _ => random.i128(0..10_i128.pow(len)),
    };
    let size = size * 10_i128.pow(scale.min(0).unsigned_abs());
    let is_negative = is_signed && (row == 2 || (row > 2 && random.bool()));
    Decimal::from_i128_with_scale(if is_negative { -size } else { size }, scale.max(0) as u32)
}

/// A program that moves plain numbers into the pictures, and the pictures of another file back.
fn program(pictures: &[&str]) -> String {
    let each = |line: &dyn Fn(usize, &str) -> String| -> String {
        pictures.iter().enumerate().map(|(at, picture)| line(at + 1, picture) + "\n").collect()
    };
    let fields =
        each(&|n, picture| format!("02 F{n} PIC {}. 02 B{n} PIC X.", picture.replace(COMMA, "")));
    let store = each(&|n, _| format!("MOVE PLAIN({n}) TO F{n} MOVE '|' TO B{n}"));
    let load = each(&|n, _| format!("MOVE F{n} TO PLAIN({n})"));
    let names = if pictures[0].ends_with(COMMA) {
        format!("SPECIAL-NAMES.{COMMA}.")
    } else {
        String::new()
    };
    let count = pictures.len();
    format!(
        "IDENTIFICATION DIVISION. PROGRAM-ID. MOVES.
        ENVIRONMENT DIVISION. CONFIGURATION SECTION. {names}
        INPUT-OUTPUT SECTION. FILE-CONTROL.
        SELECT PLAINS ASSIGN 'plain.dat'. SELECT STORES ASSIGN 'stored.dat'.
        DATA DIVISION. FILE SECTION.
        FD PLAINS. 01 PLAIN-ROW. 02 PLAIN PIC S9(20)V9(5) SIGN LEADING SEPARATE OCCURS {count}.
        FD STORES. 01 STORED-ROW. {fields}
        WORKING-STORAGE SECTION. 01 TASK PIC X(5).
        PROCEDURE DIVISION. ACCEPT TASK FROM COMMAND-LINE
        IF TASK = 'store'
            OPEN INPUT PLAINS OUTPUT STORES
            PERFORM {ROWS} TIMES READ PLAINS {store} WRITE STORED-ROW END-PERFORM
        ELSE
            OPEN INPUT STORES OUTPUT PLAINS
            PERFORM {ROWS} TIMES READ STORES {load} WRITE PLAIN-ROW END-PERFORM
        END-IF
        CLOSE PLAINS STORES STOP RUN.\n"
    )
}

/// The first pair of unequal columns of each picture.
fn differences<'c>(
    pictures: &[&'static str],
    ours: impl Iterator<Item = &'c [u8]>,
    theirs: impl Iterator<Item = &'c [u8]>,
) -> BTreeMap<&'static str, String> {
    let mut found = BTreeMap::new();
    for (&picture, (ours, theirs)) in pictures.iter().cycle().zip(ours.zip(theirs)) {
        if ours != theirs {
            let pair = || format!("[{}] [{}]", ours.escape_ascii(), theirs.escape_ascii());
            found.entry(picture).or_insert_with(pair);
        }
    }
    found
}

/// GnuCOBOL 3.1 misreads even its own output for an edited picture with `DB`, `V`, `P` or `0`.
fn is_misread_by_cobol(picture: &str) -> bool {
    let symbols = symbols(picture);
    let is_edited = picture.contains("BLANK") || symbols.contains(|c| !"S9VP".contains(c));
    is_edited && symbols.contains(['D', 'V', 'P', '0'])
}

fn assert_agrees<T: Pictures>(flags: &[&str]) {
    let (mut random, mut plain) = (Rng::with_seed(17), Vec::new());
    let mut record = |row| {
        T::new(|picture| {
            let number = number(picture, row, &mut random);
            let scaled = number.mantissa() * 10_i128.pow(5 - number.scale());
            plain.extend(format!("{scaled:+026}").bytes());
            number
        })
    };
    let records: Vec<_> = (0..ROWS).map(&mut record).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let run = |command: &mut Command| {
        let outcome = command.current_dir(&folder).output().expect("GnuCOBOL is installed");
        assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&outcome.stderr));
    };
    std::fs::write(path("moves.cob"), program(T::ALL)).unwrap();
    run(Command::new("cobc").args(["-x", "-free", "moves.cob"]).args(flags));

    std::fs::write(path("plain.dat"), &plain).unwrap();
    run(Command::new(path("moves")).arg("store"));
    let (ours, theirs) = (to_vec(&records).unwrap(), std::fs::read(path("stored.dat")).unwrap());
    let is_bar = |byte: &u8| *byte == b'|';
    assert!(ours == theirs, "{:#?}", differences(T::ALL, ours.split(is_bar), theirs.split(is_bar)));
    assert!(from_slice::<T>(&theirs).unwrap() == records, "we read other numbers");

    std::fs::write(path("stored.dat"), &ours).unwrap();
    run(Command::new(path("moves")).arg("load"));
    let loaded = std::fs::read(path("plain.dat")).unwrap();
    assert_eq!(loaded.len(), plain.len());
    let mut misread = differences(T::ALL, plain.chunks(26), loaded.chunks(26));
    misread.retain(|picture, _| !is_misread_by_cobol(picture));
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
#[ignore = "needs GnuCOBOL"]
fn edited_numbers_agree() {
    assert_agrees::<drawn::Edited>(&[]);
    assert_agrees::<drawn::Edited>(IBM);
}

#[test]
#[ignore = "needs GnuCOBOL"]
fn edited_numbers_with_a_decimal_comma_agree() {
    assert_agrees::<drawn::Commas>(&[]);
}

#[test]
#[ignore = "needs GnuCOBOL"]
fn stored_numbers_agree_under_the_default_flags() {
    assert_agrees::<drawn::Gnu>(&[]);
}

/// GnuCOBOL's `COMP-5` is the machine's under any flags, so these pictures have none.
#[test]
#[ignore = "needs GnuCOBOL"]
fn stored_numbers_agree_under_ibm_s_flags() {
    assert_agrees::<drawn::Ibm>(IBM);
}

#[test]
#[ignore = "needs GnuCOBOL"]
fn stored_numbers_agree_under_micro_focus_s_flags() {
    assert_agrees::<drawn::Focus>(&["-std=mf"]);
}
