//! What a field stands for in its record, as its options and its type's spelling say.

use crate::attr::Settings;
use crate::attr::values::{path, word};
use quote::ToTokens;
use syn::ExprPath;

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

impl Role {
    pub(super) fn new(settings: &Settings, ty: &syn::Type) -> Role {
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

    /// The role of a newtype variant's field, by the variant's settings.
    pub(super) fn of_newtype(settings: &Settings, ty: &syn::Type) -> Role {
        if settings.has("other") && is_bytes(ty) { Role::Area } else { Role::Flatten }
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
