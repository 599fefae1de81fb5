//! The model of a type that derives `Group`.

use crate::attr::{Place, Settings};
use crate::errors::Errors;
use proc_macro2::TokenStream;
use syn::{
    Attribute, Data, DeriveInput, Fields, GenericArgument, Ident, PathArguments, Type, TypePath,
};

pub struct Group<'a> {
    pub input: &'a DeriveInput,
    pub runtime: TokenStream,
    /// The enum of record types.
    pub of: Option<Type>,
    /// A struct's fields, or an enum's alternatives.
    pub members: Vec<Member<'a>>,
}

pub struct Member<'a> {
    /// The field, or the variant that holds it.
    pub name: syn::Member,
    pub ty: &'a Type,
    /// The variant of `of` that it must be.
    pub variant: Option<Ident>,
}

/// Whether the type is spelled as this group, or as a container of it.
fn is_or_holds(ty: &Type, group: &Ident) -> bool {
    let Type::Path(TypePath { path, .. }) = ty else { return false };
    match path.segments.last().map(|segment| (&segment.ident, &segment.arguments)) {
        Some((name, PathArguments::AngleBracketed(list)))
            if name == "Vec" || name == "Option" || name == "Box" =>
        {
            list.args.iter().any(
                |argument| matches!(argument, GenericArgument::Type(ty) if is_or_holds(ty, group)),
            )
        }
        _ => path.is_ident(group) || path.is_ident("Self"),
    }
}

impl<'a> Group<'a> {
    pub fn new(input: &'a DeriveInput, errors: &Errors) -> Group<'a> {
        let settings = Settings::new(&input.attrs, Place::Group, errors);
        let member = |name, ty, attributes: &[&[Attribute]]| {
            let settings = attributes
                .iter()
                .map(|attributes| Settings::new(attributes, Place::GroupMember, errors));
            let variants: Vec<_> = settings
                .filter_map(|settings| settings.get("variant", |input| input.parse()))
                .collect();
            Member { name, ty, variant: variants.into_iter().next() }
        };
        let alternative = |variant: &'a syn::Variant| match &variant.fields {
            Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
                let field = &fields.unnamed[0];
                Some(member(
                    variant.ident.clone().into(),
                    &field.ty,
                    &[&variant.attrs, &field.attrs],
                ))
            }
            _ => {
                errors.on(
                    &variant.ident,
                    "a group's variant holds one record or group, as in `Entry(Entry)`",
                );
                None
            }
        };
        let (members, count): (Vec<_>, _) = match &input.data {
            Data::Struct(data) => {
                let fields = data.fields.members().zip(&data.fields);
                (
                    fields.map(|(name, field)| member(name, &field.ty, &[&field.attrs])).collect(),
                    data.fields.len(),
                )
            }
            Data::Enum(data) => {
                (data.variants.iter().filter_map(alternative).collect(), data.variants.len())
            }
            Data::Union(_) => (Vec::new(), 0),
        };
        for member in members.iter().filter(|member| is_or_holds(member.ty, &input.ident)) {
            errors
                .on(member.ty, "a group cannot contain itself; give each level a type of its own");
        }
        if count == 0 {
            errors.on(
                &input.ident,
                "`Group` takes a struct of records and groups, or an enum of them",
            );
        } else if !input.generics.params.is_empty() {
            errors.on(
                &input.generics,
                "a group takes no parameters, as its records are owned and known",
            );
        } else if !settings.has("of") && !settings.is_flawed() {
            errors.on(
                &input.ident,
                "a group needs `#[flatfile(of = …)]` with the enum of its file's record types",
            );
        }
        let of = settings.get("of", |input| input.parse());
        Group { input, runtime: settings.runtime(), of, members }
    }

    pub fn is_enum(&self) -> bool {
        matches!(self.input.data, Data::Enum(_))
    }
}
