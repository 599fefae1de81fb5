//! A struct, or one variant of an enum of record types.

use super::{Field, File, Role, member_name};
use crate::attr::naming::Naming;
use crate::attr::record::{self, Constant};
use crate::attr::totals::{Access, Total, totals};
use crate::attr::values::{self, path, positive};
use crate::attr::{FileKind, Place, Settings, choice, options};
use crate::errors::Errors;
use flatfile_dialect::{Compiler, ValueOptions, When};
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{ExprPath, Fields, Ident, Member};

pub struct Record<'a> {
    pub ident: &'a Ident,
    /// A variant's own options. A struct's are the file's.
    pub variant_settings: Option<Settings<'a>>,
    pub is_newtype: bool,
    pub is_other: bool,
    pub when: &'static [(When, Span)],
    /// With the enum's as defaults.
    pub value_options: ValueOptions,
    pub length: Option<usize>,
    pub compiler: Compiler,
    pub constants: Vec<Constant>,
    pub totals: Vec<Total>,
    pub validate: Option<ExprPath>,
    pub fields: Vec<Field<'a>>,
}

/// What a type's own options hand down to its records.
pub(super) struct Defaults {
    pub kind: FileKind,
    pub value_options: ValueOptions,
    pub naming: Option<Naming>,
    pub length: Option<usize>,
    pub compiler: Compiler,
}

impl<'a> Record<'a> {
    pub(super) fn of_struct(
        ident: &'a Ident,
        fields: &'a Fields,
        settings: &Settings<'a>,
        defaults: &Defaults,
    ) -> Record<'a> {
        Record {
            ident,
            variant_settings: None,
            is_newtype: false,
            value_options: defaults.value_options,
            length: defaults.length,
            compiler: defaults.compiler,
            constants: record::constants(settings),
            totals: totals(settings),
            is_other: false,
            when: &[],
            validate: None,
            fields: Field::all(
                fields,
                defaults.naming,
                defaults.compiler,
                &defaults.kind,
                settings.errors,
            ),
        }
    }

    pub(super) fn of_variant(
        variant: &'a syn::Variant,
        defaults: &Defaults,
        errors: &'a Errors,
    ) -> Record<'a> {
        let mut settings = Settings::new(&variant.attrs, Place::Variant, errors);
        settings.keep_those_for(&defaults.kind);
        let naming = Naming::parse(&settings).or(defaults.naming);
        let compiler = options::compiler(&settings).unwrap_or(defaults.compiler);
        let mut fields = Field::all(&variant.fields, naming, compiler, &defaults.kind, errors);
        let is_newtype = matches!(variant.fields, Fields::Unnamed(_));
        for field in fields.iter_mut().filter(|_| is_newtype) {
            field.role = Role::of_newtype(&settings, &field.syntax.ty);
            field.name = variant.ident.unraw().to_string();
        }
        Record {
            ident: &variant.ident,
            is_newtype,
            value_options: options::value(&settings, false).within(&defaults.value_options),
            length: settings.get("record_length", positive).or(defaults.length),
            compiler,
            constants: record::constants(&settings),
            totals: totals(&settings),
            is_other: settings.flag("other"),
            when: settings.get("when", values::one_or_list(choice::when)).unwrap_or_default(),
            validate: settings.get("validate", path),
            fields,
            variant_settings: Some(settings),
        }
    }

    /// The options that stand on the variant, or on the struct.
    pub fn settings<'s>(&'s self, file: &'s File<'a>) -> &'s Settings<'a> {
        self.variant_settings.as_ref().unwrap_or(&file.settings)
    }

    /// The field's own value options, with the record's as defaults.
    pub fn value_options_of(&self, field: &Field) -> ValueOptions {
        field.value_options.within(&self.value_options)
    }

    /// The field that a total names directly. Those of a newtype's struct are out of sight.
    pub fn field_at(&self, access: &Access) -> Option<&Field<'a>> {
        let [(member, false)] = &access.0[..] else { return None };
        self.fields.iter().find(|field| !self.is_newtype && field.member == *member)
    }

    /// The fields that are in the file.
    pub fn members(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| field.is_in_file())
    }

    /// The fields for which `Field::is_filled` holds.
    pub fn filled(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| field.is_filled())
    }

    pub fn member_index(&self, member: &Member) -> Option<usize> {
        self.members().position(|field| member_name(&field.member) == member_name(member))
    }
}
