//! Our plain speeds, for the shapes that csv + serde cannot handle.

use super::{fixed_record, record};
use flatfile_benches::table::{Table, amount, odd_amount, padded_integer};
use flatfile_benches::{Contender, Recipe};

record!(Delimited, f64);
fixed_record!(Fixed, u64, value(pad = '0'));

pub fn read_delimited(recipe: Recipe) -> Contender {
    let table = Table::new(recipe, amount);
    table.read_from(table.joined(",")).by_flatfile::<Delimited>()
}

pub fn read_fixed(recipe: Recipe) -> Contender {
    let table = Table::new(recipe, padded_integer);
    table.read_from(table.fixed()).by_flatfile::<Fixed>()
}

pub fn write_delimited(recipe: Recipe) -> Contender {
    let table = Table::new(recipe, odd_amount);
    table.written_as::<Delimited>(table.joined(",")).by_flatfile()
}

pub fn write_fixed(recipe: Recipe) -> Contender {
    let table = Table::new(recipe, padded_integer);
    table.written_as::<Fixed>(table.fixed()).by_flatfile()
}
