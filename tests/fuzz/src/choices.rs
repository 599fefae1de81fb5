//! The layout, the overrides and the way of reading that an input's first bytes choose.

use flatfile::{Options, Owned, QuoteStyle};

const ENCODINGS: [&str; 16] = [
    "utf-8",
    "windows-1252",
    "shift_jis",
    "iso-2022-jp",
    "utf-16le",
    "utf-16be",
    "gb18030",
    "ibm037",
    "ibm939",
    "ibm1390",
    "ibm933",
    "ibm850",
    "big5",
    "euc-jp",
    "euc-kr",
    "ascii",
];
const TERMINATORS: [&str; 7] = ["\n", "\r\n", "\r", "\x1E", "#", "<>", ""];
const DELIMITERS: [&str; 10] = [",", ";", "|", "\t", " ", "||", "~|", "§", ".", "n"];
const STYLES: [QuoteStyle; 3] = [QuoteStyle::Text, QuoteStyle::Always, QuoteStyle::Never];

/// How many bytes the choices take.
const LEN: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Choices {
    /// An index, to be taken modulo the number of layouts.
    pub layout: usize,
    pub(crate) route: usize,
    pub(crate) read_size: usize,
    overrides: Overrides,
    pub(crate) limits: Limits,
}

/// What changes the file's form, in both directions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Overrides {
    encoding: Option<&'static str>,
    terminator: Option<&'static str>,
    strict: Option<bool>,
    header: Option<bool>,
    delimiter: Option<&'static str>,
    /// The empty text stands for no quote.
    quote: Option<&'static str>,
    escape: Option<&'static str>,
    quote_style: Option<QuoteStyle>,
}

/// What only readers are given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    skip_rows: Option<usize>,
    footer_rows: Option<usize>,
    max_record_bytes: Option<usize>,
    checks_totals: bool,
    pub has_rejects: bool,
    pub max_errors: Option<u64>,
    pub limit: Option<u64>,
}

/// Zero and the upper half of the bytes choose nothing, so most inputs have few overrides.
fn pick<T: Copy>(byte: u8, items: &[T]) -> Option<T> {
    (1..0x80).contains(&byte).then(|| items[usize::from(byte - 1) % items.len()])
}

/// The same for two bits of a byte.
fn pick_by_bits<T: Copy>(byte: u8, lowest: u8, items: [T; 2]) -> Option<T> {
    items.get(usize::from(byte >> lowest & 3).wrapping_sub(1)).copied()
}

/// Calls each setter whose value has been chosen.
macro_rules! set {
    ($options:ident from $values:ident: $($setter:ident),*) => {
        $(if let Some(value) = $values.$setter {
            $options = $options.$setter(value);
        })*
    };
}

impl Choices {
    /// The choices, and the rest of the input.
    pub fn split(input: &[u8]) -> Option<(Choices, &[u8])> {
        let (&[layout, encoding, route, read_size, bytes @ ..], rest) =
            input.split_first_chunk::<LEN>()?;
        let [terminator, delimiter, quote, escape, style, form, margins, errors] = bytes;
        let overrides = Overrides {
            encoding: pick(encoding, &ENCODINGS),
            terminator: pick(terminator, &TERMINATORS),
            strict: pick_by_bits(form, 0, [true, false]),
            header: pick_by_bits(form, 2, [true, false]),
            delimiter: pick(delimiter, &DELIMITERS),
            quote: pick(quote, &["", "'", "~~", "«"]),
            escape: pick(escape, &["\\", "^", "%%"]),
            quote_style: pick(style, &STYLES),
        };
        let limits = Limits {
            skip_rows: pick_by_bits(margins, 0, [1, 0]),
            footer_rows: pick_by_bits(margins, 2, [1, 2]),
            max_record_bytes: pick_by_bits(margins, 4, [40, 100]),
            checks_totals: errors & 1 == 0,
            has_rejects: errors & 2 != 0,
            max_errors: pick_by_bits(errors, 2, [0, 2]),
            limit: pick_by_bits(errors, 4, [1, 3]),
        };
        let [layout, route, read_size] = [layout, route, read_size].map(usize::from);
        Some((Choices { layout, route, read_size: read_size + 1, overrides, limits }, rest))
    }

    /// The first bytes of inputs for this layout: with no override, and then with each encoding.
    pub(crate) fn openings(layout: u8) -> impl Iterator<Item = [u8; LEN]> {
        (0..=ENCODINGS.len() as u8).map(move |encoding| {
            let mut opening = [0; LEN];
            opening[..3].copy_from_slice(&[layout, encoding, encoding]);
            opening
        })
    }

    fn overrides<T: Owned>(self) -> Overrides {
        let Overrides { encoding, terminator, strict, header, .. } = self.overrides;
        match T::LAYOUT.is_fixed() {
            true => Overrides { encoding, terminator, strict, header, ..Overrides::default() },
            false => self.overrides,
        }
    }

    /// Whether the file is just as the type declares it.
    pub fn is_as_declared<T: Owned>(self) -> bool {
        self.overrides::<T>() == Overrides::default()
    }

    /// Whether a writer may put any text in quotes.
    pub fn has_quotes<T: Owned>(self) -> bool {
        let Overrides { quote, quote_style, .. } = self.overrides;
        !T::LAYOUT.is_fixed() && quote != Some("") && quote_style != Some(QuoteStyle::Never)
    }

    pub fn options<'h, T: Owned>(self) -> Options<'h, T> {
        let (mut options, overrides) = (T::options(), self.overrides::<T>());
        set!(options from overrides: encoding, terminator, strict, header);
        set!(options from overrides: delimiter, escape, quote_style);
        match overrides.quote {
            Some("") => options.quote(false),
            Some(quote) => options.quote(quote),
            None => options,
        }
    }

    pub(crate) fn reading_options<'h, T: Owned>(self) -> Options<'h, T> {
        let (mut options, limits) = (self.options(), self.limits);
        set!(options from limits: skip_rows, footer_rows, max_record_bytes, max_errors, limit);
        options.check_totals(limits.checks_totals)
    }
}
