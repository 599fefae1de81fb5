//! Reading delimited files in other encodings, with a long delimiter, or compressed.

use super::baselines::read_delimited;
use super::record;
use flatfile::{Compression, FlatFile};
use flatfile_benches::bytes::{utf_16, windows_1252};
use flatfile_benches::shape::Shape;
use flatfile_benches::sides::drain;
use flatfile_benches::table::{Table, amount};
use flatfile_benches::{Contender, Witness};
use std::io::Write;

pub const SHAPES: &[Shape] = &[
    Shape::against_plain("encodings: accented windows-1252", |recipe| {
        record!(Row, f64, file(encoding = "windows-1252"));
        let table = Table::new(recipe, amount).accented();
        let reading = table.read_from(windows_1252(&table.joined(",")));
        vec![reading.by_flatfile::<Row>(), read_delimited(recipe)]
    }),
    Shape::against_plain("encodings: UTF-16", |recipe| {
        record!(Row, f64, file(encoding = "utf-16le"));
        let table = Table::new(recipe, amount).accented();
        vec![
            table.read_from(utf_16(&table.joined(","))).by_flatfile::<Row>(),
            read_delimited(recipe),
        ]
    }),
    Shape::against_plain("encodings: two-character delimiter", |recipe| {
        record!(Row, f64, file(delimiter = "||"));
        let table = Table::new(recipe, amount);
        vec![table.read_from(table.joined("||")).by_flatfile::<Row>(), read_delimited(recipe)]
    }),
    Shape::against_plain("encodings: gzip, by its unpacked size", |recipe| {
        record!(Row, f64);
        let table = Table::new(recipe, amount);
        let (text, mut packer) =
            (table.joined(","), flate2::write::GzEncoder::new(Vec::new(), Default::default()));
        packer.write_all(text.as_bytes()).unwrap();
        let read = |file: &[u8], witness: &mut Witness| {
            drain(&mut Row::options().compression(Compression::Gzip).reader(file).unwrap(), witness)
        };
        let ours = table.read_from(packer.finish().unwrap()).by("flatfile", Box::new(read));
        vec![Contender { bytes: text.len(), ..ours }, read_delimited(recipe)]
    })
    .with_floor(None),
];
