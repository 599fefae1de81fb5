//! The contenders that read. Each shows every record to a witness, and reads through `io::Read`
//! unless its name says that it takes the slice.

use crate::records::*;
use fixed_width::{FieldSet, LineBreak};
use flatfile::{FlatFile, Owned};
use flatfile_benches::Witness;
use flatfile_benches::sides::{BUFFER_LEN, Stream};
use simd_csv::ByteRecord;
use std::fmt::Debug;
use std::io::{BufRead, BufReader, Read};

pub fn flatfile<T: FlatFile>(file: &[u8], witness: &mut Witness)
where
    for<'r> T::Record<'r>: Debug,
{
    read_all::<T>(Stream(file), witness);
}

pub fn flatfile_slice<T: FlatFile>(file: &[u8], witness: &mut Witness)
where
    for<'r> T::Record<'r>: Debug,
{
    read_all::<T>(file, witness);
}

fn read_all<T: FlatFile>(source: impl Read, witness: &mut Witness)
where
    for<'r> T::Record<'r>: Debug,
{
    let mut reader = T::reader(source);
    while let Some(record) = reader.read().unwrap() {
        witness.see(&record);
    }
}

pub fn flatfile_into<T: Owned + Debug + Default>(file: &[u8], witness: &mut Witness) {
    let (mut reader, mut record) = (T::reader(Stream(file)), T::default());
    while reader.read_into(&mut record).unwrap() {
        witness.see(&record);
    }
}

pub fn flatfile_statement(file: &[u8], witness: &mut Witness) {
    let mut reader = Statement::reader(Stream(file));
    while let Some(record) = reader.read().unwrap() {
        if let Statement::Detail(detail) = &record {
            witness.see(detail);
        }
    }
}

pub fn flatfile_parallel<T: FlatFile>(file: &[u8], witness: &mut Witness)
where
    for<'r> T::Record<'r>: Debug,
{
    let fresh = *witness;
    *witness = T::reader(file)
        .par_fold(|| fresh, |witness, record| witness.see(&record), Witness::merge)
        .unwrap();
}

fn csv_reader<R: Read>(source: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(BUFFER_LEN)
        .from_reader(source)
}

macro_rules! csv_serde {
    ($($name:ident: $record:ty, |$file:ident| $reader:expr;)*) => {$(
        pub fn $name($file: &[u8], witness: &mut Witness) {
            let (mut reader, mut row) = ($reader, csv::StringRecord::new());
            while reader.read_record(&mut row).unwrap() {
                witness.see(&row.deserialize::<$record>(None).unwrap());
            }
        }
    )*};
}

csv_serde! {
    csv_items: Item, |file| csv_reader(file, b'|');
    csv_owned_items: OwnedItem, |file| csv_reader(file, b'|');
    csv_typed_items: TypedItem, |file| csv_reader(file, b'|');
    csv_customers: Customer, |file| csv_reader(file, b',');
    csv_owned_customers: OwnedCustomer, |file| csv_reader(file, b',');
    csv_japanese_customers: Customer, |file| {
        csv_reader(encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::SHIFT_JIS)).build(file), b',')
    };
}

/// No peer reads this dialect, so this slow one only vouches for the values.
pub fn plain_escaped_customers(file: &[u8], witness: &mut Witness) {
    for line in file.lines().map(Result::unwrap) {
        let (mut cells, mut characters, mut is_quoted) = (vec![String::new()], line.chars(), false);
        while let Some(character) = characters.next() {
            match character {
                '\'' => is_quoted = !is_quoted,
                '|' if !is_quoted => cells.push(String::new()),
                _ => cells.last_mut().unwrap().extend(if character == '\\' {
                    characters.next()
                } else {
                    Some(character)
                }),
            }
        }
        cells[8..].iter_mut().filter(|cell| *cell == "*").for_each(String::clear);
        witness.see(&csv::StringRecord::from(cells).deserialize::<EscapedCustomer>(None).unwrap());
    }
}

/// simd-csv's fastest readers of whole rows, streaming and from a slice, each feeding `$see`.
macro_rules! simd_csv {
    ($($stream:ident, $slice:ident: $delimiter:literal, $see:ident;)*) => {$(
        pub fn $stream(file: &[u8], witness: &mut Witness) {
            let mut builder = simd_csv::ReaderBuilder::with_capacity(BUFFER_LEN);
            let mut reader = builder.delimiter($delimiter).has_headers(false).from_reader(file);
            let mut row = ByteRecord::new();
            while reader.read_byte_record(&mut row).unwrap() {
                $see(&row, witness);
            }
        }

        pub fn $slice(file: &[u8], witness: &mut Witness) {
            let mut builder = simd_csv::TotalReaderBuilder::new();
            let mut reader = builder.delimiter($delimiter).has_headers(false).from_bytes(file);
            let mut row = ByteRecord::new();
            while reader.read_byte_record(&mut row) {
                $see(&row, witness);
            }
        }
    )*};
}

simd_csv! {
    simd_items, simd_slice_items: b'|', see_item;
    simd_customers, simd_slice_customers: b',', see_customer;
}

fn integer<T: atoi_simd::Parse>(cell: Option<&[u8]>) -> T {
    atoi_simd::parse::<T, false, false>(cell.unwrap()).unwrap()
}

fn float(cell: Option<&[u8]>) -> f64 {
    fast_float2::parse(cell.unwrap()).unwrap()
}

/// The row is validated once, and a cell's text is then a checked slice of it.
fn text_of<'r>(row: &'r str, cell: &[u8]) -> &'r str {
    let start = cell.as_ptr().addr() - row.as_ptr().addr();
    &row[start..start + cell.len()]
}

#[inline(always)]
fn see_item(row: &ByteRecord, witness: &mut Witness) {
    let whole = simdutf8::basic::from_utf8(row.as_slice()).unwrap();
    let text = |index: usize| text_of(whole, &row[index]);
    witness.see(&Item {
        order: integer(row.get(0)),
        part: integer(row.get(1)),
        supplier: integer(row.get(2)),
        line: integer(row.get(3)),
        quantity: float(row.get(4)),
        price: float(row.get(5)),
        discount: float(row.get(6)),
        tax: float(row.get(7)),
        flag: text(8),
        status: text(9),
        shipped: text(10),
        promised: text(11),
        received: text(12),
        instruction: text(13),
        mode: text(14),
        comment: text(15),
    });
}

#[inline(always)]
fn see_customer(row: &ByteRecord, witness: &mut Witness) {
    let whole = simdutf8::basic::from_utf8(row.as_slice()).unwrap();
    let text = |index: usize| text_of(whole, &row[index]);
    let (name, email, street, city, tags, note) =
        (text(1), text(2), text(3), text(4), text(8), text(9));
    let (id, age, balance, latitude) =
        (integer(row.get(0)), integer(row.get(5)), float(row.get(6)), float(row.get(7)));
    witness.see(&Customer { id, name, email, street, city, age, balance, latitude, tags, note });
}

pub fn simd_three(file: &[u8], witness: &mut Witness) {
    // With most cells unused, the reader that copies none is the fastest.
    let mut reader = simd_csv::ZeroCopyReaderBuilder::with_capacity(BUFFER_LEN).from_reader(file);
    let header = reader.byte_headers().unwrap();
    let [first, second, third] = ["c150", "c7", "c98"]
        .map(|name| header.iter().position(|cell| cell == name.as_bytes()).unwrap());
    while let Some(row) = reader.read_byte_record().unwrap() {
        let cell = row.unescape(third).unwrap();
        witness.see(&Three {
            c150: integer(row.get(first)),
            c7: float(row.get(second)),
            c98: simdutf8::basic::from_utf8(&cell).unwrap(),
        });
    }
}

#[inline(always)]
pub fn account(line: &str) -> Account<'_> {
    let text = |start, end| line[start..end].trim_ascii_end();
    let digits = |start, end| digits(&line.as_bytes()[start..end]);
    Account {
        id: digits(0, 10),
        number: digits(10, 22),
        kind: text(22, 24),
        last: text(24, 44),
        first: text(44, 59),
        city: text(59, 77),
        state: text(77, 79),
        zip: digits(79, 84) as i32,
        opened: digits(84, 92) as i32,
        cents: digits(92, 104),
        branch: digits(104, 110) as i32,
        clerk: text(110, 120),
    }
}

#[inline(always)]
fn digits(column: &[u8]) -> i64 {
    atoi_simd::parse::<i64, true, false>(column).unwrap()
}

pub fn std_accounts(file: &[u8], witness: &mut Witness) {
    let (mut reader, mut line) = (BufReader::with_capacity(BUFFER_LEN, file), [0; 121]);
    while reader.read_exact(&mut line).is_ok() {
        assert_eq!(line[120], b'\n');
        witness.see(&account(simdutf8::basic::from_utf8(&line).unwrap()));
    }
}

pub fn fixed_width_accounts(file: &[u8], witness: &mut Witness) {
    let starts = [0, 10, 22, 24, 44, 59, 77, 79, 84, 92, 104, 110, 120];
    let fields = FieldSet::Seq(
        starts.windows(2).map(|pair| FieldSet::new_field(pair[0]..pair[1])).collect(),
    );
    let mut reader =
        fixed_width::Reader::from_reader(file).width(120).linebreak(LineBreak::Newline);
    while let Some(line) = reader.next_record() {
        witness.see(
            &fixed_width::from_bytes_with_fields::<Account>(line.unwrap(), fields.clone()).unwrap(),
        );
    }
}

/// What no reader that goes through `io::Read` can beat.
pub fn memcpy(mut file: &[u8], _: &mut Witness) {
    let mut buffer = vec![0; BUFFER_LEN];
    while file.read(std::hint::black_box(&mut buffer)).unwrap() > 0 {}
}
