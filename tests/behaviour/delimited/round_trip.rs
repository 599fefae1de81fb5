//! Whatever is written reads back equal, in any dialect and with any values.

use super::random_text;
use crate::support::read_with;
use fastrand::Rng;
use flatfile::{ErrorKind, FlatFile, Options, Owned, QuoteStyle, Symbol};
use std::fmt::Debug;

#[rustfmt::skip]
const HOSTILE: [&str; 30] = [
    "a", "n", "N", "7", "plain text of some length", " ", "\t", ",", ";", "|", ":", "~", "\"", "'",
    "\\", "^", "\n", "\r", "\r\n", "#", "NA", "\\N", "*", "=", "-", "\0", "\x1A", "§", "ソ", "\u{FEFF}",
];

#[derive(Clone, Copy, Debug)]
struct Dialect {
    delimiter: &'static str,
    quote: Option<&'static str>,
    escape: Option<&'static str>,
    terminator: Option<&'static str>,
    encoding: &'static str,
    quote_style: QuoteStyle,
    has_header: bool,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Dialect {
    /// One with a quote of one character, in Unicode.
    fn plain(rng: &mut Rng) -> Dialect {
        Dialect {
            delimiter: pick(rng, &[",", ",", ";", "|", "\t", " ", "-", "||", "~|", "§"]),
            quote: pick(rng, &[Some("\""), Some("'")]),
            escape: pick(rng, &[None, Some("\\")]),
            terminator: pick(rng, &[None, None, Some("\r\n"), Some("\n"), Some(":"), Some("::")]),
            encoding: pick(rng, &["utf-8", "utf-8", "utf-8", "utf-16le"]),
            quote_style: pick(rng, &[QuoteStyle::Needed, QuoteStyle::Needed, QuoteStyle::Text]),
            has_header: rng.u8(..4) == 0,
        }
    }

    fn any(rng: &mut Rng) -> Dialect {
        let plain = Dialect::plain(rng);
        let page =
            pick(rng, &["latin1", "shift_jis", "ibm037", "ibm939", "iso-2022-jp", "utf-16be"]);
        Dialect {
            quote: pick(rng, &[plain.quote, plain.quote, None, Some("~~")]),
            encoding: pick(rng, &["utf-8", "utf-8", page]),
            quote_style: pick(
                rng,
                &[plain.quote_style, QuoteStyle::Needed, QuoteStyle::Never, QuoteStyle::Always],
            ),
            ..plain
        }
    }

    fn options<T: FlatFile>(self) -> Options<'static, T> {
        let symbol = |text: Option<&str>| text.map_or(false.into(), Symbol::from);
        let options = T::options()
            .delimiter(self.delimiter)
            .quote(symbol(self.quote))
            .escape(symbol(self.escape))
            .encoding(self.encoding)
            .quote_style(self.quote_style)
            .header(self.has_header);
        self.terminator.into_iter().fold(options, Options::terminator)
    }

    fn write<T: FlatFile + Clone + Debug>(self, records: &[T]) -> flatfile::Result<Written<T>> {
        let mut writer = self.options::<T>().writer(Vec::new())?;
        let (mut accepted, mut refusals) = (Vec::new(), Vec::new());
        for record in records {
            match writer.write(record) {
                Ok(()) => accepted.push(record.clone()),
                Err(error) => refusals.push(format!("{self:?} {record:?}: {error}")),
            }
        }
        Ok(Written { bytes: writer.finish()?, accepted, refusals })
    }
}

struct Written<T> {
    bytes: Vec<u8>,
    accepted: Vec<T>,
    refusals: Vec<String>,
}

trait Sample: Owned + Clone + Debug + PartialEq {
    fn random(rng: &mut Rng) -> Self;
}

/// Declares a record type for each set of the options that cannot be overridden.
macro_rules! samples {
    ($($name:ident [$($options:tt)*])*) => {$(
        #[derive(FlatFile, Clone, Debug, PartialEq)]
        #[flatfile($($options)*)]
        struct $name {
            first: Option<String>,
            number: Option<i16>,
            letter: char,
            last: String,
        }

        impl Sample for $name {
            fn random(rng: &mut Rng) -> $name {
                $name {
                    first: (rng.u8(..5) > 0).then(|| random_text(rng, &HOSTILE, 3)),
                    number: rng.bool().then(|| rng.i16(..)),
                    letter: random_text(rng, &HOSTILE, 1).chars().next().unwrap_or('x'),
                    last: random_text(rng, &HOSTILE, 3),
                }
            }
        }
    )*};
}

samples! {
    Plain [delimiter = ',']
    Tokens [null = ["NA", "*", "\\N"], comment = '#', trailing_delimiter]
    Sheet [trim, escape_formulas, bom, keep_empty_rows]
    Dump [escape = '\\', escape_sequences, null = "\\N"]
    Strict [multiline = false, quoted_null, null = "*", quote_escape = false]
    Merged [merge_delimiters, escape = '\\', escape_escape = '^', quote_escape = '^']
    Unescapable [escape = '\\', escape_escape = false, comment = '#', null = "NA"]
}

/// Writes random records in random dialects, and gives the refusals.
fn assert_round_trips<T: Sample>(dialect: fn(&mut Rng) -> Dialect) -> Vec<String> {
    let (mut rng, mut written, mut all_refusals) = (Rng::with_seed(3), 0, Vec::new());
    for _ in 0..150 {
        let (dialect, records) = (dialect(&mut rng), [(); 12].map(|()| T::random(&mut rng)));
        let Written { bytes, accepted, refusals } = match dialect.write(&records) {
            Err(error) if error.kind() == ErrorKind::Options => continue,
            outcome => outcome.unwrap_or_else(|error| panic!("{dialect:?}: {error}")),
        };
        let read = read_with(dialect.options::<T>(), &bytes).map_err(|error| error.to_string());
        assert_eq!(read.as_ref(), Ok(&accepted), "{dialect:?} {}", bytes.escape_ascii());
        written += accepted.len();
        all_refusals.extend(refusals);
    }
    assert!(written > 200, "only {written} records were written");
    all_refusals
}

#[test]
fn plain_quoted_dialects_refuse_nothing() {
    let refusals = [
        assert_round_trips::<Plain>(Dialect::plain),
        assert_round_trips::<Tokens>(Dialect::plain),
        assert_round_trips::<Sheet>(Dialect::plain),
    ]
    .concat();
    assert!(refusals.is_empty(), "{}", refusals.join("\n"));
}

#[test]
fn any_dialect_reads_back_what_it_does_not_refuse() {
    assert_round_trips::<Plain>(Dialect::any);
    assert_round_trips::<Tokens>(Dialect::any);
    assert_round_trips::<Dump>(Dialect::any);
    assert_round_trips::<Strict>(Dialect::any);
    assert_round_trips::<Merged>(Dialect::any);
    assert_round_trips::<Unescapable>(Dialect::any);
}

/// A first row is drafted and read back, and later ones are written by the tuned path.
fn assert_rows_match_the_first<T: Sample>() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        // Under a header no row begins the file, where it could be taken for a byte-order mark.
        let dialect = Dialect { has_header: true, ..Dialect::any(&mut rng) };
        let record = T::random(&mut rng);
        let Ok(mut writer) = dialect.options::<T>().writer(Vec::new()) else { continue };
        if writer.write(&record).is_ok() {
            writer.write(&record).unwrap();
            let header = dialect.write::<T>(&[]).unwrap().bytes;
            let bytes = writer.finish().unwrap().split_off(header.len());
            let (first, second) = bytes.split_at(bytes.len() / 2);
            let [first, second] = [first, second].map(|row| row.escape_ascii().to_string());
            assert_eq!(first, second, "{dialect:?} {record:?}");
        }
    }
}

#[test]
fn a_record_has_the_same_bytes_in_any_row() {
    assert_rows_match_the_first::<Plain>();
    assert_rows_match_the_first::<Tokens>();
    assert_rows_match_the_first::<Sheet>();
    assert_rows_match_the_first::<Strict>();
}
