//! The flat-file and VSAM sources and targets of a PowerCenter repository.

use super::input::{attribute, children, descendants};
use super::model::{self, Column, Declaration, Kind, Record};
use super::settings::Settings;
use super::{Item, masks};
use anyhow::Result;
use flatfile_dialect::{
    Choice, Delimiter, HeaderMode, OtherLineEnds, QuoteStyle, Symbol, ValueOptions,
};
use roxmltree::Node;

const DEFINITION_IDLE: &str = "NAME, BUSINESSNAME, DESCRIPTION, DATABASETYPE, DBDNAME, OWNERNAME, \
    OBJECTVERSION, VERSIONNUMBER, CRCVALUE, IBMCOMP=YES, SHIFTSENSITIVEDATA=NO, \
    Add Currently Processed Flat File Name Port=NO, Line Endings=System default";
/// `OFFSET` and `LENGTH` tell of the server's memory, and not of the file.
const FIELD_IDLE: &str = "BUSINESSNAME, DESCRIPTION, FIELDNUMBER, FIELDTYPE, KEYTYPE, LEVEL, \
    OFFSET, LENGTH, FIELDPROPERTY=0, HIDDEN=NO, OCCURS=0, SCALE=0";
const DELIMITED_ONLY: &str = "DELIMITERS, MULTIDELIMITERSASAND, CONSECDELIMITERSASONE, \
    QUOTE_CHARACTER, ESCAPE_CHARACTER, KEEPESCAPECHAR, ROWDELIMITER";
const FIXED_ONLY: &str =
    "NULL_CHARACTER, NULLCHARTYPE, REPEATABLE, LINESEQUENTIAL, PADBYTES, STRIPTRAILINGBLANKS=NO";

pub fn items<'a>(root: Node<'a, 'a>) -> Vec<Item<'a>> {
    let item = |node: Node<'a, 'a>| {
        let role = node.tag_name().name();
        let is_file = matches!(attribute(node, "DATABASETYPE"), "Flat File" | "VSAM");
        let format = children(node, "FLATFILE").next().filter(|_| is_file)?;
        let scope = format!("{}/{}", attribute(node.parent()?, "NAME"), role.to_lowercase());
        Some(Item::new(&scope, attribute(node, "NAME"), move || translate(node, format)))
    };
    root.descendants().filter_map(item).collect()
}

/// The node's attributes, and those that its children give by `NAME` and `VALUE`.
fn settings(node: Node) -> Settings {
    let mut settings = Settings::of_attributes(node);
    for child in node.children().filter(|child| child.tag_name().name().ends_with("ATTRIBUTE")) {
        settings.add(attribute(child, "NAME"), attribute(child, "VALUE"));
    }
    settings
}

fn translate(node: Node, format: Node) -> Result<Declaration> {
    let is_target = node.has_tag_name("TARGET");
    let mut declaration = Declaration::new(settings(node));
    declaration.unused.add_attributes(format);
    note_sessions(&mut declaration, node, is_target);
    let encoding = declaration.unused.text("CODEPAGE");
    declaration.set_encoding(encoding);
    let Declaration { file, unused, .. } = &mut declaration;
    unused.dismiss(DEFINITION_IDLE);
    file.fixed = unused.switch("DELIMITED") == Some(false);
    file.skip_rows = unused.number("SKIPROWS").unwrap_or(0);
    let mut notation = Notation { value: ValueOptions::DEFAULT, mask: "mm/dd/yyyy hh24:mi:ss" };
    notation.take(unused);
    match file.fixed {
        true => set_fixed(&mut declaration, &mut notation.value),
        false => set_delimited(&mut declaration, is_target),
    }

    let (is_fixed, mut record) = (declaration.file.fixed, Record::default());
    let mut fields: Vec<_> =
        descendants(node, if is_target { "TARGETFIELD" } else { "SOURCEFIELD" }).collect();
    fields.sort_by_key(|field| attribute(*field, "FIELDNUMBER").parse::<usize>().ok());
    for field in fields {
        let mut unused = settings(field);
        unused.dismiss(FIELD_IDLE);
        match attribute(field, "FIELDTYPE") {
            "GRPITEM" => note_group(&mut record, unused, is_fixed),
            _ => record.columns.push(column(unused, notation, is_fixed)),
        }
    }
    declaration.records.push(record);
    Ok(declaration)
}

/// What a definition says of its values, and a field may say otherwise.
#[derive(Clone, Copy)]
struct Notation {
    value: ValueOptions,
    mask: &'static str,
}

impl Notation {
    fn take(&mut self, unused: &mut Settings) {
        let value = &mut self.value;
        value.decimal = unused.character("Decimal Separator").or(value.decimal);
        value.thousands = unused
            .word("Thousand Separator", &[("None", None)])
            .unwrap_or_else(|| unused.character("Thousand Separator").or(value.thousands));
        // A mode and a length go before the mask, as in `A  19 mm/dd/yyyy hh24:mi:ss`.
        let mask = |text: &'static str| {
            let (length, mask) = text.split_once(' ')?.1.trim_start().split_once(' ')?;
            length.parse::<usize>().ok().map(|_| mask)
        };
        self.mask = unused.take_as("Datetime Format", mask).unwrap_or(self.mask);
    }
}

/// Each character is one, and so is an octal code such as `\011`.
fn symbols(mut text: &'static str) -> Vec<Symbol<'static>> {
    let mut symbols = Vec::new();
    while let Some(first) = text.chars().next() {
        let code = text.get(..4).filter(|_| first == '\\').and_then(Symbol::parse_code);
        let (symbol, rest) = text.split_at(if code.is_some() { 4 } else { first.len_utf8() });
        symbols.push(code.map_or(Symbol::Text(symbol), model::coded));
        text = rest;
    }
    symbols
}

fn set_delimited(Declaration { file, unused, .. }: &mut Declaration, is_target: bool) {
    unused.dismiss(FIXED_ONLY);
    let is_one = unused.is_on("MULTIDELIMITERSASAND");
    file.delimiter = unused.take_as("DELIMITERS", |text| match is_one {
        _ if text.is_empty() => None,
        true => model::delimiter(model::joined(&symbols(text))?),
        false => Some(Delimiter::AnyOf(symbols(text).leak())),
    });
    file.merge_delimiters = unused.is_on("CONSECDELIMITERSASONE");
    file.quote = unused.word("QUOTE_CHARACTER", &model::QUOTES).unwrap_or(Choice::Off);
    if is_target && file.quote != Choice::Off {
        file.quote_style = QuoteStyle::Text;
    }
    let keeps_escapes = unused.is_on("KEEPESCAPECHAR");
    let escape = |text| model::joined(&symbols(text)).filter(|_| !str::is_empty(text));
    if let Some(escape) = unused.take_as("ESCAPE_CHARACTER", escape) {
        file.escape = Choice::Is(escape);
        (file.escape_only_delimiters, file.keep_escapes) = (true, keeps_escapes);
    }
    if let Some(code @ 1..) = unused.take_as("ROWDELIMITER", Symbol::parse_code) {
        file.terminator = Some(model::coded(code));
        file.other_line_ends = b"\r\n".contains(&code).then_some(OtherLineEnds::Text);
    }
}

fn set_fixed(
    Declaration { file, unused, remarks, .. }: &mut Declaration,
    value: &mut ValueOptions,
) {
    unused.dismiss(DELIMITED_ONLY);
    file.line_sequential = unused.is_on("LINESEQUENTIAL");
    match unused.number("PADBYTES") {
        _ if file.line_sequential => {}
        Some(0) => file.terminator = Some(Symbol::Text("")),
        gap => file.record_gap = gap,
    }
    if file.record_gap.is_some() && file.skip_rows > 0 {
        remarks.push(
            "The skipped rows are measured as records. If a line end is the gap, drop `record_gap`."
                .into(),
        );
    }
    let null = match unused.word("NULLCHARTYPE", &[("ASCII", false), ("BINARY", true)]) {
        Some(true) => unused.take_as("NULL_CHARACTER", Symbol::parse_code).map(Symbol::Byte),
        _ => unused.text("NULL_CHARACTER").and_then(|text| model::joined(&symbols(text))),
    };
    value.null_char = null.and_then(model::one);
    value.repeat_null = unused.is_on("REPEATABLE").then_some(true);
    value.trim = (!unused.is_on("STRIPTRAILINGBLANKS")).then_some(false);
}

/// The fields of a group stand directly in the record, which is as long as any group needs.
fn note_group(record: &mut Record, mut unused: Settings, is_fixed: bool) {
    let name = unused.text("NAME").unwrap_or_default();
    let room = unused.number("PHYSICALOFFSET").zip(unused.number("PHYSICALLENGTH"));
    if let Some((start, width)) = room.filter(|_| is_fixed) {
        record.length = record.length.max(Some(start + width));
    }
    record.remarks.extend(unused.remark().map(|remark| format!("Group {name:?}: {remark}")));
}

fn column(unused: Settings, mut notation: Notation, is_fixed: bool) -> Column {
    let mut column = Column::new(unused, "NAME");
    let unused = &mut column.unused;
    notation.take(unused);
    column.value = notation.value;
    column.is_optional =
        unused.word("NULLABLE", &[("NULL", true), ("NOTNULL", false)]) != Some(false);
    let digits = unused.peek("PRECISION").and_then(|digits| digits.parse().ok()).unwrap_or(0);
    let (start, width) = (unused.number("PHYSICALOFFSET"), unused.number("PHYSICALLENGTH"));
    if is_fixed {
        (column.start, column.width) = (start, width.or_else(|| unused.number("PRECISION")));
        if column.width == Some(digits) {
            unused.dismiss("PRECISION");
        }
        column.picture = picture(unused);
    }
    let kinds = [
        ("string", Kind::Text),
        ("nstring", Kind::Text),
        ("number", Kind::Decimal),
        ("int", Kind::Integer("i32")),
        ("bigint", Kind::Integer("i64")),
        ("double", Kind::Float("f64")),
        ("datetime", Kind::Moment),
    ];
    let has_fraction = unused.peek("SCALE").is_some();
    match unused.word("DATATYPE", &kinds).unwrap_or(Kind::Text) {
        _ if column.picture.is_some() => unused.dismiss("PRECISION, SCALE, REDEFINES"),
        Kind::Decimal => column.set_digits(digits, has_fraction),
        Kind::Moment => masks::set_date(&mut column, notation.mask, masks::powercenter),
        kind => column.kind = kind,
    }
    column
}

fn picture(unused: &mut Settings) -> Option<String> {
    let mut picture = unused.text("PICTURETEXT")?.to_owned();
    let usage = unused.text("USAGE").filter(|usage| *usage != "DISPLAY");
    let flags = unused.peek("USAGE_FLAGS").unwrap_or_default();
    let (leads, is_separate) = (flags.contains("LEADING"), flags.contains("SEPARATE"));
    if let Some(usage) = usage {
        picture += &format!(" {usage}");
    } else if picture.starts_with(['S', 's']) && (leads || is_separate) {
        picture += if leads { " SIGN LEADING" } else { " SIGN TRAILING" };
        picture += if is_separate { " SEPARATE" } else { "" };
    }
    let is_known = |flag| matches!(flag, "SIGNED" | "TRAILING_SIGN" | "LEADING_SIGN");
    unused.take_as("USAGE_FLAGS", |flags| flags.split(',').all(is_known).then_some(()));
    Some(picture)
}

/// Tells where a session differs from the definition, and takes the header that only they know of.
fn note_sessions(declaration: &mut Declaration, definition: Node, is_target: bool) {
    let role = if is_target { "Target Definition" } else { "Source Definition" };
    let is_ours = |instance: &Node| {
        attribute(*instance, "TRANSFORMATIONTYPE") == role
            && attribute(*instance, "TRANSFORMATIONNAME") == attribute(definition, "NAME")
    };
    let mut headers = Vec::new();
    for session in definition.parent().into_iter().flat_map(|folder| descendants(folder, "SESSION"))
    {
        let name = attribute(session, "NAME");
        for instance in children(session, "SESSTRANSFORMATIONINST").filter(is_ours) {
            let format = children(instance, "FLATFILE").flat_map(|format| format.attributes());
            let changes: Vec<_> = (format.map(|setting| (setting.name(), setting.value())))
                .chain(named_values(instance))
                .filter(|(key, value)| declaration.unused.peek(key).unwrap_or_default() != *value)
                .map(|(key, value)| format!("{key} = {value:?}"))
                .collect();
            if !changes.is_empty() {
                declaration.remark(format!(
                    "The session {name:?} overrides the definition with {}. The definition is \
                     followed here.",
                    changes.join(", ")
                ));
            }
            let extensions = children(session, "SESSIONEXTENSION").filter(|extension| {
                ["SINSTANCENAME", "TRANSFORMATIONTYPE"]
                    .iter()
                    .all(|key| extension.attribute(*key) == instance.attribute(*key))
            });
            for setting in extensions.flat_map(named_values) {
                if let ("Header Options", value) = setting {
                    headers.push(value == "Output Field Names");
                }
                match setting {
                    (_, "" | "No Header") => {}
                    (key @ ("Header Options" | "Header Command" | "Footer Command"), value)
                    | (key @ "Codepage Parameter", value) => {
                        declaration.remark(format!("The session {name:?} has {key} = {value:?}."));
                    }
                    _ => {}
                }
            }
        }
    }
    if headers.contains(&true) && !headers.contains(&false) {
        declaration.file.header = HeaderMode::Ignore;
    }
}

fn named_values<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    children(node, "ATTRIBUTE").map(|child| (attribute(child, "NAME"), attribute(child, "VALUE")))
}
