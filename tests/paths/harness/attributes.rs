//! A declaration's attributes, recovered from their source text for the generators.

use regex_lite::Regex;
use std::sync::LazyLock;

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\w+|[=,\[\]]"#).unwrap());

/// Each option with its values, the innermost first.
#[derive(Clone, Default)]
pub struct Attributes(Vec<(&'static str, Vec<&'static str>)>);

impl Attributes {
    pub fn parse(source: &'static str) -> Attributes {
        let mut options: Vec<(_, Vec<_>)> = Vec::new();
        let (mut is_value, mut is_in_list) = (false, false);
        for token in TOKEN.find_iter(source).map(|token| token.as_str()) {
            match token {
                "=" => is_value = true,
                "[" | "]" => is_in_list = token == "[",
                "," => is_value = is_in_list,
                _ if is_value => options.last_mut().unwrap().1.push(unquoted(token)),
                _ => options.push((token, Vec::new())),
            }
        }
        Attributes(options)
    }

    pub fn within(&self, outer: &Attributes) -> Attributes {
        Attributes([&self.0[..], &outer.0].concat())
    }

    pub fn has(&self, option: &str) -> bool {
        self.0.iter().any(|(name, _)| *name == option) && self.get(option) != Some("false")
    }

    pub fn list(&self, option: &str) -> &[&'static str] {
        self.0.iter().find(|(name, _)| *name == option).map_or(&[], |(_, values)| values)
    }

    pub fn get(&self, option: &str) -> Option<&'static str> {
        self.list(option).first().copied()
    }

    pub fn number(&self, option: &str) -> Option<usize> {
        self.get(option).map(|number| number.parse().unwrap())
    }
}

fn unquoted(token: &'static str) -> &'static str {
    if !token.starts_with(['"', '\'']) {
        return token;
    }
    let (mut characters, mut text) = (token[1..token.len() - 1].chars(), String::new());
    while let Some(character) = characters.next() {
        text.push(match (character == '\\').then(|| characters.next().unwrap()) {
            None => character,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('0') => '\0',
            Some(escaped @ ('\\' | '"' | '\'')) => escaped,
            Some(other) => panic!("the generators do not know the escape \\{other} in {token}"),
        });
    }
    text.leak()
}
