//! Which record types the fast path may write, and what it needs for them.

use super::text::Texts;
use crate::layout::{Repeat, Role};
use crate::plan::{Plan, RecordPlan, Tag};
use crate::write::general::fixed;
use flatfile_dialect::QuoteStyle;

pub(in crate::write) struct FastWritePlan {
    pub texts: Texts,
    pub comment: Option<u8>,
    pub terminator: Vec<u8>,
    pub keeps_last_delimiter: bool,
    /// For each variant that is fast: a delimited row's tags, or a whole blank fixed-width row.
    pub templates: Vec<Option<Vec<u8>>>,
}

impl FastWritePlan {
    pub fn new(plan: &Plan) -> FastWritePlan {
        let line_ends = if plan.lines.are_usual() {
            *b"\r\n"
        } else {
            [plan.lines.ends.first().map_or(b'\n', |end| end[0]); 2]
        };
        let texts = Texts::new(plan, line_ends);
        let is_fast = !plan.is_general_only && has_fast_dialect(plan) && texts.finds_all();
        FastWritePlan {
            comment: plan.symbols.comment.as_ref().map(|comment| comment[0]),
            terminator: plan.lines.written.clone(),
            keeps_last_delimiter: plan.dialect.trailing_delimiter,
            templates: plan
                .records
                .iter()
                .map(|record| template(plan, record, texts.delimiter).filter(|_| is_fast))
                .collect(),
            texts,
        }
    }
}

fn has_fast_dialect(plan: &Plan) -> bool {
    let Plan { dialect, symbols, lines, .. } = plan;
    let all_symbols =
        symbols.delimiters.iter().chain(&symbols.quote).chain(&symbols.escape).chain(&lines.ends);
    let is_in_values = |symbol: &Vec<u8>| {
        symbol[0].is_ascii_digit()
            || b"-+.e".contains(&symbol[0])
            || (dialect.fixed && symbol[0] == b' ')
    };
    let has_byte_ends =
        lines.ends.last().is_none_or(|end| end.len() == 1 && lines.first_bytes.is_some());
    let is_plain = match dialect.quote_style {
        _ if dialect.fixed => {
            plan.encoding.extends_ascii() && dialect.rdw.is_none() && has_byte_ends
        }
        QuoteStyle::Always => false,
        QuoteStyle::Text if dialect.keep_escapes || symbols.quote == Some(vec![0]) => false,
        _ => plan.syntax.is_some() && !symbols.delimiters.is_empty() && !dialect.escape_sequences,
    };
    is_plain && !{ all_symbols }.any(is_in_values)
}

fn template(plan: &Plan, record: &RecordPlan, delimiter: u8) -> Option<Vec<u8>> {
    let is_word =
        |text: &[u8]| text.iter().all(|&byte| byte.is_ascii_graphic() && byte != delimiter);
    let ends_in_escape =
        |text: &[u8]| plan.symbols.escape.as_ref().is_some_and(|escape| text.ends_with(escape));
    let has_plain_nulls = record
        .tree
        .columns()
        .flat_map(|field| field.options.null_tokens())
        .all(|token| is_word(token.as_bytes()) && !ends_in_escape(token.as_bytes()));
    let has_vec = record
        .tree
        .fields
        .iter()
        .any(|field| matches!(field.decl.shape.repeat, Repeat::Vec) || field.decl.is_rest());
    let is_fast = has_plain_nulls
        && !has_vec
        && record.tree.columns().all(|field| field.writes_fast())
        && is_distinct(plan, record);
    if !is_fast {
        return None;
    } else if plan.dialect.fixed {
        let mut row = Vec::new();
        fixed::render(plan, record, &record.segments, None, &mut row).ok()?;
        return (row.len() == record.length && plan.lines.count_ends(&row) == 0).then_some(row);
    }
    let segments = record.segments.iter().filter(|segment| segment.role != Role::Edge);
    let mut head = Vec::new();
    for (position, segment) in segments.clone().enumerate() {
        match segment.role {
            _ if segment.start != position => return None,
            Role::Constant(index)
                if position < record.tags.len()
                    && plan.dialect.quote_style != QuoteStyle::Text
                    && record.constants[index].iter().all(u8::is_ascii_alphanumeric) =>
            {
                head.extend(record.constants[index].iter().chain([&delimiter]));
            }
            Role::Column(_) if position >= record.tags.len() => {}
            _ => return None,
        }
    }
    (segments.count() == record.length && !delimiter.is_ascii_alphanumeric()).then_some(head)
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

impl crate::layout::ResolvedField {
    #[inline(always)]
    pub(in crate::write) fn writes_fast(&self) -> bool {
        self.fast.writes && self.picture().is_none() && self.options.quote_style.is_none()
    }
}
