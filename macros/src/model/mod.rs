//! One model of a derived type, from which both its reader and its writer are emitted.

mod field;
mod record;
mod role;

pub use crate::attr::values::member_name;
pub use field::{Count, Field};
pub use record::Record;
pub use role::Role;

use crate::attr::choice::FieldPath;
use crate::attr::naming::Naming;
use crate::attr::options;
use crate::attr::record::{Constant, Value};
use crate::attr::values::{parsed, path, positive};
use crate::attr::{Place, Settings};
use crate::errors::{Errors, unknown};
use flatfile_dialect::{Compiler, Encoding, FileOptions, OrderError, StateTable, ValueOptions};
use proc_macro2::TokenStream;
use record::Defaults;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, ExprPath, Ident};

pub struct File<'a> {
    pub input: &'a DeriveInput,
    pub runtime: TokenStream,
    pub settings: Settings<'a>,
    pub dialect: FileOptions<'static>,
    /// Absent if the declared one is unknown.
    pub encoding: Option<Encoding>,
    pub value_options: ValueOptions,
    pub validate: Option<ExprPath>,
    /// The variants, or the struct itself.
    pub records: Vec<Record<'a>>,
    pub order: Option<(&'static str, StateTable)>,
    pub by: Option<FieldPath>,
}

impl<'a> File<'a> {
    pub fn new(input: &'a DeriveInput, errors: &'a Errors) -> File<'a> {
        let place = if matches!(input.data, Data::Enum(_)) { Place::Enum } else { Place::Struct };
        let mut settings = Settings::new(&input.attrs, place, errors);
        let kind = settings.file_kind();
        settings.keep_those_for(&kind);
        let (dialect, value_options) = (options::file(&settings), options::value(&settings, true));
        let (naming, length) = (Naming::parse(&settings), settings.get("record_length", positive));
        let compiler = options::compiler(&settings).unwrap_or(Compiler::Ibm);
        let defaults = Defaults { kind, value_options, naming, length, compiler };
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
            runtime: settings.runtime(),
            encoding: dialect.find_encoding().ok(),
            validate: settings.get("validate", path),
            order: settings.get("order", parsed(|pattern| order(pattern, &records))),
            by: settings.get("by", FieldPath::parse),
            input,
            settings,
            dialect,
            value_options,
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
