//! An item with those that redefine it: a choice, one field, or a field and its views.

use super::Declarer;
use super::field::{Role, Slot};
use super::group::{Members, Surroundings};
use super::names::ident;
use super::values::has_notable_value;
use crate::error::{Error, Result};
use crate::tree::{Item, is_display};
use flatfile_dialect::Usage;

/// The room that an area takes, which is that of its longest item.
pub fn room(area: &[Item]) -> usize {
    area.iter().map(Item::room).max().unwrap_or(0)
}

/// Whether it is a group whose items stand in the struct around it.
pub fn dissolves(area: &[Item]) -> bool {
    matches!(area, [item] if item.entry.name.is_none() && item.picture.is_none() && item.table().is_none())
}

/// Whether nothing in it can be named, and its length is constant.
fn is_filler(item: &Item) -> bool {
    item.find(&|it| {
        it.entry.name.is_some() || !it.entry.conditions.is_empty() || it.counter().is_some()
    })
    .is_none()
}

impl<'c> Declarer<'c> {
    pub fn area(
        &mut self,
        area: &'c [Item],
        members: &mut Members<'c>,
        surroundings: &Surroundings<'c>,
    ) -> Result<()> {
        let first = &area[0];
        if dissolves(area) {
            let first_column = self.columns.len();
            self.members_of(first, members, surroundings)?;
            self.group_conditions(first, None, first_column, members, surroundings);
            return Ok(());
        } else if area.len() > 1
            && let Some(patch) = self.take_patch(&self.type_name(first), true)
        {
            return self.choice(area, patch, members, surroundings);
        }
        let mut slots = Vec::new();
        for item in area.iter().filter(|item| !is_filler(item)) {
            let (name, patch) = members.claim(&self.naming.field(item));
            match patch.filter(|patch| patch.omits()) {
                None => slots.push(Slot { item, name, patch, role: Role::Plain }),
                Some(patch) if area.len() == 1 && self.shifts_in(item, surroundings) => {
                    let message = format!(
                        "`{name}` varies in length, so to omit it would move the offsets after it"
                    );
                    return Err(Error::at(patch.ident.span(), message));
                }
                Some(_) => {}
            }
        }
        let mut inside = surroundings.clone();
        if area.len() > 1 {
            (inside.is_reserved, inside.is_last) = (true, false);
        }
        let source = Some((first, &surroundings.groups[..]));
        // Only the first item has VALUEs, and the fields of another cannot take them.
        let mut loses_values = slots.first().is_some_and(|slot| !std::ptr::eq(slot.item, first))
            && first.find(&has_notable_value).is_some();
        match &mut slots[..] {
            [] if self.settings.keep_fillers && is_filler(first) => {
                let name = members.claim("filler").0;
                self.push(members, self.bytes(&name, "FILLER", first.offset, room(area), source));
            }
            [] | [_] => {}
            [text, views @ ..]
                if is_text(text.item) && views.iter().all(|view| is_all_display(view.item)) =>
            {
                let widest =
                    views.iter().map(|view| view.item.room()).fold(text.item.size, usize::max);
                text.role = Role::Viewed(widest);
                views.iter_mut().for_each(|view| view.role = Role::View(ident(&text.name)));
            }
            views if self.settings.redefines_as_views => {
                let name = members.claim(&format!("{}_bytes", self.naming.field(first))).0;
                self.push(
                    members,
                    self.bytes(&name, first.name(), first.offset, room(area), source),
                );
                loses_values = false;
                views.iter_mut().for_each(|view| view.role = Role::View(ident(&name)));
            }
            _ => return Err(self.unsettled(area, &slots)),
        }
        slots.into_iter().try_for_each(|slot| self.field(slot, members, &inside))?;
        if let Some(last) = members.list.last_mut().filter(|_| loses_values) {
            last.initial = None;
        }
        Ok(())
    }

    fn unsettled(&self, area: &[Item], slots: &[Slot<'c>]) -> Error {
        let variant = |slot: &Slot<'c>| {
            format!("    #[flatfile(when = \"…\")] {},\n", self.variant_name(area, slot.item))
        };
        let variants: String = slots.iter().map(variant).collect();
        let (first, second) = (&area[0], &slots[1]);
        second.item.entry.place.error(format!(
            "{} redefines {}, and nothing says which of them a record holds\n\
             Put this in the module, with the field that tells and its values:\n\n\
             #[flatfile(by = the_field)]\nenum {} {{\n{variants}    #[flatfile(other)] Unknown,\n}}\n\n\
             Or keep one, by patching the others as `#[flatfile(omit)] {}: _`, or read all with `redefines = \"views\"`.",
            second.item.name(), first.name(), self.type_name(first), ident(&second.name),
        ))
    }
}

fn is_text(item: &Item) -> bool {
    item.table().is_none()
        && item.picture.as_ref().is_some_and(|(_, it)| it.usage == Usage::Text && it.mask.is_none())
}

fn is_all_display(item: &Item) -> bool {
    item.find(&|it| {
        it.counter().is_some() || it.picture.as_ref().is_some_and(|(_, it)| !is_display(it))
    })
    .is_none()
}
