//! The options of one record type: tags and literals.

use super::values::{OPTION, position};
use super::{Setting, Settings};
use proc_macro2::TokenStream;
use syn::Lit;
use syn::parse::ParseStream;

pub struct Constant {
    pub start: usize,
    pub value: Value,
    pub is_tag: bool,
    pub culprit: TokenStream,
}

pub enum Value {
    Text(String),
    Bytes(Vec<u8>),
}

pub fn constants(settings: &Settings) -> Vec<Constant> {
    let constant = |setting: &Setting| {
        let is_tag = setting.name == "tag";
        if is_tag && setting.list.is_none() {
            return Some(Constant {
                start: 0,
                value: settings.value(setting, &value)?,
                is_tag,
                culprit: setting.culprit(),
            });
        }
        let parts = settings.inside(setting, &["start", "value"]);
        let usage = format!("{}(start = n, value = \"…\")", setting.name);
        parts.require(setting, &["start", "value"], &usage);
        let (start, value) = (parts.get("start", position), parts.get("value", value));
        Some(Constant {
            start: start?,
            value: value?,
            is_tag,
            culprit: parts.find("value")?.culprit(),
        })
    };
    settings
        .iter()
        .filter(|setting| setting.name == "tag" || setting.name == "literal")
        .filter_map(constant)
        .collect()
}

fn value(input: ParseStream) -> syn::Result<Value> {
    let span = input.span();
    match input.parse() {
        Ok(Lit::Str(text)) if !text.value().is_empty() => Ok(Value::Text(text.value())),
        Ok(Lit::Char(character)) => Ok(Value::Text(character.value().into())),
        Ok(Lit::ByteStr(bytes)) if !bytes.value().is_empty() => Ok(Value::Bytes(bytes.value())),
        Ok(Lit::Byte(byte)) => Ok(Value::Bytes(vec![byte.value()])),
        _ => Err(syn::Error::new(
            span,
            format!("{OPTION} takes a string or a byte string that is not empty"),
        )),
    }
}
