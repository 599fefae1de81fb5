//! The dialect as data: symbols encoded, columns laid flat, and the fast paths that apply.
//! A plan is made when a file is opened, and again when its mark or header changes the picture.

mod choices;
mod fast;
mod header;
mod keys;
mod lines;
mod markers;
mod record;
mod remainder;
mod repeats;
mod settings;
mod symbol;
mod symbols;

use crate::layout::check::check_dialect;
use crate::layout::{Layout, ResolvedField};
use crate::raw::CodePage;
use crate::{Error, Result};
pub(crate) use fast::{FastPlan, FixedAccess, Shadow};
use flatfile_dialect::{Encoding, FileOptions, PlainOptions, Problem, Rdw, Shift};
pub(crate) use header::{ColumnMap, Mismatch, are_alike};
pub(crate) use keys::Keys;
pub(crate) use lines::{Line, Lines};
use markers::Markers;
pub(crate) use record::{RecordPlan, Tag};
pub(crate) use settings::Settings;
use std::sync::{Arc, OnceLock};
pub use symbol::Symbol;
pub(crate) use symbols::Symbols;

/// The delimiters that a header decides among, in the order that settles a tie.
pub(crate) const USUAL_DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];

#[derive(Clone)]
pub(crate) struct Plan {
    pub layout: &'static Layout,
    /// The options in force, but for those that `encoding`, `lines` and `symbols` hold.
    pub dialect: PlainOptions,
    pub encoding: Encoding,
    pub lines: Lines,
    pub symbols: Symbols,
    pub markers: Markers,
    /// Whether some record type has `rest` on text.
    pub has_remainder: bool,
    /// A record that fills a `block`.
    pub block_filler: Option<Vec<u8>>,
    pub cutting: Cutting,
    pub fast: FastPlan,
    pub records: Arc<[RecordPlan]>,
    /// The column that chooses the record type, and its position.
    pub selector: Option<Arc<(ResolvedField, usize)>>,
    pub common_length: Option<usize>,
    /// The header's names, once it has been read.
    pub names: Vec<String>,
    pub columns: Option<ColumnMap>,
    pub counts_chars: bool,
    pub is_general_only: bool,
    /// Whether a fixed-width row's columns may depend on the characters before them.
    pub may_have_wide_characters: bool,
    /// Whether some column may hold any byte.
    pub is_binary: bool,
    /// Whether the file may begin with any bytes, so that they tell nothing of its encoding.
    pub begins_with_anything: bool,
    /// The bytes that a row of nothing but blanks, delimiters and quotes is made of.
    pub blank_bytes: [bool; 256],
    pub page: Arc<OnceLock<CodePage>>,
}

/// How the end of a row is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cutting {
    Wrapped,
    Delimited,
    Lines,
    /// By length, and then a line end.
    BinaryLines,
    Lengths,
    Descriptors(Rdw),
}

impl Cutting {
    fn of(dialect: &FileOptions, is_binary: bool) -> Cutting {
        match dialect.rdw {
            _ if dialect.wrapped_lines > 0 => Cutting::Wrapped,
            _ if !dialect.fixed => Cutting::Delimited,
            Some(form) => Cutting::Descriptors(form),
            None if !dialect.has_lines() => Cutting::Lengths,
            None if is_binary && !dialect.allows_ragged_rows() => Cutting::BinaryLines,
            None => Cutting::Lines,
        }
    }
}

#[inline(always)]
pub(crate) fn begins_with(bytes: &[u8], symbol: &[u8]) -> bool {
    bytes.len() >= symbol.len() && bytes.iter().zip(symbol).all(|(byte, wanted)| byte == wanted)
}

fn refuse(problems: Vec<Problem>) -> Result<()> {
    problems.into_iter().next().map_or(Ok(()), |problem| Err(Error::options(problem.message)))
}

/// Whether a symbol, pad, null character or constant is something other than text.
fn declares_raw_bytes(dialect: &FileOptions, records: &[RecordPlan]) -> bool {
    use flatfile_dialect::Symbol;
    let is_raw = |symbol: &Symbol| matches!(symbol, Symbol::Byte(_) | Symbol::Text("\0"));
    let has_raw_fill = |ResolvedField { options, .. }: &ResolvedField| {
        options.pads().iter().chain(options.null_chars()).chain(&options.filler_pad).any(is_raw)
    };
    dialect.symbols().iter().any(|(_, symbol)| is_raw(symbol))
        || records.iter().any(RecordPlan::has_raw_constants)
        || records.iter().any(|record| record.tree.columns().any(has_raw_fill))
}

impl Plan {
    pub fn new(
        layout: &'static Layout,
        dialect: &FileOptions,
        is_general_only: bool,
    ) -> Result<Plan> {
        refuse(dialect.problems())?;
        if let Some(problem) = check_dialect(layout, dialect) {
            return Err(Error::options(problem.as_str()));
        }
        let encoding = dialect.find_encoding().map_err(Error::options)?;
        let selector = choices::selector(layout, &encoding)?.map(Arc::new);
        let goes_by_tags = !layout.variants.is_empty() && selector.is_none();
        let records = layout
            .records()
            .iter()
            .map(|record| RecordPlan::new(record, goes_by_tags, dialect, &encoding));
        let records = records.collect::<Result<Vec<_>>>()?;
        records.iter().try_for_each(|record| record.check_open_fields(dialect))?;
        let columns = || records.iter().flat_map(|record| record.tree.columns());
        let is_binary = columns().any(|field| field.is_binary());
        let counts_chars = dialect.fixed && encoding.counts_chars(dialect.unit);
        if counts_chars && columns().any(|field| field.decl.is_area()) {
            return Err(Error::options(
                "the bytes of an `other` variant need widths that count bytes",
            ));
        } else if is_binary && counts_chars {
            return Err(Error::options("binary and packed fields need widths that count bytes"));
        } else if is_binary && dialect.bom {
            return Err(Error::options("a file with binary or packed fields has no `bom`"));
        }
        let lines = Lines::new(dialect, &encoding);
        let symbols = Symbols::new(dialect, &encoding, &lines);
        let mut plan = Plan {
            layout,
            dialect: dialect.plain(),
            cutting: Cutting::of(dialect, is_binary),
            markers: Markers::new(dialect, &encoding),
            has_remainder: records.iter().any(|record| record.remainder().is_some()),
            block_filler: dialect.block.zip(layout.common_length()).map(|(block, length)| {
                block.fill.encode(&encoding).unwrap_or_default().repeat(length)
            }),
            fast: FastPlan::default(),
            is_general_only,
            common_length: layout.common_length(),
            names: Vec::new(),
            columns: None,
            begins_with_anything: is_binary
                || dialect.rdw.is_some()
                || declares_raw_bytes(dialect, &records),
            blank_bytes: symbols.blank_bytes(),
            page: Arc::default(),
            may_have_wide_characters: counts_chars
                || (dialect.fixed && encoding.has_double_bytes()),
            counts_chars,
            is_binary,
            encoding,
            lines,
            symbols,
            selector,
            records: records.into(),
        };
        if !is_general_only {
            plan.fast = FastPlan::new(&plan, dialect);
        }
        Ok(plan)
    }

    #[inline(always)]
    pub fn may_be_blank(&self, data: &[u8]) -> bool {
        let mut at = 0;
        while at < data.len() && self.blank_bytes[data[at] as usize] {
            at += 1;
        }
        at == data.len()
    }

    #[inline(always)]
    pub fn is_block_filler(&self, data: &[u8]) -> bool {
        // Some record type may begin with the same symbol, but seldom ends with it too.
        matches!(&self.block_filler, Some(filler) if filler.last() == data.last() && filler == data)
    }

    /// The fast decoder, for an encoding other than UTF-8.
    #[inline(always)]
    pub fn page(&self) -> Option<&CodePage> {
        let new = || {
            let encoding = self.encoding.clone();
            let is_lead = std::array::from_fn(|byte| {
                encoding.step(&[byte as u8, 0xA1], &mut Shift::Initial) > 1
            });
            CodePage::new(is_lead, Box::new(move |code| encoding.text(code)?.parse().ok()))
        };
        (!self.encoding.is_utf8()).then(|| self.page.get_or_init(new))
    }

    /// Whether each number's padding is checked before its row is read. The fast path would take
    /// zeros for blanks.
    #[inline]
    pub fn checks_padding(&self) -> bool {
        self.dialect.strict && self.dialect.fixed
    }

    pub fn writes_mark(&self) -> bool {
        self.dialect.bom || (self.encoding.unit_len() > 1 && self.dialect.rdw.is_none())
    }

    /// The length of a row of this type, if it does not vary.
    #[inline(always)]
    pub fn wanted_length(&self, record: &RecordPlan) -> usize {
        if self.columns.is_some() { self.names.len() } else { record.length }
    }

    /// The column of the file that holds the column at this position of the record type.
    #[inline]
    pub fn column(&self, position: usize) -> Option<usize> {
        match &self.columns {
            Some(columns) => columns.get(position),
            None => Some(position),
        }
    }

    /// The columns that fixed-width `bytes` take.
    #[inline]
    pub fn width(&self, bytes: &[u8]) -> usize {
        if self.counts_chars { self.characters_up_to(bytes, usize::MAX).1 } else { bytes.len() }
    }

    /// The bytes that the first `width` columns of `bytes` take, if there are so many.
    pub fn advance(&self, bytes: &[u8], width: usize) -> Option<usize> {
        if !self.counts_chars {
            return (width <= bytes.len()).then_some(width);
        }
        let (len, count) = self.characters_up_to(bytes, width);
        (count == width).then_some(len)
    }

    /// The length and the number of the characters that `bytes` begins with, `most` at most.
    fn characters_up_to(&self, bytes: &[u8], most: usize) -> (usize, usize) {
        let (mut at, mut count, extends_ascii) = (0, 0, self.encoding.extends_ascii());
        while at < bytes.len() && count < most {
            let (len, characters) = if extends_ascii && bytes[at].is_ascii() {
                let ahead = &bytes[at..bytes.len().min(at.saturating_add(most - count))];
                let run = encoding_rs::Encoding::ascii_valid_up_to(ahead);
                (run, run)
            } else {
                (self.encoding.step(&bytes[at..], &mut Shift::Initial), 1)
            };
            (at, count) = (at + len, count + characters);
        }
        (at, count)
    }
}
