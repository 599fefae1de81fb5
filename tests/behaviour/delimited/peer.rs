//! Agreement with the `csv` crate on well-formed CSV, in both directions.

use super::random_text;
use crate::support::{read_with, write_with};
use fastrand::Rng;
use flatfile::{FlatFile, QuoteStyle};

#[derive(FlatFile, Debug, PartialEq)]
struct Row([String; 4]);

const PIECES: [&str; 12] =
    ["a", "a longer stretch of text", "é", "東", "1", " ", ",", ";", "\t", "\"", "\n", "\r"];

fn random_rows(rng: &mut Rng) -> Vec<Row> {
    (0..rng.usize(..20)).map(|_| Row([(); 4].map(|()| random_text(rng, &PIECES, 4)))).collect()
}

#[test]
fn what_the_csv_crate_writes_is_read() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let (rows, delimiter) = (random_rows(&mut rng), rng.choice(*b",;\t").unwrap());
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .quote_style(rng.choice([csv::QuoteStyle::Necessary, csv::QuoteStyle::Always]).unwrap())
            .terminator(rng.choice([csv::Terminator::CRLF, csv::Terminator::Any(b'\n')]).unwrap())
            .from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(&row.0).unwrap());
        let options = Row::options().delimiter(char::from(delimiter));
        assert_eq!(read_with(options, writer.into_inner().unwrap()).unwrap(), rows);
    }
}

#[test]
fn what_is_written_is_read_by_the_csv_crate() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let (rows, delimiter) = (random_rows(&mut rng), rng.choice(*b",;\t").unwrap());
        let options = Row::options()
            .delimiter(char::from(delimiter))
            .quote_style(rng.choice([QuoteStyle::Needed, QuoteStyle::Always]).unwrap())
            .terminator(rng.choice(["\n", "\r\n"]).unwrap());
        let bytes = write_with(options, &rows).unwrap();
        let reader =
            csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(&*bytes);
        let theirs: Vec<_> = reader.into_deserialize().map(|texts| Row(texts.unwrap())).collect();
        assert_eq!(theirs, rows);
    }
}
