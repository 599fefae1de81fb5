//! The implementation of `Group`, and what it needs of an enum of record types.

use super::assertions::assertion;
use super::generics::Target;
use super::sealed;
use crate::group::{Group, Member};
use crate::model::{File, member_name};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

/// A type that stands for a variant's name, on which the two derives can agree.
fn key(variant: &Ident) -> TokenStream {
    // FNV-1a, since the standard hasher may differ between the two.
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let hash = variant.unraw().to_string().bytes().fold(0xCBF2_9CE4_8422_2325, step);
    quote!(__flatfile::Named<#hash>)
}

/// An implementation of `Wraps` for each variant that holds a struct.
pub(super) fn wrappers(file: &File, target: &Target) -> TokenStream {
    let mut wrappers = TokenStream::new();
    for (index, record) in file.records.iter().enumerate().filter(|_| target.is_owned()) {
        let ([field], true) = (&record.fields[..], record.is_newtype) else { continue };
        let (variant, ty, key) = (record.ident, &field.syntax.ty, key(record.ident));
        let items = quote! {
            const VARIANT: __flatfile::usize = #index;

            #[inline]
            fn wrap(__record: #ty) -> Self {
                Self::#variant(__record)
            }

            #[inline]
            fn inner(&mut self) -> __flatfile::Option<&mut #ty> {
                if let Self::#variant(__record) = self {
                    __flatfile::Some(__record)
                } else {
                    __flatfile::None
                }
            }
        };
        wrappers.extend(target.impl_for_reading(quote!(__flatfile::Wraps<#key, #ty>), &[], items));
    }
    wrappers
}

/// The member's type as a `Member`, with the parameters that the compiler is to find.
fn as_member(group: &Group, member: &Member) -> TokenStream {
    let (of, ty) = (&group.of, member.ty);
    let key = member.variant.as_ref().map_or(quote!(_), key);
    quote_spanned!(ty.span()=> <#ty as __flatfile::Member<#of, #key, _>>)
}

pub fn group(group: &Group) -> TokenStream {
    let (ident, of) = (&group.input.ident, &group.of);
    let names: Vec<_> = group.members.iter().map(|member| &member.name).collect();
    let members: Vec<_> = group.members.iter().map(|member| as_member(group, member)).collect();
    let labels = names.iter().map(|name| member_name(name));
    let (kind, build, visit) = if group.is_enum() {
        let build = quote! {
            #(if __flatfile::is_next(#members::SHAPE, __records) {
                return #members::build(__records).map(Self::#names);
            })*
            __flatfile::None
        };
        let visit = quote! {
            match self { #(Self::#names(__member) => #members::visit(__member, __visit),)* }
        };
        (quote!(Choice), build, visit)
    } else {
        let build = quote!(__flatfile::Some(Self { #(#names: #members::build(__records)?,)* }));
        let visit = quote!(#(#members::visit(&mut self.#names, __visit)?;)* __flatfile::Ok(()));
        (quote!(Sequence), build, visit)
    };
    let name = ident.unraw().to_string();
    let shape = quote!(__flatfile::GroupShape::#kind(#name, &[#((#labels, #members::SHAPE)),*]));
    let implementation = implementation(group, shape, build, visit);
    // Naming the variant gives a misspelt one the compiler's own message.
    let variants = group.members.iter().filter_map(|member| member.variant.as_ref());
    let check = quote! {
        check_group(<#ident as __flatfile::Group>::__SHAPE, <#of as __flatfile::FlatFile>::LAYOUT)
    };
    let assertion = assertion(ident.span(), check);
    let checks = quote!(const _: () = { #(let _ = <#of>::#variants;)* #assertion };);
    sealed(&group.runtime, quote!(#implementation #checks))
}

fn implementation(
    group: &Group,
    shape: TokenStream,
    build: TokenStream,
    visit: TokenStream,
) -> TokenStream {
    let (ident, of) = (&group.input.ident, &group.of);
    quote! {
        #[automatically_derived]
        impl __flatfile::Group for #ident {
            type Of = #of;
            const __SHAPE: &'static __flatfile::GroupShape = &#shape;

            fn __build(__records: &mut __flatfile::Records<#of>) -> __flatfile::Option<Self> {
                #build
            }

            fn __visit(
                &mut self,
                __visit: &mut impl ::core::ops::FnMut(&mut #of) -> __flatfile::Result<()>,
            ) -> __flatfile::Result<()> {
                #visit
            }
        }
    }
}

/// Beside the errors, an implementation that lets the type's uses compile, so that they add none.
pub fn group_stand_in(group: &Group, errors: TokenStream) -> TokenStream {
    if group.of.is_none() || !group.input.generics.params.is_empty() {
        return errors;
    }
    let shape = quote!(__flatfile::GroupShape::Record(__flatfile::usize::MAX));
    let stand_in = sealed(
        &group.runtime,
        implementation(group, shape, quote!(__flatfile::None), quote!(__flatfile::Ok(()))),
    );
    quote!(#errors #stand_in)
}
