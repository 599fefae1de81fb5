//! The enums that patches ask for: a choice among redefinitions, or a file of several records.

use super::field::{Role, Slot};
use super::group::{Member, Members, Surroundings, refuse};
use super::names::{Taken, docs, ident};
use super::paths::Step;
use super::{Declared, Declarer, Draft, area};
use crate::error::{Error, Result};
use crate::module::Patch;
use crate::options::Options;
use crate::output::{Body, Field, Variant};
use crate::tree::Item;
use proc_macro2::TokenStream;
use quote::quote;

impl<'c> Declarer<'c> {
    pub fn variant_name(&self, area: &[Item], wanted: &Item) -> String {
        let (mut taken, mut name) = (Taken::default(), String::new());
        for item in area {
            name = taken.claim(&self.naming.pascal(item), "");
            if std::ptr::eq(item, wanted) {
                break;
            }
        }
        ident(&name).to_string()
    }

    pub fn choice(
        &mut self,
        area: &'c [Item],
        patch: &'c Patch,
        members: &mut Members<'c>,
        outer: &Surroundings<'c>,
    ) -> Result<()> {
        let (first, room, index) = (&area[0], area::room(area), self.types.len());
        let (name, (field, field_patch)) =
            (self.type_name(first), members.claim(&self.naming.field(first)));
        if let Some(patch) = field_patch {
            return Err(Error::at(
                patch.ident.span(),
                format!("`{field}` is a choice, so patch the enum `{name}` and not the field"),
            ));
        }
        refuse(&patch.options, &["record_length", "compiler"], &name)?;
        let by = self.selector(patch, outer)?;
        let is_reserved = !outer.is_last || patch.options.is_on("reserve");
        let names: Vec<_> = area.iter().map(|item| self.variant_name(area, item)).collect();
        let (mut variants, mut initial, mut widest) = (Vec::new(), None, 0);
        for variant in patch.variants.iter().flatten() {
            refuse(&variant.options, &["record_length", "compiler"], &variant.name())?;
            let Some(position) = find(variant, &names, "item of this area")? else {
                variants.push(unknown(variant, is_reserved.then_some(room)));
                widest = room;
                continue;
            };
            let item = &area[position];
            let size = if is_reserved && self.settings.keep_fillers { room } else { item.room() };
            // A program writes the whole of a variant, so a choice inside one keeps its room.
            let mut inside = Surroundings {
                is_reserved: is_reserved || outer.is_reserved,
                is_last: false,
                ..outer.clone()
            };
            inside.path.push(Step::closed(format!("{field} as {}", variant.ident)));
            let (declared, value) = self.variant(item, position == 0, variant, size, &inside)?;
            if variants.is_empty() || position == 0 {
                initial = value;
            }
            variants.push(declared);
            widest = widest.max(size);
        }
        let mut options = self.type_options(false);
        options.overlay(&patch.options);
        ["by", "reserve"].into_iter().for_each(|name| options.remove(name));
        let (as_field, docs) =
            (self.initial_of(&name, initial.as_ref()), docs(first.name(), &first.entry.comments));
        let body = Body::Enum(variants);
        let draft = Draft {
            name: &name,
            docs: docs.clone(),
            options,
            patch: Some(patch),
            body,
            methods: quote!(),
            initial,
        };
        let ty = self.declare(index, draft);
        let (reserve, length) =
            if is_reserved { (quote!(reserve), widest) } else { (quote!(), room) };
        let field = Field {
            attributes: docs,
            ident: ident(&field),
            ty,
            name: first.name().into(),
            offset: first.offset,
            length,
        };
        let options = Options::of(quote!(flatten, by = #by, #reserve));
        self.push(members, Member { field, options, initial: as_field, varies: !is_reserved });
        Ok(())
    }

    /// A group is wrapped, and anything else is the variant's one field.
    fn variant(
        &mut self,
        item: &'c Item,
        is_first: bool,
        patch: &'c Patch,
        size: usize,
        inside: &Surroundings<'c>,
    ) -> Result<(Variant, Option<super::Initial>)> {
        let (mut variant, name) =
            (bare(patch, docs(item.name(), &item.entry.comments), &patch.options), &patch.ident);
        if is_first && item.picture.is_none() {
            // The enum has the item's name, so the struct clashes with it.
            let (own, outer) = self.names[&std::ptr::from_ref(item)].clone();
            let renamed = self.claim_type(&own, &outer);
            self.names.insert(item, (renamed, outer));
        }
        if item.picture.is_none() && item.table().is_none() {
            let own = self.type_name(item);
            refuse_fields(patch, &own)?;
            let by_own_name = self.take_patch(&own, false);
            let patch =
                by_own_name.or_else(|| is_first.then(|| self.take_patch(&patch.name(), false))?);
            let Declared { ty, initial, .. } = self.structure(item, &own, patch, size, inside)?;
            variant.wrapped = Some(ty);
            return Ok((variant, initial.map(|it| it.map(|value| quote!(Self::#name(#value))))));
        }
        let mut members = Members::new(item.offset, Some(patch));
        let (field, field_patch) = members.claim(&self.naming.field(item));
        self.field(
            Slot { item, name: field, patch: field_patch, role: Role::Plain },
            &mut members,
            inside,
        )?;
        self.close(&mut members, item.offset + size);
        let (fields, initial) = members.finish(&patch.name())?;
        variant.fields = fields;
        Ok((variant, initial.map(|it| it.map(|fields| quote!(Self::#name #fields)))))
    }

    pub fn joins_records(&self, patch: &Patch) -> bool {
        let is_record =
            |variant: &Patch| self.records.iter().any(|it| self.type_name(it) == variant.name());
        !self.taken.contains(&patch.name()) && patch.variants.iter().flatten().any(is_record)
    }

    pub fn join(&mut self, patch: &Patch, records: &[Declared]) -> Result<()> {
        let names: Vec<_> = self.records.iter().map(|record| self.type_name(record)).collect();
        let longest = self.records.iter().map(|record| record.size).max();
        let variant = |variant: &Patch| {
            refuse_fields(variant, &variant.ident.to_string())?;
            Ok(match find(variant, &names, "record of the copybook")? {
                None => unknown(variant, longest.filter(|_| !self.file.has_ends)),
                Some(index) => {
                    let docs = docs(self.records[index].name(), &[]);
                    Variant {
                        wrapped: Some(records[index].ty.clone()),
                        ..bare(variant, docs, &variant.options)
                    }
                }
            })
        };
        let body = Body::Enum(patch.variants.iter().flatten().map(variant).collect::<Result<_>>()?);
        let mut options = self.type_options(true);
        options.overlay(&patch.options);
        let (name, docs) = (&patch.name(), quote!(#[doc = " A record of the file."]));
        self.declare(
            0,
            Draft {
                name,
                docs,
                options,
                patch: Some(patch),
                body,
                methods: quote!(),
                initial: None,
            },
        );
        Ok(())
    }
}

/// Refuses a patch of the fields of a variant that wraps the struct of this name.
fn refuse_fields(variant: &Patch, wrapped: &str) -> Result<()> {
    let Some(field) = variant.fields.first() else { return Ok(()) };
    let message = format!("this variant wraps a struct, so patch `struct {wrapped}`");
    Err(Error::at(field.ident.span(), message))
}

/// The index of the variant's name. Only the one that is `other` may have a new name.
fn find(variant: &Patch, names: &[String], what: &str) -> Result<Option<usize>> {
    match names.iter().position(|name| *name == variant.name()) {
        None if !variant.options.has("other") => Err(Error::at(
            variant.ident.span(),
            flatfile_dialect::unknown(&variant.name(), what, names),
        )),
        position => Ok(position),
    }
}

fn bare(patch: &Patch, docs: TokenStream, options: &Options) -> Variant {
    let (own, options) = (&patch.attributes, options.attribute());
    Variant {
        attributes: quote!(#docs #(#own)* #options),
        ident: patch.ident.clone(),
        wrapped: None,
        fields: Vec::new(),
    }
}

/// The variant that holds the bytes of whatever the others do not take.
fn unknown(patch: &Patch, length: Option<usize>) -> Variant {
    let mut options = Options::default();
    length.into_iter().for_each(|length| options.add_number("record_length", length));
    options.overlay(&patch.options);
    Variant {
        wrapped: Some(quote!(Vec<u8>)),
        ..bare(patch, quote!(#[doc = " The bytes of any other kind."]), &options)
    }
}
