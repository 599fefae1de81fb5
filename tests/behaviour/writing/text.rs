//! Hostile text reads back equal but for the manual's losses, and is refused only where it must be.

use super::harness::{Layout, Overrides, Symbols, layout};
use flatfile::QuoteStyle;

type Text = Option<String>;

const PIECES: [&str; 30] = [
    "a", "N", "n", "0", "NA", "\\N", ",", ";", "\"", "'", "\\", "#", "*", "~", " ", "\t", "\n",
    "\r", "\r\n", "\u{85}", "=", "-", "@", "é", "¥", "‾", "表", "−", "😀", "\u{FEFF}",
];

const ENCODINGS: [&str; 6] = ["utf-8", "utf-16le", "latin1", "ibm037", "shift_jis", "iso-2022-jp"];

/// A null, the empty text, each piece, and seeded strings of them.
pub fn hostile(seed: u64, count: usize) -> Vec<Text> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut texts = vec![None, Some(String::new())];
    texts.extend(PIECES.map(|piece| Some(piece.into())));
    for _ in 0..count {
        texts
            .push(Some((0..rng.usize(2..=5)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()));
    }
    texts
}

/// The columns that a character takes, if the page has it. The Japanese pages fold U+2212 into
/// another minus, and Shift_JIS the yen sign and the overline into ASCII.
fn width_of(character: char, encoding: &str) -> Option<usize> {
    match (encoding, character) {
        ("utf-8", _) => Some(character.len_utf8()),
        ("utf-16le", _) | (_, '\0'..='\x7F') | ("latin1" | "ibm037", '\0'..='ÿ') => Some(1),
        ("shift_jis" | "iso-2022-jp", '表') => Some(2),
        ("iso-2022-jp", '¥' | '‾') => Some(1),
        _ => None,
    }
}

fn width(text: &str, encoding: &str) -> Option<usize> {
    text.chars().map(|character| width_of(character, encoding)).sum()
}

fn has_line_end(text: &str, encoding: &str) -> bool {
    text.contains(['\n', '\r']) || (encoding == "ibm037" && text.contains('\u{85}'))
}

/// What a delimited declaration says, as far as it bears on the outcome.
#[derive(Clone, Copy, Default)]
struct Delimited {
    null: &'static str,
    comment: Option<char>,
    trims: bool,
    marks_formulas: bool,
    is_single_line: bool,
    /// Whether a final CR is spelt as a letter, or has a delimiter after it.
    hides_last_cr: bool,
}

impl Delimited {
    fn model(&self, text: &Text, is_first: bool, encoding: &str, symbols: Symbols) -> Option<Text> {
        let Some(text) = text else { return Some(None) };
        width(text, encoding)?;
        let can_quote = symbols.quote.is_some() && symbols.style != QuoteStyle::Never;
        let can_escape = symbols.escape.is_some();
        let is_marked = self.marks_formulas
            && text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r']);
        let written = if is_marked { &format!("'{text}") } else { text };
        let kept = if self.trims && !can_quote { text.trim_matches([' ', '\t']) } else { text };
        let opens_quote = symbols
            .quote
            .is_some_and(|quote| written.trim_start_matches([' ', '\t']).starts_with(quote));
        let needs_protection = text.contains(symbols.delimiter)
            || has_line_end(text, encoding)
            || opens_quote
            || kept == self.null
            || (is_first && self.comment.is_some_and(|comment| text.starts_with(comment)));
        let ends_line_in_cr = !is_first && text.ends_with('\r');
        let is_carried = match () {
            // Before the line's LF, an escaped CR would be half of an escaped CRLF.
            _ if ends_line_in_cr && !can_quote && !self.hides_last_cr => false,
            _ if self.is_single_line && has_line_end(text, encoding) => can_escape,
            _ if kept.is_empty() && self.null.is_empty() => can_quote,
            _ => !needs_protection || can_quote || can_escape,
        };
        is_carried.then(|| Some(kept.into()))
    }

    fn check(self, layout: Layout<Text>, escapes: &[Option<char>]) {
        let mut seed = 0;
        for encoding in ENCODINGS {
            for &escape in escapes {
                for (delimiter, quote, style) in [
                    (',', Some('"'), QuoteStyle::Needed),
                    (';', Some('"'), QuoteStyle::Always),
                    (',', Some('"'), QuoteStyle::Never),
                    (';', None, QuoteStyle::Needed),
                ] {
                    let symbols = Symbols { delimiter, quote, escape, style };
                    seed += 1;
                    layout.check(
                        Overrides { encoding, symbols: Some(symbols) },
                        &Some("a".into()),
                        &hostile(seed, 60),
                        &|text, is_first| self.model(text, is_first, encoding, symbols),
                    );
                }
            }
        }
    }
}

const ESCAPES: &[Option<char>] = &[None, Some('\\')];

#[test]
fn delimited_text_is_carried_where_a_quote_or_an_escape_can_protect_it() {
    Delimited::default().check(layout!(Text, (), ()), ESCAPES);
}

#[test]
fn so_is_text_like_a_null_or_a_comment() {
    let model = Delimited { null: "NA", comment: Some('#'), ..Delimited::default() };
    model.check(layout!(Text, (null = "NA", comment = '#'), ()), ESCAPES);
}

#[test]
fn so_is_text_like_a_formula() {
    let model = Delimited { marks_formulas: true, hides_last_cr: true, ..Delimited::default() };
    model.check(layout!(Text, (escape_formulas, trailing_delimiter), ()), ESCAPES);
}

#[test]
fn so_is_text_like_an_escape_sequence() {
    let layout = layout!(Text, (escape = '\\', escape_sequences, null = "\\N"), ());
    Delimited { null: "\\N", hides_last_cr: true, ..Delimited::default() }
        .check(layout, &[Some('\\')]);
}

#[test]
fn a_line_end_needs_an_escape_where_quotes_cannot_span_lines() {
    let model = Delimited { is_single_line: true, ..Delimited::default() };
    model.check(layout!(Text, (multiline = false), ()), ESCAPES);
}

#[test]
fn trim_loses_the_blanks_that_cannot_be_quoted() {
    Delimited { trims: true, ..Delimited::default() }.check(layout!(Text, (trim), ()), ESCAPES);
}

#[test]
fn keep_escapes_adds_only_escapes_and_quotes() {
    let layout = layout!(Text, (escape = '\\', keep_escapes), ());
    let (overrides, plain) = (Overrides::encoding("utf-8"), Some("a".into()));
    let unchanged = |text: &Text, _| Some(text.clone());
    let essence =
        |text: &Text| format!("{:?}", text.as_ref().map(|text| text.replace(['\\', '"'], "")));
    let mut texts = hostile(1, 500);
    layout.check_by(overrides, &plain, &texts, &unchanged, &essence);
    texts.retain(|text| !text.as_ref().is_some_and(|text| text.contains(['\\', '"'])));
    layout.check(overrides, &plain, &texts, &unchanged);
    layout.check(overrides, &plain, &[Some("a\\".into())], &|text, _| {
        Some(text.as_ref().map(|text| text.replace('\\', "\\\\")))
    });
}

/// What a fixed-width declaration says of its columns, which are `WIDTH` wide.
#[derive(Clone, Copy)]
struct Fixed {
    null: &'static str,
    pad: char,
    is_right: bool,
    truncates: bool,
    keeps_padding: bool,
    has_lines: bool,
}

const WIDTH: usize = 4;
const PLAIN: Fixed = Fixed {
    null: "",
    pad: ' ',
    is_right: false,
    truncates: false,
    keeps_padding: false,
    has_lines: true,
};

impl Fixed {
    fn model(&self, text: &Text, encoding: &str) -> Option<Text> {
        let Some(text) = text else { return Some(None) };
        let mut kept = String::new();
        for character in text.chars() {
            let used = width(&kept, encoding)?;
            if self.truncates && (used == WIDTH || used + width_of(character, encoding)? > WIDTH) {
                break;
            }
            kept.push(character);
        }
        let padding = self.pad.to_string().repeat(WIDTH.checked_sub(width(&kept, encoding)?)?);
        let (padded, bare) = match self.is_right {
            true => (padding + &kept, kept.trim_start_matches(self.pad)),
            false => (kept.clone() + &padding, kept.trim_end_matches(self.pad)),
        };
        let is_null =
            bare == self.null || (self.null.is_empty() && padded.trim_matches(' ').is_empty());
        let loses_its_own = bare != kept && self.pad != ' ' && !self.keeps_padding;
        let is_refused =
            is_null || loses_its_own || (self.has_lines && has_line_end(&kept, encoding));
        (!is_refused).then(|| Some(if self.keeps_padding { padded.clone() } else { bare.into() }))
    }

    fn check(self, layout: Layout<Text>) {
        // The shifts of ISO-2022-JP take room that this model does not count.
        for (seed, encoding) in (0..).zip(&ENCODINGS[..5]) {
            let model = |text: &Text, _| self.model(text, encoding);
            layout.check(
                Overrides::encoding(encoding),
                &Some("a".into()),
                &hostile(seed, 400),
                &model,
            );
        }
    }
}

#[test]
fn fixed_text_loses_only_the_blanks_on_its_padded_side() {
    PLAIN.check(layout!(Text, (fixed), (width = 4)));
    Fixed { is_right: true, has_lines: false, ..PLAIN }.check(layout!(
        Text,
        (fixed, rdw),
        (width = 4, align = "right")
    ));
}

#[test]
fn fixed_text_is_refused_if_it_would_lose_a_pad_or_turn_null() {
    Fixed { null: "NA", pad: '*', ..PLAIN }.check(layout!(
        Text,
        (fixed, null = "NA"),
        (width = 4, pad = '*')
    ));
}

#[test]
fn truncate_keeps_the_whole_characters_that_fit() {
    Fixed { truncates: true, has_lines: false, ..PLAIN }.check(layout!(
        Text,
        (fixed, terminator = ""),
        (width = 4, truncate)
    ));
}

#[test]
fn untrimmed_text_gains_its_padding() {
    Fixed { pad: '0', is_right: true, keeps_padding: true, ..PLAIN }.check(layout!(
        Text,
        (fixed),
        (width = 4, pad = '0', align = "right", trim = false)
    ));
}

#[test]
fn a_null_reads_back_as_its_default() {
    let layout = layout!(Text, (), (default = Some("x".into())));
    let model = |text: &Text, _| Some(text.clone().or(Some("x".into())));
    layout.check(Overrides::encoding("utf-8"), &Some("a".into()), &hostile(1, 0), &model);
}

#[test]
fn a_null_character_that_does_not_divide_its_column_turns_into_text_or_is_refused() {
    let overrides = Overrides::encoding("shift_jis");
    let layout =
        layout!(Text, (fixed, encoding = "shift_jis"), (width = 3, null_char = '表', repeat_null));
    layout.check(overrides, &Some("a".into()), &[None], &|text, _| {
        Some(text.clone().or(Some("表".into())))
    });
    let layout = layout!(
        Option<u8>,
        (fixed, encoding = "shift_jis"),
        (width = 3, null_char = '表', repeat_null)
    );
    layout.check(overrides, &Some(1), &[None], &|number, _| number.map(Some));
}

/// The layout carries just the hostile texts that `is_carried` accepts, given whether they are first.
fn check_carried(layout: Layout<Text>, is_carried: fn(&str, bool) -> bool) {
    let model = |text: &Text, is_first| {
        text.as_ref().is_none_or(|text| is_carried(text, is_first)).then(|| text.clone())
    };
    for encoding in ["utf-8", "utf-16le"] {
        layout.check(Overrides::encoding(encoding), &Some("a".into()), &hostile(2, 300), &model);
    }
}

#[test]
fn quotes_carry_any_text_under_the_options_for_splitting() {
    check_carried(layout!(Text, (strict, null = "NA"), ()), |_, _| true);
    check_carried(layout!(Text, (delimiter = blanks, null = "NA"), ()), |_, _| true);
    check_carried(layout!(Text, (loose_quotes), ()), |_, _| true);
    check_carried(layout!(Text, (escape = '\\', escape_only_delimiters), ()), |_, _| true);
    check_carried(layout!(Text, (terminator = "\n", other_line_ends = "text"), ()), |_, _| true);
    check_carried(layout!(Text, (header = "comment", comment = '#', file_end = ""), ()), |_, _| {
        true
    });
    check_carried(
        layout!(Text, (header, skip_until = "first", file_end = "\r\n\x1A"), ()),
        |_, _| true,
    );
}

#[test]
fn a_formula_carries_any_text() {
    check_carried(layout!(Text, (text_formulas), ()), |_, _| true);
    check_carried(
        layout!(Text, (text_formulas, strict, null = "NA", escape = '\\'), ()),
        |_, _| true,
    );
    check_carried(
        layout!(Text, (text_formulas, delimiter = blanks, null = "NA", trim), ()),
        |_, _| true,
    );
    check_carried(
        layout!(Text, (text_formulas, quote = '\'', quote_style = "text"), ()),
        |_, _| true,
    );
}

#[test]
fn a_charset_carries_its_own_characters() {
    check_carried(layout!(Text, (), (charset = "a-z,\"é-")), |text, _| {
        text.chars().all(|character| character.is_ascii_lowercase() || ",\"é-".contains(character))
    });
}

/// Each record that the writer accepts reads back, and it accepts those that it must.
fn check_records<T: flatfile::Owned + std::fmt::Debug + PartialEq>(
    records: impl Iterator<Item = (T, bool)>,
    footer: Option<&str>,
) {
    let (mut writer, mut accepted) = (T::writer(Vec::new()), Vec::new());
    for (record, must_be_carried) in records {
        match writer.write(&record) {
            Ok(()) => accepted.push(record),
            Err(error) => assert!(!must_be_carried, "{record:?} is refused: {error}"),
        }
    }
    footer.into_iter().for_each(|line| writer.write_line(line).unwrap());
    assert_eq!(flatfile::from_slice::<T>(&writer.finish().unwrap()).unwrap(), accepted);
}

#[test]
fn lists_remainders_and_marked_footers_read_back() {
    #[derive(flatfile::FlatFile, Debug, PartialEq)]
    #[flatfile(footer_from = "N")]
    struct Remainder(String, #[flatfile(rest)] String);

    #[derive(flatfile::FlatFile, Debug, PartialEq)]
    struct Separated(u8, #[flatfile(separator = ';')] Vec<String>);

    #[derive(flatfile::FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Repeated {
        #[flatfile(repeated)]
        tag: Vec<String>,
    }

    let texts: Vec<String> = hostile(3, 500).into_iter().flatten().collect();
    let pairs = || texts.windows(2);
    let remainder =
        |pair: &[String]| (Remainder(pair[0].clone(), pair[1].clone()), !pair[0].starts_with('N'));
    check_records(pairs().map(remainder), Some("Nothing more"));
    let separated = |pair: &[String]| (Separated(1, pair.into()), !pair.concat().contains(';'));
    check_records(pairs().map(separated), None);
    check_records(pairs().map(|pair| (Repeated { tag: pair.into() }, true)), None);
}
