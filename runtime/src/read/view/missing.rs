//! Fields that a row has nothing for.

use super::RowView;
use crate::layout::{Kind, Repeat, ResolvedField, Role};
use crate::read::Fault;
use crate::{Error, Input, Result};
use flatfile_dialect::Missing;

impl<'r> RowView<'r> {
    pub fn is_empty_line(self) -> bool {
        self.row.fault == Some(Fault::Empty)
    }

    /// What a field past the row's end is to parse, or nothing if it is to take its type's default.
    pub(super) fn missing(self, field: &'r ResolvedField) -> Result<Option<Input<'r>>> {
        let dialect = &self.plan().dialect;
        let nothing = Input { text: Some(""), bytes: &[], is_null: true, field };
        let is_text = field.kind.is_verbatim() && field.picture().is_none();
        let may_be_left_off = dialect.line_sequential && (field.is_optional || is_text);
        match dialect.missing_columns {
            _ if self.is_empty_line() || may_be_left_off => Ok(Some(nothing)),
            Some(Missing::Pad) if is_text => Ok(Some(self.missing_pads(field, field.place.width))),
            Some(Missing::Pad) if field.kind == Kind::Char => Ok(Some(self.missing_pads(field, 1))),
            _ if field.is_optional => Ok(Some(nothing)),
            Some(Missing::Default) => Ok(None),
            policy => {
                self.scratch.outcome.borrow_mut().is_discarded |= policy == Some(Missing::Discard);
                Err(Error::row("the row ends before this field")
                    .remedy("make it an `Option`, or give it a `default`"))
            }
        }
    }

    fn missing_pads(self, field: &'r ResolvedField, count: usize) -> Input<'r> {
        let (arena, pad) = (&self.scratch.arena, field.options.missing_pad.unwrap_or('#'));
        let text = arena.text(|text| text.extend(std::iter::repeat_n(pad, count)));
        let bytes = arena.bytes(|bytes| _ = self.plan().encoding.encode(text, bytes));
        Input { text: Some(text), bytes, is_null: false, field }
    }

    /// Whether every column of the field is missing or, if that counts, null.
    #[cold]
    pub fn is_absent(self, field: &'r ResolvedField, at: usize, counts_null: bool) -> bool {
        let place = &field.place;
        // Null items are still items: a default in their place would lose their number.
        let is_vec = matches!(field.decl.shape.repeat, Repeat::Vec);
        let counts_null = counts_null && !place.varies && !is_vec;
        let is_absent = |field: &'r ResolvedField, at| match self.content(field, at) {
            Ok(Some(content)) => counts_null && content.input.is_null,
            Ok(None) => true,
            Err(_) => false,
        };
        if field.decl.nested().is_none() && !place.varies {
            let mut elements = 0..place.elements.max(1);
            return elements.all(|element| is_absent(field, at + element * place.stride));
        }
        let end =
            if place.varies { usize::MAX } else { at + place.end().saturating_sub(place.offset) };
        let segments = self.named_segments();
        let mut columns = segments.iter().filter(|segment| (at..end).contains(&segment.start));
        columns.all(|segment| match segment.role {
            Role::Column(index) => is_absent(&self.record().tree.fields[index], segment.start),
            _ => true,
        })
    }
}
