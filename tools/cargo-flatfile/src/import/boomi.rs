//! Boomi's flat file profiles.

use super::input::{attribute, children, descendants};
use super::model::{self, Column, Declaration, Kind, Record};
use super::settings::Settings;
use super::{Item, masks};
use anyhow::Result;
use flatfile_dialect::{Align, Choice, HeaderMode, QuoteStyle, Symbol, WidthUnit};
use roxmltree::Node;

const NODE_IDLE: &str = "key, isNode, isMappable, comments, enforceUnique=false, \
    validateData=false, minLength=0, maxLength=0, useToIdentifyFormat=false";
const DELIMITED_ONLY: &str = "fileDelimiter, fileDelimiterSpecial, textQualifier, \
    textQualifierEscape, delimiterEscape, escapeForEscape, removeEscape";
/// Bounds the text that a tag is padded to.
const WIDEST_TAG: usize = 1000;

pub fn items<'a>(root: Node<'a, 'a>) -> Vec<Item<'a>> {
    let name = root.attribute("name").unwrap_or("Record");
    let item = |profile| Item::new("profile", name, move || translate(profile));
    descendants(root, "FlatFileProfile").map(item).collect()
}

/// The attributes of the node and of all below it.
fn settings(node: Node) -> Settings {
    let mut settings = Settings::default();
    node.descendants().for_each(|node| settings.add_attributes(node));
    settings
}

fn translate(profile: Node) -> Result<Declaration> {
    let mut declaration = Declaration::new(Settings::of_attributes(profile));
    declaration.set_encoding(None);
    let Declaration { file, unused, .. } = &mut declaration;
    children(profile, "ProfileProperties").for_each(|node| unused.append(settings(node)));
    unused.dismiss("modelVersion, strict=true");
    file.fixed =
        unused.word("fileType", &[("delimited", false), ("datapositioned", true)]) == Some(true);
    if unused.is_on("useColumnHeaders") {
        file.header = HeaderMode::Ignore;
    }
    let (is_fixed, pad) = (file.fixed, unused.character("padcharacter").unwrap_or(' '));
    if is_fixed {
        file.unit = WidthUnit::Chars;
        unused.dismiss(DELIMITED_ONLY);
    } else {
        set_delimited(&mut declaration);
    }
    let nodes: Vec<_> = descendants(profile, "FlatFileRecord").collect();
    let record = |node: &Node| record(*node, is_fixed.then_some(pad), nodes.len() > 1);
    declaration.records = nodes.iter().map(record).collect();
    Ok(declaration)
}

fn set_delimited(Declaration { file, unused, .. }: &mut Declaration) {
    let delimiters = [
        ("commadelimited", Some(",")),
        ("stardelimited", Some("*")),
        ("tabdelimited", Some("\t")),
        ("bardelimited", Some("|")),
        ("tickdelimited", Some("`")),
        ("otherdelimited", unused.peek("fileDelimiterSpecial")),
    ];
    if let Some(delimiter) = unused.word("fileDelimiter", &delimiters) {
        file.delimiter = delimiter.map(Symbol::Text).and_then(model::delimiter);
        unused.dismiss("fileDelimiterSpecial");
    }
    let quotes = [
        ("na", Choice::Off),
        ("doublequote", model::DOUBLE_QUOTE),
        ("singlequote", model::SINGLE_QUOTE),
    ];
    file.quote = unused.word("textQualifier", &quotes).unwrap_or(Choice::Off);
    if file.quote != Choice::Off {
        file.quote_style = QuoteStyle::Text;
    }
    let [quote_escape, escape, escape_escape] =
        ["textQualifierEscape", "delimiterEscape", "escapeForEscape"].map(|key| unused.text(key));
    [file.quote_escape, file.escape, file.escape_escape] =
        [quote_escape, escape, escape_escape].map(model::choice);
    file.escape_only_delimiters = quote_escape.and(escape).is_some() && escape_escape.is_none();
    file.keep_escapes =
        unused.switch("removeEscape") == Some(false) && quote_escape.or(escape).is_some();
}

/// Only a positioned profile has a `pad`.
fn record(node: Node, pad: Option<char>, has_tags: bool) -> Record {
    let mut record = Record { name: attribute(node, "name").into(), ..Record::default() };
    let mut unused = Settings::of_attributes(node);
    unused.dismiss(NODE_IDLE);
    unused.dismiss("name, detectFormat=numberofcolumns, detectFormat=uniquevalues");
    record.remarks.extend(unused.remark());
    let elements =
        children(node, "FlatFileElements").flat_map(|list| children(list, "FlatFileElement"));
    for (index, element) in elements.enumerate() {
        let mut column = column(element, pad);
        let is_free = |(start, tag): &(usize, String)| {
            let is_clear = |(other, text): &(usize, String)| {
                start + tag.chars().count() <= *other || other + text.chars().count() <= *start
            };
            pad.is_none() || record.tags.iter().all(is_clear)
        };
        match tag(&column, index, pad).filter(|tag| has_tags && is_free(tag)) {
            Some(tag) => {
                column.unused.dismiss("useToIdentifyFormat, identityValue");
                let remark = column.unused.remark().unwrap_or_default();
                record.remarks.push(format!("The column {:?} is a tag. {remark}", column.name));
                record.tags.push(tag);
            }
            None => record.columns.push(column),
        }
    }
    record
}

fn tag(column: &Column, index: usize, pad: Option<char>) -> Option<(usize, String)> {
    column.unused.peek("useToIdentifyFormat").filter(|switch| *switch == "true")?;
    let value = column.unused.peek("identityValue").filter(|value| !value.is_empty())?;
    let Some(pad) = pad else { return Some((index, value.into())) };
    let width = column.width.filter(|width| *width <= WIDEST_TAG)?;
    let padding = pad.to_string().repeat(width.checked_sub(value.chars().count())?);
    let is_right = column.align == Some(Align::Right);
    Some((column.start?, if is_right { padding + value } else { format!("{value}{padding}") }))
}

fn column(element: Node, pad: Option<char>) -> Column {
    let mut column = Column::new(settings(element), "name");
    let unused = &mut column.unused;
    unused.dismiss(NODE_IDLE);
    column.is_optional = !unused.is_on("mandatory");
    let kinds = [("character", Kind::Text), ("number", Kind::Decimal), ("datetime", Kind::Moment)];
    column.kind = unused.word("dataType", &kinds).unwrap_or(Kind::Text);
    if let Some(pad) = pad {
        (column.start, column.width) = (unused.number("startColumn"), unused.number("length"));
        column.align =
            unused.word("justification", &[("left", Align::Left), ("right", Align::Right)]);
        if pad != ' ' {
            column.value.pad = model::one(Symbol::Text(pad.to_string().leak()));
        }
    } else {
        unused.dismiss("startColumn, length=0, justification");
    }
    if column.kind == Kind::Decimal {
        column.value.scale = unused.number("impliedDecimal").filter(|scale| *scale > 0);
        masks::set_number(&mut column, "numberFormat");
    } else if column.kind == Kind::Moment {
        match unused.text("dateFormat") {
            Some(mask) => masks::set_date(&mut column, mask, masks::java),
            None => column.keep_as_text("it is a date with no format"),
        }
    }
    column
}
