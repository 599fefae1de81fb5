//! One model of a derived type, from which both its reader and its writer are emitted.

use crate::attr::choice::{self, FieldPath};
use crate::attr::naming::Naming;
use crate::attr::options::{self, FieldOptions};
use crate::attr::record::{self, Constant, Value};
use crate::attr::totals::{Access, Total, totals};
pub use crate::attr::values::member_name;
use crate::attr::values::{self, parsed, path, position, positive, text, word};
use crate::attr::{FileKind, Place, Settings};
use crate::errors::{Errors, unknown};
use flatfile_dialect::{
    Align, Compiler, Encoding, FileOptions, OrderError, Picture, ShiftState, StateTable,
    ValueOptions, When,
};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, ExprPath, Fields, Ident, Member};

pub struct File<'a> {
    pub input: &'a DeriveInput,
    pub runtime: TokenStream,
    pub settings: Settings<'a>,
    pub dialect: FileOptions<'static>,
    /// Absent if the declared one is unknown.
    pub encoding: Option<Encoding>,
    pub style: ValueOptions,
    pub validate: Option<ExprPath>,
    /// The variants, or the struct itself.
    pub records: Vec<Record<'a>>,
    pub order: Option<(&'static str, StateTable)>,
    pub by: Option<FieldPath>,
}

pub struct Record<'a> {
    pub ident: &'a Ident,
    /// A variant's own options. A struct's are the file's.
    pub variant_settings: Option<Settings<'a>>,
    pub is_newtype: bool,
    pub is_other: bool,
    pub when: &'static [(When, Span)],
    /// With the enum's as defaults.
    pub style: ValueOptions,
    pub length: Option<usize>,
    pub compiler: Compiler,
    pub constants: Vec<Constant>,
    pub totals: Vec<Total>,
    pub validate: Option<ExprPath>,
    pub fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    pub syntax: &'a syn::Field,
    pub member: Member,
    pub settings: Settings<'a>,
    pub role: Role,
    pub name: String,
    pub aliases: Vec<&'static str>,
    pub style: ValueOptions,
    pub options: FieldOptions,
    pub picture: Option<(&'static str, Picture)>,
    pub count: Option<Count>,
    pub by: Option<FieldPath>,
    pub redefines: Option<Member>,
    /// Holds the expression, if there is one.
    pub default: Option<Option<TokenStream>>,
    pub validate: Option<ExprPath>,
}

pub enum Role {
    Column,
    With(ExprPath),
    Flatten,
    /// The bytes of an `other` variant.
    Area,
    Rest,
    /// `rest` on text.
    Remainder,
    Separated,
    Repeated,
    Skip,
    RowNumber {
        is_per_file: bool,
    },
    LineNumber,
    FileName,
}

pub struct Count {
    /// A `Vec` of constant length has none.
    pub counter: Option<FieldPath>,
    pub max: usize,
}

/// What a type's own options hand down to its records.
struct Defaults {
    kind: FileKind,
    style: ValueOptions,
    naming: Option<Naming>,
    length: Option<usize>,
    compiler: Compiler,
}

/// The path of the runtime crate.
pub fn runtime(settings: &Settings) -> TokenStream {
    settings.get("crate", path).map_or_else(|| quote!(::flatfile), ToTokens::into_token_stream)
}

impl<'a> File<'a> {
    pub fn new(input: &'a DeriveInput, errors: &'a Errors) -> File<'a> {
        let place = if matches!(input.data, Data::Enum(_)) { Place::Enum } else { Place::Struct };
        let mut settings = Settings::new(&input.attrs, place, errors);
        let kind = settings.file_kind();
        settings.keep_those_for(&kind);
        let (dialect, style) = (options::file(&settings), options::value(&settings, true));
        let (naming, length) = (Naming::parse(&settings), settings.get("record_length", positive));
        let compiler = options::compiler(&settings).unwrap_or(Compiler::Ibm);
        let defaults = Defaults { kind, style, naming, length, compiler };
        let records: Vec<_> = match &input.data {
            Data::Struct(data) => {
                vec![Record::of_struct(&input.ident, &data.fields, &settings, &defaults)]
            }
            Data::Enum(data) => {
                data.variants.iter().map(|it| Record::of_variant(it, &defaults, errors)).collect()
            }
            Data::Union(_) => Vec::new(),
        };
        File {
            runtime: runtime(&settings),
            encoding: dialect.find_encoding().ok(),
            validate: settings.get("validate", path),
            order: settings.get("order", parsed(|pattern| order(pattern, &records))),
            by: settings.get("by", FieldPath::parse),
            input,
            settings,
            dialect,
            style,
            records,
        }
    }

    pub fn is_enum(&self) -> bool {
        matches!(self.input.data, Data::Enum(_))
    }

    /// Whether `when` chooses among its variants.
    pub fn is_choice(&self) -> bool {
        self.records.iter().any(|record| !record.when.is_empty())
    }

    pub fn record_named(&self, name: &Ident) -> Option<&Record<'a>> {
        self.records.iter().find(|record| record.ident.unraw() == name.unraw())
    }

    /// The columns that a constant takes, or the character that the encoding lacks.
    pub fn constant_width(&self, constant: &Constant) -> Result<usize, char> {
        let encoding = self.encoding.as_ref().unwrap_or(const { &Encoding::UTF_8 });
        let bytes = match &constant.value {
            Value::Text(text) => flatfile_dialect::Symbol::Text(text).encode(encoding)?,
            Value::Bytes(bytes) => bytes.clone(),
        };
        Ok(if self.dialect.fixed { encoding.width(&bytes, self.dialect.unit) } else { 1 })
    }
}

fn order(pattern: &'static str, records: &[Record]) -> Result<(&'static str, StateTable), String> {
    let names: Vec<_> = records.iter().map(|record| record.ident.unraw().to_string()).collect();
    StateTable::compile(pattern, &names).map(|table| (pattern, table)).map_err(
        |error| match error {
            OrderError::UnknownName(name) => unknown(&name, "variant of this enum", &names),
            OrderError::Other(message) => message,
        },
    )
}

impl<'a> Record<'a> {
    fn of_struct(
        ident: &'a Ident,
        fields: &'a Fields,
        settings: &Settings<'a>,
        defaults: &Defaults,
    ) -> Record<'a> {
        Record {
            ident,
            variant_settings: None,
            is_newtype: false,
            style: defaults.style,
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

    fn of_variant(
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
            field.role = if settings.has("other") && is_bytes(&field.syntax.ty) {
                Role::Area
            } else {
                Role::Flatten
            };
            field.name = variant.ident.unraw().to_string();
        }
        Record {
            ident: &variant.ident,
            is_newtype,
            style: options::value(&settings, false).within(&defaults.style),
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

    /// The field that a total names directly. Those of a newtype's struct are out of sight.
    pub fn field_at(&self, access: &Access) -> Option<&Field<'a>> {
        let [(member, false)] = &access.0[..] else { return None };
        self.fields.iter().find(|field| !self.is_newtype && field.member == *member)
    }

    /// The fields that are in the file.
    pub fn members(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| field.is_in_file())
    }

    pub fn filled(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| field.is_filled())
    }

    pub fn member_index(&self, member: &Member) -> Option<usize> {
        self.members().position(|field| member_name(&field.member) == member_name(member))
    }
}

impl<'a> Field<'a> {
    fn all(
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
            style: options::value(&settings, false),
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

/// Whether the type is spelled as text. Any other `rest` collects a header's unclaimed columns.
fn is_text(ty: &syn::Type) -> bool {
    match ty {
        syn::Type::Reference(_) => true,
        syn::Type::Group(group) => is_text(&group.elem),
        syn::Type::Path(path) => path.path.segments.last().is_some_and(|last| {
            ["String", "Box", "Cow", "Option"].iter().any(|name| last.ident == name)
        }),
        _ => false,
    }
}

fn is_bytes(ty: &syn::Type) -> bool {
    let spelling = ty.to_token_stream().to_string().replace(' ', "");
    spelling.ends_with("Vec<u8>") || spelling.ends_with("[u8]")
}

impl Role {
    fn new(settings: &Settings, ty: &syn::Type) -> Role {
        let flags = [
            ("skip", Role::Skip),
            ("flatten", Role::Flatten),
            ("rest", if is_text(ty) { Role::Remainder } else { Role::Rest }),
            ("repeated", Role::Repeated),
            ("line_number", Role::LineNumber),
            ("file_name", Role::FileName),
        ];
        let flagged = flags.into_iter().find(|(name, _)| settings.flag(name)).map(|(_, role)| role);
        let numbered = || {
            settings
                .flag_or("row_number", false, &word(&[("per_file", true)]))
                .map(|is_per_file| Role::RowNumber { is_per_file })
        };
        flagged
            .or_else(numbered)
            .or_else(|| settings.get("with", path).map(Role::With))
            .unwrap_or(if settings.has("separator") { Role::Separated } else { Role::Column })
    }

    /// The option that gives a field this role.
    pub fn option(&self) -> &'static str {
        match self {
            Role::Column | Role::Area => "",
            Role::With(_) => "with",
            Role::Flatten => "flatten",
            Role::Rest | Role::Remainder => "rest",
            Role::Separated => "separator",
            Role::Repeated => "repeated",
            Role::Skip => "skip",
            Role::RowNumber { .. } => "row_number",
            Role::LineNumber => "line_number",
            Role::FileName => "file_name",
        }
    }
}
