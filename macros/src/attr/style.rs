//! The value options.

use super::Settings;
use super::dialect::QUOTE_STYLES;
use super::values::{character, number, one_or_list, parsed, symbol, text, word};
use flatfile_dialect::{LocaleNames, Pattern, Sign, ValueOptions};

/// On the outermost type `quote_style` is a file option, which `Options` may override.
pub fn parse(settings: &Settings, is_outermost: bool) -> ValueOptions {
    ValueOptions {
        null: settings.get("null", one_or_list(text)),
        quoted_null: settings.switch("quoted_null"),
        null_char: settings.get("null_char", symbol),
        repeat_null: settings.switch("repeat_null"),
        trim: settings.switch("trim"),
        pad: settings.get("pad", one_or_list(symbol)),
        filler_pad: settings.get("filler_pad", symbol),
        missing_pad: settings.get("missing_pad", character),
        truncate: settings.switch("truncate"),
        decimal: settings.get("decimal", character),
        thousands: settings.get("thousands", character),
        currency: settings.get("currency", text),
        decimals: settings.get("decimals", number),
        scale: settings.get("scale", number),
        sign: settings.get(
            "sign",
            word(&[
                ("trailing", Sign::Trailing),
                ("always", Sign::Always),
                ("parentheses", Sign::Parentheses),
            ]),
        ),
        format: settings.get(
            "format",
            one_or_list(parsed(|text| Ok(Pattern { text, parts: Pattern::parse(text)?.leak() }))),
        ),
        locale: settings.get("locale", parsed(locale)),
        lenient_dates: settings.switch("lenient_dates"),
        true_value: settings.get("true_value", text),
        false_value: settings.get("false_value", text),
        quote_style: if is_outermost {
            None
        } else {
            settings.get("quote_style", word(QUOTE_STYLES))
        },
    }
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
