//! Seeded rows of ten columns: the values that a reader must find, and their text.

use crate::{Recipe, Witness};
use fastrand::Rng;
use jiff::civil::Date;
use std::fmt::Debug;

/// The length of a plain row, near enough to size a file by.
const ROW_LEN: usize = 80;
const NAMES: [&str; 7] = [
    "Ann Lee",
    "Robert Palmer",
    "Maria Gonzalez",
    "Wei Chen",
    "Olivia Thompson",
    "Sam Okafor",
    "Priya Nair",
];
const CITIES: [&str; 6] = ["Leeds", "San Francisco", "Oslo", "Melbourne", "Cape Town", "Toronto"];
const CODES: [&str; 5] = ["A", "NW", "EUR", "XL", "USD"];
const NOTES: [&str; 6] = [
    "paid",
    "left at the door",
    "call before noon",
    "back order",
    "second reminder sent",
    "fragile",
];
const ACCENTED_NAMES: [&str; 4] = ["Zoë Müller", "José Ibáñez", "François Côté", "Ann Lee"];
const ACCENTED_CITIES: [&str; 4] = ["São Paulo", "Zürich", "Oslo", "Málaga"];

pub const HEADER: [&str; 10] =
    ["id", "name", "first", "count", "city", "second", "change", "code", "third", "note"];

/// Three integers, four texts, and three values of the type that the shape is about.
#[derive(Clone, Copy, Debug)]
pub struct Sample<T> {
    pub id: u64,
    pub name: &'static str,
    pub first: T,
    pub count: u32,
    pub city: &'static str,
    pub second: T,
    pub change: i32,
    pub code: &'static str,
    pub third: T,
    pub note: &'static str,
}

/// A value, and how the file spells it.
pub type Spelled<T> = (T, String);

pub struct Table<T> {
    pub samples: Vec<Sample<T>>,
    spellings: Vec<[String; 3]>,
    rng: Rng,
}

impl<T: Debug> Table<T> {
    pub fn new(recipe: Recipe, value: impl Fn(&mut Rng) -> Spelled<T>) -> Table<T> {
        let mut rng = Rng::with_seed(recipe.seed);
        let row = |id| {
            let [(first, a), (second, b), (third, c)] = [(); 3].map(|()| value(&mut rng));
            let [name, city, code, note] =
                [&NAMES[..], &CITIES, &CODES, &NOTES].map(|texts| pick(&mut rng, texts));
            let (count, change) = (rng.u32(..5_000), rng.i32(-20_000..80_000));
            (Sample { id, name, first, count, city, second, change, code, third, note }, [a, b, c])
        };
        let (samples, spellings) = (1..=(recipe.bytes / ROW_LEN) as u64).map(row).unzip();
        Table { samples, spellings, rng }
    }

    /// Changes the integers or the texts.
    pub fn edited(mut self, edit: fn(&mut Sample<T>, &mut Rng)) -> Table<T> {
        self.samples.iter_mut().for_each(|sample| edit(sample, &mut self.rng));
        self
    }

    pub fn accented(self) -> Table<T> {
        self.edited(|sample, rng| {
            (sample.name, sample.city) = (pick(rng, &ACCENTED_NAMES), pick(rng, &ACCENTED_CITIES));
        })
    }

    pub fn expected(&self) -> Witness {
        Witness::of(&self.samples)
    }

    /// A line for each row, made of its cells.
    pub fn lines(&self, mut line: impl FnMut([&str; 10]) -> String) -> String {
        let mut file = String::new();
        for (row, [first, second, third]) in self.samples.iter().zip(&self.spellings) {
            let [id, count, change] =
                &[row.id.to_string(), row.count.to_string(), row.change.to_string()];
            file += &line([
                id, row.name, first, count, row.city, second, change, row.code, third, row.note,
            ]);
            file.push('\n');
        }
        file
    }

    pub fn joined(&self, delimiter: &str) -> String {
        self.lines(|cells| cells.join(delimiter))
    }

    pub fn all_quoted(&self) -> String {
        self.lines(|cells| format!("\"{}\"", cells.join("\",\"")))
    }

    /// Lines of 115 characters, with integers padded by zeros and the three values by blanks.
    pub fn fixed(&self) -> String {
        self.lines(|[id, name, first, count, city, second, change, code, third, note]| {
            let change: i32 = change.parse().unwrap();
            format!("{id:0>8}{name:20}{first:>10}{count:0>6}{city:16}{second:>10}{change:07}{code:4}{third:>10}{note:24}")
        })
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A sum of three to seven digits.
pub fn cents(rng: &mut Rng) -> i64 {
    let digits = rng.u32(3..=7);
    rng.i64(0..10_i64.pow(digits))
}

/// A float with two decimals.
pub fn amount(rng: &mut Rng) -> Spelled<f64> {
    let value = cents(rng) as f64 / 100.0;
    (value, format!("{value:.2}"))
}

/// An amount that does not end in a zero, so that every writer spells it alike.
pub fn odd_amount(rng: &mut Rng) -> Spelled<f64> {
    let value = (cents(rng) | 1) as f64 / 100.0;
    (value, format!("{value:.2}"))
}

/// An integer of ten digits, with its leading zeros.
pub fn padded_integer(rng: &mut Rng) -> Spelled<u64> {
    let value = cents(rng).unsigned_abs();
    (value, format!("{value:010}"))
}

/// Dates spelled by a `strftime` pattern.
pub fn dates(pattern: &'static str) -> impl Fn(&mut Rng) -> Spelled<Date> {
    move |rng| {
        let date = Date::new(rng.i16(1990..2030), rng.i8(1..=12), rng.i8(1..=28)).unwrap();
        (date, date.strftime(pattern).to_string())
    }
}
