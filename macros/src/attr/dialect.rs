//! The file options.

use super::Settings;
use super::values::{choice, number, one_or_list, symbol, text, word};
use flatfile_dialect::{
    Choice, Extra, FileOptions, HeaderMode, Missing, Page, QuoteStyle, Rdw, Symbol, WidthUnit,
};
use syn::parse::ParseStream;

pub const QUOTE_STYLES: &[(&str, QuoteStyle)] = &[
    ("needed", QuoteStyle::Needed),
    ("text", QuoteStyle::Text),
    ("always", QuoteStyle::Always),
    ("never", QuoteStyle::Never),
];

const MISSING: &[(&str, Missing)] = &[
    ("error", Missing::Error),
    ("null", Missing::Null),
    ("default", Missing::Default),
    ("pad", Missing::Pad),
    ("discard", Missing::Discard),
];

pub fn parse(settings: &Settings) -> FileOptions<'static> {
    let is_on = |name| settings.switch(name).unwrap_or(false);
    let count = |name| settings.get(name, number).unwrap_or(0);
    let choice = |name| settings.get(name, choice).unwrap_or(Choice::Undeclared);
    FileOptions {
        fixed: settings.flag("fixed"),
        encoding: settings.get("encoding", text),
        bom: is_on("bom"),
        terminator: settings.get("terminator", symbol),
        write_terminator: settings.get("write_terminator", symbol),
        skip_rows: count("skip_rows"),
        header: settings.flag_or("header", HeaderMode::Names, header).unwrap_or(HeaderMode::Absent),
        deny_unknown_columns: is_on("deny_unknown_columns"),
        skip_after_header: count("skip_after_header"),
        footer_rows: count("footer_rows"),
        wrapped_lines: count("wrapped_lines"),
        page: page(settings),
        comment: settings.get("comment", symbol),
        keep_empty_rows: is_on("keep_empty_rows"),
        missing_columns: settings.get("missing_columns", word(MISSING)),
        extra_columns: settings.get(
            "extra_columns",
            word(&[("error", Extra::Error), ("warn", Extra::Warn), ("ignore", Extra::Ignore)]),
        ),
        delimiter: settings.get("delimiter", delimiters),
        merge_delimiters: is_on("merge_delimiters"),
        trailing_delimiter: is_on("trailing_delimiter"),
        quote: choice("quote"),
        quote_escape: choice("quote_escape"),
        escape: choice("escape"),
        escape_escape: choice("escape_escape"),
        keep_escapes: is_on("keep_escapes"),
        escape_sequences: is_on("escape_sequences"),
        multiline: settings.switch("multiline").unwrap_or(true),
        quote_style: settings.get("quote_style", word(QUOTE_STYLES)).unwrap_or(QuoteStyle::Needed),
        escape_formulas: is_on("escape_formulas"),
        unit: settings
            .get("unit", word(&[("bytes", WidthUnit::Bytes), ("chars", WidthUnit::Chars)]))
            .unwrap_or(WidthUnit::Bytes),
        gap: count("gap"),
        record_gap: settings.get("record_gap", number),
        line_sequential: is_on("line_sequential"),
        rdw: settings
            .find("rdw")
            .map(|rdw| settings.inside(rdw, &["little_endian", "excludes_header"]))
            .map(|form| Rdw {
                little_endian: form.flag("little_endian"),
                excludes_header: form.flag("excludes_header"),
            }),
        bdw: is_on("bdw"),
        ieee_floats: is_on("ieee_floats"),
    }
}

fn header(input: ParseStream) -> syn::Result<HeaderMode> {
    match input.parse::<Option<syn::LitBool>>()? {
        Some(flag) => Ok(if flag.value { HeaderMode::Names } else { HeaderMode::Absent }),
        None => word(&[("ignore", HeaderMode::Ignore)])(input),
    }
}

fn delimiters(input: ParseStream) -> syn::Result<&'static [Symbol<'static>]> {
    if input.peek(syn::token::Bracket) {
        return one_or_list(symbol)(input);
    }
    Ok(Vec::from_iter(choice(input)?.or(None)).leak())
}

fn page(settings: &Settings) -> Option<Page> {
    let page = settings.inside(settings.find("page")?, &["records", "header", "footer"]);
    let [records, header, footer] =
        ["records", "header", "footer"].map(|name| page.get(name, number).unwrap_or(0));
    (!page.is_flawed()).then_some(Page { records, header, footer })
}
