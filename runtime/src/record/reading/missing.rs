//! Fields that a row has nothing for.

use super::Reading;
use crate::layout::{Kind, Repeat, Role, Spec};
use crate::rows::Fault;
use crate::{Error, Input, Result};
use flatfile_dialect::Missing;

impl<'r> Reading<'r> {
    pub fn is_empty_line(self) -> bool {
        self.row.fault == Some(Fault::Empty)
    }

    /// What a field past the row's end is to parse, or nothing if it is to take its type's default.
    pub(super) fn missing(self, spec: &'r Spec) -> Result<Option<Input<'r>>> {
        let dialect = &self.plan().dialect;
        let nothing = Input { text: Some(""), bytes: &[], is_null: true, spec };
        let is_text = spec.kind.is_verbatim() && spec.storage.is_none();
        let may_be_left_off = dialect.line_sequential && (spec.is_optional || is_text);
        match dialect.missing_columns {
            _ if self.is_empty_line() || may_be_left_off => Ok(Some(nothing)),
            Some(Missing::Pad) if is_text => Ok(Some(self.missing_pads(spec, spec.place.width))),
            Some(Missing::Pad) if spec.kind == Kind::Char => Ok(Some(self.missing_pads(spec, 1))),
            _ if spec.is_optional => Ok(Some(nothing)),
            Some(Missing::Default) => Ok(None),
            policy => {
                self.scratch.outcome.borrow_mut().is_discarded |= policy == Some(Missing::Discard);
                Err(Error::row("the row ends before this field")
                    .remedy("make it an `Option`, or give it a `default`"))
            }
        }
    }

    fn missing_pads(self, spec: &'r Spec, count: usize) -> Input<'r> {
        let (arena, pad) = (&self.scratch.arena, spec.style.missing_pad.unwrap_or('#'));
        let text = arena.text(|text| text.extend(std::iter::repeat_n(pad, count)));
        let bytes = arena.bytes(|bytes| _ = self.plan().encoding.encode(text, bytes));
        Input { text: Some(text), bytes, is_null: false, spec }
    }

    /// Whether every column of the field is missing or, if that counts, null.
    #[cold]
    pub fn is_absent(self, spec: &'r Spec, at: usize, counts_null: bool) -> bool {
        let place = &spec.place;
        // Null items are still items: a default in their place would lose their number.
        let is_vec = matches!(spec.member.shape.repeat, Repeat::Vec);
        let counts_null = counts_null && !place.varies && !is_vec;
        let is_absent = |spec: &'r Spec, at| match self.content(spec, at) {
            Ok(Some(content)) => counts_null && content.input.is_null,
            Ok(None) => true,
            Err(_) => false,
        };
        if spec.member.group.is_none() && !place.varies {
            let mut elements = 0..place.elements.max(1);
            return elements.all(|element| is_absent(spec, at + element * place.stride));
        }
        let end =
            if place.varies { usize::MAX } else { at + place.end().saturating_sub(place.offset) };
        let slots = self.named_slots();
        let mut columns = slots.iter().filter(|slot| (at..end).contains(&slot.start));
        columns.all(|slot| match slot.role {
            Role::Column(index) => is_absent(&self.record().tree.specs[index], slot.start),
            _ => true,
        })
    }
}
