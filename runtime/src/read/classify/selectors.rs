//! The values that a file's selector has had, as they are stored. Rows with one of these can take
//! the fast path, which does not decode it.

use crate::read::view::RowView;

/// Beyond this, searching would cost more than decoding.
const MOST_VALUES: usize = 64;

#[derive(Default)]
pub(super) struct KnownSelectors(Vec<(Box<[u8]>, u16)>);

impl KnownSelectors {
    /// Takes note of a row whose variant has been found.
    pub fn learn(&mut self, view: RowView<'_>) {
        let plan = view.plan();
        let Some((field, at)) = plan.selector.as_deref() else { return };
        let is_in_place = match plan.dialect.fixed {
            true => {
                !plan.may_have_wide_characters
                    || (plan.encoding.extends_ascii()
                        && !plan.counts_chars
                        && view.data().is_ascii())
            }
            false => view.cell(*at).is_some_and(|cell| !cell.is_quoted && !cell.may_have_escapes),
        };
        if is_in_place
            && self.0.len() < MOST_VALUES
            && let Some(span) = view.span(&(*at..at + field.place.width))
            && self.variant(&view.source()[span.clone()]).is_none()
        {
            self.0.push((view.source()[span].into(), view.row.variant));
        }
    }

    #[inline(always)]
    pub fn variant(&self, stored: &[u8]) -> Option<usize> {
        let is_same =
            |known: &[u8]| known.len() == stored.len() && crate::plan::begins_with(stored, known);
        self.0.iter().find(|(known, _)| is_same(known)).map(|&(_, variant)| variant.into())
    }
}
