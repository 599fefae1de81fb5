//! Finds the field that DEPENDING ON or `by` names, and the path to it.

use super::Declarer;
use super::column::Column;
use super::group::Surroundings;
use super::names::ident;
use super::values::{number, value_of};
use crate::error::{Error, Result, suggestion};
use crate::module::Patch;
use crate::tree::Item;
use proc_macro2::TokenStream;
use quote::quote;

/// From a struct to one of its fields.
#[derive(Clone, PartialEq)]
pub struct Step {
    pub name: String,
    /// Whether it leads into a table, a variant or a view, which no path from outside can enter.
    pub is_closed: bool,
}

impl Step {
    pub fn closed(name: String) -> Step {
        Step { name, is_closed: true }
    }
}

/// The field that DEPENDING ON names.
pub struct Counter {
    pub path: TokenStream,
    /// Absent where it cannot be told.
    pub initial: Option<usize>,
}

/// An elementary field.
pub struct Known<'c> {
    pub item: &'c Item,
    pub groups: Vec<&'c Item>,
    pub path: Vec<Step>,
    pub column: Column,
}

impl Known<'_> {
    fn shared_steps(&self, from: &[Step]) -> usize {
        self.path.iter().zip(from).take_while(|(ours, theirs)| ours == theirs).count()
    }

    /// How the struct at the end of `from` names it, if it can.
    pub fn path_from(&self, from: &[Step]) -> Option<TokenStream> {
        let shared = self.shared_steps(from);
        let steps = &self.path[shared..];
        let supers = from[shared..].iter().map(|_| quote!(super));
        let names = steps.iter().map(|step| ident(&step.name));
        steps.iter().all(|step| !step.is_closed).then(|| quote!(#(#supers.)* #(#names).*))
    }

    fn initial_count(&self) -> Option<usize> {
        let Some(value) = value_of(self.item, &self.groups)?.filter(|it| !it.is_void()) else {
            return Some(0);
        };
        number(&value).filter(|number| number.1 == 0)?.0.try_into().ok()
    }

    /// `names` are its own and then those of some groups around it.
    fn is_named(&self, names: &[String]) -> bool {
        let mut groups = self.groups.iter().rev();
        self.item.name().eq_ignore_ascii_case(&names[0])
            && names[1..]
                .iter()
                .all(|name| groups.any(|group| group.name().eq_ignore_ascii_case(name)))
    }
}

impl<'c> Declarer<'c> {
    pub fn counter(
        &self,
        table: &Item,
        names: &[String],
        from: &Surroundings<'c>,
    ) -> Result<Counter> {
        let place = table.entry.counter_place.as_ref().unwrap_or(&table.entry.place);
        let fail =
            |cause: &str| Err(place.error(format!("DEPENDING ON {} {cause}", names.join(" OF "))));
        let named: Vec<_> = self.columns.iter().filter(|known| known.is_named(names)).collect();
        let reachable: Vec<_> =
            named.iter().filter_map(|known| Some((known, known.path_from(&from.path)?))).collect();
        match &reachable[..] {
            [(known, path)] if known.column.may_count() => {
                Ok(Counter { path: path.clone(), initial: known.initial_count() })
            }
            [_] => fail("names an item that is no whole number"),
            [_, _, ..] => fail("names several items; qualify it with OF"),
            [] if !named.is_empty() => {
                fail("names an item in another table, variant or view, which cannot count this one")
            }
            [] => {
                let record = from.groups.first().copied().unwrap_or(table);
                let is_earlier = |item: &Item| {
                    item.name().eq_ignore_ascii_case(&names[0]) && item.offset < table.offset
                };
                if names.len() == 1 && record.find(&is_earlier).is_some() {
                    return fail("names a group or an item that is omitted");
                }
                let others = self
                    .columns
                    .iter()
                    .map(|known| known.item.name())
                    .filter(|name| !name.eq_ignore_ascii_case(&names[0]));
                fail(&format!("names no earlier item{}", suggestion(&names[0], others)))
            }
        }
    }

    /// `by` may be a field's bare name, or any end of its path. The nearest such field is meant.
    pub fn selector(&self, patch: &Patch, from: &Surroundings<'c>) -> Result<TokenStream> {
        let (Some(by), Some(span)) = (patch.options.value("by"), patch.options.span("by")) else {
            return Err(Error::at(
                patch.ident.span(),
                "a choice needs `#[flatfile(by = field)]`, with the field that tells its variant",
            ));
        };
        let spelling = by.to_string().replace("r#", "").replace(' ', "");
        if spelling.starts_with("super.") {
            return Ok(by);
        }
        let reachable =
            || self.columns.iter().filter(|known| known.path_from(&from.path).is_some());
        let is_named = |known: &&Known<'c>| {
            let mut steps = known.path.iter().rev();
            spelling.rsplit('.').all(|name| steps.next().is_some_and(|step| step.name == name))
        };
        // Fewer steps down break a tie, so that a sibling wins.
        let distance = |known: &Known<'c>| {
            (from.path.len() - known.shared_steps(&from.path), known.path.len())
        };
        let mut named: Vec<_> = reachable().filter(is_named).collect();
        named.sort_by_key(|known| distance(known));
        match named[..] {
            [first, second, ..] if distance(first) == distance(second) => Err(Error::at(
                span,
                format!(
                    "several fields are named `{spelling}`; write the path, as in `by = group.{spelling}`"
                ),
            )),
            [first, ..] => Ok(first.path_from(&from.path).unwrap_or(by)),
            [] => {
                let names: Vec<_> =
                    reachable().filter_map(|known| Some(known.path.last()?.name.clone())).collect();
                Err(Error::at(span, flatfile_dialect::unknown(&spelling, "earlier field", &names)))
            }
        }
    }
}
