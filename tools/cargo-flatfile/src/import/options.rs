//! The options that an import can declare, and how each is spelled.

use crate::rust::number;
use flatfile_dialect::{
    Align, Choice, Delimiter, Extra, FileOptions, HeaderMode, OtherLineEnds, Page, Pattern,
    QuoteStyle, Sign, Symbol, ValueOptions, WidthUnit,
};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub trait Options: Copy {
    /// Those that differ from the default, each with its name.
    fn declared(&self) -> Vec<(&'static str, TokenStream)>;
    fn reset(&mut self, name: &str);
}

macro_rules! options {
    ($type:ty: $($name:ident)*) => {
        impl Options for $type {
            fn declared(&self) -> Vec<(&'static str, TokenStream)> {
                let mut declared = Vec::new();
                $(if self.$name != Self::DEFAULT.$name {
                    let value = self.$name.spelled();
                    let joint = (!value.is_empty() && stringify!($name) != "page").then(|| quote!(=));
                    declared.push((stringify!($name), quote!($name #joint #value)));
                })*
                declared
            }

            fn reset(&mut self, name: &str) {
                $(if name == stringify!($name) {
                    self.$name = Self::DEFAULT.$name;
                })*
            }
        }
    };
}

options!(FileOptions<'static>:
    fixed encoding unit delimiter merge_delimiters trailing_delimiter quote quote_style quote_escape
    escape escape_only_delimiters escape_escape keep_escapes multiline terminator other_line_ends
    write_terminator line_sequential record_gap gap skip_rows header skip_after_header footer_rows
    wrapped_lines page keep_empty_rows extra_columns
);
options!(ValueOptions:
    null quoted_null null_char repeat_null trim pad decimal thousands currency scale sign percent
    format lenient_dates
);

pub trait Spelled {
    /// Nothing for an option that stands alone.
    fn spelled(&self) -> TokenStream;
}

macro_rules! spelled {
    ($($($type:ty),+ => |$value:ident| $tokens:expr;)*) => {
        $($(impl Spelled for $type {
            fn spelled(&self) -> TokenStream {
                let $value = *self;
                $tokens
            }
        })+)*
    };
}

spelled! {
    bool => |is_on| if is_on { quote!() } else { quote!(false) };
    char, &str => |text| quote!(#text);
    usize => |count| {
        let count = number(count);
        quote!(#count)
    };
    Align, Extra, HeaderMode, OtherLineEnds, QuoteStyle, Sign, WidthUnit => |word| {
        format!("{word:?}").to_lowercase().as_str().spelled()
    };
    Pattern => |pattern| pattern.text.spelled();
    Symbol<'_> => |symbol| match symbol {
        Symbol::Text(text) => text.parse::<char>().map_or(text.spelled(), |one| one.spelled()),
        Symbol::Byte(byte) => {
            let byte = Literal::byte_character(byte);
            quote!(#byte)
        }
    };
    Choice<'_> => |choice| choice.or(None).map_or(quote!(false), |symbol| symbol.spelled());
    Delimiter<'_> => |delimiter| match delimiter {
        Delimiter::AnyOf([]) => quote!(false),
        Delimiter::AnyOf(symbols) => symbols.spelled(),
        Delimiter::Blanks => quote!(blanks),
    };
    Page => |page| {
        let [records, header, footer] = [page.records, page.header, page.footer].map(number);
        quote!((records = #records, header = #header, footer = #footer))
    };
}

impl<T: Spelled> Spelled for Option<T> {
    fn spelled(&self) -> TokenStream {
        self.as_ref().map(T::spelled).unwrap_or_default()
    }
}

impl<T: Spelled> Spelled for &[T] {
    fn spelled(&self) -> TokenStream {
        let items = self.iter().map(T::spelled);
        if self.len() == 1 { quote!(#(#items)*) } else { quote!([#(#items),*]) }
    }
}
