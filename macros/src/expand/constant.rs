//! The options as constant expressions.

use flatfile_dialect::{
    Align, Choice, Extra, FileOptions, HeaderMode, LocaleNames, Missing, Padding, Page, Pattern,
    PatternPart, Picture, QuoteStyle, Rdw, ShiftState, Sign, SignPlace, Symbol, Term, Usage,
    ValueOptions, WidthUnit,
};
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

/// With `..base`, the fields that it already has right are left out.
macro_rules! emit_structs {
    ($($name:ident $(<$lifetime:lifetime>)? { $($field:ident),* $(; ..$base:ident)? })*) => {$(
        impl Emit for $name $(<$lifetime>)? {
            fn emit(&self) -> TokenStream {
                let base: Option<(Self, TokenStream)> =
                    None $(.or(Some((Self::$base, quote!(..__flatfile::dialect::$name::$base)))))?;
                // Listing the fields here makes it a compile error to forget a new one.
                let Self { $($field),* } = self;
                let mut fields = TokenStream::new();
                $(if base.as_ref().is_none_or(|(base, _)| base.$field != *$field) {
                    let value = $field.emit();
                    fields.extend(quote!($field: #value,));
                })*
                let rest = base.map(|(_, rest)| rest);
                quote!(__flatfile::dialect::$name { #fields #rest })
            }
        }
    )*};
}

emit_literals!(bool, char, u8, i32, u64, usize, &str);
emit_plain_enums!(
    Align, Extra, HeaderMode, Missing, Padding, QuoteStyle, ShiftState, Sign, Term, WidthUnit,
    Usage
);
emit_structs! {
    FileOptions<'_> {
        fixed, encoding, bom, terminator, write_terminator, skip_rows, header, deny_unknown_columns,
        skip_after_header, footer_rows, wrapped_lines, page, comment, keep_empty_rows, missing_columns,
        extra_columns, delimiter, merge_delimiters, trailing_delimiter, quote, quote_escape, escape,
        escape_escape, keep_escapes, escape_sequences, multiline, quote_style, escape_formulas, unit,
        gap, record_gap, line_sequential, rdw, bdw, ieee_floats; ..DEFAULT
    }
    ValueOptions {
        null, quoted_null, null_char, repeat_null, trim, pad, filler_pad, missing_pad, truncate,
        decimal, thousands, currency, decimals, scale, sign, format, locale, lenient_dates,
        true_value, false_value, quote_style; ..DEFAULT
    }
    LocaleNames { months, short_months, weekdays, short_weekdays, meridiems }
    Page { records, header, footer }
    Pattern { text, parts }
    Picture { usage, width, digits, scale, sign, point }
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

impl Emit for &LocaleNames {
    fn emit(&self) -> TokenStream {
        let names = LocaleNames::emit(self);
        quote!(&#names)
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
