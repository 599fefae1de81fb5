//! The model of a type that derives `Field`.

use crate::attr::naming::Naming;
use crate::attr::values::text;
use crate::attr::{Place, Setting, Settings};
use crate::errors::Errors;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Ident, Member, Type};

pub struct Field<'a> {
    pub input: &'a DeriveInput,
    pub runtime: TokenStream,
    pub form: Form<'a>,
}

pub enum Form<'a> {
    Newtype(Member, &'a Type),
    Codes { codes: Vec<Code<'a>>, other: Option<(&'a Ident, Member, &'a Type)> },
}

pub struct Code<'a> {
    pub variant: &'a Ident,
    /// The one that is written, and then the aliases.
    pub spellings: Vec<String>,
}

impl<'a> Field<'a> {
    pub fn new(input: &'a DeriveInput, errors: &Errors) -> Field<'a> {
        let settings = Settings::new(
            &input.attrs,
            if matches!(input.data, Data::Enum(_)) { Place::CodeEnum } else { Place::Newtype },
            errors,
        );
        let form = match &input.data {
            Data::Enum(data) if !data.variants.is_empty() => {
                Some(codes(data, Naming::parse(&settings), errors))
            }
            Data::Struct(data) => {
                only_field(&data.fields, errors).map(|(member, ty)| Form::Newtype(member, ty))
            }
            _ => None,
        };
        let form = form.unwrap_or_else(|| {
            let message = "`Field` takes a struct of one field or an enum of codes; \
                           a struct of several columns derives `FlatFile`";
            errors.on(&input.ident, message);
            Form::Codes { codes: Vec::new(), other: None }
        });
        Field { input, runtime: settings.runtime(), form }
    }
}

fn only_field<'a>(fields: &'a syn::Fields, errors: &Errors) -> Option<(Member, &'a Type)> {
    let (field, member) =
        fields.iter().zip(fields.members()).next().filter(|_| fields.len() == 1)?;
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("flatfile")) {
        errors.on(attribute, "options stand on the record's field that has this type");
    }
    Some((member, &field.ty))
}

fn codes<'a>(data: &'a syn::DataEnum, naming: Option<Naming>, errors: &Errors) -> Form<'a> {
    let (mut codes, mut other) = (Vec::<Code>::new(), None);
    for variant in &data.variants {
        let settings = Settings::new(&variant.attrs, Place::Code, errors);
        if settings.flag("other") {
            match only_field(&variant.fields, errors)
                .filter(|_| other.is_none() && settings.iter().count() == 1)
            {
                Some((member, ty)) => other = Some((&variant.ident, member, ty)),
                None => errors.on(
                    &variant.ident,
                    "`other` stands alone, on one variant, which holds the text: `Other(String)`",
                ),
            }
            continue;
        } else if !variant.fields.is_empty() && !settings.is_flawed() {
            errors.on(
                &variant.ident,
                "a code has no fields; only the variant marked `other` holds text",
            );
        }
        let name = variant.ident.unraw().to_string();
        let written = settings
            .get("rename", text)
            .map(String::from)
            .or(naming.map(|naming| naming.variant(&name)))
            .unwrap_or(name);
        let mut spellings = Vec::new();
        for spelling in [written.as_str()]
            .into_iter()
            .chain(settings.aliases())
            .map(|code| code.trim_matches([' ', '\t']).to_owned())
        {
            if let Some(owner) = codes.iter().find(|code| code.spellings.contains(&spelling)) {
                let option = settings.find(if spellings.is_empty() { "rename" } else { "alias" });
                errors.on(
                    option.map_or_else(|| variant.ident.to_token_stream(), Setting::culprit),
                    format!("the code {spelling:?} already belongs to `{}`", owner.variant),
                );
            } else if !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
        codes.push(Code { variant: &variant.ident, spellings });
    }
    Form::Codes { codes, other }
}
