//! Reading fixed-width files.

use super::baselines::read_fixed;
use super::{fixed_record, picture_record};
use flatfile_benches::bytes::{ebcdic, pictures};
use flatfile_benches::shape::Shape;
use flatfile_benches::table::{Table, cents, padded_integer};
use rust_decimal::Decimal;

fixed_record!(Chars, u64, file(unit = "chars"), value(pad = '0'));

pub const SHAPES: &[Shape] = &[
    Shape::against_plain("fixed: EBCDIC pictures", |recipe| {
        picture_record!(Row, file(encoding = "ibm037"));
        let (table, file) = pictures(recipe, ebcdic);
        vec![table.read_from(file).by_flatfile::<Row>(), read_fixed(recipe)]
    }),
    Shape::against_plain("fixed: blank-padded decimals", |recipe| {
        fixed_record!(Row, Decimal);
        let table = Table::new(recipe, |rng| {
            let value = Decimal::new(cents(rng), 2);
            (value, value.to_string())
        });
        vec![table.read_from(table.fixed()).by_flatfile::<Row>(), read_fixed(recipe)]
    }),
    Shape::against_plain("fixed: line_sequential, stripped lines", |recipe| {
        fixed_record!(Row, u64, file(line_sequential), value(pad = '0'));
        let table = Table::new(recipe, padded_integer);
        let file: String = table.fixed().lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        vec![table.read_from(file).by_flatfile::<Row>(), read_fixed(recipe)]
    }),
    Shape::against_plain("fixed: unit chars on ASCII", |recipe| {
        let table = Table::new(recipe, padded_integer);
        vec![table.read_from(table.fixed()).by_flatfile::<Chars>(), read_fixed(recipe)]
    }),
    Shape::against_plain("fixed: unit chars with accents", |recipe| {
        let table = Table::new(recipe, padded_integer).accented();
        vec![table.read_from(table.fixed()).by_flatfile::<Chars>(), read_fixed(recipe)]
    }),
];
