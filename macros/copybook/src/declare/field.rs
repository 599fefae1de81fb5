//! One item as a field: a column or a struct, alone, in a table or as a view.

use super::column::{argument, fill, inside_option, is_blank};
use super::group::{Member, Members, Surroundings, refuse};
use super::names::{docs, ident};
use super::paths::{Counter, Known, Step};
use super::values::Initial;
use super::{Declared, Declarer};
use crate::error::{Error, Result};
use crate::module::FieldPatch;
use crate::options::Options;
use crate::output::Field;
use crate::settings::Occurs;
use crate::tree::Item;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

const LONGEST_ARRAY: usize = 32;

/// The options with which a patch would move an offset.
#[rustfmt::skip]
const PLACING: &[&str] = &[
    "start", "filler_before", "filler_after", "flatten", "count", "max", "reserve", "by", "redefines",
    "skip", "row_number", "line_number", "file_name",
];

/// An item that is to be a field.
pub struct Slot<'c> {
    pub item: &'c Item,
    pub name: String,
    pub patch: Option<&'c FieldPatch>,
    pub role: Role,
}

pub enum Role {
    Plain,
    /// Text that has views, of which the longest is so wide.
    Viewed(usize),
    /// A view of that field.
    View(Ident),
}

impl<'c> Declarer<'c> {
    pub fn field(
        &mut self,
        slot: Slot<'c>,
        members: &mut Members<'c>,
        outer: &Surroundings<'c>,
    ) -> Result<()> {
        let Slot { item, name, patch, role } = slot;
        let is_view = matches!(role, Role::View(_));
        if let Some(table) = item.counted_table().filter(|_| is_view) {
            let message = format!(
                "{} has DEPENDING ON, so it cannot be part of a view; omit {}, or make it a choice",
                table.name(),
                item.name()
            );
            return Err(table.entry.place.error(message));
        }
        let own = patch.map(|patch| patch.options.clone()).unwrap_or_default();
        refuse(&own, PLACING, &name)?;
        let mut ty = patch.map_or(quote!(_), |patch| patch.ty.clone());
        if is_view {
            ty = inside_option(&ty).unwrap_or(ty);
        }
        let (ty, is_vec) = element_type(item, patch, ty)?;
        let (mut options, mut inside) = (Options::default(), outer.clone());
        let counter = item.counter().map(|names| self.counter(item, names, outer)).transpose()?;
        inside.path.push(Step { name: name.clone(), is_closed: is_view || item.table().is_some() });
        inside.is_last &= item.table().is_none();
        let width = if let Role::Viewed(width) = role { width } else { item.size };

        let is_one_column = item.picture.is_some() || own.has("pic") || own.has("width");
        let mut declared = if is_one_column {
            // A second field of one name has a number, which its column needs too.
            let is_twin = |other: &Member| other.field.name.eq_ignore_ascii_case(item.name());
            let number = name
                .strip_prefix(&self.naming.field(item))
                .filter(|number| !number.is_empty() && members.list.iter().any(is_twin));
            let column_name = format!("{}{}", item.name(), number.unwrap_or_default());
            if item.entry.name.is_some() {
                options.add(quote!(rename = #column_name));
            }
            let mut column = self.column(item, width, patch, &ty, &mut options)?;
            let initial = self.initial(item, &column, &outer.groups);
            column.is_optional &= !is_view || item.table().is_some();
            let declared = Declared { ty: column.whole_type(), initial, varies: false };
            column.is_optional |= is_view;
            if !is_view || item.table().is_none() {
                self.conditions(item, &column, &ident(&name), members);
            }
            self.columns.push(Known {
                item,
                groups: outer.groups.clone(),
                path: inside.path,
                column,
            });
            declared
        } else {
            options.add(quote!(flatten));
            let first_column = self.columns.len();
            let declared = self.nested(item, patch, &ty, &inside)?;
            if !is_view {
                self.group_conditions(item, Some(&ident(&name)), first_column, members, &inside);
            }
            declared
        };
        if let Some(table) = item.table() {
            declared = self.table(
                item,
                declared,
                counter,
                is_vec || table.most > LONGEST_ARRAY,
                &mut options,
                outer,
            )?;
        }
        if let Role::View(target) = &role {
            let ty = declared.ty;
            declared = Declared {
                ty: quote!(Option<#ty>),
                initial: Some(Initial::of(quote!(None))),
                varies: false,
            };
            options.add(quote!(redefines = #target));
        }
        if own.has("null_char") {
            options.remove("repeat_null");
        }
        options.overlay(&own);
        options.remove("omit");
        let (docs, attributes) = (
            docs(item.name(), &item.entry.comments),
            patch.iter().flat_map(|patch| &patch.attributes),
        );
        let field = Field {
            attributes: quote!(#docs #(#attributes)*),
            // With the patch's span, the derive's errors point at the patch.
            ident: patch.map_or_else(|| ident(&name), |patch| patch.ident.clone()),
            ty: declared.ty,
            name: item.name().into(),
            offset: item.offset,
            length: item.room().max(width),
        };
        let member = Member { field, options, initial: declared.initial, varies: declared.varies };
        if is_view {
            members.list.push(member)
        } else {
            self.push(members, member)
        }
        Ok(())
    }

    fn nested(
        &mut self,
        group: &'c Item,
        patch: Option<&FieldPatch>,
        ty: &TokenStream,
        inside: &Surroundings<'c>,
    ) -> Result<Declared> {
        let name = self.type_name(group);
        if let Some(patch) = patch.filter(|_| !is_blank(ty)) {
            let message = format!(
                "{} is a group; patch `struct {name}`, or make it one column with `pic = \"X({})\"`",
                group.name(),
                group.size
            );
            return Err(Error::at(patch.ident.span(), message));
        }
        let own_patch = self.take_patch(&name, false);
        let declared = self.structure(group, &name, own_patch, group.size, inside)?;
        Ok(Declared { ty: fill(ty, &declared.ty), ..declared })
    }

    fn table(
        &self,
        item: &Item,
        element: Declared,
        counter: Option<Counter>,
        is_vec: bool,
        options: &mut Options,
        outer: &Surroundings<'c>,
    ) -> Result<Declared> {
        let Declared { ty, initial, varies } = element;
        let most = Literal::usize_unsuffixed(item.room() / item.size);
        let repeated = |count: &Literal| {
            initial.clone().map(|it| it.map(|value| quote!(vec![#value; #count])))
        };
        let Some(Counter { path: counter, initial: count }) = counter else {
            if !is_vec {
                let initial = initial
                    .clone()
                    .map(|it| it.map(|value| quote!(std::array::from_fn(|_| #value))));
                return Ok(Declared { ty: quote!([#ty; #most]), initial, varies });
            }
            options.add(quote!(min = #most, max = #most));
            return Ok(Declared { ty: quote!(Vec<#ty>), initial: repeated(&most), varies });
        };
        if self.settings.occurs.is_none() && !self.file.has_ends && !outer.is_reserved {
            return Err(item.entry.place.error(format!(
                "without `rdw` or line ends, nothing tells how {} is stored; declare `occurs = \"reserve\"` if it always takes \
                 the room of {most} items, `\"shift\"` if records differ in length, or `\"pad\"` if later fields move up and filler ends the record",
                item.name()
            )));
        }
        let shifts = self.shifts_in(item, outer);
        options.add(quote!(count = #counter, max = #most));
        options.add(if shifts { quote!() } else { quote!(reserve) });
        Ok(Declared {
            ty: quote!(Vec<#ty>),
            initial: match count {
                Some(0) => Some(Initial::of(quote!(Vec::new()))),
                Some(count) if count <= item.room() / item.size => {
                    repeated(&Literal::usize_unsuffixed(count))
                }
                _ => None,
            },
            varies: shifts,
        })
    }

    /// Whether a table in the item makes its length vary.
    pub fn shifts_in(&self, item: &Item, outer: &Surroundings<'c>) -> bool {
        self.settings.occurs != Some(Occurs::Reserve)
            && !outer.is_reserved
            && item.counted_table().is_some()
    }
}

/// A patch's type for one occurrence, and whether the patch asks for a `Vec`.
fn element_type(
    item: &Item,
    patch: Option<&FieldPatch>,
    ty: TokenStream,
) -> Result<(TokenStream, bool)> {
    let Some(patch) = patch else { return Ok((ty, false)) };
    let most = item.table().map(|table| table.most);
    if let Ok(syn::Type::Array(array)) = syn::parse2(ty.clone()) {
        let length = array.len.to_token_stream().to_string();
        if most.is_none_or(|most| most.to_string() != length) || item.counter().is_some() {
            let message = format!(
                "{} does not occur exactly {length} times, so later offsets would move",
                item.name()
            );
            return Err(Error::at(patch.ident.span(), message));
        }
        return Ok((array.elem.to_token_stream(), false));
    }
    Ok(argument("Vec", &ty)
        .filter(|_| most.is_some())
        .map_or((ty, false), |element| (element, true)))
}
