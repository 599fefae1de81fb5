//! The plain file, alone in its topic so that a debug build of it is quick.

use super::record;
use flatfile_benches::shape::Shape;
use flatfile_benches::table::{Table, amount};

pub const SHAPES: &[Shape] = &[Shape::against_csv("plain: commas and LF", |recipe| {
    record!(Row, f64);
    let table = Table::new(recipe, amount);
    table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
})];
