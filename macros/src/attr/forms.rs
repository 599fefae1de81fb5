//! How an option of each type is read.

use super::Settings;
use super::values::{self, one_or_list, parsed, word};
use flatfile_dialect::{
    Blocking, Charset, Choice, Delimiter, HeaderMode, LocaleNames, Page, Pattern, Rdw, Sign, Symbol,
};
use syn::parse::ParseStream;

pub trait Form: Sized {
    /// The option's value, if it is given and can be read.
    fn read(settings: &Settings, name: &str) -> Option<Self>;
}

/// The types that are read from what follows `name =`.
macro_rules! forms {
    ($($type:ty => $parse:expr,)*) => {$(
        impl Form for $type {
            fn read(settings: &Settings, name: &str) -> Option<Self> {
                settings.get(name, $parse)
            }
        }
    )*};
}
pub(super) use forms;

forms! {
    usize => values::number,
    char => values::character,
    &'static str => values::text,
    &'static [&'static str] => one_or_list(values::text),
    Symbol<'static> => values::symbol,
    &'static [Symbol<'static>] => one_or_list(values::symbol),
    Choice<'static> => values::choice,
    Delimiter<'static> => delimiter,
    &'static [Pattern] => one_or_list(parsed(pattern)),
    &'static LocaleNames => parsed(locale),
    &'static Charset => parsed(|text| Ok(&*Box::leak(Box::new(Charset::parse(text)?)))),
}

impl Form for &'static [Sign] {
    fn read(settings: &Settings, name: &str) -> Option<Self> {
        let setting = settings.find(name)?;
        if setting.list.is_none() {
            return settings.value(setting, &one_or_list(word(&Sign::WORDS)));
        }
        let parts = settings.inside(setting, &["negative", "positive", "leading"]);
        parts.require(setting, &["negative"], "sign(negative = \"…\")");
        let (negative, positive) =
            (parts.get("negative", values::text)?, parts.get("positive", values::text));
        Some(
            vec![Sign::Marks {
                negative,
                positive: positive.unwrap_or(""),
                leading: parts.flag("leading"),
            }]
            .leak(),
        )
    }
}

impl<T: Form> Form for Option<T> {
    fn read(settings: &Settings, name: &str) -> Option<Self> {
        Some(Some(T::read(settings, name)?))
    }
}

impl Form for bool {
    fn read(settings: &Settings, name: &str) -> Option<bool> {
        settings.switch(name)
    }
}

impl Form for HeaderMode {
    fn read(settings: &Settings, name: &str) -> Option<HeaderMode> {
        settings.flag_or(name, HeaderMode::Names, &header_mode)
    }
}

impl Form for Page {
    fn read(settings: &Settings, name: &str) -> Option<Page> {
        let parts = settings.inside(settings.find(name)?, &["records", "header", "footer"]);
        let count = |name| usize::read(&parts, name).unwrap_or(0);
        let page =
            Page { records: count("records"), header: count("header"), footer: count("footer") };
        (!parts.is_flawed()).then_some(page)
    }
}

impl Form for Blocking {
    fn read(settings: &Settings, name: &str) -> Option<Blocking> {
        let setting = settings.find(name)?;
        let parts = settings.inside(setting, &["records", "fill"]);
        parts.require(setting, &["records", "fill"], "block(records = 10, fill = '9')");
        let (records, fill) =
            (parts.get("records", values::positive), parts.get("fill", values::symbol));
        Some(Blocking { records: records?, fill: fill? })
    }
}

impl Form for Rdw {
    fn read(settings: &Settings, name: &str) -> Option<Rdw> {
        let parts = settings.inside(settings.find(name)?, &["little_endian", "excludes_header"]);
        Some(Rdw {
            little_endian: parts.flag("little_endian"),
            excludes_header: parts.flag("excludes_header"),
        })
    }
}

/// The readers that the table names after `by`.
pub mod by {
    use super::{Settings, Symbol, null_symbols, values};

    pub fn flag(settings: &Settings, name: &str) -> Option<bool> {
        settings.flag(name).then_some(true)
    }

    pub fn null_chars(settings: &Settings, name: &str) -> Option<&'static [Symbol<'static>]> {
        settings.get(name, null_symbols)
    }

    pub fn width(settings: &Settings, name: &str) -> Option<Option<usize>> {
        Some(settings.get(name, values::positive))
    }

    pub fn position(settings: &Settings, name: &str) -> Option<Option<usize>> {
        Some(settings.get(name, values::position))
    }
}

fn null_symbols(input: ParseStream) -> syn::Result<&'static [Symbol<'static>]> {
    let (span, is_list) = (input.span(), input.peek(syn::token::Bracket));
    let symbols = one_or_list(values::symbol)(input)?;
    if is_list && symbols.len() == 1 {
        let message = "a list as `null_char` has two or more; write one without brackets, beside `repeat_null`";
        return Err(syn::Error::new(span, message));
    }
    Ok(symbols)
}

fn header_mode(input: ParseStream) -> syn::Result<HeaderMode> {
    match input.parse::<Option<syn::LitBool>>()? {
        Some(flag) => Ok(if flag.value { HeaderMode::Names } else { HeaderMode::Absent }),
        None => word(&[("ignore", HeaderMode::Ignore), ("comment", HeaderMode::Comment)])(input),
    }
}

fn delimiter(input: ParseStream) -> syn::Result<Delimiter<'static>> {
    if input.fork().parse::<syn::Ident>().is_ok_and(|name| name == "blanks") {
        return input.parse::<syn::Ident>().map(|_| Delimiter::Blanks);
    } else if input.peek(syn::token::Bracket) {
        return one_or_list(values::symbol)(input).map(Delimiter::AnyOf);
    }
    Ok(Delimiter::AnyOf(values::choice(input)?.or(None).as_slice().to_vec().leak()))
}

fn pattern(text: &'static str) -> Result<Pattern, String> {
    Ok(Pattern { text, parts: Pattern::parse(text)?.leak() })
}

#[cfg(feature = "locales")]
fn locale(name: &str) -> Result<&'static LocaleNames, String> {
    use pure_rust_locales::{Locale, locale_match};
    let unknown =
        |_| format!("unknown locale {name:?}; write its language and country, as in \"fr_FR\"");
    let locale = Locale::try_from(name.replace('-', "_").as_str()).map_err(unknown)?;
    let trimmed =
        |words: &[&'static str]| &*words.iter().map(|word| word.trim()).collect::<Vec<_>>().leak();
    let meridiems = trimmed(locale_match!(locale => LC_TIME::AM_PM));
    Ok(Box::leak(Box::new(LocaleNames {
        months: trimmed(locale_match!(locale => LC_TIME::MON)),
        short_months: trimmed(locale_match!(locale => LC_TIME::ABMON)),
        weekdays: trimmed(locale_match!(locale => LC_TIME::DAY)),
        short_weekdays: trimmed(locale_match!(locale => LC_TIME::ABDAY)),
        meridiems: if meridiems.contains(&"") { &["AM", "PM"] } else { meridiems },
    })))
}

#[cfg(not(feature = "locales"))]
fn locale(_: &str) -> Result<&'static LocaleNames, String> {
    Err("`locale` needs flatfile's feature `locales`".into())
}
