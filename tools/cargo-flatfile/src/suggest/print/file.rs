//! The struct's own options and comments: its dialect and its margins.

use super::Notes;
use crate::suggest::doubts;
use crate::suggest::rows::Separation;
use crate::suggest::sample::Sample;
use crate::suggest::survey::Survey;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

fn symbol(text: &str) -> Literal {
    text.parse().map_or_else(|_| Literal::string(text), Literal::character)
}

pub fn dialect_options(sample: &Sample, survey: &Survey, file: &mut Notes) {
    let (dialect, encoding) = (survey.dialect, sample.encoding);
    let is_fixed = dialect.separation == Separation::Fixed;
    file.options.push(match dialect.separation {
        Separation::Delimiter(text) => {
            let delimiter = symbol(text);
            quote!(delimiter = #delimiter)
        }
        Separation::Blanks => quote!(delimiter = blanks),
        Separation::OneColumn => quote!(delimiter = false),
        Separation::Fixed => quote!(fixed),
    });
    let options = [
        (dialect.quote.is_none() && !is_fixed, quote!(quote = false)),
        (dialect.quote == Some("'"), quote!(quote = '\'')),
        (dialect.has_escape, quote!(escape = '\\')),
        (dialect.has_loose_quotes, quote!(loose_quotes)),
        (encoding != "utf-8", quote!(encoding = #encoding)),
        (encoding == "utf-8" && sample.has_mark, quote!(bom)),
        (is_fixed && !survey.is_ascii, quote!(unit = "chars")),
        (survey.has_short_lines, quote!(line_sequential)),
        (survey.is_ragged(), quote!(missing_columns = "null")),
    ];
    file.options
        .extend(options.into_iter().filter(|(applies, _)| *applies).map(|(_, option)| option));
    file.comments.extend(doubts::about_dialect(sample, survey));
}

/// Follows `dialect_options`, as `header` is to stand behind the first of those.
pub fn margin_options(survey: &Survey, goes_by_names: bool, file: &mut Notes) {
    let top = &survey.top;
    let header = top.header.as_ref().filter(|header| header.len() == survey.columns.len());
    let mut count = |name: TokenStream, lines: u64| {
        let literal = Literal::u64_unsuffixed(lines);
        file.options.extend((lines > 0).then(|| quote!(#name = #literal)));
    };
    count(quote!(skip_rows), header.map_or(top.last_line, |header| header.line - 1));
    count(quote!(skip_after_header), header.map_or(0, |header| top.last_line - header.last_line()));
    if let (Some(first), Some(last)) = (survey.footer.first(), survey.footer.last()) {
        count(quote!(footer_rows), last.line - first.line + 1);
    }
    if header.is_some() {
        file.options
            .insert(1, if goes_by_names { quote!(header) } else { quote!(header = "ignore") });
    }
    file.comments.extend(doubts::about_margins(survey));
}
