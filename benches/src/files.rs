//! Real files, repeated to a good length and read from disk through `open`.

use flatfile::FlatFile;
use flatfile_benches::sides::drain;
use flatfile_benches::table::{HEADER, Table, dates};
use flatfile_benches::{Contender, Recipe, Speeds, Witness};
use jiff::civil::Date;
use rust_decimal::Decimal;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(FlatFile, Debug)]
#[flatfile(encoding = "shift_jis", terminator = "\r\n")]
struct Postcode<'a> {
    region: &'a str,
    old_code: &'a str,
    code: &'a str,
    readings: [&'a str; 3],
    prefecture: &'a str,
    city: &'a str,
    town: &'a str,
    flags: [u8; 6],
}

#[derive(FlatFile, Debug)]
#[flatfile(delimiter = '|', skip_rows = 4, header, skip_after_header = 1)]
struct Filing<'a> {
    cik: u32,
    company_name: &'a str,
    form_type: &'a str,
    #[flatfile(format = "%Y%m%d")]
    date_filed: Date,
    file_name: &'a str,
}

#[derive(FlatFile, Debug)]
#[flatfile(delimiter = ";", decimal = ',', format = "%d-%m-%Y")]
struct Posting<'a> {
    booked: Date,
    text: &'a str,
    valued: Date,
    amount: Decimal,
    balance: Decimal,
}

#[derive(FlatFile, Debug)]
#[flatfile(header)]
struct Sheet<'a> {
    error: &'a str,
    bang: &'a str,
    que: &'a str,
    non: &'a str,
    val: &'a str,
    #[flatfile(null = "#N/A")]
    err_type: Option<u8>,
    #[flatfile(rename = "Type")]
    kind: u8,
    is_err: bool,
    is_na: bool,
    err_type_is_err: bool,
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, header, line_sequential, trim)]
struct Printout<'a> {
    #[flatfile(width = 10)]
    cells: [&'a str; 10],
}

crate::shapes::record!(Export, Date, file(header), value(format = "%m/%d/%Y"));

/// Reads the file, and returns the number of detours.
type ReadPath = fn(&Path, &mut Witness) -> u64;

fn read<T: FlatFile>(path: &Path, witness: &mut Witness) -> u64
where
    for<'r> T::Record<'r>: Debug,
{
    let mut reader = T::open(path).unwrap();
    drain(&mut reader, witness);
    reader.__detours()
}

const EXPORT: &str = "all-quoted export";

/// Each file, its line end, the number of lines above its data, and its reader.
const FILES: [(&str, &[u8], usize, ReadPath); 7] = [
    ("ken-all/test_001.csv", b"\r\n", 0, read::<Postcode>),
    ("sec-edgar/master.20181231.idx", b"\n", 7, read::<Filing>),
    ("bank-eu/danish_kroner_nordea_example.csv", b"\n", 0, read::<Posting>),
    ("excel-text/ErrorTypes.txt", b"\r\0\n\0", 1, read::<Sheet>),
    ("excel-text/ErrorTypes.csv", b"\r", 1, read::<Sheet>),
    ("excel-text/ErrorTypes.prn", b"\r", 1, read::<Printout>),
    (EXPORT, b"\n", 1, read::<Export>),
];

pub fn print(filter: &str, recipe: Recipe, rounds: usize) {
    let Some(corpus) = std::env::var_os("FLATFILE_CORPUS").map(PathBuf::from) else {
        crate::refuse("`files` needs FLATFILE_CORPUS, the folder of the public test files.");
    };
    let folder = tempfile::tempdir().unwrap();
    println!("| File | MB | Records | MB/s | Detours |\n|---|--:|--:|--:|--:|");
    for (name, line_end, head_lines, read) in
        FILES.into_iter().filter(|file| file.0.contains(filter))
    {
        let (original, once) = if name == EXPORT {
            let table = Table::new(Recipe { bytes: 1_000_000, ..recipe }, dates("%m/%d/%Y"));
            let file = format!("\"{}\"\n{}", HEADER.join("\",\""), table.all_quoted());
            (file.into_bytes(), table.expected())
        } else {
            let mut once = Witness::checking();
            read(&corpus.join(name), &mut once);
            (fs::read(corpus.join(name)).unwrap(), once)
        };
        let (file, copies) = repeat_rows(original, line_end, head_lines, recipe.bytes);
        let path = folder.path().join("long.txt");
        fs::write(&path, &file).unwrap();

        let (mut seen, mut expected) = (Witness::checking(), Witness::checking());
        let detours = read(&path, &mut seen);
        (0..copies).for_each(|_| expected.merge(once));
        assert_eq!(seen, expected, "the long copy of {name} has other values");

        let run = Box::new(move || {
            let mut witness = Witness::default();
            read(&path, &mut witness);
            witness.records
        });
        let speed =
            Speeds::measure(vec![&mut Contender { name, bytes: file.len(), run }], rounds).of(0);
        println!(
            "| {name} | {} | {} | {speed:.0} | {detours} |",
            file.len() / 1_000_000,
            seen.records
        );
    }
}

/// Returns the long file, and how many copies of the rows it has.
fn repeat_rows(
    mut file: Vec<u8>,
    line_end: &[u8],
    head_lines: usize,
    bytes: usize,
) -> (Vec<u8>, usize) {
    if !file.ends_with(line_end) {
        file.extend(line_end);
    }
    let ends = (1..=file.len()).filter(|&end| file[..end].ends_with(line_end));
    let (head, rows) = file.split_at([0].into_iter().chain(ends).nth(head_lines).unwrap());
    let copies = bytes.div_ceil(rows.len());
    ([head, &rows.repeat(copies)].concat(), copies)
}
