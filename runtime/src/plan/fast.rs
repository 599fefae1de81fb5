//! Which fast paths a file may be read by. It is decided here alone, and by naming every file
//! option, so that a new one does not compile until it has been considered.

use super::{Cutting, Keys, Plan, RecordPlan};
use crate::layout::Kind;
use crate::raw::{ScanSymbols, Syntax, has_short_numbers};
use flatfile_dialect::{Encoding, Extra, FileOptions, Missing, PlainOptions};
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct FastPlan {
    pub shadow: Option<Shadow>,
    /// Present if the vector scanner can split this dialect.
    pub syntax: Option<Syntax>,
    /// The bytes to look for, where fixed-width rows end at any line end.
    pub line_ends: Option<[u8; 3]>,
    /// The length of records that stand back to back.
    pub even_length: Option<usize>,
    /// Whether ordinary rows may skip the general classification.
    pub takes_runs: bool,
    pub keys: Option<Arc<Keys>>,
    /// For each record type, the columns whose numbers are converted many rows at a time.
    pub short_numbers: Arc<[Vec<NumberColumn>]>,
    pub fixed_access: FixedAccess,
    /// Whether fixed-width text is read from the shadow, and binary fields in place.
    pub reads_translated: bool,
    /// Whether the general splitter's cells are ASCII where they look it.
    pub reads_split_cells: bool,
    /// The quote of those cells, if it is one byte of ASCII.
    pub quote: Option<u8>,
    /// Whether an escape only ever makes data of the symbol after it.
    pub unescapes: bool,
}

/// A position, and the decimal mark that its numbers may have.
type NumberColumn = (usize, Option<u8>);

/// How a block is copied so that ASCII in it is itself, and nothing else is ASCII.
#[derive(Clone)]
pub(crate) enum Shadow {
    Table(Box<[u8; 256]>),
    Utf16 {
        is_big_endian: bool,
    },
    /// Without the second bytes of characters, which could pass for symbols.
    Masked,
}

/// Where the fast path finds the columns of a fixed-width row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum FixedAccess {
    #[default]
    None,
    InPlace,
    IfAscii,
    /// In place if the row is ASCII, and otherwise in a narrowed copy.
    Narrowed,
}

impl FastPlan {
    pub(super) fn new(plan: &Plan, dialect: &FileOptions) -> FastPlan {
        let FileOptions {
            fixed,
            merge_delimiters,
            multiline,
            keep_escapes,
            escape_sequences,
            // These count through the plan's encoding, symbols, lines and way of cutting.
            encoding: _,
            terminator: _,
            write_terminator: _,
            comment: _,
            delimiter: _,
            quote: _,
            quote_escape: _,
            escape: _,
            escape_escape: _,
            unit: _,
            wrapped_lines: _,
            rdw: _,
            bdw: _,
            other_line_ends: _,
            escape_only_delimiters: _,
            // The scanner leaves a row with a loose quote to the splitter.
            loose_quotes: _,
            // The fast path applies these.
            line_sequential: _,
            missing_columns: _,
            extra_columns: _,
            strict: _,
            block: _,
            header: _,
            trailing_delimiter: _,
            gap: _,
            record_gap: _,
            escape_formulas: _,
            // These concern the margins, output, or rows and values that take the general path.
            bom: _,
            skip_rows: _,
            skip_after_header: _,
            footer_rows: _,
            skip_bytes: _,
            footer_bytes: _,
            skip_until: _,
            footer_from: _,
            file_end: _,
            page: _,
            deny_unknown_columns: _,
            keep_empty_rows: _,
            quote_style: _,
            ieee_floats: _,
        } = *dialect;
        let (encoding, is_wide) = (&plan.encoding, plan.encoding.unit_len() > 1);
        let is_split = plan.cutting == Cutting::Delimited;
        let mut shadow = shadow(plan);
        let may_scan = is_split
            && !plan.has_remainder
            && !merge_delimiters
            && (shadow.is_some() || encoding.extends_ascii());
        let syntax = if may_scan { syntax(plan, multiline) } else { None };
        let fixed_access = if fixed { fixed_access(plan) } else { FixedAccess::None };
        let line_ends = if plan.cutting == Cutting::Lines { line_ends(plan) } else { None };
        if syntax.is_none() && line_ends.is_none() && (!fixed || is_wide) {
            shadow = None;
        }
        let is_even = plan.cutting == Cutting::Lengths && !is_wide;
        let mut fast = FastPlan {
            even_length: plan.common_length.filter(|_| is_even),
            takes_runs: false,
            reads_translated: fixed && matches!(shadow, Some(Shadow::Table(_))),
            keys: Keys::new(&plan.records).filter(|_| plan.selector.is_none()).map(Arc::new),
            short_numbers: plan.records.iter().map(short_numbers).collect(),
            reads_split_cells: is_split && encoding.extends_ascii(),
            quote: match plan.symbols.quote.as_deref() {
                Some(&[quote]) if quote.is_ascii() => Some(quote),
                _ => None,
            },
            unescapes: !keep_escapes && !escape_sequences,
            shadow,
            syntax,
            line_ends,
            fixed_access,
        };
        // A run compares constants with the row's bytes at their position.
        let is_in_place = if fixed { !is_wide } else { fast.scans_plainly() };
        let has_constants =
            |record: &RecordPlan| !record.tags.is_empty() || !record.fixtures.is_empty();
        fast.takes_runs = (!fixed || fixed_access != FixedAccess::None)
            && (is_in_place
                || !(plan.selector.is_some() || plan.records.iter().any(has_constants)));
        fast
    }

    /// The scanner finds a cell after each byte of a delimiter, or one for a run of blanks, so
    /// only every so many are real.
    #[inline(always)]
    pub fn cell_stride(&self) -> usize {
        self.syntax.as_ref().map_or(1, |syntax| syntax.delimiter_len + self.indent_cells())
    }

    /// The cells that the scanner finds before a row's first column: under `blanks`, the indent.
    #[inline(always)]
    pub fn indent_cells(&self) -> usize {
        self.syntax.as_ref().is_some_and(|syntax| syntax.splits_at_blanks).into()
    }

    pub fn scans_plainly(&self) -> bool {
        self.shadow.is_none() && self.cell_stride() == 1
    }
}

impl Plan {
    /// Whether a row of another length than it should have is surely no fault.
    #[inline]
    pub fn tolerates(&self, variant: usize, length: usize, wanted: usize) -> bool {
        let PlainOptions { line_sequential, missing_columns, extra_columns, .. } = self.dialect;
        match length < wanted {
            _ if wanted == usize::MAX => false,
            true if line_sequential
                || matches!(
                    missing_columns,
                    Some(Missing::Null | Missing::Default | Missing::Pad)
                ) =>
            {
                true
            }
            true => {
                let may_default = self.columns.is_none() && missing_columns.is_none();
                may_default && length >= self.records[variant].length_before_defaults
            }
            false => extra_columns == Some(Extra::Ignore),
        }
    }
}

fn short_numbers(record: &RecordPlan) -> Vec<NumberColumn> {
    let mut positions = Vec::new();
    for (segment, field) in record.columns(&record.segments) {
        if field.fast.reads_by_column && has_short_numbers() {
            let mark = field.fast.mark.filter(|_| !matches!(field.kind, Kind::Integer { .. }));
            let after = positions.partition_point(|&(position, _)| position < segment.start);
            positions.insert(after, (segment.start, mark));
        }
    }
    positions
}

fn shadow(plan: &Plan) -> Option<Shadow> {
    let encoding = &plan.encoding;
    if let Some(mut table) = encoding.ascii_table() {
        if !plan.dialect.fixed && plan.lines.are_usual() {
            table[usize::from(encoding.spell("\u{85}")[0])] = b'\n';
        }
        Some(Shadow::Table(table.into()))
    } else if encoding.unit_len() > 1 {
        Some(Shadow::Utf16 { is_big_endian: encoding.name() == Encoding::UTF_16BE.name() })
    } else {
        let is_masked = !plan.dialect.fixed && encoding.extends_ascii() && plan.symbols.may_hide;
        is_masked.then_some(Shadow::Masked)
    }
}

/// A symbol as it stands in the shadow, or in the file if that has none.
fn ascii(plan: &Plan, symbol: &[u8]) -> Option<Vec<u8>> {
    let text = match plan.encoding.extends_ascii() {
        true => symbol.to_vec(),
        false => plan.encoding.text(symbol)?.into_bytes(),
    };
    text.is_ascii().then_some(text)
}

fn ascii_byte(plan: &Plan, symbol: &[u8]) -> Option<u8> {
    if let [byte] = ascii(plan, symbol)?[..] { Some(byte) } else { None }
}

fn syntax(plan: &Plan, multiline: bool) -> Option<Syntax> {
    let Plan { symbols, lines, encoding, .. } = plan;
    let optional = |symbol: &Option<Vec<u8>>| match symbol {
        Some(symbol) => ascii_byte(plan, symbol).map(Some),
        None => Some(None),
    };
    let line_ends =
        if lines.are_usual() { *b"\r\n" } else { [ascii_byte(plan, lines.ends.first()?)?; 2] };
    let delimiter = match &symbols.delimiters[..] {
        [] => vec![line_ends[1]],
        [delimiter] => ascii(plan, delimiter)?,
        _ if symbols.splits_at_blanks && encoding.extends_ascii() && !symbols.may_hide => {
            vec![b' ']
        }
        _ => return None,
    };
    let mut delimiter_tail = [0; _];
    delimiter_tail.get_mut(..delimiter.len() - 1)?.copy_from_slice(&delimiter[1..]);
    let has_plain_escapes = symbols.escape_escape == symbols.escape
        && [&symbols.quote, &symbols.escape, &None].contains(&&symbols.quote_escape);
    // In EBCDIC's shadow an LF may stand for an NL, so none may end up in a cell.
    if !has_plain_escapes || (encoding.is_ebcdic() && symbols.escape.is_some()) {
        return None;
    }
    Syntax::new(ScanSymbols {
        delimiter: delimiter[0],
        delimiter_len: delimiter.len(),
        delimiter_tail,
        quote: optional(&symbols.quote)?,
        escape: optional(&symbols.escape)?,
        comment: match &symbols.comment {
            Some(comment) if encoding.extends_ascii() && !symbols.may_hide => Some(comment[0]),
            Some(comment) => Some(ascii(plan, comment)?[0]),
            None => None,
        },
        doubles_quotes: symbols.quote_escape == symbols.quote,
        multiline: multiline && !encoding.is_ebcdic(),
        is_utf8: encoding.is_utf8(),
        stops_at_strays: plan.dialect.strict,
        splits_at_blanks: symbols.splits_at_blanks,
        line_ends,
    })
}

fn line_ends(plan: &Plan) -> Option<[u8; 3]> {
    let Plan { symbols, lines, encoding, .. } = plan;
    match lines.ends.last()?.len() {
        _ if symbols.comment.is_some() => None,
        1 => lines.first_bytes,
        _ => (encoding.unit_len() > 1 && lines.are_usual()).then_some(*b"\r\n\n"),
    }
}

fn fixed_access(plan: &Plan) -> FixedAccess {
    let encoding = &plan.encoding;
    // Such bytes are no running text, so the characters after them begin afresh.
    let has_opaque_bytes = |record: &RecordPlan| {
        record.has_raw_constants()
            || record.tree.has_spare_segments()
            || record.tree.columns().any(|field| field.is_binary() || field.shift_state.is_some())
    };
    if encoding.has_shifts() {
        FixedAccess::None
    } else if !plan.may_have_wide_characters {
        FixedAccess::InPlace
    } else if !plan.counts_chars && plan.records.iter().any(has_opaque_bytes) {
        FixedAccess::IfAscii
    } else {
        FixedAccess::Narrowed
    }
}
