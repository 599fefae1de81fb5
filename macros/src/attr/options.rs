//! The parser and the vocabulary of the options in the table.

use super::Settings;
use super::forms::{Form, by, forms};
use super::values::word;
use super::vocabulary::Files;
// The table names the types of its options.
use flatfile_dialect::*;

macro_rules! read {
    ($settings:ident, $name:ident) => {
        Form::read($settings, stringify!($name))
    };
    ($settings:ident, $name:ident, $reader:ident) => {
        by::$reader($settings, stringify!($name))
    };
}

pub fn compiler(settings: &Settings) -> Option<Compiler> {
    read!(settings, compiler)
}

macro_rules! parse {
    (
        borrowing { $($text:ident: $_a:ty = $text_default:expr, $text_files:ident $(, by $text_by:ident)?;)* }
        plain { $($plain:ident: $_b:ty = $plain_default:expr, $plain_files:ident $(, by $plain_by:ident)?;)* }
        value { $($_c:ident { $($value:ident: $_d:ty, $value_files:ident $(, by $value_by:ident)?;)* })* }
        field { $($field:ident: $type:ty = $default:expr, $field_files:ident $(, by $field_by:ident)?;)* }
        words { $($(#[$_e:meta])* $words:ident { $($(#[$_f:meta])* $word:ident = $spelling:literal),* })* }
    ) => {
        pub const FILE: &[(&str, Files)] = &[
            $((stringify!($text), Files::$text_files),)*
            $((stringify!($plain), Files::$plain_files),)*
        ];
        pub const VALUE: &[(&str, Files)] = &[$($((stringify!($value), Files::$value_files),)*)*];
        pub const FIELD: &[(&str, Files)] = &[$((stringify!($field), Files::$field_files),)*];

        /// Each field is the attribute, and the field of the runtime's `FieldDecl`, of the same name.
        pub struct FieldOptions {
            $(pub $field: $type,)*
        }

        pub fn file(settings: &Settings) -> FileOptions<'static> {
            FileOptions {
                $($text: read!(settings, $text $(, $text_by)?).unwrap_or($text_default),)*
                $($plain: read!(settings, $plain $(, $plain_by)?).unwrap_or($plain_default),)*
            }
        }

        /// On the outermost type an option that is also a file option counts as that alone, so
        /// that `Options` may override it.
        pub fn value(settings: &Settings, is_outermost: bool) -> ValueOptions {
            let is_file_option = |name| is_outermost && FILE.iter().any(|option| option.0 == name);
            ValueOptions {
                $($($value: match is_file_option(stringify!($value)) {
                    true => None,
                    false => read!(settings, $value $(, $value_by)?),
                },)*)*
            }
        }

        pub fn field(settings: &Settings) -> FieldOptions {
            FieldOptions {
                $($field: read!(settings, $field $(, $field_by)?).unwrap_or($default),)*
            }
        }

        forms! { $($words => word(&[$(($spelling, $words::$word)),*]),)* }
    };
}

with_options!(parse);
