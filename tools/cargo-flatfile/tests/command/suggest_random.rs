//! The suggestion for a random file reads it back to the values that were written.

use crate::suggest_support::{NONE, read_texts};
use fastrand::Rng;
use flatfile::{FlatFile, QuoteStyle};

const FILES: u64 = 60;

#[derive(FlatFile)]
struct Cells(Vec<String>);

/// A cell as it is written, and its value as Rust displays it.
type Cell = (String, String);

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn column(random: &mut Rng, kind: u8, rows: usize, is_fixed: bool) -> Vec<Cell> {
    let (style, null) = (random.usize(..3), pick(random, &[None, None, Some(""), Some("NULL")]));
    let words: &[&str] = match is_fixed {
        true => &["pear", "Müller", "x", "élan", "Ann"],
        false => &[
            "pear",
            "Müller",
            "a, b",
            "it's",
            "say \"hi\"",
            "x;y",
            "p|q",
            "two\nlines",
            "C:\\tmp",
            "élan vital",
        ],
    };
    let cell = |row: usize| {
        let same = |text: String| (text.clone(), text);
        match (kind, null) {
            (1..=3, Some(token)) if row % 5 == 3 => (token.into(), NONE.into()),
            (0 | 1, _) => same(random.i32(-9000..900_000).to_string()),
            (2, _) => {
                let (high, low, cents) = (random.u32(1..99), random.u32(..1000), random.u32(..100));
                let (thousands, mark) = [("", '.'), (",", '.'), (".", ',')][style];
                (
                    format!("{high}{thousands}{low:03}{mark}{cents:02}"),
                    format!("{high}{low:03}.{cents:02}"),
                )
            }
            (3, _) => {
                // The first day tells itself from a month.
                let day = if row == 0 { 28 } else { random.u8(1..29) };
                let (year, month) = (random.u16(1950..2050), random.u8(1..13));
                let iso = format!("{year}-{month:02}-{day:02}");
                let written = [
                    iso.clone(),
                    format!("{day:02}.{month:02}.{year}"),
                    format!("{month:02}/{day:02}/{year}"),
                ];
                (written[style].clone(), iso)
            }
            (4, _) => same(format!("{:05}", if row == 0 { 7 } else { random.u32(..99_999) })),
            (5, _) => (
                [["N", "Y"], ["false", "true"], ["No", "Yes"]][style][row % 2].into(),
                (row % 2 == 1).to_string(),
            ),
            _ => same(pick(random, words).into()),
        }
    };
    (0..rows).map(cell).collect()
}

fn delimited(random: &mut Rng, rows: Vec<Vec<String>>) -> Vec<u8> {
    let mut options = Cells::options()
        .delimiter(pick(random, &[",", ";", "\t", "|"]))
        .terminator(pick(random, &["\n", "\r\n"]))
        .encoding(pick(random, &["utf-8", "utf-8", "utf-16le"]));
    if random.bool() {
        options = options.quote_style(QuoteStyle::Always).quote(pick(random, &['"', '\'']));
    }
    if random.u8(..4) == 0 {
        options = options.escape('\\');
    }
    let mut writer = options.writer(Vec::new()).unwrap();
    rows.into_iter().for_each(|row| writer.write(&Cells(row)).unwrap());
    writer.finish().unwrap()
}

fn fixed(random: &mut Rng, rows: &[Vec<String>], kinds: &[u8]) -> Vec<u8> {
    let mut lines = vec![String::new(); rows.len()];
    for (index, kind) in kinds.iter().enumerate() {
        let width =
            rows.iter().map(|row| row[index].chars().count()).max().unwrap() + random.usize(..3);
        for (line, cell) in lines.iter_mut().zip(rows.iter().map(|row| &row[index])) {
            *line +=
                &if *kind <= 2 { format!("{cell:>width$} ") } else { format!("{cell:width$} ") };
        }
    }
    (lines.join("\n") + "\n").into_bytes()
}

fn file(seed: u64) -> (Vec<u8>, Vec<Vec<String>>) {
    let random = &mut Rng::with_seed(seed);
    let (count, is_fixed) = (random.usize(12..60), seed.is_multiple_of(4));
    // A column of numbers lets the header be told from the data.
    let mut kinds: Vec<u8> = (0..random.usize(1..6)).map(|_| random.u8(1..8)).chain([0]).collect();
    random.shuffle(&mut kinds);
    let columns: Vec<_> = kinds.iter().map(|&kind| column(random, kind, count, is_fixed)).collect();
    let (mut written, values): (Vec<Vec<_>>, _) =
        (0..count).map(|row| columns.iter().map(|column| column[row].clone()).unzip()).unzip();
    if random.bool() {
        written.insert(
            0,
            (b'A'..).take(kinds.len()).map(|letter| format!("Col{}", char::from(letter))).collect(),
        );
    }
    (if is_fixed { fixed(random, &written, &kinds) } else { delimited(random, written) }, values)
}

#[test]
fn random_files_read_back_to_the_same_cells() {
    let files: Vec<_> = (0..FILES).map(file).collect();
    let readings = read_texts(files.iter().map(|(bytes, _)| &bytes[..]));
    let mut faults = Vec::new();
    for (seed, ((_, values), reading)) in files.iter().zip(readings).enumerate() {
        if reading.records != *values {
            let first = reading.records.iter().zip(values).find(|(read, written)| read != written);
            faults.push(format!("seed {seed}: {first:?}\n{}", reading.declaration));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
