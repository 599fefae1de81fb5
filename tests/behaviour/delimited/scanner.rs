//! The vector scanner gives what the general splitter gives, for any input and any read size.

use crate::support::Trickle;
use fastrand::Rng;
use flatfile::{Error, FlatFile, Owned, Symbol};
use std::fmt::Debug;

#[rustfmt::skip]
const PIECES: [&[u8]; 27] = [
    b"a", b"n", b"7", b"12", b"-", b" ", b"\t", b",", b",", b";", b"\"", b"\"", b"\"\"", b"'", b"\\",
    b"\\\\\\", b"\n", b"\r", b"\r\n", b"#", b"NA", b"~", b"\x1A", b"\xC3\xA9", b"\xC3", b"\xFF",
    b"a stretch that moves the rest of the row along",
];

/// Rows of about three fields, most of them well formed, so that scans run on over many chunks.
fn random_input(rng: &mut Rng, start: &str, terminator: Option<&str>) -> Vec<u8> {
    let (mut input, rarity) = (Vec::from(start), rng.choice([1, 4, 30]).unwrap());
    for _ in 0..rng.usize(..16) {
        for column in 0..3 {
            let is_quoted = rng.bool();
            input.extend(is_quoted.then_some(b'"'));
            for _ in 0..rng.usize(..if column == 1 { 2 } else { 4 }) {
                let piece = PIECES[rng.usize(..PIECES.len())];
                input.extend(match piece {
                    _ if rng.usize(..rarity) == 0 => piece,
                    _ if column == 1 => b"42",
                    [b'"' | b'\\', ..] if is_quoted => b"\"\"",
                    [b'"' | b'\\' | b',' | b'\r' | b'\n', ..] if !is_quoted => b"\\\\",
                    _ => piece,
                });
            }
            input.extend(is_quoted.then_some(b'"'));
            input.extend((column < 2).then_some(b','));
        }
        input.extend(terminator.or(rng.choice(["\n", "\n", "\r\n", "\r", ",\n"])).unwrap().bytes());
    }
    input.truncate(input.len().saturating_sub(rng.usize(..3)));
    input
}

fn describe(error: &Error) -> String {
    let place = (error.kind(), error.line(), error.record(), error.byte());
    let raw = error.raw().unwrap_or_default().escape_ascii();
    format!("{error:#} {place:?} {raw} {:?}", error.others())
}

fn assert_paths_agree<T: Owned + Debug>(seed: u64, start: &str) {
    let mut rng = Rng::with_seed(seed);
    // Finding a header takes most of a case's time.
    for _ in 0..if start.is_empty() { 120 } else { 40 } {
        let terminator =
            rng.choice([None, None, None, Some("\n"), Some("\r\n"), Some("~")]).unwrap();
        let (has_quote, has_escape) = (rng.u8(..5) > 0, rng.bool());
        let encoding = rng.choice(["utf-8", "utf-8", "windows-1252"]).unwrap();
        let input = random_input(&mut rng, start, terminator);
        let read = |delimiter: Symbol, size| {
            let mut warnings = Vec::new();
            let mut options = T::options().delimiter(delimiter).encoding(encoding);
            options = if has_escape { options.escape('\\') } else { options };
            options = if has_quote || !has_escape { options } else { options.quote(false) };
            options = terminator.into_iter().fold(options, |options, end| options.terminator(end));
            let options = options.on_warning(|warning| warnings.push(describe(warning)));
            let reader = options.reader(Trickle { bytes: &input, size }).unwrap();
            let outcomes = reader.map(|outcome| match outcome {
                Ok(record) => format!("{record:?}"),
                Err(error) => describe(&error),
            });
            [Vec::from_iter(outcomes), warnings].concat()
        };
        // The scanner takes no list of delimiters.
        let general = read([',', ','].into(), usize::MAX);
        let size = rng.choice([1, 2, 7, 63, 64, 65, 200]).unwrap();
        for other in
            [read(','.into(), usize::MAX), read(','.into(), size), read([','; 2].into(), size)]
        {
            let difference = (0..general.len().max(other.len()))
                .map(|index| (general.get(index), other.get(index)))
                .find(|(general, other)| general != other);
            let case = (terminator, has_quote, has_escape, encoding, size);
            assert_eq!(difference, None, "{case:?} {}", input.escape_ascii());
        }
    }
}

macro_rules! paths_agree {
    ($($test:ident: $start:literal, [$($options:tt)*];)*) => {$(
        #[test]
        fn $test() {
            #[derive(FlatFile, Debug)]
            #[flatfile($($options)*)]
            #[allow(dead_code, reason = "compared through `Debug`")]
            struct Row {
                text: String,
                number: Option<i32>,
                note: Option<String>,
                #[flatfile(line_number)]
                line: u64,
            }

            assert_paths_agree::<Row>(stringify!($test).len() as u64, $start);
        }
    )*};
}

paths_agree! {
    on_plain_rows: "", [delimiter = ','];
    on_comments_and_null_tokens: "", [comment = '#', null = ["NA", "7"], extra_columns = "warn"];
    on_single_lines: "", [multiline = false, trim, keep_empty_rows, missing_columns = "default"];
    on_escape_sequences: "", [escape = '\\', escape_sequences, escape_formulas, null = "\\n"];
    without_doubled_quotes: "", [quote_escape = false, extra_columns = "ignore"];
    on_kept_escapes: "", [keep_escapes, quoted_null, null = "NA", comment = "##"];
    on_trailing_delimiters: "", [trailing_delimiter, missing_columns = "pad"];
    on_reordered_columns: "note,number,text\n", [header, missing_columns = "null"];
}
