//! What the fuzz targets share: dialects drawn from the input, and reading it in several ways.

use flatfile::{Options, Owned, QuoteStyle};
use std::fmt::Debug;
use std::io::{self, Read};

const ENCODINGS: [&str; 12] = [
    "utf-8",
    "windows-1252",
    "shift_jis",
    "iso-2022-jp",
    "utf-16le",
    "gb18030",
    "ibm037",
    "ibm939",
    "ibm1390",
    "big5",
    "euc-jp",
    "ascii",
];

/// A byte for each choice. Zero keeps what the type declares.
#[derive(Clone, Copy, Debug)]
pub struct Choices {
    pub layout: u8,
    pub read_size: usize,
    encoding: u8,
    margins: u8,
    terminator: u8,
    symbols: [u8; 4],
}

fn pick<T: Copy>(choice: u8, items: &[T]) -> Option<T> {
    items
        .get(usize::from(choice).wrapping_sub(1) % (2 * items.len()))
        .copied()
        .filter(|_| choice > 0)
}

impl Choices {
    pub fn split(input: &[u8]) -> Option<(Choices, &[u8])> {
        let (&[layout, read_size, encoding, margins, terminator, symbols @ ..], rest) =
            input.split_first_chunk::<9>()?;
        Some((
            Choices {
                layout,
                read_size: usize::from(read_size) + 1,
                encoding,
                margins,
                terminator,
                symbols,
            },
            rest,
        ))
    }

    pub fn delimiter(self) -> &'static str {
        pick(self.symbols[0], &[";", "|", "\t", " ", "||", "~|", "§", ".", "n"]).unwrap_or(",")
    }

    pub fn options<T: Owned>(self) -> Options<'static, T> {
        let mut options = T::options().on_warning(|_| {});
        macro_rules! set {
            ($setter:ident, $choice:expr, $items:expr) => {
                if let Some(value) = pick($choice, $items) {
                    options = options.$setter(value);
                }
            };
        }
        set!(encoding, self.encoding, &ENCODINGS);
        set!(terminator, self.terminator, &["\n", "\r\n", "\r", "\x1E", "#", "<>", ""]);
        if !T::LAYOUT.is_fixed() {
            options = options.delimiter(self.delimiter());
            options = if self.symbols[1] == 0xFF { options.quote(false) } else { options };
            set!(quote, self.symbols[1].wrapping_add(1).saturating_sub(1), &["'", "~~", "«"]);
            set!(escape, self.symbols[2], &["\\", "^", "%%"]);
            set!(
                quote_style,
                self.symbols[3],
                &[QuoteStyle::Text, QuoteStyle::Always, QuoteStyle::Never]
            );
        }
        options
    }

    pub fn reading_options<T: Owned>(self) -> Options<'static, T> {
        let options = self
            .options()
            .skip_rows(usize::from(self.margins & 1))
            .footer_rows(usize::from(self.margins >> 1 & 3));
        if self.margins & 8 == 0 { options } else { options.max_record_bytes(40) }
    }
}

struct Trickle<'b>(&'b [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(room)
    }
}

/// Each record, and each error with its place and its row, as text.
pub fn outcomes<T: Owned + Debug>(
    options: Options<'static, T>,
    bytes: &[u8],
    read_size: usize,
) -> Vec<String> {
    let show = |outcome: flatfile::Result<T>| match outcome {
        Ok(record) => format!("{record:?}"),
        Err(error) => format!(
            "{error:?} {:?} {:?}",
            (error.record(), error.byte(), error.raw()),
            error.others()
        ),
    };
    options.reader(Trickle(bytes, read_size)).into_iter().flatten().map(show).collect()
}

/// No result may depend on where a read happens to end.
pub fn read_in_pieces<T: Owned + Debug>(choices: Choices, bytes: &[u8]) -> Vec<String> {
    let whole = outcomes::<T>(choices.reading_options(), bytes, usize::MAX);
    assert_eq!(
        outcomes::<T>(choices.reading_options(), bytes, choices.read_size),
        whole,
        "{choices:?}"
    );
    whole
}

/// The records that the writer accepts must read back as they were.
pub fn write_and_read<T: Owned + Debug + PartialEq>(choices: Choices, records: &[T]) {
    let Ok(mut writer) = choices.options::<T>().writer(Vec::new()) else { return };
    let written: Vec<_> = records.iter().filter(|&record| writer.write(record).is_ok()).collect();
    let Ok(bytes) = writer.finish() else { return };
    let read: Result<Vec<T>, _> = choices.options().reader(&bytes[..]).unwrap().collect();
    let context = format!("{choices:?} wrote {}", bytes.escape_ascii());
    assert_eq!(read.expect(&context).iter().collect::<Vec<_>>(), written, "{context}");
}
