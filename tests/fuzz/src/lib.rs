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
            if let Some(style) = self.quote_style() {
                options = options.quote_style(style);
            }
        }
        options
    }

    /// Whether the overrides could break a rule, so that no file opens.
    fn may_contradict<T: Owned>(self) -> bool {
        let has_symbols = !T::LAYOUT.is_fixed() && self.symbols != [0; 4];
        has_symbols || self.encoding != 0 || self.terminator != 0
    }

    /// Quotes protect any short text or number. A fixed-width record has no such protection, and
    /// its fields may need their own encoding and terminator.
    fn carries_ordinary_records<T: Owned>(self) -> bool {
        match T::LAYOUT.is_fixed() {
            true => !self.may_contradict::<T>(),
            false => self.symbols[1] != 0xFF && self.quote_style() != Some(QuoteStyle::Never),
        }
    }

    fn quote_style(self) -> Option<QuoteStyle> {
        pick(self.symbols[3], &[QuoteStyle::Text, QuoteStyle::Always, QuoteStyle::Never])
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

/// Each record, and each error with its place and its row, as text. The warnings follow.
pub fn outcomes<T: Owned + Debug>(
    options: Options<'static, T>,
    bytes: &[u8],
    read_size: usize,
) -> Vec<String> {
    let show = |error: &flatfile::Error| {
        let place = (error.kind(), error.line(), error.record(), error.byte(), error.raw());
        format!("{error:?} {place:?} {:?}", error.others())
    };
    let (sender, warnings) = std::sync::mpsc::channel();
    let options = options.on_warning(move |warning| sender.send(show(warning)).unwrap());
    let read = options.reader(Trickle(bytes, read_size)).into_iter().flatten();
    let read =
        read.map(|outcome| outcome.map_or_else(|error| show(&error), |it| format!("{it:?}")));
    read.chain(warnings.try_iter()).collect()
}

/// No result may depend on the path, or on where a read happens to end.
pub fn read_in_pieces<T: Owned + Debug>(choices: Choices, bytes: &[u8]) -> Vec<String> {
    let general = outcomes::<T>(choices.reading_options().__general_path(), bytes, usize::MAX);
    for read_size in [usize::MAX, choices.read_size] {
        let fast = outcomes::<T>(choices.reading_options(), bytes, read_size);
        assert_eq!(fast, general, "{choices:?} in reads of {read_size}");
    }
    general
}

/// The file, and for each record why it was refused.
fn write<T: Owned>(
    options: Options<'static, T>,
    records: &[&T],
) -> Result<(Vec<u8>, Vec<Option<String>>), String> {
    let show = |error: flatfile::Error| format!("{error:?} {:?}", error.others());
    let mut writer = options.writer(Vec::new()).map_err(show)?;
    let refusals = records.iter().map(|&record| writer.write(record).err().map(show)).collect();
    Ok((writer.finish().expect("no layout here has an order or totals"), refusals))
}

/// Both paths must write the same file, and the records in it must read back as they were.
///
/// A writer that refused everything would pass that test. So `ordinary` goes before and after the
/// records, and must be accepted unless the choices give a reason not to.
pub fn write_and_read<T: Owned + Debug + PartialEq>(choices: Choices, ordinary: &T, records: &[T]) {
    let records: Vec<&T> = [ordinary].into_iter().chain(records).chain([ordinary]).collect();
    let outcome = write(choices.options(), &records);
    assert_eq!(outcome, write(choices.options().__general_path(), &records), "{choices:?}");
    let (bytes, refusals) = match outcome {
        Ok(written) => written,
        Err(error) => return assert!(choices.may_contradict::<T>(), "{choices:?}: {error}"),
    };
    if choices.carries_ordinary_records::<T>() {
        assert_eq!([&refusals[0], &refusals[records.len() - 1]], [&None; 2], "{choices:?}");
    }
    let accepted = records.iter().zip(&refusals).filter(|(_, refusal)| refusal.is_none());
    let written: Vec<&T> = accepted.map(|(&record, _)| record).collect();
    let read: Result<Vec<T>, _> = choices.options().reader(&bytes[..]).unwrap().collect();
    let context = format!("{choices:?} wrote {}", bytes.escape_ascii());
    assert_eq!(read.expect(&context).iter().collect::<Vec<_>>(), written, "{context}");
}
