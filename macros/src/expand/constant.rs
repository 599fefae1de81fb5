//! The options as constant expressions.

use crate::attr::choice::FieldPath;
use crate::attr::options::FieldOptions;
// The table names the types of its options.
use flatfile_dialect::*;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

pub trait Emit {
    fn emit(&self) -> TokenStream;
}

macro_rules! emit_literals {
    ($($type:ty),*) => {$(
        impl Emit for $type {
            fn emit(&self) -> TokenStream {
                self.to_token_stream()
            }
        }
    )*};
}

macro_rules! emit_plain_enums {
    ($($type:ident),*) => {$(
        impl Emit for $type {
            fn emit(&self) -> TokenStream {
                let variant = format_ident!("{}", format!("{self:?}"));
                quote!(__flatfile::dialect::$type::#variant)
            }
        }
    )*};
}

macro_rules! emit_structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Emit for $name {
            fn emit(&self) -> TokenStream {
                // Listing the fields here makes it a compile error to forget a new one.
                let Self { $($field),* } = self;
                let mut fields = TokenStream::new();
                $(push_entry(&mut fields, stringify!($field), $field);)*
                quote!(__flatfile::dialect::$name { #fields })
            }
        }
    )*};
}

/// Appends `name: value,`.
pub fn push_entry(entries: &mut TokenStream, name: &str, value: &dyn Emit) {
    let (name, value) = (format_ident!("{name}"), value.emit());
    entries.extend(quote!(#name: #value,));
}

/// The entries for those options that differ from their defaults. What is left out need not be
/// compiled.
macro_rules! entries {
    ($options:ident, $($name:ident = $default:expr,)*) => {{
        let mut entries = TokenStream::new();
        $(if $options.$name != $default {
            push_entry(&mut entries, stringify!($name), &$options.$name);
        })*
        entries
    }};
}

macro_rules! emit_options {
    (
        borrowing { $($text:ident: $_a:ty = $_b:expr, $_c:ident $(, by $_d:ident)?;)* }
        plain { $($plain:ident: $_e:ty = $_f:expr, $_g:ident $(, by $_h:ident)?;)* }
        value { $($_i:ident { $($value:ident: $_j:ty, $_k:ident $(, by $_l:ident)?;)* })* }
        field { $($field:ident: $_m:ty = $default:expr, $_n:ident $(, by $_o:ident)?;)* }
        words { $($(#[$_p:meta])* $words:ident $_q:tt)* }
    ) => {
        impl Emit for FileOptions<'_> {
            fn emit(&self) -> TokenStream {
                let base = FileOptions::DEFAULT;
                let entries = entries!(self, $($text = base.$text,)* $($plain = base.$plain,)*);
                let path = quote!(__flatfile::dialect::FileOptions);
                quote!(#path { #entries ..#path::DEFAULT })
            }
        }

        impl Emit for ValueOptions {
            fn emit(&self) -> TokenStream {
                let entries = entries!(self, $($($value = None,)*)*);
                let path = quote!(__flatfile::dialect::ValueOptions);
                quote!(#path { #entries ..#path::DEFAULT })
            }
        }

        impl FieldOptions {
            /// The entries of a `FieldDecl`.
            pub fn entries(&self) -> TokenStream {
                entries!(self, $($field = $default,)*)
            }
        }

        emit_plain_enums!($($words),*);
    };
}

with_options!(emit_options);
emit_literals!(bool, char, u8, i32, u64, u128, usize, &str);
emit_plain_enums!(HeaderMode, Padding, Term, Usage);
emit_structs! {
    Blocking { records, fill }
    Charset { text, ascii, ranges }
    LocaleNames { months, short_months, weekdays, short_weekdays, meridiems }
    Mask { positions, point, fill, floating, is_zero_blank, currency }
    Page { records, header, footer }
    Pattern { text, parts }
    Picture { usage, width, digits, scale, sign, point, is_x86, is_justified, mask }
    Rdw { little_endian, excludes_header }
    SignPlace { leading, separate }
}

impl<T: Emit> Emit for Option<T> {
    fn emit(&self) -> TokenStream {
        self.as_ref()
            .map(T::emit)
            .map_or_else(|| quote!(__flatfile::None), |value| quote!(__flatfile::Some(#value)))
    }
}

impl Emit for TokenStream {
    fn emit(&self) -> TokenStream {
        self.clone()
    }
}

impl<T: Emit> Emit for &[T] {
    fn emit(&self) -> TokenStream {
        let items = self.iter().map(T::emit);
        quote!(&[#(#items),*])
    }
}

impl<T: Emit> Emit for &T {
    fn emit(&self) -> TokenStream {
        let value = T::emit(self);
        quote!(&#value)
    }
}

impl Emit for (char, char) {
    fn emit(&self) -> TokenStream {
        let (first, last) = self;
        quote!((#first, #last))
    }
}

impl Emit for When {
    fn emit(&self) -> TokenStream {
        match self {
            When::Text(first, last) => quote!(__flatfile::dialect::When::Text(#first, #last)),
            When::Number(first, last) => quote!(__flatfile::dialect::When::Number(#first, #last)),
        }
    }
}

impl Emit for FieldPath {
    fn emit(&self) -> TokenStream {
        let names = self.names();
        quote!(&[#(#names),*])
    }
}

impl Emit for Sign {
    fn emit(&self) -> TokenStream {
        let sign = match self {
            Sign::Marks { negative, positive, leading } => {
                quote!(Marks { negative: #negative, positive: #positive, leading: #leading })
            }
            word => format_ident!("{}", format!("{word:?}")).into_token_stream(),
        };
        quote!(__flatfile::dialect::Sign::#sign)
    }
}

impl Emit for Delimiter<'_> {
    fn emit(&self) -> TokenStream {
        match self {
            Delimiter::AnyOf(symbols) => {
                let symbols = symbols.emit();
                quote!(__flatfile::dialect::Delimiter::AnyOf(#symbols))
            }
            Delimiter::Blanks => quote!(__flatfile::dialect::Delimiter::Blanks),
        }
    }
}

impl Emit for Symbol<'_> {
    fn emit(&self) -> TokenStream {
        match self {
            Symbol::Text(text) => quote!(__flatfile::dialect::Symbol::Text(#text)),
            Symbol::Byte(byte) => quote!(__flatfile::dialect::Symbol::Byte(#byte)),
        }
    }
}

impl Emit for Choice<'_> {
    fn emit(&self) -> TokenStream {
        match self.or(None).as_ref().map(Symbol::emit) {
            Some(symbol) => quote!(__flatfile::dialect::Choice::Is(#symbol)),
            None if *self == Choice::Off => quote!(__flatfile::dialect::Choice::Off),
            None => quote!(__flatfile::dialect::Choice::Undeclared),
        }
    }
}

impl Emit for PatternPart {
    fn emit(&self) -> TokenStream {
        let part = match self {
            PatternPart::Literal(literal) => quote!(Literal(#literal)),
            PatternPart::Number(term, padding) => {
                let (term, padding) = (term.emit(), padding.emit());
                quote!(Number(#term, #padding))
            }
            PatternPart::MonthName { short } => quote!(MonthName { short: #short }),
            PatternPart::WeekdayName { short } => quote!(WeekdayName { short: #short }),
            PatternPart::Meridiem => quote!(Meridiem),
            PatternPart::Fraction { dot, digits } => {
                let digits = digits.emit();
                quote!(Fraction { dot: #dot, digits: #digits })
            }
            PatternPart::Offset { colon } => quote!(Offset { colon: #colon }),
        };
        quote!(__flatfile::dialect::PatternPart::#part)
    }
}
