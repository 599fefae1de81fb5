//! The spellings of a number that `strict` refuses.

use super::RowView;
use crate::column::Content;
use crate::error::{quoted, quoted_bytes};
use crate::layout::{Kind, ResolvedField};
use crate::plan::Plan;
use crate::{Error, Result};

/// Whether the fast path must leave this text to the general one, which may refuse it.
#[inline(always)]
pub(in crate::read) fn may_be_refused(plan: &Plan, text: &str, field: &ResolvedField) -> bool {
    field.kind.is_number()
        && plan.dialect.strict
        && (has_spare_blanks(text, field) || has_spare_mark(text, field))
}

impl RowView<'_> {
    pub(super) fn check_strict_number(self, content: &Content<'_>, at: usize) -> Result<()> {
        let (plan, field) = (self.plan(), content.input.field);
        if !field.kind.is_number() || field.picture().is_some() {
            return Ok(());
        }
        if let Some(span) = self.span(&(at..at + 1))
            && let written = &self.source()[span]
            && plan.encoding.text(written).is_some_and(|text| has_spare_blanks(&text, field))
        {
            return Err(Error::value("has blanks around it, which `strict` refuses")
                .about(quoted_bytes(written, &plan.encoding))
                .remedy("if they are meant, declare `trim` on the field"));
        }
        match content.input.text {
            Some(text) if !content.input.is_null && has_spare_mark(text, field) => {
                Err(Error::value("has a decimal mark, which `strict` refuses in an integer")
                    .about(quoted(text)))
            }
            _ => Ok(()),
        }
    }
}

fn has_spare_blanks(text: &str, field: &ResolvedField) -> bool {
    if field.is_fixed || field.options.trim == Some(true) {
        return false;
    }
    let (before, after) = field.options.adds_blanks();
    ((text.starts_with([' ', '\t']) && !before) || (text.ends_with([' ', '\t']) && !after))
        && !field.is_null_word(text.as_bytes())
}

/// Whether an integer that is declared with no `decimals` has their mark.
fn has_spare_mark(text: &str, field: &ResolvedField) -> bool {
    let (options, mark) = (&field.options, field.options.decimal_mark());
    if !matches!(field.kind, Kind::Integer { .. })
        || options.decimals.is_some_and(|decimals| decimals > 0)
        || options.thousands == Some(mark)
    {
        return false;
    }
    text.match_indices(mark).any(|(at, mark)| {
        let (before, after) = (&text[..at], &text[at + mark.len()..]);
        // After a letter, it ends an abbreviation such as `Rs.`.
        let opens_number = !before.ends_with(char::is_alphabetic);
        before.ends_with(char::is_numeric) || (opens_number && after.starts_with(char::is_numeric))
    })
}
