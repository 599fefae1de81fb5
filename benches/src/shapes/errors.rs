//! Bad values and headers: the work that is not the conversion of a good row.

use super::record;
use flatfile_benches::shape::Shape;
use flatfile_benches::sides::Reading;
use flatfile_benches::table::{HEADER, Table, amount};
use flatfile_benches::{Recipe, Witness};

record!(Named, f64, file(header));

pub const SHAPES: &[Shape] = &[
    Shape::against_csv("errors: a bad value in a tenth of the rows", |recipe| {
        record!(Row, f64);
        let (table, mut id) = (Table::new(recipe, amount), 0);
        let file = table.lines(|mut cells| {
            id += 1;
            if id % 10 == 0 {
                let (column, text) = [(2, "n/a"), (3, "12x"), (5, "1.2.3"), (6, "")][id / 10 % 4];
                cells[column] = text;
            }
            cells.join(",")
        });
        let good = Witness::of(table.samples.iter().filter(|row| row.id % 10 != 0));
        Reading::new(file, good).with_bad_rows(id as u64 / 10).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("headers: another order", |recipe| {
        let line = |cells: [&str; 10]| [4, 0, 8, 1, 9, 3, 2, 7, 6, 5].map(|at| cells[at]).join(",");
        let table = Table::new(recipe, amount);
        let file = format!("{}\n{}", line(HEADER), table.lines(line));
        table.read_from(file).by_both::<Named>(|csv| csv.has_headers(true))
    }),
    Shape::against_csv("headers: many files of ten rows", |recipe| {
        let table = Table::new(Recipe { bytes: recipe.bytes / 4, ..recipe }, amount);
        let text = table.joined(",");
        let lines: Vec<_> = text.lines().collect();
        let file = |rows: &[&str]| format!("{}\n{}\n", HEADER.join(","), rows.join("\n")).into();
        Reading::of_many(lines.chunks(10).map(file).collect(), table.expected())
            .by_both::<Named>(|csv| csv.has_headers(true).buffer_capacity(4 << 10))
    })
    .with_floor(Some(1.0)),
];
