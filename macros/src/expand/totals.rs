//! The methods that only an enum needs: which variant it is, and its part in the totals.

use super::blame;
use super::generics::Target;
use crate::attr::record::{Access, Term, Total};
use crate::model::{File, Record};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;

/// What a generic type's totalled fields must implement.
pub fn bounds(file: &File, target: &Target) -> Vec<TokenStream> {
    let fields = totals(file).flat_map(|(_, record, total)| {
        let summed = total
            .terms
            .iter()
            .filter_map(|term| file.record_named(&term.variant)?.field_at(term.access.as_ref()?));
        summed.chain(record.field_at(&total.field))
    });
    let types = fields.map(|field| &field.syntax.ty).filter(|ty| target.is_generic_in(ty));
    types.map(|ty| quote!(#ty: __flatfile::Addend)).collect()
}

pub fn methods(file: &File) -> TokenStream {
    if !file.is_enum() {
        return TokenStream::new();
    }
    let variants = file.records.iter().map(|record| record.ident);
    let (indices, tally) = (0..file.records.len(), totals(file).next().map(|_| tally(file)));
    quote! {
        #[inline]
        fn __variant(&self) -> __flatfile::usize {
            match self { #(Self::#variants { .. } => #indices,)* }
        }

        #tally
    }
}

/// Each total, with its index in the layout and its control record.
fn totals<'f>(file: &'f File) -> impl Iterator<Item = (usize, &'f Record<'f>, &'f Total)> {
    let of = |record: &'f Record| record.totals.iter().map(move |total| (record, total));
    file.records
        .iter()
        .flat_map(of)
        .enumerate()
        .map(|(index, (record, total))| (index, record, total))
}

fn tally(file: &File) -> TokenStream {
    let (mut adds, mut claims, mut fills) = (Vec::new(), Vec::new(), Vec::new());
    for (index, record, total) in totals(file) {
        for Term { variant, access } in &total.terms {
            let Some(source) = file.record_named(variant) else { continue };
            let (pattern, place) = reach(source, access.as_ref());
            let amount = amount(&place, access.as_ref());
            adds.push(quote!(if let #pattern = self { __tally.add(#index, #amount); }));
        }
        let field = Some(&total.field);
        let (pattern, place) = reach(record, field);
        let amount = amount(&place, field);
        claims.push(quote!(if let #pattern = self { __tally.claim(#index, #amount); }));
        let (addend, amount) = (blame::addend(span(field)), blame::amount(span(field)));
        fills.push(quote!(if let #pattern = self {
            let #addend = &mut #place;
            let _ = #amount;
            __totals.fill(#index, #addend)?;
        }));
    }
    quote! {
        #[inline]
        fn __tally(&self, __tally: &mut impl __flatfile::Tally) { #(#adds)* #(#claims)* }

        fn __fill(&mut self, __totals: &__flatfile::Totals) -> __flatfile::Result<()> {
            #(#fills)*
            __flatfile::Ok(())
        }
    }
}

fn span(access: Option<&Access>) -> Span {
    access.and_then(|access| access.0.last()).map_or(Span::call_site(), |(member, _)| member.span())
}

fn amount(place: &TokenStream, access: Option<&Access>) -> TokenStream {
    let (addend, amount) = (blame::addend(span(access)), blame::amount(span(access)));
    quote!({ let #addend = &#place; #amount })
}

/// A pattern for the variant, and the place that the access then names. Without one, it is 1.
fn reach(record: &Record, access: Option<&Access>) -> (TokenStream, TokenStream) {
    let variant = record.ident;
    let (binding, base, steps) = match access.map(|access| &access.0[..]) {
        None => (quote!(), quote!(1_u8), &[][..]),
        Some(steps) if record.is_newtype => (quote!(0: __inner,), quote!((*__inner)), steps),
        Some([(member, false), steps @ ..]) => {
            (quote!(#member: __inner,), quote!((*__inner)), steps)
        }
        Some(steps) => (quote!(), quote!(self), steps),
    };
    let steps = steps
        .iter()
        .map(|(member, is_call)| if *is_call { quote!(.#member()) } else { quote!(.#member) });
    (quote!(Self::#variant { #binding .. }), quote!(#base #(#steps)*))
}
