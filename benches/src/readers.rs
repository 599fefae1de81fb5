//! The contenders that read. Each reads through `io::Read` and shows every record to a witness.

use crate::records::*;
use fixed_width::{FieldSet, LineBreak};
use flatfile::FlatFile;
use flatfile_benches::Witness;
use std::borrow::Cow;
use std::fmt::Debug;
use std::io::{BufRead, BufReader, Read};

const BUFFER_LEN: usize = 64 << 10;

pub fn flatfile<T: FlatFile>(file: &[u8], witness: &mut Witness)
where
    for<'r> T::Record<'r>: Debug,
{
    let mut reader = T::reader(file);
    while let Some(record) = reader.read().unwrap() {
        witness.see(&record);
    }
}

pub fn flatfile_statement(file: &[u8], witness: &mut Witness) {
    let mut reader = Statement::reader(file);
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

fn simd_reader(file: &[u8], delimiter: u8, has_header: bool) -> simd_csv::ZeroCopyReader<&[u8]> {
    simd_csv::ZeroCopyReaderBuilder::with_capacity(BUFFER_LEN)
        .delimiter(delimiter)
        .has_headers(has_header)
        .from_reader(file)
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

#[expect(clippy::ptr_arg, reason = "a borrowed cell needs no second validation")]
fn unescaped<'r>(row: &'r str, cell: &'r Cow<[u8]>) -> &'r str {
    match cell {
        Cow::Borrowed([]) => "",
        Cow::Borrowed(cell) => text_of(row, cell),
        Cow::Owned(cell) => simdutf8::basic::from_utf8(cell).unwrap(),
    }
}

pub fn simd_items(file: &[u8], witness: &mut Witness) {
    let mut reader = simd_reader(file, b'|', false);
    while let Some(row) = reader.read_byte_record().unwrap() {
        let whole = simdutf8::basic::from_utf8(row.as_slice()).unwrap();
        let text = |index| text_of(whole, row.unquote(index).unwrap());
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
}

pub fn simd_customers(file: &[u8], witness: &mut Witness) {
    let mut reader = simd_reader(file, b',', false);
    while let Some(row) = reader.read_byte_record().unwrap() {
        let whole = simdutf8::basic::from_utf8(row.as_slice()).unwrap();
        let cells = [1, 2, 3, 4, 8, 9].map(|index| row.unescape(index).unwrap());
        let [name, email, street, city, tags, note] =
            cells.each_ref().map(|cell| unescaped(whole, cell));
        let (id, age, balance, latitude) =
            (integer(row.get(0)), integer(row.get(5)), float(row.get(6)), float(row.get(7)));
        witness.see(&Customer {
            id,
            name,
            email,
            street,
            city,
            age,
            balance,
            latitude,
            tags,
            note,
        });
    }
}

pub fn simd_three(file: &[u8], witness: &mut Witness) {
    let mut reader = simd_reader(file, b',', true);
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

pub fn account(line: &str) -> Account<'_> {
    Account {
        id: line[..10].parse().unwrap(),
        number: line[10..22].parse().unwrap(),
        kind: line[22..24].trim_end(),
        last: line[24..44].trim_end(),
        first: line[44..59].trim_end(),
        city: line[59..77].trim_end(),
        state: line[77..79].trim_end(),
        zip: line[79..84].parse().unwrap(),
        opened: line[84..92].parse().unwrap(),
        cents: line[92..104].parse().unwrap(),
        branch: line[104..110].parse().unwrap(),
        clerk: line[110..120].trim_end(),
    }
}

pub fn std_accounts(file: &[u8], witness: &mut Witness) {
    let (mut reader, mut line) = (BufReader::with_capacity(BUFFER_LEN, file), String::new());
    while reader.read_line(&mut line).unwrap() > 0 {
        witness.see(&account(&line));
        line.clear();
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
