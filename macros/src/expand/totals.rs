//! The methods that only an enum needs: which variant it is, and its part in the totals.

use crate::attr::record::Access;
use crate::model::{File, Record};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

pub fn methods(file: &File) -> TokenStream {
    if !file.is_enum() {
        return TokenStream::new();
    }
    let (variants, indices) =
        (file.records.iter().map(|record| record.ident), 0..file.records.len());
    let totals = || {
        file.records
            .iter()
            .flat_map(|record| record.totals.iter().map(move |total| (record, total)))
            .enumerate()
    };
    let adds = totals().flat_map(|(index, (_, total))| {
        total.terms.iter().filter_map(move |term| {
            let (pattern, place) = reach(file.record_named(&term.variant)?, term.access.as_ref());
            let amount = amount(&place, term.access.as_ref());
            Some(quote!(if let #pattern = self { __tally.add(#index, #amount); }))
        })
    });
    let (claims, fills): (Vec<_>, Vec<_>) = totals()
        .map(|(index, (record, total))| {
            let (pattern, place) = reach(record, Some(&total.field));
            let amount = amount(&place, Some(&total.field));
            let fill = quote_spanned!(span(Some(&total.field))=> __flatfile::Totals::fill(__totals, #index, &mut #place));
            (quote!(if let #pattern = self { __tally.claim(#index, #amount); }), quote!(if let #pattern = self { #fill?; }))
        })
        .unzip();
    let tally = (!claims.is_empty()).then(|| {
        quote! {
            #[inline]
            fn __tally(&self, __tally: &mut impl __flatfile::Tally) { #(#adds)* #(#claims)* }

            fn __fill(&mut self, __totals: &__flatfile::Totals) -> __flatfile::Result<()> {
                #(#fills)*
                __flatfile::Ok(())
            }
        }
    });
    quote! {
        #[inline]
        fn __variant(&self) -> __flatfile::usize {
            match self { #(Self::#variants { .. } => #indices,)* }
        }

        #tally
    }
}

/// Points at the user's field, but resolves names as generated code does.
fn span(access: Option<&Access>) -> Span {
    access
        .and_then(|access| access.0.last())
        .map_or(Span::call_site(), |(member, _)| Span::call_site().located_at(member.span()))
}

fn amount(place: &TokenStream, access: Option<&Access>) -> TokenStream {
    quote_spanned!(span(access)=> __flatfile::Addend::amount(&#place))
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
