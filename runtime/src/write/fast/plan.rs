//! Which files and record types the fast path may write, and what it needs for them.

use super::finish::Workspace;
use super::page::{Ascii, Page};
use super::pictures::{Punches, punches};
use super::symbols::{StagedSymbols, as_utf8};
use super::text::Texts;
use crate::layout::{ResolvedField, Role};
use crate::plan::{Plan, RecordPlan, Tag};
use crate::write::general::fixed;
use crate::write::general::order::RowOrder;
use flatfile_dialect::{PlainOptions, QuoteStyle, Symbol};
use std::cell::RefCell;
use std::sync::Arc;

pub(in crate::write) struct FastWritePlan {
    pub plan: Arc<Plan>,
    /// For the file's `quote_style`.
    pub(super) texts: Texts,
    /// For each of `STYLES`, if some field has a style of its own.
    styled: Vec<Texts>,
    pub(super) page: Page,
    pub(super) punches: Punches,
    /// For each variant that is fast, staged: a delimited row's tags, or a blank fixed-width row.
    pub(super) templates: Vec<Option<Vec<u8>>>,
    /// How many bytes of the delimiter after the last field are no part of the row.
    pub(super) surplus: usize,
    /// Whether the delimiter is one byte, and no number is quoted.
    pub has_bare_numbers: bool,
    /// Whether a staged row lacks nothing but its terminator.
    pub(super) is_direct: bool,
    /// Whether a reader finds the end of a row with binary columns by its length.
    pub(super) is_cut_by_length: bool,
    /// The first byte of the comment mark.
    pub(super) comment: Option<u8>,
    pub(super) terminator: Vec<u8>,
    pub(super) max_record_bytes: usize,
    pub(super) workspace: RefCell<Workspace>,
}

const STYLES: [QuoteStyle; 4] =
    [QuoteStyle::Needed, QuoteStyle::Text, QuoteStyle::Always, QuoteStyle::Never];

impl FastWritePlan {
    /// Every file option is named here, so that a new one does not compile until it has been
    /// considered. `StagedSymbols` and `Page` judge the symbols and the encoding.
    pub fn new(plan: &Arc<Plan>, max_record_bytes: usize) -> FastWritePlan {
        let PlainOptions {
            // These leave the file to the general path.
            merge_delimiters,
            escape_sequences,
            // These count through the symbols and the line ends.
            escape_only_delimiters: _,
            other_line_ends: _,
            // The fast path applies these.
            fixed,
            quote_style,
            trailing_delimiter,
            rdw,
            line_sequential,
            missing_columns,
            extra_columns,
            footer_from,
            block,
            bdw: _,
            unit: _,
            gap: _,
            record_gap: _,
            multiline: _,
            // It hands on the values that these affect.
            keep_escapes: _,
            escape_formulas: _,
            ieee_floats: _,
            // These concern the lines around the records, empty rows, or reading alone.
            bom: _,
            strict: _,
            loose_quotes: _,
            header: _,
            skip_rows: _,
            skip_after_header: _,
            footer_rows: _,
            skip_bytes: _,
            footer_bytes: _,
            skip_until: _,
            file_end: _,
            keep_empty_rows: _,
            deny_unknown_columns: _,
            wrapped_lines: _,
            page: _,
        } = plan.dialect;
        let (page, punches) = (Page::new(plan), punches(plan.encoding.is_ebcdic()));
        let staged = StagedSymbols::new(plan);
        let is_declined = plan.is_general_only
            || merge_delimiters
            || escape_sequences
            || staged.is_none()
            || (fixed && !has_plain_columns(plan, &punches));
        let symbols = staged.unwrap_or_default();
        let texts = Texts::new(plan, &symbols, &page, quote_style);
        let (mut templates, mut styled) = (Vec::new(), Vec::new());
        for record in plan.records.iter() {
            let has_styles = record.tree.columns().any(|field| field.options.quote_style.is_some());
            if has_styles && styled.is_empty() {
                styled.extend(STYLES.map(|style| Texts::new(plan, &symbols, &page, style)));
            }
            templates.push(match fixed {
                _ if is_declined || !is_fast(plan, record, &symbols) => None,
                true => blank_row(plan, record, &page),
                false => leading_tags(plan, record, &texts),
            });
        }
        let is_encoded =
            !plan.counts_chars && (plan.encoding.is_utf8() || (fixed && page.ascii == Ascii::Same));
        FastWritePlan {
            plan: plan.clone(),
            surplus: if trailing_delimiter { 0 } else { symbols.delimiter.len() },
            has_bare_numbers: symbols.delimiter.len() == 1
                && quote_style != QuoteStyle::Always
                && styled.is_empty(),
            is_direct: is_encoded
                && footer_from.is_none()
                && block.is_none()
                && rdw.is_none()
                && !(plan.is_binary && plan.lines.exist()),
            is_cut_by_length: !line_sequential
                && missing_columns.is_none()
                && extra_columns.is_none(),
            comment: plan.symbols.comment.as_ref().map(|comment| comment[0]),
            terminator: plan.lines.written.clone(),
            workspace: RefCell::default(),
            texts,
            styled,
            page,
            punches,
            templates,
            max_record_bytes,
        }
    }

    /// How this field's text is protected.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn texts_of(&self, field: &ResolvedField) -> Option<&Texts> {
        match field.options.quote_style {
            None => Some(&self.texts),
            Some(style) => self.styled.get(STYLES.iter().position(|&known| known == style)?),
        }
    }
}

/// Whether line ends are found without decoding, and every punched digit is text and no line end.
fn has_plain_columns(plan: &Plan, punches: &Punches) -> bool {
    let Plan { lines, encoding, .. } = plan;
    let is_text =
        |&byte: &u8| encoding.character(byte).is_some() && lines.end_len(&[byte]).is_none();
    encoding.unit_len() > 1
        || ((!lines.exist() || lines.first_bytes.is_some())
            && punches.as_flattened().iter().all(is_text))
}

fn is_fast(plan: &Plan, record: &RecordPlan, symbols: &StagedSymbols) -> bool {
    for field in &record.tree.fields {
        if field.decl.is_rest() || field.decl.takes_remainder {
            return false;
        }
    }
    if record.tree.has_varying_items() || !has_plain_choices(plan, record) {
        return false;
    }
    for field in record.tree.columns().filter(|field| field.fast.writes) {
        if let Some(mask) = field.picture().and_then(|picture| picture.mask) {
            let printed = [mask.positions, mask.currency, "*+-"].concat();
            if Symbol::Text(&printed)
                .encode(&plan.encoding)
                .ok()
                .is_none_or(|bytes| plan.lines.count_ends(&bytes) > 0)
            {
                return false;
            }
        }
        for token in field.options.null_tokens() {
            let is_odd =
                |byte: u8| byte.is_ascii_control() || symbols.delimiter.first() == Some(&byte);
            let ends_in_escape = symbols.escape.is_some() && token.bytes().last() == symbols.escape;
            if token.bytes().any(is_odd) || ends_in_escape {
                return false;
            }
        }
    }
    plan.selector.is_some() || is_distinct(plan, record)
}

/// Whether one blank row serves for every variant, and has each selector's bytes when it is staged.
fn has_plain_choices(plan: &Plan, record: &RecordPlan) -> bool {
    let has_choices = plan.selector.is_some() || record.tree.is_dynamic;
    !has_choices
        || (plan.dialect.fixed
            && !(plan.counts_chars || record.tree.varies || record.has_hidden_checks)
            && !(record.tree.is_dynamic && record.tree.has_filler_pads))
}

fn blank_row(plan: &Plan, record: &RecordPlan, page: &Page) -> Option<Vec<u8>> {
    let mut row = Vec::new();
    fixed::render(plan, record, &record.segments, None, &mut RowOrder::default(), &mut row).ok()?;
    let mut staged = vec![0; row.len()];
    match plan.counts_chars {
        true => {
            staged = as_utf8(&plan.encoding, &row).filter(|text| text.is_ascii())?.as_bytes().into()
        }
        false => page.stage(&row, &mut staged),
    }
    (staged.len() == record.length && plan.lines.count_ends(&row) == 0).then_some(staged)
}

fn leading_tags(plan: &Plan, record: &RecordPlan, texts: &Texts) -> Option<Vec<u8>> {
    let (mut head, mut position) = (Vec::new(), 0);
    for segment in &record.segments {
        match segment.role {
            Role::Edge => continue,
            _ if segment.start != position => return None,
            Role::Constant(index) if position < record.tags.len() => {
                let tag = as_utf8(&plan.encoding, &record.constants[index])
                    .filter(|tag| tag.bytes().all(|byte| byte.is_ascii_alphanumeric()))?;
                let mut room = vec![0; 2 * tag.len() + 32];
                let is_quoted = texts.wrapping(&ResolvedField::ROOT).quotes > 0;
                let len = texts.put_exactly(tag.as_bytes(), is_quoted, &mut room)?;
                head.extend_from_slice(&room[..len]);
            }
            Role::Column(_) if position >= record.tags.len() => {}
            _ => return None,
        }
        position += 1;
    }
    (position == record.length).then_some(head)
}

/// Whether no other variant can match a row of this one, whatever its values.
fn is_distinct(plan: &Plan, record: &RecordPlan) -> bool {
    let mut others = plan.records.iter().filter(|other| !std::ptr::eq(*other, record));
    others.all(|other| {
        let differ = |tag: &Tag, theirs: &Tag| {
            tag.columns.start == theirs.columns.start
                && tag.bytes.iter().zip(&theirs.bytes).any(|(a, b)| a != b)
        };
        record
            .tags
            .iter()
            .any(|tag| other.tags.is_empty() || other.tags.iter().any(|theirs| differ(tag, theirs)))
    })
}
