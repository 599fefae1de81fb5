//! flatfile and csv + serde as contenders on a shape, each checked before it is timed.

use crate::table::{Sample, Table};
use crate::{Contender, Witness};
use flatfile::FlatFile;
use serde::{Deserialize, Serialize};
use std::fmt::Debug;
use std::io::Read;

pub const OURS: &str = "flatfile";
pub const CSV: &str = "csv + serde";
/// The buffer of every peer that can be given one.
pub const BUFFER_LEN: usize = 64 << 10;

/// Bytes that have to be copied to be read, as a file's do. flatfile would borrow a slice.
pub struct Stream<'b>(pub &'b [u8]);

impl Read for Stream<'_> {
    fn read(&mut self, room: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(room)
    }
}

/// Files to read, and what is in them.
#[derive(Clone, Copy)]
pub struct Reading {
    files: &'static [Vec<u8>],
    expected: Witness,
    bad_rows: u64,
}

impl Reading {
    pub fn new(file: impl Into<Vec<u8>>, expected: Witness) -> Reading {
        Reading::of_many(vec![file.into()], expected)
    }

    pub fn of_many(files: Vec<Vec<u8>>, expected: Witness) -> Reading {
        Reading { files: files.leak(), expected, bad_rows: 0 }
    }

    /// Besides the expected records, there are rows that must be refused.
    pub fn with_bad_rows(mut self, bad_rows: u64) -> Reading {
        self.expected.records += bad_rows;
        Reading { bad_rows, ..self }
    }

    /// Both contenders. `tune` tells csv what the declaration tells flatfile.
    pub fn by_both<T: FlatFile>(
        self,
        tune: fn(&mut csv::ReaderBuilder) -> &mut csv::ReaderBuilder,
    ) -> Vec<Contender>
    where
        for<'r> T::Record<'r>: Debug + Deserialize<'r>,
    {
        let mut builder = csv::ReaderBuilder::new();
        tune(builder.has_headers(false).buffer_capacity(BUFFER_LEN));
        let mut row = csv::StringRecord::new();
        let peer = move |file: &[u8], witness: &mut Witness| {
            let mut reader = builder.from_reader(file);
            let header = reader.has_headers().then(|| reader.headers().unwrap().clone());
            while reader.read_record(&mut row).unwrap() {
                match row.deserialize::<T::Record<'_>>(header.as_ref()) {
                    Ok(record) => witness.see(&record),
                    Err(error) => witness.refuse(&error),
                }
            }
        };
        vec![self.by_flatfile::<T>(), self.by(CSV, Box::new(peer))]
    }

    pub fn by_flatfile<T: FlatFile>(self) -> Contender
    where
        for<'r> T::Record<'r>: Debug,
    {
        self.by(OURS, Box::new(|file, witness| drain(&mut T::reader(Stream(file)), witness)))
    }

    pub fn by(self, name: &'static str, mut read: ReadFile) -> Contender {
        let mut read_all = move |mut witness: Witness| {
            self.files.iter().for_each(|file| read(file, &mut witness));
            witness
        };
        let seen = read_all(Witness::expecting_errors(self.bad_rows));
        assert_eq!(seen, self.expected, "{name} read other values");
        let run = Box::new(move || read_all(Witness::default()).records);
        Contender { name, bytes: self.files.iter().map(Vec::len).sum(), run }
    }
}

pub type ReadFile = Box<dyn FnMut(&[u8], &mut Witness)>;

/// Shows the witness every record and every error.
pub fn drain<T: FlatFile, R: Read>(reader: &mut flatfile::Reader<'_, T, R>, witness: &mut Witness)
where
    for<'r> T::Record<'r>: Debug,
{
    loop {
        match reader.read() {
            Ok(Some(record)) => witness.see(&record),
            Ok(None) => return,
            Err(error) => witness.refuse(&error),
        }
    }
}

impl<V: Debug> Table<V> {
    /// The reading of `file`, which holds this table.
    pub fn read_from(&self, file: impl Into<Vec<u8>>) -> Reading {
        Reading::new(file, self.expected())
    }

    /// The writing of this table, which must give `file`.
    pub fn written_as<T: From<Sample<V>>>(&self, file: impl Into<Vec<u8>>) -> Writing<T>
    where
        V: Copy,
    {
        let records: Vec<T> = self.samples.iter().map(|&sample| sample.into()).collect();
        Writing { records: records.leak(), expected: file.into() }
    }
}

/// Records to write, and the very bytes that they must give.
pub struct Writing<T: 'static> {
    records: &'static [T],
    expected: Vec<u8>,
}

impl<T: FlatFile> Writing<T> {
    pub fn by_both(&self, style: csv::QuoteStyle) -> Vec<Contender>
    where
        T: Serialize,
    {
        let mut builder = csv::WriterBuilder::new();
        builder.has_headers(false).buffer_capacity(BUFFER_LEN).quote_style(style);
        let peer = self.by(CSV, move |records, file| {
            let mut writer = builder.from_writer(file);
            records.iter().for_each(|record| writer.serialize(record).unwrap());
            writer.flush().unwrap();
        });
        vec![self.by_flatfile(), peer]
    }

    pub fn by_flatfile(&self) -> Contender {
        self.by(OURS, |records, file| {
            let mut writer = T::writer(file);
            records.iter().for_each(|record| writer.write(record).unwrap());
            writer.finish().unwrap();
        })
    }

    fn by(&self, name: &'static str, write: impl Fn(&[T], &mut Vec<u8>) + 'static) -> Contender {
        let (records, mut file) = (self.records, Vec::new());
        write(records, &mut file);
        let same = file.iter().zip(&self.expected).take_while(|(a, b)| a == b).count();
        assert!(file == self.expected, "{name} wrote other bytes, from offset {same}");
        let run = move || {
            file.clear();
            write(records, &mut file);
            records.len() as u64
        };
        Contender { name, bytes: self.expected.len(), run: Box::new(run) }
    }
}
