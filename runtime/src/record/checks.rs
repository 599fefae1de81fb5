//! What is checked of a row besides its fields: its shape, shifts, gaps and constants.

use super::reading::{Mark, Reading};
use crate::error::quoted_bytes;
use crate::layout::{Role, Slot};
use crate::rows::Fault;
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::Shift;

impl Reading<'_> {
    /// Says whether the fields are worth reading.
    #[inline(never)]
    pub fn prepare(self) -> bool {
        let checked = match self.row.fault {
            None => self.check(),
            Some(Fault::Empty) => Ok(()),
            Some(Fault::Cut) => {
                self.scratch.outcome.borrow_mut().warning = Some(self.explain(Fault::Cut));
                self.check()
            }
            Some(fault) => Err(self.explain(fault)),
        };
        let Err(error) = checked else { return true };
        let mut outcome = self.scratch.outcome.borrow_mut();
        (outcome.error, outcome.is_discarded) =
            (Some(error), self.row.fault == Some(Fault::Discarded));
        false
    }

    fn check(self) -> Result<()> {
        let record = self.record();
        if !record.has_checks && !self.row.needs_walk {
            return Ok(());
        }
        let length = if record.tree.varies { self.measure()? } else { record.length };
        let varying = self.scratch.slots.borrow();
        let slots = if record.tree.varies { &varying } else { &record.slots };
        if self.row.needs_walk {
            self.walk(slots, length)?;
        }
        slots.iter().filter(|_| record.has_checks).try_for_each(|slot| self.check_slot(slot))
    }

    /// Marks where each unit of width lies, and the shift state there.
    fn walk(self, slots: &[Slot], length: usize) -> Result<()> {
        let (plan, data, specs) = (self.plan(), self.data(), &self.record().tree.specs);
        let mut marks = self.scratch.marks.borrow_mut();
        let (mut at, mut shift) = (0, Shift::Initial);
        marks.clear();
        // Columns that are no running text are marked first, so that the walk steps around them.
        let is_opaque = |slot: &&Slot| matches!(slot.role, Role::Column(index) if specs[index].is_binary() || specs[index].shift_state.is_some());
        let opaque = self.scratch.arena.room(if plan.counts_chars { 0 } else { data.len() });
        for slot in slots.iter().filter(is_opaque) {
            opaque.iter_mut().take(slot.end()).skip(slot.start).for_each(|flag| *flag = 1);
        }
        while at < data.len() && (marks.len() <= length || plan.encoding.has_shifts()) {
            let mark =
                Mark { offset: self.row.data.start + at as u32, shift, begins_character: true };
            let is_opaque = |at: usize| opaque.get(at) == Some(&1);
            let len = match is_opaque(at) {
                true => 1,
                false => plan.encoding.step(
                    &data[at..(at..data.len().min(at + 4))
                        .find(|&at| is_opaque(at))
                        .unwrap_or(data.len())],
                    &mut shift,
                ),
            };
            marks.push(if is_opaque(at) { Mark { shift: Shift::Initial, ..mark } } else { mark });
            let inside = (1..len as u32).map(|step| Mark {
                offset: mark.offset + step,
                begins_character: false,
                ..mark
            });
            marks.extend(inside.filter(|_| !plan.counts_chars));
            at += len;
        }
        marks.push(Mark { offset: self.row.data.start + at as u32, shift, begins_character: true });
        if shift.shows_symbols() {
            return Ok(());
        }
        drop(marks);
        let error = Error::new(
            ErrorKind::Encoding,
            "a shift to double-byte text is still open at the end of the row",
        );
        Err(self.locate(error, None))
    }

    fn check_slot(self, slot: &Slot) -> Result<()> {
        let (plan, record, positions) = (self.plan(), self.record(), slot.start..slot.end());
        let found = |span: &Option<std::ops::Range<usize>>| {
            span.clone().map_or(&[][..], |span| &self.source()[span])
        };
        let wanted = match slot.role {
            Role::Gap if !plan.symbols.trim(found(&self.span(&positions))).is_empty() => {
                "the blank `gap`".to_owned()
            }
            Role::Constant(index) if !self.has_constant(&positions, &record.constants[index]) => {
                let constant = &record.tree.constants[index];
                format!(
                    "the {} {}",
                    if constant.is_tag { "tag" } else { "literal" },
                    constant.value
                )
            }
            _ => return Ok(()),
        };
        let span = self.span(&positions);
        let message = format_args!(
            "column {} holds {} in place of {wanted}",
            slot.start + 1,
            quoted_bytes(found(&span), &plan.encoding)
        );
        let remedy = (slot.role == Role::Gap)
            .then_some("the layout has slipped, so check the widths before it");
        Err(self.locate(Error::row(message).maybe_remedy(remedy), span))
    }
}
