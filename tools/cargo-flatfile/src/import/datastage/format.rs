//! What the properties of parallel and of server jobs mean.

use super::schema::Field;
use crate::import::masks;
use crate::import::model::{self, Column, Declaration, Kind, Record};
use crate::import::settings::Settings;
use flatfile_dialect::{Choice, Delimiter, HeaderMode, Symbol, ValueOptions};

pub fn parallel(unused: Settings, fields: Vec<Field>) -> Declaration {
    let mut declaration = start(unused, "charset");
    let Declaration { file, unused, .. } = &mut declaration;
    let names = [("firstLineColumnNames", true), (" ", false)];
    if unused.word("firstLineColumnNames", &names) == Some(true) {
        file.header = HeaderMode::Ignore;
    }
    unused.dismiss("text, ascii, final_delim=end, final_delim=none");
    let text = |unused: &mut Settings, key: &str| {
        let string = unused.text(&format!("{key}_string"));
        string.map(Symbol::Text).or_else(|| unused.take_as(key, character))
    };
    file.terminator = text(unused, "record_delim");
    file.fixed = unused.word("delim", &[("none", ())]).is_some();
    if file.fixed {
        unused.dismiss("quote=none");
        if file.terminator.is_none() && unused.word("record_length", &[("fixed", ())]).is_some() {
            file.terminator = Some(Symbol::Text(""));
        }
    } else {
        let delimiter = text(unused, "delim");
        let blanks = unused.word("delim", &[("ws", Delimiter::Blanks)]);
        file.delimiter = delimiter.and_then(model::delimiter).or(blanks);
        let is_delimiter = |text| character(text).filter(|symbol| Some(*symbol) == delimiter);
        file.trailing_delimiter = unused.take_as("final_delim", is_delimiter).is_some();
        let quote = unused.word("quote", &model::QUOTES);
        let quote = quote.or_else(|| unused.take_as("quote", character).map(Choice::Is));
        file.quote = quote.unwrap_or(Choice::Off);
    }
    finish(declaration, fields)
}

pub fn server(unused: Settings, fields: Vec<Field>) -> Declaration {
    let mut declaration = start(unused, "NLSMapName");
    let Declaration { file, unused, .. } = &mut declaration;
    file.fixed = unused.is_on("FixedWidth");
    let gap = unused.number("ColSpace").unwrap_or(0);
    if file.fixed {
        file.gap = gap;
        unused.dismiss("ColDelim, Delimiter, QuoteChar");
    } else {
        let delimiter =
            unused.take_as("ColDelim", code).or_else(|| unused.take_as("Delimiter", code));
        file.delimiter =
            delimiter.map(|code| Delimiter::AnyOf(Vec::from_iter(code.or(None)).leak()));
        file.quote = unused.take_as("QuoteChar", code).unwrap_or(Choice::Off);
    }
    finish(declaration, fields)
}

fn start(unused: Settings, encoding_key: &str) -> Declaration {
    let mut declaration = Declaration::new(unused);
    let encoding = declaration.unused.text(encoding_key);
    declaration.set_encoding(encoding);
    if declaration.unused.is_on("ColHeaders") {
        declaration.file.header = HeaderMode::Ignore;
    }
    declaration
}

fn finish(mut declaration: Declaration, fields: Vec<Field>) -> Declaration {
    let is_fixed = declaration.file.fixed;
    let mut notation = Notation { value: ValueOptions::DEFAULT, masks: [None; 3] };
    notation.take(&mut declaration.unused, is_fixed);
    let columns = fields.into_iter().map(|field| column(field, notation, is_fixed)).collect();
    declaration.records.push(Record::of(columns));
    declaration
}

/// A parallel job's character, as itself or by name.
fn character(text: &'static str) -> Option<Symbol<'static>> {
    match text {
        "comma" => Some(Symbol::Text(",")),
        "tab" => Some(Symbol::Text("\t")),
        "null" => Some(Symbol::Text("\0")),
        _ => text.parse::<char>().ok().map(|_| Symbol::Text(text)),
    }
}

/// A server job's character, as itself or by its code.
fn code(text: &'static str) -> Option<Choice<'static>> {
    Some(match text.parse::<char>() {
        Ok(_) => Choice::Is(Symbol::Text(text)),
        Err(_) => match Symbol::parse_code(text)? {
            0 => Choice::Off,
            code => Choice::Is(model::coded(code)),
        },
    })
}

/// Each type, with the mask that DataStage is installed with.
const MOMENTS: [(&str, &str); 3] = [
    ("date", "%yyyy-%mm-%dd"),
    ("time", "%hh:%nn:%ss"),
    ("timestamp", "%yyyy-%mm-%dd %hh:%nn:%ss"),
];

/// What a record says of its values, and a field may say otherwise.
#[derive(Clone, Copy)]
struct Notation {
    value: ValueOptions,
    masks: [Option<&'static str>; MOMENTS.len()],
}

impl Notation {
    fn take(&mut self, unused: &mut Settings, is_fixed: bool) {
        let value = &mut self.value;
        let null = unused.take_as("null_field", Some).or_else(|| unused.text("NullString"));
        value.null = null.and_then(model::one).or(value.null);
        value.decimal = unused.character("decimal_separator").or(value.decimal);
        if is_fixed {
            value.pad = unused.take_as("padchar", character).and_then(model::one).or(value.pad);
        }
        for (mask, (kind, _)) in self.masks.iter_mut().zip(MOMENTS) {
            *mask = unused.text(&format!("{kind}_format")).or(*mask);
        }
    }
}

fn column(field: Field, mut notation: Notation, is_fixed: bool) -> Column {
    let mut column = Column::new(field.settings, "Name");
    let unused = &mut column.unused;
    unused.dismiss("Scale=0");
    notation.take(unused, is_fixed);
    (column.value, column.is_optional) = (notation.value, field.is_nullable);
    if !field.is_nullable {
        column.value.null = None;
    }
    if is_fixed {
        let width = unused.number("width");
        let width = width.or_else(|| field.is_exact.then(|| unused.number("Precision")).flatten());
        column.width = width.or_else(|| unused.number("DisplaySize"));
    }
    let moment = |kind| MOMENTS.iter().position(|moment| moment.0 == kind);
    if let Some(index) = unused.take_as("type", moment) {
        let mask = notation.masks[index].map(String::from).unwrap_or_else(|| {
            column.remark("The project's default format is not exported, so this one is assumed.");
            let fraction = if column.unused.is_on("microseconds") { ".6" } else { "" };
            format!("{}{fraction}", MOMENTS[index].1)
        });
        masks::set_date(&mut column, &mask, masks::datastage);
        return column;
    }
    let kinds = [
        ("string", Kind::Text),
        ("ustring", Kind::Text),
        ("raw", Kind::Bytes),
        ("decimal", Kind::Decimal),
        ("sfloat", Kind::Float("f32")),
        ("dfloat", Kind::Float("f64")),
        ("int8", Kind::Integer("i8")),
        ("int16", Kind::Integer("i16")),
        ("int32", Kind::Integer("i32")),
        ("int64", Kind::Integer("i64")),
        ("uint8", Kind::Integer("u8")),
        ("uint16", Kind::Integer("u16")),
        ("uint32", Kind::Integer("u32")),
        ("uint64", Kind::Integer("u64")),
    ];
    column.kind = unused.word("type", &kinds).unwrap_or(Kind::Text);
    if column.kind == Kind::Decimal {
        let digits = unused.peek("Precision").and_then(|digits| digits.parse().ok());
        column.set_digits(digits.unwrap_or(0), true);
    }
    column
}
