//! The file input steps of Pentaho, and of Hop, which descends from it.

use super::input::children;
use super::model::{self, Column, Counter, Declaration, Kind, Record};
use super::settings::Settings;
use super::{Item, masks};
use anyhow::{Result, bail};
use flatfile_dialect::{
    Choice, Delimiter, Extra, HeaderMode, Page, PatternPart, Symbol, WidthUnit,
};
use roxmltree::Node;

/// Where the step is drawn, how it is run, and where it finds its files.
const NO_BEARING: &str = "name, type, description, distribute, custom_distribution, copies, \
    cluster_schema, buffer_size, lazy_conversion, parallel, filename, filename_field, file/name, \
    file/filemask, file/exclude_filemask, file/file_required, file/include_subfolders, \
    accept_filenames, accept_field, accept_stepname, accept_transform_name, add_filename_result, \
    add_to_result_filenames, bad_line_files_extension, error_line_files_extension, \
    line_number_files_extension";
const SWITCHED_OFF: &str = "limit=0, compression=None, file/compression=None, file/zipped=N, \
    error_ignored=N, error_line_skipped=N, skip_bad_files=N, passing_through_fields=N, \
    include_filename=N, prependFileName=N, ignore_fields=N, file_type=NONE";

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Text,
    Csv,
    Fixed,
}

pub fn items<'a>(root: Node<'a, 'a>) -> Vec<Item<'a>> {
    let item = |node: Node<'a, 'a>| {
        let text = |name| children(node, name).next().and_then(|child| child.text());
        let step = match text("type")? {
            "TextFileInput" | "TextFileInput2" | "OldTextFileInput" => Step::Text,
            "CsvInput" | "CSVInput" => Step::Csv,
            "FixedInput" => Step::Fixed,
            _ => return None,
        };
        Some(Item::new("step", text("name").unwrap_or("Record"), move || translate(node, step)))
    };
    children(root, "step").chain(children(root, "transform")).filter_map(item).collect()
}

/// An element further down has a key like `file/type`.
fn settings(node: Node) -> Settings {
    let mut settings = Settings::default();
    for child in node.children().filter(Node::is_element) {
        let outer = match child.tag_name().name() {
            "fields" | "GUI" | "partitioning" | "remotesteps" | "attributes" => continue,
            "files" => "file",
            name => name,
        };
        let is_leaf = |node: &Node| node.is_element() && node.first_element_child().is_none();
        for leaf in child.descendants().filter(is_leaf) {
            let texts = leaf.children().filter(Node::is_text).filter_map(|node| node.text());
            let text: String = texts.collect();
            if leaf != child {
                settings.add(&format!("{outer}/{}", leaf.tag_name().name()), &text);
            } else if !(text.contains('\n') && text.trim().is_empty()) {
                settings.add(outer, &text);
            }
        }
    }
    settings
}

fn translate(node: Node, step: Step) -> Result<Declaration> {
    let mut declaration = Declaration::new(settings(node));
    let Declaration { file, unused, .. } = &mut declaration;
    unused.dismiss(NO_BEARING);
    unused.dismiss(SWITCHED_OFF);
    let types = [("CSV", false), ("Fixed", true)];
    let is_fixed = unused.word("file/type", &types).or_else(|| unused.word("file_type", &types));
    file.fixed = step == Step::Fixed || is_fixed == Some(true);
    let encoding = unused.text("encoding");
    declaration.set_encoding(encoding);
    set_splitting(&mut declaration, step);
    set_lines(&mut declaration, step);

    let Declaration { file, unused, .. } = &mut declaration;
    let fields = children(node, "fields").flat_map(|fields| children(fields, "field"));
    let mut record = Record::of(fields.map(|field| column(field, step, file.fixed)).collect());
    let schema = unused.peek("schemaDefinition").or(unused.peek("schema_definition"));
    if let Some(schema) = schema.filter(|name| !name.is_empty() && record.columns.is_empty()) {
        bail!("its columns are not in the export, but in the schema definition {schema:?}");
    }
    let keeps_quoted = unused.is_on("null_if_not_enclosed") || file.quote().is_none();
    let is_lenient = unused.is_on("date_format_lenient");
    for column in &mut record.columns {
        column.value.quoted_null = (!keeps_quoted).then_some(true);
        column.value.lenient_dates = is_lenient.then_some(true);
    }
    let has_names = record.columns.iter().any(has_month_or_day_names);
    unused
        .take_as("date_format_locale", |name| (!has_names || name.starts_with("en")).then_some(()));
    record.length = if file.fixed { unused.number("line_width") } else { None };
    record.counters = counters(unused, step);
    declaration.records.push(record);
    Ok(declaration)
}

fn has_month_or_day_names(column: &Column) -> bool {
    let mut parts = column.value.format.unwrap_or_default().iter().flat_map(|format| format.parts);
    parts
        .any(|part| matches!(part, PatternPart::MonthName { .. } | PatternPart::WeekdayName { .. }))
}

/// `$[09]` and `$[0D,0A]` are hexadecimal. A variable has its value only at run time.
fn symbol(text: &'static str) -> Option<Symbol<'static>> {
    if text.contains("${") || text.matches("%%").count() > 1 {
        return None;
    }
    let mut pieces = text.split("$[");
    let mut symbols = Vec::from_iter(pieces.next().map(Symbol::Text));
    for piece in pieces {
        let (codes, after) = piece.split_once(']')?;
        for code in codes.split(',') {
            symbols.push(model::coded(u8::from_str_radix(code.trim(), 16).ok()?));
        }
        symbols.push(Symbol::Text(after));
    }
    symbols.retain(|symbol| *symbol != Symbol::Text(""));
    model::joined(&symbols)
}

fn set_splitting(Declaration { file, unused, .. }: &mut Declaration, step: Step) {
    let unit =
        unused.word("length", &[("Characters", WidthUnit::Chars), ("Bytes", WidthUnit::Bytes)]);
    if file.fixed {
        if step == Step::Text {
            file.unit = unit.unwrap_or(WidthUnit::Chars);
        }
        return unused.dismiss("separator, enclosure, enclosure_breaks, escapechar");
    }
    let is_given = |symbol: &Symbol| *symbol != Symbol::Text("");
    file.delimiter =
        unused.take_as("separator", symbol).and_then(|symbol| match is_given(&symbol) {
            true => model::delimiter(symbol),
            false => Some(Delimiter::AnyOf(&[])),
        });
    if unused.peek("enclosure").is_none_or(str::is_empty) {
        file.quote = Choice::Off;
    } else if let Some(quote) = unused.take_as("enclosure", symbol) {
        file.quote = Choice::Is(quote);
    }
    if let Some(escape) = unused.take_as("escapechar", symbol).filter(is_given) {
        file.escape = Choice::Is(escape);
    }
    let breaks = unused.switch("enclosure_breaks").or_else(|| unused.switch("newline_possible"));
    file.multiline = breaks != Some(false) || file.quote == Choice::Off;
    if step == Step::Csv {
        file.extra_columns = Some(Extra::Ignore);
    }
}

fn set_lines(Declaration { file, unused, remarks, .. }: &mut Declaration, step: Step) {
    let is_paged = unused.peek("layout_paged") == Some("Y");
    // A count keeps its value while it is switched off.
    let mut count = |switch, key| {
        let (is_on, count) = (unused.is_on(switch), unused.number(key));
        if is_on { count.unwrap_or(1) } else { 0 }
    };
    let (header, footer) = (count("header", "nr_headerlines"), count("footer", "nr_footerlines"));
    file.wrapped_lines = count("line_wrapped", "nr_wraps");
    let records = count("layout_paged", "nr_lines_per_page");
    let document_header = unused.number("nr_lines_doc_header").unwrap_or(0);
    if is_paged {
        (file.page, file.skip_rows) = (Some(Page { records, header, footer }), document_header);
    } else {
        file.footer_rows = footer;
        if header > 0 {
            (file.header, file.skip_after_header) = (HeaderMode::Ignore, header - 1);
        }
    }
    if step == Step::Csv && header > 0 {
        remarks.push(
            "Columns go by position here. The step tries the header's names first, so write plain \
             `header` if the file has them in another order."
                .into(),
        );
    }
    file.keep_empty_rows = unused.switch("noempty") == Some(false);
    match unused.word("format", &[("DOS", "\r\n"), ("Unix", "\n"), ("mixed", "")]) {
        Some("\n") => file.terminator = Some(Symbol::Text("\n")),
        Some("\r\n") => {
            file.write_terminator = Some(Symbol::Text("\r\n"));
            remarks.push(
                "The format is DOS, but such files often have LF. To refuse that, write \
                 `terminator` for `write_terminator`."
                    .into(),
            );
        }
        _ => {}
    }
    if step == Step::Fixed && unused.switch("line_feed") == Some(false) {
        file.terminator = Some(Symbol::Text(""));
    }
}

fn counters(unused: &mut Settings, step: Step) -> Vec<(&'static str, Counter)> {
    let row = if unused.is_on("rownumByFile") { Counter::RowOfFile } else { Counter::Row };
    let counters = [
        (unused.is_on("include"), unused.text("include_field"), Counter::FileName),
        (unused.is_on("rownum") || step == Step::Csv, unused.text("rownum_field"), row),
    ];
    let counters = counters.into_iter().filter(|counter| counter.0);
    counters.filter_map(|(_, name, counter)| Some((name?, counter))).collect()
}

fn column(field: Node, step: Step, is_fixed: bool) -> Column {
    let mut column = Column::new(settings(field), "name");
    let (unused, value) = (&mut column.unused, &mut column.value);
    unused.dismiss("position=-1, length=-1, precision=-1, repeat=N, ignore=N, currency=null");
    if step == Step::Fixed {
        column.width = unused.number("width");
    } else if is_fixed {
        (column.start, column.width) = (unused.number("position"), unused.number("length"));
    } else {
        unused.dismiss("position");
    }
    (value.decimal, value.thousands) = (unused.character("decimal"), unused.character("group"));
    value.currency = unused.text("currency");
    column.default = unused.text("ifnull").or_else(|| unused.text("if_null_value"));
    if let Some(token) = unused.text("nullif").or_else(|| unused.text("null_string")) {
        value.null = Some(vec![token, ""].leak());
        if token.contains(char::is_alphabetic) {
            column.remark("The step ignores the case of its null token. Here it must match.");
        }
    }
    set_type(&mut column);
    let trims: &[_] = match (column.kind, is_fixed) {
        (Kind::Text, true) => &[("none", Some(false)), ("right", None), ("both", Some(true))],
        (Kind::Text, false) => &[("none", None), ("both", Some(true))],
        _ => &[("none", None), ("left", None), ("right", None), ("both", None)],
    };
    column.value.trim = column.unused.word("trim_type", trims).unwrap_or(is_fixed.then_some(false));
    column
}

fn set_type(column: &mut Column) {
    let default_mask = match column.unused.peek("type") {
        Some("Timestamp") => "yyyy/MM/dd HH:mm:ss.SSSSSSSSS",
        _ => "yyyy/MM/dd HH:mm:ss.SSS",
    };
    let kinds = [
        ("String", Kind::Text),
        ("Integer", Kind::Integer("i64")),
        ("Number", Kind::Float("f64")),
        ("BigNumber", Kind::Decimal),
        ("Boolean", Kind::Bool),
        ("Binary", Kind::Bytes),
        ("Date", Kind::Moment),
        ("Timestamp", Kind::Moment),
    ];
    column.kind = column.unused.word("type", &kinds).unwrap_or(Kind::Text);
    if column.kind == Kind::Moment {
        let mask = column.unused.text("format").unwrap_or(default_mask);
        masks::set_date(column, mask, masks::java);
    } else if column.kind.is_number() {
        masks::set_number(column, "format");
    }
    if !matches!(column.kind, Kind::Float(_) | Kind::Decimal) {
        column.unused.dismiss("precision=0");
    }
}
