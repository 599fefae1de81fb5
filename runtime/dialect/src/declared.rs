//! The types that hold declared options, made from the table.

use crate::{
    Blocking, Charset, Choice, Delimiter, HeaderMode, LocaleNames, Page, Pattern, Rdw, Sign, Symbol,
};

macro_rules! declare {
    (
        borrowing { $($text:ident: $text_type:ty = $text_default:expr, $_a:ident $(, by $_b:ident)?;)* }
        plain { $($plain:ident: $plain_type:ty = $plain_default:expr, $_c:ident $(, by $_d:ident)?;)* }
        value { $($suits:ident { $($value:ident: $value_type:ty, $_e:ident $(, by $_f:ident)?;)* })* }
        field $_field:tt
        words { $($(#[$meta:meta])* $words:ident { $($(#[$doc:meta])* $word:ident = $_g:literal),* })* }
    ) => {
        /// The file options, as declared. Each field is the attribute of the same name.
        #[derive(Clone, Copy, Debug)]
        pub struct FileOptions<'a> {
            $(pub $text: $text_type,)*
            $(pub $plain: $plain_type,)*
        }

        /// The file options that borrow nothing, and so can outlive an override.
        #[derive(Clone, Copy)]
        pub struct PlainOptions {
            $(pub $plain: $plain_type,)*
        }

        impl FileOptions<'_> {
            pub const DEFAULT: Self =
                FileOptions { $($text: $text_default,)* $($plain: $plain_default,)* };

            pub const fn plain(&self) -> PlainOptions {
                PlainOptions { $($plain: self.$plain,)* }
            }
        }

        /// The value options, as declared. Each field is the attribute of the same name.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct ValueOptions {
            $($(pub $value: Option<$value_type>,)*)*
        }

        /// The fields that a value option is meant for.
        #[derive(Clone, Copy)]
        pub enum Suits {
            $($suits,)*
        }

        impl Suits {
            pub const fn options(self) -> &'static [&'static str] {
                match self {
                    $(Suits::$suits => &[$(stringify!($value)),*],)*
                }
            }
        }

        impl ValueOptions {
            pub const DEFAULT: Self = ValueOptions { $($($value: None,)*)* };

            /// Whether any option that is meant for those fields is declared.
            pub const fn has_any(&self, suits: Suits) -> bool {
                match suits {
                    $(Suits::$suits => $(self.$value.is_some())||*,)*
                }
            }

            /// Drops the options that are meant for those fields.
            pub const fn clear(&mut self, suits: Suits) {
                match suits {
                    $(Suits::$suits => { $(self.$value = None;)* })*
                }
            }

            pub(crate) const fn or(&self, outer: &Self) -> Self {
                ValueOptions {
                    $($($value: match self.$value {
                        None => outer.$value,
                        declared => declared,
                    },)*)*
                }
            }
        }

        $(
            $(#[$meta])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $words {
                $($(#[$doc])* $word,)*
            }
        )*
    };
}

with_options!(declare);
