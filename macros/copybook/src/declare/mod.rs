//! Makes Rust types of placed items.

mod area;
mod bytes;
mod choice;
mod column;
mod conditions;
mod field;
mod group;
mod names;
mod paths;
mod values;

use crate::error::{Error, Result};
use crate::module::{File, Module, Patch};
use crate::options::Options;
use crate::output::{Body, Type};
use crate::settings::{Occurs, Settings};
use crate::tree::Item;
use group::Surroundings;
use names::{Naming, TAKEN_TYPES, Taken, ident};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::{HashMap, HashSet};
use values::Initial;

/// Returns the types and the module's other items.
pub fn types(
    records: &[Item],
    settings: &Settings,
    module: &Module,
    file: &File,
) -> Result<(Vec<Type>, TokenStream)> {
    let mut declarer = Declarer {
        settings,
        module,
        file,
        records,
        naming: Naming(&settings.strip_prefix),
        taken: Taken::of(TAKEN_TYPES.map(String::from).into_iter().chain(module.own_types.clone())),
        names: HashMap::new(),
        unused: module.patches.iter().collect(),
        counters: records
            .iter()
            .flat_map(Item::descendants)
            .filter_map(|item| Some(item.counter()?[0].to_ascii_uppercase()))
            .collect(),
        columns: Vec::new(),
        types: Vec::new(),
        sorts_text: false,
    };
    records.iter().for_each(|record| declarer.name_type(record, "Record"));
    records.iter().for_each(|record| declarer.name_types_in(record));
    let declared: Vec<_> =
        records.iter().map(|record| declarer.record(record)).collect::<Result<_>>()?;
    let mut others = module.others.clone();
    for patch in std::mem::take(&mut declarer.unused) {
        if declarer.joins_records(patch) {
            declarer.join(patch, &declared)?;
        } else if let Some(item) = &patch.as_own {
            others.extend(item.clone());
        } else {
            return Err(declarer.unmatched(patch));
        }
    }
    others.extend(declarer.sorts_text.then(|| conditions::sort_key(&file.encoding)));
    Ok((declarer.types, others))
}

struct Declarer<'c> {
    settings: &'c Settings,
    module: &'c Module,
    file: &'c File,
    records: &'c [Item],
    naming: Naming<'c>,
    /// The names of types.
    taken: Taken,
    /// For each item that is or may become a type, its own name and that of the type around it.
    names: HashMap<*const Item, (String, String)>,
    /// The patches that have matched nothing yet.
    unused: Vec<&'c Patch>,
    /// The names after DEPENDING ON, in capitals.
    counters: HashSet<String>,
    /// The elementary fields of the record so far.
    columns: Vec<paths::Known<'c>>,
    types: Vec<Type>,
    /// Whether some condition has a range of text.
    sorts_text: bool,
}

/// A type, as a field or a variant uses it.
#[derive(Clone)]
struct Declared {
    ty: TokenStream,
    /// Absent where the initial value cannot be told.
    initial: Option<Initial>,
    /// Whether its length differs from record to record.
    varies: bool,
}

impl<'c> Declarer<'c> {
    fn name_type(&mut self, item: &Item, outer: &str) {
        let name = self.claim_type(&self.naming.pascal(item), outer);
        self.names.insert(item, (name, outer.into()));
    }

    fn claim_type(&mut self, name: &str, outer: &str) -> String {
        let prefix = if self.taken.contains(name) { outer } else { "" };
        let name = if prefix.is_empty() { name } else { name.trim_start_matches('_') };
        self.taken.claim(&format!("{prefix}{name}"), "")
    }

    /// Names are given before any patch is applied, so that none changes them.
    fn name_types_in(&mut self, record: &Item) {
        let mut pending = vec![(record, self.type_name(record))];
        while let Some((group, outer)) = pending.pop() {
            let first = pending.len();
            for area in group.areas() {
                for (index, item) in area.iter().enumerate() {
                    let is_type = item.picture.is_none() && !area::dissolves(area)
                        || (index == 0 && area.len() > 1);
                    if is_type {
                        self.name_type(item, &outer);
                    }
                    pending.insert(
                        first,
                        (item, if is_type { self.type_name(item) } else { outer.clone() }),
                    );
                }
            }
        }
    }

    fn type_name(&self, item: &Item) -> String {
        self.names[&std::ptr::from_ref(item)].0.clone()
    }

    fn take_patch(&mut self, name: &str, is_enum: bool) -> Option<&'c Patch> {
        let matches = |patch: &&Patch| patch.name() == name && patch.variants.is_some() == is_enum;
        let index = self.unused.iter().position(matches)?;
        Some(self.unused.remove(index))
    }

    fn unmatched(&self, patch: &Patch) -> Error {
        let name = patch.name();
        let redefined_in = |item: &Item| {
            let firsts = item.areas().filter(|area| area.len() > 1).map(|area| &area[0]);
            firsts.map(|first| self.type_name(first)).collect::<Vec<_>>()
        };
        let (what, names) = match patch.variants {
            Some(_) => (
                "item that others redefine",
                self.records.iter().flat_map(Item::descendants).flat_map(redefined_in).collect(),
            ),
            None => {
                let structs = self.types.iter().filter(|it| matches!(it.body, Body::Struct(_)));
                (
                    "struct of the copybook",
                    structs.map(|it| it.ident.to_string()).collect::<Vec<_>>(),
                )
            }
        };
        Error::at(patch.ident.span(), flatfile_dialect::unknown(&name, what, &names))
    }

    fn record(&mut self, record: &'c Item) -> Result<Declared> {
        self.columns.clear();
        let is_padded = self.settings.occurs == Some(Occurs::Pad);
        let surroundings =
            Surroundings { is_last: self.file.has_ends && !is_padded, ..Surroundings::default() };
        let name = self.type_name(record);
        let patch = self.take_patch(&name, false);
        self.structure(record, &name, patch, record.size, &surroundings)
    }

    /// The options of any type, and of one that is a whole file.
    fn type_options(&self, is_file: bool) -> Options {
        let mut options = Options::of(quote!(fixed));
        if is_file {
            if !self.file.has_lines {
                options.add(quote!(keep_empty_rows));
            }
            options.overlay(&self.module.options);
        } else {
            options.overlay(&self.module.options.only(&["compiler", "crate"]));
        }
        options
    }

    /// Adds a type at this index, which puts it before those that it holds, and returns its spelling.
    fn declare(&mut self, index: usize, draft: Draft<'_>) -> TokenStream {
        let Draft { name, docs, options, patch, body, methods, initial } = draft;
        let borrows = match &body {
            Body::Struct(fields) => fields.iter().any(|field| has_lifetime(&field.ty)),
            Body::Enum(variants) => variants.iter().any(|variant| {
                variant
                    .wrapped
                    .iter()
                    .chain(variant.fields.iter().map(|field| &field.ty))
                    .any(has_lifetime)
            }),
        };
        let (ident, generics) = (ident(name), if borrows { quote!(<'a>) } else { quote!() });
        let (runtime, shared, options) =
            (self.module.runtime(), &self.module.shared, options.attribute());
        let own = patch.iter().flat_map(|patch| &patch.attributes);
        let attributes = quote! {
            #docs #[derive(Debug, Clone, PartialEq, #runtime::FlatFile)] #(#shared)* #(#own)* #options
        };
        let ty = quote!(#ident #generics);
        let mut implementations =
            if methods.is_empty() { quote!() } else { quote!(impl #generics #ty { #methods }) };
        if let Some(initial) = initial.filter(|_| !self.module.has_own_default(name)) {
            implementations.extend(initial.implementation(&generics, &ty));
        }
        self.types.insert(index, Type { attributes, ident, generics, body, implementations });
        ty
    }

    /// What a field of the type of this name starts as.
    fn initial_of(&self, name: &str, own: Option<&Initial>) -> Option<Initial> {
        let is_by_hand = self.module.has_own_default(name);
        let bounds = if is_by_hand { Vec::new() } else { own?.bounds.clone() };
        Some(Initial { value: quote!(Default::default()), bounds })
    }
}

struct Draft<'d> {
    name: &'d str,
    docs: TokenStream,
    options: Options,
    patch: Option<&'d Patch>,
    body: Body,
    methods: TokenStream,
    initial: Option<Initial>,
}

fn has_lifetime(ty: &TokenStream) -> bool {
    ty.to_string().contains("'a")
}
