//! The columns that have a `null_char`, whose values must not look like their nulls.

use super::FastRow;
use crate::column::fixed::repeats_null;
use crate::layout::ResolvedField;
use crate::value::FastValue;
use flatfile_dialect::Symbol;

impl FastRow<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn put_beside_null_char(
        &mut self,
        value: FastValue<'_>,
        field: &ResolvedField,
        at: usize,
    ) -> Option<()> {
        let (fast, nulls) = (self.fast, field.options.null_chars());
        let staged = |null: Symbol| match null {
            Symbol::Byte(byte) => fast.page.to_staged[usize::from(byte)],
            Symbol::Text(ascii) => ascii.as_bytes()[0],
        };
        if fast.plan.counts_chars {
            // Such a row is staged without its wide characters.
            return None;
        } else if matches!(value, FastValue::Null) {
            // Among text, the byte could end a line or begin a character.
            let is_harmless = field.is_binary()
                || !(fast.plan.lines.exist() || fast.plan.may_have_wide_characters);
            let column = self.column(field, at).filter(|_| is_harmless && repeats_null(field))?;
            column.fill(staged(nulls[0]));
            return Some(());
        }
        self.put_value(value, field, at)?;
        let column = self.column(field, at)?;
        let telling = if repeats_null(field) { &column[..] } else { column.get(..1)? };
        let is_null = |&null: &Symbol| telling.iter().all(|&byte| byte == staged(null));
        (!nulls.iter().any(is_null)).then_some(())
    }
}
