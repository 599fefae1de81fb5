//! A group as a struct: its fields in order, with filler wherever none stands.

use super::names::{Taken, docs, ident};
use super::paths::Step;
use super::values::{self, Initial};
use super::{Declared, Declarer, Draft};
use crate::error::{Error, Result};
use crate::module::{FieldPatch, Patch};
use crate::options::Options;
use crate::output::{Body, Field};
use crate::settings::Occurs;
use crate::tree::Item;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashSet;
use syn::ext::IdentExt;

/// Where a struct stands in its record.
#[derive(Clone, Default)]
pub struct Surroundings<'c> {
    pub path: Vec<Step>,
    /// The groups around it, from the outermost on.
    pub groups: Vec<&'c Item>,
    /// Whether the record may end with it, wherever that is.
    pub is_last: bool,
    /// Whether it is in an area of constant length, so that its tables keep their room.
    pub is_reserved: bool,
}

/// A field, while its filler is not yet known.
pub struct Member {
    pub field: Field,
    pub options: Options,
    pub initial: Option<Initial>,
    pub varies: bool,
}

/// The fields of a struct or a variant so far.
pub struct Members<'c> {
    pub list: Vec<Member>,
    pub methods: TokenStream,
    pub method_names: Taken,
    /// The names that a patch may use, which include those of omitted items.
    names: Taken,
    /// The names that later items have of their own, which no duplicate may take with its number.
    awaited: HashSet<String>,
    patches: &'c [FieldPatch],
    /// Where the latest field that is no view ends.
    end: usize,
}

impl<'c> Members<'c> {
    pub fn new(start: usize, patch: Option<&'c Patch>) -> Members<'c> {
        Members {
            list: Vec::new(),
            methods: TokenStream::new(),
            method_names: Taken::default(),
            names: Taken::default(),
            awaited: HashSet::new(),
            patches: patch.map_or(&[], |patch| &patch.fields),
            end: start,
        }
    }

    /// Gives the name that the field is to have, and its patch.
    pub fn claim(&mut self, name: &str) -> (String, Option<&'c FieldPatch>) {
        self.awaited.remove(name);
        let name = self.names.claim_avoiding(name, "_", &self.awaited);
        let patch = self.patches.iter().find(|patch| patch.ident.unraw() == name);
        (name, patch)
    }

    pub fn varies(&self) -> bool {
        self.list.iter().any(|member| member.varies)
    }

    /// Gives the fields, and the expression in braces that makes their initial values.
    pub fn finish(self, owner: &str) -> Result<(Vec<Field>, Option<Initial>)> {
        for (index, patch) in self.patches.iter().enumerate() {
            let name = patch.ident.unraw().to_string();
            if !self.names.contains(&name) {
                let mut names = self.names.into_names();
                names.sort();
                let message =
                    flatfile_dialect::unknown(&name, &format!("field of `{owner}`"), &names);
                return Err(Error::at(patch.ident.span(), message));
            } else if self.patches[..index].iter().any(|earlier| earlier.ident == patch.ident) {
                return Err(Error::at(patch.ident.span(), format!("`{name}` is patched twice")));
            }
        }
        let initial = values::of_fields(&self.list);
        let field = |Member { mut field, options, .. }| {
            field.attributes.extend(options.attribute());
            field
        };
        Ok((self.list.into_iter().map(field).collect(), initial))
    }
}

impl<'c> Declarer<'c> {
    /// Declares a struct of this size. `surroundings` has the path to it.
    pub fn structure(
        &mut self,
        group: &'c Item,
        name: &str,
        patch: Option<&'c Patch>,
        size: usize,
        surroundings: &Surroundings<'c>,
    ) -> Result<Declared> {
        let (index, first_column) = (self.types.len(), self.columns.len());
        let mut members = Members::new(group.offset, patch);
        self.members_of(group, &mut members, surroundings)?;
        self.close(&mut members, group.offset + size);
        let is_record = surroundings.path.is_empty();
        if is_record {
            self.group_conditions(group, None, first_column, &mut members, surroundings);
        }
        let (varies, methods) = (members.varies(), std::mem::take(&mut members.methods));
        let mut length = Options::default();
        if !varies || (is_record && self.settings.occurs == Some(Occurs::Pad)) {
            length.add_number("record_length", size);
        }
        let mut options = self.type_options(is_record);
        // A length on the module takes the place of the copybook's.
        length.overlay(&options.only(&["record_length"]));
        options.overlay(&length);
        if let Some(patch) = patch {
            refuse(
                &patch.options,
                &["record_length", "compiler", "gap", "unit", "encoding"],
                &patch.name(),
            )?;
            options.overlay(&patch.options);
        }
        let (fields, initial) = members.finish(name)?;
        let initial = initial.map(|initial| initial.map(|fields| quote!(Self #fields)));
        let as_field = self.initial_of(name, initial.as_ref());
        let (docs, body) = (docs(group.name(), &group.entry.comments), Body::Struct(fields));
        let ty = self.declare(index, Draft { name, docs, options, patch, body, methods, initial });
        Ok(Declared { ty, initial: as_field, varies })
    }

    pub fn members_of(
        &mut self,
        group: &'c Item,
        members: &mut Members<'c>,
        outer: &Surroundings<'c>,
    ) -> Result<()> {
        let mut surroundings = outer.clone();
        surroundings.groups.push(group);
        members.awaited.extend(group.children.iter().map(|item| self.naming.field(item)));
        for area in group.areas() {
            let end = area[0].offset + super::area::room(area);
            surroundings.is_last = outer.is_last && end == group.offset + group.size;
            self.area(area, members, &surroundings)?;
        }
        Ok(())
    }

    /// Adds a field that takes room, after filler for any that is left before it.
    pub fn push(&self, members: &mut Members<'c>, mut member: Member) {
        let gap = self.gap(members, member.field.offset);
        if gap > 0 {
            member.options.add_number("filler_before", gap);
        }
        members.end = member.field.offset + member.field.length;
        members.list.push(member);
    }

    pub fn close(&self, members: &mut Members<'c>, end: usize) {
        let gap = self.gap(members, end);
        let last = members.list.iter_mut().rfind(|member| !member.options.has("redefines"));
        if let Some(last) = last.filter(|_| gap > 0) {
            last.options.add_number("filler_after", gap);
        }
    }

    /// The room up to `end` that no field takes, which under `keep_fillers` one then does.
    fn gap(&self, members: &mut Members<'c>, end: usize) -> usize {
        let gap = end - members.end;
        if gap == 0 || !self.settings.keep_fillers {
            return gap;
        }
        let name = members.claim("filler").0;
        members.list.push(self.bytes(&name, "FILLER", members.end, gap, None));
        0
    }

    /// A field of raw bytes, which start as the VALUEs of an item in its groups say.
    pub fn bytes(
        &self,
        field: &str,
        name: &str,
        offset: usize,
        length: usize,
        source: Option<(&Item, &[&Item])>,
    ) -> Member {
        let mut options = Options::default();
        options.add_number("width", length);
        Member {
            field: Field {
                attributes: docs(name, &[]),
                ident: ident(field),
                ty: quote!(Vec<u8>),
                name: name.into(),
                offset,
                length,
            },
            options,
            initial: super::bytes::initial(source, length, &self.file.encoding),
            varies: false,
        }
    }
}

/// Refuses those of a patch's options that are the copybook's to decide.
pub fn refuse(options: &Options, names: &[&str], owner: &str) -> Result<()> {
    match names.iter().find_map(|name| Some((name, options.span(name)?))) {
        Some((name, span)) => Err(Error::at(
            span,
            format!("the copybook decides the offsets, so a patch of `{owner}` takes no `{name}`"),
        )),
        None => Ok(()),
    }
}
