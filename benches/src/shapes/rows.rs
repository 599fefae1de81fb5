//! Ways in which rows are laid out: line ends, blanks, quotes and absent values.

use super::record;
use flatfile::FlatFile;
use flatfile_benches::Witness;
use flatfile_benches::shape::Shape;
use flatfile_benches::sides::Reading;
use flatfile_benches::table::{Sample, Table, amount, pick};
use serde::Deserialize;

record!(Plain, f64);

pub const SHAPES: &[Shape] = &[
    Shape::against_csv("rows: CRLF", |recipe| {
        let table = Table::new(recipe, amount);
        table.read_from(table.joined(",").replace('\n', "\r\n")).by_both::<Plain>(|csv| csv)
    }),
    Shape::against_csv("rows: short columns", |recipe| {
        record!(Row, u8);
        let table = Table::new(recipe, |rng| {
            let value = rng.u8(..20);
            (value, value.to_string())
        });
        let table = table.edited(|row, rng| {
            (row.id, row.count, row.change) = (rng.u64(..100), rng.u32(..10), rng.i32(-1..10));
            [row.name, row.city, row.code, row.note] =
                [(); 4].map(|()| pick(rng, &["Y", "N", "CA"]));
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("rows: a list in a cell", |recipe| {
        let (mut rng, mut expected) = (fastrand::Rng::with_seed(!recipe.seed), Witness::checking());
        let file = Table::new(recipe, amount).lines(|_| {
            let (id, sizes) = (rng.u64(..1_000_000), [(); 4].map(|()| rng.u32(..1000)));
            let sizes = sizes[..rng.usize(1..=4)].to_vec();
            let list: Vec<_> = sizes.iter().map(u32::to_string).collect();
            expected.see(&Listed { id, sizes });
            format!("{id},{}", list.join(";"))
        });
        Reading::new(file, expected).by_both::<Listed>(|csv| csv)
    }),
    Shape::against_csv("rows: sparse Options", |recipe| {
        let (table, mut rng) = (Table::new(recipe, amount), fastrand::Rng::with_seed(!recipe.seed));
        let (mut samples, mut expected) = (table.samples.iter(), Witness::checking());
        let file = table.lines(|cells| {
            let has: [bool; 10] = std::array::from_fn(|column| column == 0 || rng.u8(..4) == 0);
            expected.see(&Sparse::new(samples.next().unwrap(), has));
            let kept = cells.iter().zip(has).map(|(cell, has)| if has { *cell } else { "" });
            kept.collect::<Vec<_>>().join(",")
        });
        Reading::new(file, expected).by_both::<Sparse>(|csv| csv)
    }),
    Shape::against_csv("rows: half lack their last Option", |recipe| {
        let (table, mut rng) = (Table::new(recipe, amount), fastrand::Rng::with_seed(!recipe.seed));
        let (mut samples, mut expected) = (table.samples.iter(), Witness::checking());
        let file = table.lines(|cells| {
            let Sample { id, name, first, count, city, second, change, code, third, note } =
                *samples.next().unwrap();
            let note = rng.bool().then_some(note);
            expected.see(&Ragged {
                id,
                name,
                first,
                count,
                city,
                second,
                change,
                code,
                third,
                note,
            });
            cells[..9 + usize::from(note.is_some())].join(",")
        });
        Reading::new(file, expected).by_both::<Ragged>(|csv| csv.flexible(true))
    }),
    Shape::against_csv("rows: trim, a blank after each comma", |recipe| {
        record!(Row, f64, file(trim));
        let table = Table::new(recipe, amount);
        table.read_from(table.joined(", ")).by_both::<Row>(|csv| csv.trim(csv::Trim::Fields))
    }),
    Shape::against_csv("rows: delimiter = blanks", |recipe| {
        record!(Row, f64, file(delimiter = blanks));
        // The peer cannot merge blanks, so the columns are one apart.
        let table = Table::new(recipe, amount).edited(|row, rng| {
            [row.name, row.city, row.code, row.note] =
                [(); 4].map(|()| pick(rng, &["Lindqvist", "Porto", "rs4477212", "control"]));
        });
        table.read_from(table.joined(" ")).by_both::<Row>(|csv| csv.delimiter(b' '))
    }),
    Shape::against_csv("rows: strict", |recipe| {
        record!(Row, f64, file(strict));
        let table = Table::new(recipe, amount);
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("rows: every field quoted", |recipe| {
        let table = Table::new(recipe, amount);
        table.read_from(table.all_quoted()).by_both::<Plain>(|csv| csv)
    }),
    Shape::against_csv("rows: an inch mark in each", |recipe| {
        let table = Table::new(recipe, amount).edited(|row, rng| {
            row.note = pick(rng, &["27\" monitor", "copper pipe 3/4\"", "nails 2\" zinc"]);
        });
        table.read_from(table.joined(",")).by_both::<Plain>(|csv| csv)
    }),
    Shape::against_csv("rows: text formulas", |recipe| {
        record!(Row, &'a str, value(text_formulas), serde(deserialize_with = "unwrapped"));
        let table = Table::new(recipe, |rng| {
            let code = pick(rng, &["00417", "0031204455", "02134", "007"]);
            (code, format!("=\"{code}\""))
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("rows: a charset", |recipe| {
        record!(Row, &'a str, value(charset = "A-Z0-9 .,/-"), serde(deserialize_with = "checked"));
        let table = Table::new(recipe, |rng| {
            let text = pick(rng, &["INV 2024/0417", "RENT MAY", "DE89370400440532013000", "REF-7"]);
            (text, text.into())
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
];

#[derive(FlatFile, Deserialize, Debug)]
struct Sparse<'a> {
    id: u64,
    name: Option<&'a str>,
    first: Option<f64>,
    count: Option<u32>,
    city: Option<&'a str>,
    second: Option<f64>,
    change: Option<i32>,
    code: Option<&'a str>,
    third: Option<f64>,
    note: Option<&'a str>,
}

impl Sparse<'_> {
    fn new(row: &Sample<f64>, has: [bool; 10]) -> Self {
        Sparse {
            id: row.id,
            name: has[1].then_some(row.name),
            first: has[2].then_some(row.first),
            count: has[3].then_some(row.count),
            city: has[4].then_some(row.city),
            second: has[5].then_some(row.second),
            change: has[6].then_some(row.change),
            code: has[7].then_some(row.code),
            third: has[8].then_some(row.third),
            note: has[9].then_some(row.note),
        }
    }
}

#[derive(FlatFile, Deserialize, Debug)]
#[flatfile(missing_columns = "null")]
struct Ragged<'a> {
    id: u64,
    name: &'a str,
    first: f64,
    count: u32,
    city: &'a str,
    second: f64,
    change: i32,
    code: &'a str,
    third: f64,
    #[serde(default)]
    note: Option<&'a str>,
}

#[derive(FlatFile, Deserialize, Debug)]
struct Listed {
    id: u64,
    #[flatfile(separator = ';')]
    #[serde(deserialize_with = "sizes")]
    sizes: Vec<u32>,
}

fn sizes<'de, D: serde::Deserializer<'de>>(column: D) -> Result<Vec<u32>, D::Error> {
    let items = <&str>::deserialize(column)?.split(';');
    items.map(|item| item.parse().map_err(serde::de::Error::custom)).collect()
}

fn unwrapped<'de, D: serde::Deserializer<'de>>(column: D) -> Result<&'de str, D::Error> {
    let text = <&str>::deserialize(column)?;
    Ok(text.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(text))
}

fn checked<'de, D: serde::Deserializer<'de>>(column: D) -> Result<&'de str, D::Error> {
    let text = <&str>::deserialize(column)?;
    let is_allowed = |byte| matches!(byte, b'A'..=b'Z' | b','..=b'9' | b' ');
    text.bytes()
        .all(is_allowed)
        .then_some(text)
        .ok_or_else(|| serde::de::Error::custom("outside the charset"))
}
