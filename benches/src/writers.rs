//! The contenders that write. Each writes through `io::Write`.

use crate::records::*;
use flatfile::FlatFile;
use flatfile_benches::sides::BUFFER_LEN;
use std::io::{BufWriter, Write};

pub fn flatfile<T: FlatFile>(records: &[T], file: &mut Vec<u8>) {
    let mut writer = T::writer(file);
    records.iter().for_each(|record| writer.write(record).unwrap());
    writer.finish().unwrap();
}

pub fn csv_serde<const DELIMITER: u8>(records: &[impl serde::Serialize], file: &mut Vec<u8>) {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .delimiter(DELIMITER)
        .buffer_capacity(BUFFER_LEN)
        .from_writer(file);
    records.iter().for_each(|record| writer.serialize(record).unwrap());
    writer.flush().unwrap();
}

pub fn simd_items(items: &[OwnedItem], file: &mut Vec<u8>) {
    let mut writer =
        simd_csv::WriterBuilder::with_capacity(BUFFER_LEN).delimiter(b'|').from_writer(file);
    let ([mut a, mut b, mut c, mut d], [mut e, mut f, mut g, mut h]) =
        ([itoa::Buffer::new(); 4], [(); 4].map(|()| zmij::Buffer::new()));
    for item in items {
        let row = [
            a.format(item.order),
            b.format(item.part),
            c.format(item.supplier),
            d.format(item.line),
            e.format(item.quantity),
            f.format(item.price),
            g.format(item.discount),
            h.format(item.tax),
            &item.flag,
            &item.status,
            &item.shipped,
            &item.promised,
            &item.received,
            &item.instruction,
            &item.mode,
            &item.comment,
        ];
        writer.write_record(row).unwrap();
    }
    writer.flush().unwrap();
}

pub fn simd_customers(customers: &[OwnedCustomer], file: &mut Vec<u8>) {
    let mut writer = simd_csv::WriterBuilder::with_capacity(BUFFER_LEN).from_writer(file);
    let ([mut a, mut b], [mut c, mut d]) =
        ([itoa::Buffer::new(); 2], [(); 2].map(|()| zmij::Buffer::new()));
    for OwnedCustomer { id, name, email, street, city, age, balance, latitude, tags, note } in
        customers
    {
        let row = [
            a.format(*id),
            name,
            email,
            street,
            city,
            b.format(*age),
            c.format(*balance),
            d.format(*latitude),
            tags,
            note,
        ];
        writer.write_record(row).unwrap();
    }
    writer.flush().unwrap();
}

pub fn std_accounts(accounts: &[Account], file: &mut Vec<u8>) {
    let mut writer = BufWriter::with_capacity(BUFFER_LEN, file);
    for Account { id, number, kind, last, first, city, state, zip, opened, cents, branch, clerk } in
        accounts
    {
        writeln!(writer, "{id:010}{number:012}{kind:2}{last:20}{first:15}{city:18}{state:2}{zip:05}{opened:08}{cents:012}{branch:06}{clerk:10}").unwrap();
    }
    writer.flush().unwrap();
}
