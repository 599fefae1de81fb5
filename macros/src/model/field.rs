//! One field of a record, with its options read.

use super::{Role, member_name};
use crate::attr::choice::FieldPath;
use crate::attr::naming::Naming;
use crate::attr::options::{self, FieldOptions};
use crate::attr::values::{self, parsed, path, position, positive, text};
use crate::attr::{FileKind, Place, Settings};
use crate::errors::Errors;
use flatfile_dialect::{Align, Compiler, Picture, ShiftState, ValueOptions};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{ExprPath, Fields, Member};

pub struct Field<'a> {
    pub syntax: &'a syn::Field,
    pub member: Member,
    pub settings: Settings<'a>,
    pub role: Role,
    pub name: String,
    pub aliases: Vec<&'static str>,
    pub value_options: ValueOptions,
    pub options: FieldOptions,
    pub picture: Option<(&'static str, Picture)>,
    pub count: Option<Count>,
    pub by: Option<FieldPath>,
    pub redefines: Option<Member>,
    /// Holds the expression, if there is one.
    pub default: Option<Option<TokenStream>>,
    pub validate: Option<ExprPath>,
}

pub struct Count {
    /// A `Vec` of constant length has none.
    pub counter: Option<FieldPath>,
    pub max: usize,
}

impl<'a> Field<'a> {
    pub(super) fn all(
        fields: &'a Fields,
        naming: Option<Naming>,
        compiler: Compiler,
        kind: &FileKind,
        errors: &'a Errors,
    ) -> Vec<Field<'a>> {
        let field = |(syntax, member)| Field::new(syntax, member, naming, compiler, kind, errors);
        fields.iter().zip(fields.members()).map(field).collect()
    }

    fn new(
        syntax: &'a syn::Field,
        member: Member,
        naming: Option<Naming>,
        compiler: Compiler,
        kind: &FileKind,
        errors: &'a Errors,
    ) -> Field<'a> {
        let mut settings = Settings::new(&syntax.attrs, Place::Field, errors);
        settings.keep_those_for(kind);
        let own_name = member_name(&member);
        let picture =
            settings.get("pic", parsed(|source| Ok((source, Picture::parse(source, compiler)?))));
        let (counter, max) =
            (settings.get("count", FieldPath::parse), settings.get("max", positive));
        let mut options = options::field(&settings);
        options.width = options.width.or(picture.map(|(_, picture)| picture.width));
        let is_justified = picture.is_some_and(|(_, picture)| picture.is_justified);
        options.align = options.align.or(is_justified.then_some(Align::Right));
        options.start = options.start.or_else(|| settings.get("column", position));
        Field {
            role: Role::new(&settings, &syntax.ty),
            name: settings
                .get("rename", text)
                .map(String::from)
                .or(naming.map(|naming| naming.field(&own_name)))
                .unwrap_or(own_name),
            aliases: settings.aliases(),
            value_options: options::value(&settings, false),
            count: max
                .filter(|&max| counter.is_some() || options.min == max)
                .map(|max| Count { counter, max }),
            options,
            by: settings.get("by", FieldPath::parse),
            redefines: settings.get("redefines", values::member),
            default: settings.flag_or("default", None, &|input| input.parse().map(Some)),
            validate: settings.get("validate", path),
            picture,
            syntax,
            member,
            settings,
        }
    }

    pub fn is_in_file(&self) -> bool {
        self.has_own_column() || matches!(self.role, Role::Flatten | Role::Area | Role::Rest)
    }

    /// Whether the reader gives it a value that is not in the file, and a sink is to hear of that.
    /// Only Arrow's sink has a use for it, and elsewhere the compiler should see it as unread.
    pub fn is_filled(&self) -> bool {
        cfg!(feature = "__outline")
            && matches!(self.role, Role::RowNumber { .. } | Role::LineNumber | Role::FileName)
    }

    /// The type that is read and written, which for a view is the one in its `Option`.
    pub fn value_type(&self) -> TokenStream {
        let ty = &self.syntax.ty;
        if self.redefines.is_some() {
            quote!(<#ty as __flatfile::View>::Inner)
        } else {
            quote!(#ty)
        }
    }

    /// The counter of a `Vec`, if it is in the same struct.
    pub fn sibling_counter(&self) -> Option<&Member> {
        self.count.as_ref()?.counter.as_ref()?.sibling()
    }

    /// Whether its name and width are those of a column.
    pub fn has_own_column(&self) -> bool {
        matches!(
            self.role,
            Role::Column | Role::With(_) | Role::Remainder | Role::Separated | Role::Repeated
        )
    }

    pub fn shift_state(&self) -> Option<ShiftState> {
        ShiftState::of(self.options.shift_state, self.picture.map(|(_, picture)| picture))
    }

    /// What an error about the whole field points at.
    pub fn culprit(&self) -> TokenStream {
        self.syntax
            .ident
            .as_ref()
            .map_or_else(|| self.syntax.ty.to_token_stream(), ToTokens::to_token_stream)
    }
}
