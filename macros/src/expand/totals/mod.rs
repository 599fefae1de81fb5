//! The methods that give a record's part in the totals, and fill in its control fields.

mod sheet;

use super::generics::Target;
use super::{blame, constructor, inline};
use crate::attr::totals::{Access, Kind, Source};
use crate::model::{File, Record};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use sheet::{Entry, Sheet};
use syn::spanned::Spanned;

/// The entries of the file's `Layout`.
pub fn layout(file: &File) -> Option<TokenStream> {
    let sheet = Sheet::new(file);
    (!sheet.entries.is_empty()).then(|| sheet.layout())
}

/// A function for each total's expression.
pub fn formulas(file: &File) -> TokenStream {
    Sheet::new(file).entries.iter().map(Entry::formula).collect()
}

/// What a generic type's totalled fields must implement.
pub fn bounds(file: &File, target: &Target) -> Vec<TokenStream> {
    let type_of = |source: &Source| {
        Some(&file.record_named(&source.variant)?.field_at(source.access.as_ref()?)?.syntax.ty)
    };
    let spelling = |ty: &syn::Type| ty.to_token_stream().to_string();
    let mut needs = Vec::new();
    for record in &file.records {
        for total in &record.totals {
            let own = record.field_at(&total.field).map(|field| &field.syntax.ty);
            let is_key = total.expression.lone_field().is_some_and(|source| {
                own.zip(type_of(source)).is_none_or(|(own, other)| spelling(own) == spelling(other))
            });
            let bound = if is_key { quote!(Key) } else { quote!(Addend) };
            for term in total.expression.terms() {
                let bound = if term.kind == Kind::Sum { quote!(Summand) } else { bound.clone() };
                needs.extend(term.sources.iter().filter_map(type_of).map(|ty| (ty, bound.clone())));
            }
            needs.extend(own.map(|ty| (ty, bound)));
        }
    }
    needs.retain(|(ty, _)| target.is_generic_in(ty));
    needs.iter().map(|(ty, bound)| quote!(#ty: __flatfile::#bound)).collect()
}

pub fn methods(file: &File) -> Option<TokenStream> {
    let (sheet, inline) = (Sheet::new(file), inline());
    if sheet.entries.is_empty() {
        return None;
    }
    let paths = file.records.iter().map(|record| constructor(file, record));
    let tallies = (0..file.records.len()).map(|variant| tally(&sheet, variant));
    let fills = sheet.entries.iter().map(|entry| fill(&sheet, entry));
    Some(quote! {
        #inline
        fn __tally(&self, __tally: &mut impl __flatfile::Tally) {
            match self { #(#paths { .. } => { #tallies })* }
        }

        fn __fill(&mut self, __totals: &__flatfile::Totals) -> __flatfile::Result<()> {
            #(#fills)*
            __flatfile::Ok(())
        }
    })
}

/// What a record of this variant adds, then what it claims, and then what it sets.
fn tally(sheet: &Sheet, variant: usize) -> TokenStream {
    let (file, record) = (sheet.file, &sheet.file.records[variant]);
    let (mut adds, mut sets) = (Vec::new(), Vec::new());
    for (index, slot) in sheet.slots.iter().enumerate() {
        let sources = &slot.term.sources;
        if sources.is_empty() {
            adds.push(quote!(__tally.count(#index);));
        }
        for source in sources.iter().filter(|source| sheet.variant(&source.variant) == variant) {
            let Some(access) = &source.access else {
                adds.push(quote!(__tally.count(#index);));
                continue;
            };
            let (span, addend) = (span(access), blame::addend(span(access)));
            if let Some(entry) = slot.lone_in {
                sets.push(link(sheet, &sheet.entries[entry], Step::Set));
            } else if slot.term.kind == Kind::Sum {
                let amount = quote_spanned!(span=> __flatfile::Summand::summand(#addend));
                adds.push(with(file, record, access, quote!(__tally.add(#index, #amount);)));
            } else {
                let amount = blame::amount(span);
                sets.push(with(file, record, access, quote!(__tally.set(#index, #amount);)));
            }
        }
        if slot.restart == Some(variant) {
            sets.push(quote!(__tally.restart(#index);));
        }
    }
    let own = sheet.entries.iter().filter(|entry| entry.variant == variant);
    let claims = own.map(|entry| claim(sheet, entry));
    quote!(#(#adds)* #(#claims)* #(#sets)*)
}

fn claim(sheet: &Sheet, entry: &Entry) -> TokenStream {
    let (field, index, formula) = (&entry.total.field, entry.index, entry.formula_name());
    if entry.total.expression.lone_field().is_some() {
        return link(sheet, entry, Step::Claim);
    }
    let (addend, amount) = (blame::addend(span(field)), blame::amount(span(field)));
    let is_blank = quote_spanned!(span(field)=> __flatfile::Addend::is_blank(#addend));
    let claim = quote!(__flatfile::Claim { amount: #amount, is_blank: #is_blank });
    let record = &sheet.file.records[entry.variant];
    with(sheet.file, record, field, quote!(__tally.claim(#index, #claim, #formula);))
}

fn fill(sheet: &Sheet, entry: &Entry) -> TokenStream {
    let (field, index, formula) = (&entry.total.field, entry.index, entry.formula_name());
    if entry.total.expression.lone_field().is_some() {
        return link(sheet, entry, Step::Fill);
    }
    let (pattern, place) = reach(sheet.file, &sheet.file.records[entry.variant], field);
    let (addend, amount) = (blame::addend(span(field)), blame::amount(span(field)));
    quote!(if let #pattern = self {
        let #addend = &mut #place;
        let _ = #amount;
        __totals.fill(#index, #addend, #formula)?;
    })
}

enum Step {
    Set,
    Claim,
    Fill,
}

/// One step for a control field that repeats a lone field of an earlier record.
fn link(sheet: &Sheet, entry: &Entry, step: Step) -> TokenStream {
    let Some(Source { variant, access: Some(access) }) = entry.total.expression.lone_field() else {
        return TokenStream::new();
    };
    let (file, span) = (sheet.file, span(access));
    let field = reach(file, &file.records[entry.variant], &entry.total.field);
    let source = reach(file, &file.records[sheet.variant(variant)], access);
    let types = [&field, &source].map(|(pattern, place)| {
        quote!(|| if let #pattern = &*self {
            __flatfile::TypeOf::value(&#place)
        } else {
            __flatfile::TypeOf::ANY
        })
    });
    let (total, term, formula) = (entry.index, entry.slots[0], entry.formula_name());
    let at = quote!(__flatfile::Link { total: #total, term: #term, formula: #formula });
    let (value, pair) = (blame::addend(span), quote!(__flatfile::Pair::of(#(#types),*)));
    let (tally, totals, link) = (quote!(__tally), quote!(__totals), Ident::new("__link", span));
    let show = quote!(__flatfile::TypeOf::value(#value).show());
    // Every use bears one span, so that a type which will not do is reported once.
    let ((pattern, place), borrow, call) = match step {
        Step::Set => (source, quote!(&), quote_spanned!(span=> #link.set(#tally, #at, #value))),
        Step::Claim => {
            (field, quote!(&), quote_spanned!(span=> #link.claim(#tally, #at, #value, #show)))
        }
        Step::Fill => {
            (field, quote!(&mut), quote_spanned!(span=> #link.fill(#totals, #at, #value)?))
        }
    };
    let choose = quote_spanned!(span=> #link.link());
    quote!({
        let #link = #pair;
        let #link = #choose;
        if let #pattern = self {
            let #value = #borrow #place;
            #call;
        }
    })
}

fn span(access: &Access) -> Span {
    access.0.last().map_or(Span::call_site(), |(member, _)| member.span())
}

/// Runs the statement with `blame::addend` bound to what the access names.
fn with(file: &File, record: &Record, access: &Access, statement: TokenStream) -> TokenStream {
    let ((pattern, place), addend) = (reach(file, record, access), blame::addend(span(access)));
    quote!(if let #pattern = self {
        let #addend = &#place;
        #statement
    })
}

/// A pattern for the record, and the place that the access then names.
fn reach(file: &File, record: &Record, access: &Access) -> (TokenStream, TokenStream) {
    let (binding, base, steps) = match &access.0[..] {
        steps if record.is_newtype => (quote!(0: __inner,), quote!((*__inner)), steps),
        [(member, false), steps @ ..] => (quote!(#member: __inner,), quote!((*__inner)), steps),
        steps => (quote!(), quote!(self), steps),
    };
    let steps = steps
        .iter()
        .map(|(member, is_call)| if *is_call { quote!(.#member()) } else { quote!(.#member) });
    let path = constructor(file, record);
    (quote!(#path { #binding .. }), quote!(#base #(#steps)*))
}
