//! Which record types the tuned path may write, and what it needs for them.

use super::fixed;
use crate::layout::{Repeat, Role};
use crate::plan::{Plan, RecordPlan, Tag};
use crate::raw::Lanes;
use flatfile_dialect::QuoteStyle;

/// The bytes that keep text from being copied as it is.
#[derive(Clone, Copy)]
pub(super) struct Specials {
    bytes: [Lanes; 5],
    /// 0x80 in each lane, unless the file is UTF-8.
    non_ascii: Lanes,
}

impl Specials {
    fn new(bytes: [u8; 5], plan: &Plan) -> Specials {
        Specials {
            bytes: bytes.map(Lanes::splat),
            non_ascii: Lanes::splat(if plan.encoding.is_utf8() { 0 } else { 0x80 }),
        }
    }

    #[inline(always)]
    fn find(&self, bytes: [u8; 16]) -> Lanes {
        let lanes = Lanes::load(bytes);
        self.bytes
            .iter()
            .fold(lanes.and(self.non_ascii), |found, &byte| found.or(lanes.equals(byte)))
    }

    /// Copies `text` to the start of `room`, and says whether it is free of special bytes. Pieces
    /// overlap, so that three branches serve all lengths.
    #[inline(always)]
    pub fn copy_plain(&self, text: &[u8], room: &mut [u8]) -> bool {
        let len = text.len();
        let Some(room) = room.get_mut(..len) else { return false };
        macro_rules! copy {
            ($size:literal, $at:expr) => {{
                let (at, mut piece) = ($at, [0; $size]);
                piece.copy_from_slice(&text[at..at + $size]);
                room[at..at + $size].copy_from_slice(&piece);
                piece
            }};
        }
        let found = match len {
            4..=16 => {
                let step = len / 8 * 4;
                let pieces =
                    [copy!(4, 0), copy!(4, step), copy!(4, len - 4 - step), copy!(4, len - 4)];
                self.find(std::array::from_fn(|at| pieces[at / 4][at % 4]))
            }
            17.. => {
                let (mut found, mut at) = (self.find(copy!(16, len - 16)), 0);
                while at < len - 16 {
                    found = found.or(self.find(copy!(16, at)));
                    at += 16;
                }
                found
            }
            1..4 => {
                let ([first], [middle], [last]) =
                    (copy!(1, 0), copy!(1, len / 2), copy!(1, len - 1));
                return self
                    .find(u128::from(u32::from_le_bytes([first, middle, last, 0])).to_le_bytes())
                    .bits()
                    & 0b111
                    == 0;
            }
            0 => return true,
        };
        found.bits() == 0
    }
}

pub(super) struct Form {
    pub specials: Specials,
    /// Those that quotes alone do not make harmless.
    pub specials_in_quotes: Specials,
    pub delimiter: u8,
    /// Present if quoting and escaping are of the kind that the tuned path knows.
    pub quoting: Option<Quoting>,
    pub comment: Option<u8>,
    pub terminator: Vec<u8>,
    pub keeps_last_delimiter: bool,
    /// For each variant that is tuned: a delimited row's tags, or a whole blank fixed-width row.
    pub templates: Vec<Option<Vec<u8>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Quoting {
    pub quote: u8,
    pub quote_escape: u8,
    pub escape: Option<u8>,
    pub separators: [u8; 3],
    pub is_utf8: bool,
}

impl Form {
    pub fn new(plan: &Plan) -> Form {
        let [first_end, _, last_end] = plan.lines.first_bytes.unwrap_or([b'\n'; 3]);
        let ends = if plan.lines.are_usual() { *b"\r\n" } else { [first_end, last_end] };
        let (delimiter, quote, escape) =
            plan.syntax.as_ref().map_or((ends[0], None, None), |syntax| {
                (syntax.delimiter, syntax.quote, syntax.escape)
            });
        let (inner_quote, inner_escape) =
            (quote.unwrap_or(delimiter), escape.or(quote).unwrap_or(delimiter));
        let dialect = &plan.dialect;
        let quotes_plainly =
            dialect.quote_style == QuoteStyle::Needed && dialect.multiline && !dialect.keep_escapes;
        let quoting = quote
            .zip(plan.symbols.written_quote_escape.as_deref())
            .filter(|_| quotes_plainly)
            .map(|(quote, quote_escape)| Quoting {
                quote,
                quote_escape: quote_escape[0],
                escape,
                separators: [delimiter, ends[0], ends[1]],
                is_utf8: plan.encoding.is_utf8(),
            });
        let is_in_numbers = [Some(delimiter), quote, escape, Some(ends[0])]
            .into_iter()
            .flatten()
            .any(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
        let is_tuned = !is_in_numbers
            && !dialect.escape_sequences
            && match dialect.fixed {
                true => {
                    plan.encoding.extends_ascii()
                        && dialect.rdw.is_none()
                        && plan.lines.ends.last().is_none_or(|end| {
                            end.len() == 1 && plan.lines.first_bytes.is_some() && end[0] != b' '
                        })
                }
                false => {
                    plan.syntax.is_some()
                        && matches!(dialect.quote_style, QuoteStyle::Needed | QuoteStyle::Never)
                        && !plan.symbols.delimiters.is_empty()
                }
            };
        let narrow = |specials: Specials| {
            if plan.counts_chars {
                Specials { non_ascii: Lanes::splat(0x80), ..specials }
            } else {
                specials
            }
        };
        Form {
            specials: narrow(Specials::new(
                [delimiter, inner_quote, inner_escape, ends[0], ends[1]],
                plan,
            )),
            specials_in_quotes: Specials::new(
                [inner_quote, inner_escape, inner_quote, inner_quote, inner_quote],
                plan,
            ),
            comment: plan.symbols.comment.as_ref().map(|comment| comment[0]),
            terminator: plan.lines.written.clone(),
            keeps_last_delimiter: dialect.trailing_delimiter,
            templates: plan
                .records
                .iter()
                .map(|record| template(plan, record, delimiter).filter(|_| is_tuned))
                .collect(),
            delimiter,
            quoting,
        }
    }
}

fn template(plan: &Plan, record: &RecordPlan, delimiter: u8) -> Option<Vec<u8>> {
    let is_word =
        |text: &[u8]| text.iter().all(|&byte| byte.is_ascii_graphic() && byte != delimiter);
    let ends_in_escape =
        |text: &[u8]| plan.symbols.escape.as_ref().is_some_and(|escape| text.ends_with(escape));
    let has_plain_nulls = record
        .tree
        .columns()
        .flat_map(|spec| spec.style.null_tokens())
        .all(|token| is_word(token.as_bytes()) && !ends_in_escape(token.as_bytes()));
    let has_vec = record
        .tree
        .specs
        .iter()
        .any(|spec| matches!(spec.member.shape.repeat, Repeat::Vec) || spec.member.is_rest);
    let is_tuned = has_plain_nulls
        && !has_vec
        && record.tree.columns().all(|spec| spec.writes_quickly)
        && is_distinct(plan, record);
    if !is_tuned {
        return None;
    } else if plan.dialect.fixed {
        let mut row = Vec::new();
        fixed::render(plan, record, &record.slots, None, &mut row).ok()?;
        return (row.len() == record.length && plan.lines.count_ends(&row) == 0).then_some(row);
    }
    let slots = record.slots.iter().filter(|slot| slot.role != Role::Edge);
    let mut head = Vec::new();
    for (position, slot) in slots.clone().enumerate() {
        match slot.role {
            _ if slot.start != position => return None,
            Role::Constant(index)
                if position < record.tags.len()
                    && record.constants[index].iter().all(u8::is_ascii_alphanumeric) =>
            {
                head.extend(record.constants[index].iter().chain([&delimiter]));
            }
            Role::Column(_) if position >= record.tags.len() => {}
            _ => return None,
        }
    }
    (slots.count() == record.length && !delimiter.is_ascii_alphanumeric()).then_some(head)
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
