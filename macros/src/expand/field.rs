//! The implementation of `Field` for a newtype or an enum of codes.

use super::generics::Target;
use super::{inline, sealed};
use crate::field::{Code, Field, Form};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Ident, Member, Type};

pub fn field(field: &Field) -> TokenStream {
    let target = Target::new(field.input);
    let (items, bound, addend) = match &field.form {
        Form::Newtype(member, ty) => {
            let bound = target.is_generic_in(ty).then(|| quote!(#ty: __flatfile::Field<'__r>));
            (newtype(member, ty), bound, Some(addend(field, member, ty)))
        }
        Form::Codes { codes, other } => {
            let text = other.as_ref().map(|&(.., ty)| ty).filter(|ty| target.is_generic_in(ty));
            let bound = text.map(|ty| {
                let text = quote!(__flatfile::str);
                quote!(#ty: __flatfile::From<&'__r #text> + __flatfile::AsRef<#text>)
            });
            (self::codes(codes, other.as_ref()), bound, None)
        }
    };
    let items = quote! {
        #items

        fn __default() -> __flatfile::Option<Self> {
            __flatfile::DefaultOf::<Self>::get()
        }
    };
    let implementation =
        target.impl_for_reading(quote!(__flatfile::Field<'__r>), bound.as_slice(), items);
    sealed(&field.runtime, quote!(use __flatfile::fallbacks::*; #implementation #addend))
}

fn newtype(member: &Member, ty: &Type) -> TokenStream {
    let (inner, inline) = (quote!(<#ty as __flatfile::Field<'__r>>), inline());
    let spare = quote!(__spare.map(|__spare| &mut __spare.#member));
    let wrap = quote!(map(|__value| Self { #member: __value }));
    quote! {
        const KIND: __flatfile::Kind = #inner::KIND;
        const __SHAPE: __flatfile::Shape = #inner::__SHAPE;

        fn parse(__input: __flatfile::Input<'__r>) -> __flatfile::Result<Self> {
            #inner::parse(__input).#wrap
        }

        fn write(&self, __output: &mut __flatfile::Output<'_>) -> __flatfile::Result<()> {
            #inner::write(&self.#member, __output)
        }

        #inline
        fn __parse_fast(
            __cell: __flatfile::FastCell<'__r>,
            __field: &__flatfile::ResolvedField,
        ) -> __flatfile::Option<Self> {
            #inner::__parse_fast(__cell, __field).#wrap
        }

        #inline
        fn __parse_word(
            __word: &__flatfile::str,
            __field: &__flatfile::ResolvedField,
        ) -> __flatfile::Option<Self> {
            #inner::__parse_word(__word, __field).#wrap
        }

        #inline
        fn __from_scaled(
            __number: __flatfile::Scaled,
            __field: &__flatfile::ResolvedField,
        ) -> __flatfile::Option<Self> {
            #inner::__from_scaled(__number, __field).#wrap
        }

        #inline
        fn __fast_value(&self, __field: &__flatfile::ResolvedField) -> __flatfile::FastValue<'_> {
            #inner::__fast_value(&self.#member, __field)
        }

        #inline
        fn __native(&self) -> __flatfile::Native<'_> {
            #inner::__native(&self.#member)
        }

        #inline
        fn __read(
            __reader: &mut impl __flatfile::ColumnSource<'__r>,
            __field: &'static __flatfile::ResolvedField,
            __element: __flatfile::usize,
            __spare: __flatfile::Option<&mut Self>,
        ) -> __flatfile::Option<Self> {
            #inner::__read(__reader, __field, __element, #spare).#wrap
        }

        #inline
        fn __put(
            &self,
            __writer: &mut impl __flatfile::ColumnSink,
            __field: &'static __flatfile::ResolvedField,
            __element: __flatfile::usize,
        ) {
            #inner::__put(&self.#member, __writer, __field, __element);
        }
    }
}

/// The unused `for` keeps the bound from being an error where the inner type is no number.
fn addend(field: &Field, member: &Member, ty: &Type) -> TokenStream {
    let (ident, (parameters, arguments, clause)) =
        (&field.input.ident, field.input.generics.split_for_impl());
    let predicates = clause.iter().flat_map(|clause| &clause.predicates);
    quote! {
        #[automatically_derived]
        impl #parameters __flatfile::Addend for #ident #arguments
        where #(#predicates,)* for<'__any> #ty: __flatfile::Addend
        {
            #[inline]
            fn amount(&self) -> __flatfile::Option<__flatfile::Amount> {
                __flatfile::Addend::amount(&self.#member)
            }

            #[inline]
            fn is_blank(&self) -> ::core::primitive::bool {
                __flatfile::Addend::is_blank(&self.#member)
            }

            fn from_amount(__amount: __flatfile::Amount) -> __flatfile::Option<Self> {
                __flatfile::Addend::from_amount(__amount).map(|__value| Self { #member: __value })
            }
        }
    }
}

fn codes(codes: &[Code], other: Option<&(&Ident, Member, &Type)>) -> TokenStream {
    let variants: Vec<_> = codes.iter().map(|code| code.variant).collect();
    let written: Vec<_> = codes.iter().map(|code| &code.spellings[0]).collect();
    let all = codes.iter().flat_map(|code| &code.spellings);
    let width = written.iter().map(|code| code.chars().count()).max().unwrap_or(0);
    let aliases = codes.iter().flat_map(|code| {
        let written = &code.spellings[0];
        code.spellings[1..].iter().map(move |alias| quote!((#alias, #written)))
    });
    let has_other = other.is_some();
    let patterns = codes.iter().map(|Code { spellings, .. }| quote!(#(#spellings)|*));
    let (read_other, write_other, spell_other) = match other {
        Some((variant, member, ty)) => (
            quote!(__flatfile::Some(Self::#variant {
                #member: <#ty as __flatfile::From<&'__r __flatfile::str>>::from(__code),
            })),
            quote!(Self::#variant { #member: __text } => {
                let __text = <#ty as __flatfile::AsRef<__flatfile::str>>::as_ref(__text);
                __flatfile::write_other(__text, &[#(#all),*], __output)
            }),
            quote!(Self::#variant { .. } => __flatfile::FastValue::General,),
        ),
        None => (quote!(__flatfile::None), quote!(), quote!()),
    };
    let find = quote!(match __code {
        #(#patterns => __flatfile::Some(Self::#variants {}),)*
        _ => #read_other,
    });
    quote! {
        const KIND: __flatfile::Kind = __flatfile::Kind::Code { width: #width };
        const __SHAPE: __flatfile::Shape = __flatfile::Shape {
            codes: __flatfile::Some(&__flatfile::Codes {
                written: &[#(#written),*],
                aliases: &[#(#aliases),*],
                has_other: #has_other,
            }),
            ..__flatfile::Shape::of(__flatfile::Kind::Code { width: #width })
        };

        fn parse(__input: __flatfile::Input<'__r>) -> __flatfile::Result<Self> {
            let __code = __flatfile::code(&__input)?;
            (#find).ok_or_else(|| __flatfile::unknown_code(&__input, &[#(#written),*]))
        }

        fn write(&self, __output: &mut __flatfile::Output<'_>) -> __flatfile::Result<()> {
            match self { #(Self::#variants {} => __output.text(#written),)* #write_other }
        }

        #[inline]
        fn __parse_fast(
            __cell: __flatfile::FastCell<'__r>,
            _: &__flatfile::ResolvedField,
        ) -> __flatfile::Option<Self> {
            let __code = __cell.text;
            #find
        }

        #[inline]
        fn __fast_value(&self, _: &__flatfile::ResolvedField) -> __flatfile::FastValue<'_> {
            match self {
                #(Self::#variants {} => __flatfile::FastValue::Text(#written),)*
                #spell_other
            }
        }
    }
}

/// Beside the errors, an implementation that lets the type's uses compile, so that they add none.
pub fn field_stand_in(field: &Field, errors: TokenStream) -> TokenStream {
    let items = quote! {
        fn parse(__input: __flatfile::Input<'__r>) -> __flatfile::Result<Self> {
            __flatfile::Err(__flatfile::unknown_code(&__input, &[]))
        }

        fn write(&self, _: &mut __flatfile::Output<'_>) -> __flatfile::Result<()> {
            __flatfile::Ok(())
        }
    };
    let addend = quote! {
        fn amount(&self) -> __flatfile::Option<__flatfile::Amount> { __flatfile::None }
        fn from_amount(_: __flatfile::Amount) -> __flatfile::Option<Self> { __flatfile::None }
    };
    let target = Target::new(field.input);
    let own = target.impl_for_reading(quote!(__flatfile::Field<'__r>), &[], items);
    let addend = target.impl_for_reading(quote!(__flatfile::Addend), &[], addend);
    let stand_in = sealed(&field.runtime, quote!(#own #addend));
    quote!(#errors #stand_in)
}
