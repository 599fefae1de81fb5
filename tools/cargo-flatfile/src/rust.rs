//! From tokens to formatted Rust. Texts from a file enter only as literals and as comments.

use anyhow::Context;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// The formatter keeps only doc comments, so a plain one passes through it as one that starts so.
const PLAIN: char = '\u{1}';
const COMMENT_WIDTH: usize = 90;

/// A `//` comment, to stand where an attribute can.
pub fn comment(text: &str) -> TokenStream {
    let mut lines = vec![String::new()];
    for word in printable(text).split(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.len() + word.len() < COMMENT_WIDTH => {
                *line += &format!(" {word}")
            }
            _ => lines.push(format!(" {word}")),
        }
    }
    let lines = lines.iter().map(|line| format!("{PLAIN}{}", line.trim_end()));
    quote!(#(#[doc = #lines])*)
}

/// The text with escapes for all that could end a line, or act on a terminal or an editor.
pub fn printable(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\'' | '\\' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}

/// A number without a suffix for its type.
pub fn number(number: usize) -> Literal {
    Literal::usize_unsuffixed(number)
}

/// `#[flatfile(…)]`, or nothing for no options.
pub fn attribute(options: &[TokenStream]) -> Option<TokenStream> {
    (!options.is_empty()).then(|| quote!(#[flatfile(#(#options),*)]))
}

pub fn render(declarations: TokenStream) -> anyhow::Result<String> {
    let file: syn::File = syn::parse2(declarations).context("the declarations are not Rust")?;
    let alone = |item| syn::File { items: vec![item], ..syn::parse_quote!() };
    let items: Vec<_> =
        file.items.into_iter().map(|item| prettyplease::unparse(&alone(item))).collect();
    Ok(with_whole_lists(&items.join("\n")).replace(&format!("///{PLAIN}"), "//"))
}

/// In an attribute that has a line for each option, the formatter also breaks an option's list.
fn with_whole_lists(rust: &str) -> String {
    let (mut joined, mut is_in_list) = (String::new(), false);
    for line in rust.lines() {
        let opens_list = line
            .trim_start()
            .split_once(" = [")
            .is_some_and(|(name, _)| syn::parse_str::<syn::Ident>(name).is_ok());
        joined += if is_in_list { line.trim_start() } else { line };
        is_in_list = (is_in_list || opens_list) && line.ends_with(',') && !line.ends_with("],");
        joined.push(if is_in_list { ' ' } else { '\n' });
    }
    joined
}
