//! Whole files: which rows they have, and what stands around and between those.

use super::encoding::Encoding;
use super::{Choose, Overrides};
use crate::harness::{Attributes, Declaration, RecordDeclaration};
use fastrand::Rng;
use flatfile::{Kind, Layout};

/// What may be wrong in a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Noise {
    None,
    Values,
    /// Quotes, lengths, line ends and encoding, as well as a few values.
    Rows,
}

#[derive(Clone)]
pub(super) struct Column {
    pub name: String,
    pub kind: Kind,
    pub is_optional: bool,
    pub width: Option<usize>,
    /// The room or the columns between the previous column and this.
    pub filler: usize,
    pub options: Attributes,
    pub words: &'static [&'static str],
    field: &'static str,
    is_vec: bool,
    /// The value, if this column counts the items of a `Vec`.
    pub count: Option<usize>,
}

struct Shape {
    tag: Option<&'static str>,
    columns: Vec<Column>,
}

pub struct Generator<'a> {
    pub(super) options: &'a Attributes,
    pub(super) noise: Noise,
    pub(super) rng: &'a mut Rng,
    pub(super) encoding: Encoding,
    pub(super) delimiter: &'static str,
    pub(super) has_declared_delimiter: bool,
    /// Empty where the file has none.
    pub(super) quote: &'static str,
    pub(super) escape: &'static str,
    /// Whether valid text keeps to letters and digits, so that runs of rows stay on the fast path.
    pub(super) is_plain: bool,
    /// One cell in this many is quoted without need, and likewise padded with blanks.
    pub(super) quoting: u32,
    pub(super) padding: u32,
    line_end: &'static str,
    is_fixed: bool,
    shapes: Vec<Shape>,
}

impl Shape {
    fn new(layout: &Layout, record: &RecordDeclaration, file: &Attributes) -> Shape {
        let (tag, outer) = (record.attributes.get("tag"), record.attributes.within(file));
        let mut end = 1 + tag.map_or(0, |tag| if layout.is_fixed() { tag.len() } else { 1 });
        let mut columns = layout.columns();
        columns.sort_by_key(flatfile::Column::start);
        let column = |column: &flatfile::Column| {
            // The columns of an array or a nested struct begin with the name of its field.
            let fields = record.fields.iter().filter(|field| column.name().starts_with(field.name));
            let field = fields.max_by_key(|field| field.name.len());
            let field = field.unwrap_or_else(|| panic!("no field name begins {}", column.name()));
            let filler = column.start() - end;
            end = column.start() + column.width().unwrap_or(1);
            Column {
                name: column.name().into(),
                kind: column.kind(),
                is_optional: column.is_optional(),
                width: column.width(),
                filler,
                options: field.attributes.within(&outer),
                words: field.words,
                field: field.name,
                is_vec: field.type_name.starts_with("Vec")
                    && column.kind() != Kind::Bytes
                    && !field.attributes.has("separator"),
                count: None,
            }
        };
        Shape { tag, columns: columns.iter().map(column).collect() }
    }

    /// The columns of one row, with a length chosen for its `Vec`.
    fn draw(&self, has_header: bool, rng: &mut Rng) -> Vec<Column> {
        let mut columns = self.columns.clone();
        let Some(first) = columns.iter().position(|column| column.is_vec) else { return columns };
        let items = columns[first].clone();
        let slots = columns.iter().filter(|column| column.field == items.field).count();
        if let Some(counter) = items.options.get("count") {
            let most = items.options.number("max").unwrap();
            let count = rng.usize(..=most);
            columns.iter_mut().find(|column| column.field == counter).unwrap().count = Some(count);
            if !items.options.has("reserve") {
                columns.drain(first + count * slots / most..first + slots);
            }
        } else if !has_header {
            columns.splice(first.., vec![items; rng.usize(..6)]);
        }
        columns
    }
}

impl<'a> Generator<'a> {
    pub fn new(
        declaration: &'a Declaration,
        overrides: &Overrides,
        noise: Noise,
        rng: &'a mut Rng,
    ) -> Generator<'a> {
        let (options, layout) = (&declaration.attributes, declaration.layout);
        let symbol = |given: Option<_>, name, usual| match given.or(options.get(name)) {
            Some("false") => "",
            Some("blanks") => " ",
            symbol => symbol.unwrap_or(usual),
        };
        let encoding = Encoding::named(symbol(overrides.encoding, "encoding", "utf-8"));
        let line_end = match options.number("record_gap") {
            Some(len) => &"    "[..len],
            None if options.has("rdw") => "",
            None if encoding.is_ebcdic() && rng.one_in(3) => "\u{85}",
            None => rng.pick(&["\n", "\n", "\n", "\r\n", "\r\n", "\r"]),
        };
        let is_unterminated = options.has("record_gap") || options.has("rdw");
        let terminator = symbol(overrides.terminator, "terminator", line_end);
        let layouts = match layout.variants() {
            [] => std::slice::from_ref(layout),
            variants => variants,
        };
        let records = layouts.iter().zip(&declaration.records);
        Generator {
            options,
            noise,
            encoding,
            delimiter: symbol(overrides.delimiter, "delimiter", ","),
            has_declared_delimiter: overrides.delimiter.is_none(),
            quote: symbol(overrides.quote, "quote", "\""),
            escape: symbol(overrides.escape, "escape", ""),
            is_plain: rng.one_in(3),
            quoting: rng.pick(&[u32::MAX, u32::MAX, 8, 1]),
            padding: match options.has("strict") && noise == Noise::None {
                true => u32::MAX,
                false => rng.pick(&[u32::MAX, u32::MAX, u32::MAX, 8, 1]),
            },
            line_end: if is_unterminated { line_end } else { terminator },
            is_fixed: layout.is_fixed(),
            shapes: records.map(|(layout, record)| Shape::new(layout, record, options)).collect(),
            rng,
        }
    }

    pub fn file(&mut self) -> Vec<u8> {
        let mut file = self.margin("skip_bytes");
        if self.encoding.is_unicode() && !self.options.has("rdw") && self.rng.one_in(5) {
            file.extend(self.encoding.encode("\u{FEFF}"));
        }
        if self.options.has("header") {
            file.extend(self.header());
        }
        let count = self.rng.usize(8..28);
        file.extend(self.rows(count));
        if let Some(marker) = self.options.get("footer_from") {
            file.extend(
                self.encoding.encode(&[marker, self.line_end, "\"bye", self.line_end].concat()),
            );
        }
        if self.rng.one_in(4) {
            file.truncate(file.len() - self.encoding.encode(self.line_end).len().min(file.len()));
        }
        if self.is_noisy(5) {
            file.push(self.rng.pick(b"\x1A\0\n\r\"\xD8"));
        }
        file.extend(self.margin("footer_bytes"));
        file
    }

    fn margin(&mut self, option: &str) -> Vec<u8> {
        (0..self.options.number(option).unwrap_or(0)).map(|_| self.rng.u8(..)).collect()
    }

    pub fn rows(&mut self, count: usize) -> Vec<u8> {
        let (mut bytes, last) = (Vec::new(), self.shapes.len() - 1);
        let mut previous = last;
        for index in 0..count {
            previous = match self.options.has("order") && !self.is_noisy(15) {
                false => self.rng.usize(..=last),
                true if index + 1 == count => last,
                true if previous == last => 0,
                true if index + 2 < count && self.rng.one_in(6) => last,
                true => self.rng.usize(1..last),
            };
            if index > 0 || self.options.get("header") != Some("comment") {
                bytes.extend(self.interlude());
            }
            let shape = &self.shapes[previous];
            let (tag, columns) = (shape.tag, shape.draw(self.options.has("header"), self.rng));
            let row = match self.is_fixed {
                true => self.fixed_row(tag, &columns),
                false => self.delimited_row(tag, &columns),
            };
            bytes.extend(self.framed(row));
        }
        bytes
    }

    /// Whether to put a fault into a row's structure.
    pub(super) fn is_noisy(&mut self, chances: u32) -> bool {
        self.noise == Noise::Rows && self.rng.one_in(chances)
    }

    /// Whether to make one of a row's values a near miss.
    pub(super) fn is_doubtful(&mut self, columns: usize) -> bool {
        match self.noise {
            Noise::None => false,
            Noise::Values => self.rng.usize(..columns + 1) == 0,
            Noise::Rows => self.rng.usize(..8 * columns) == 0,
        }
    }

    pub(super) fn can_hold_line_ends(&self) -> bool {
        !self.is_fixed && self.options.get("multiline").is_none()
    }

    /// Names the columns, and may first change their order for the whole file.
    fn header(&mut self) -> Vec<u8> {
        let columns = &mut self.shapes[0].columns;
        if self.options.get("header").is_none() && !self.is_fixed && !self.rng.one_in(3) {
            columns.retain(|column| !column.options.has("default") || !self.rng.one_in(4));
            if self.rng.bool() {
                let name = "unclaimed".into();
                columns.push(Column { name, kind: Kind::Text, words: &[], ..columns[0].clone() });
            }
            self.rng.shuffle(columns);
        }
        let mut names: Vec<_> = columns.iter().map(|column| column.name.clone()).collect();
        if self.rng.one_in(4) {
            names.iter_mut().for_each(|name| *name = name.to_uppercase().replace('_', " "));
        }
        if self.is_noisy(8) {
            let at = self.rng.usize(..names.len());
            names[at] = self.rng.pick(&["", "typo", &names[0]]).into();
        }
        let names: Vec<_> = names.iter().map(|name| self.protected(name, false)).collect();
        let mut line = names.join(self.delimiter);
        if self.options.has("trailing_delimiter") {
            line += self.delimiter;
        }
        if self.options.get("header") == Some("comment") {
            line.insert_str(0, self.options.get("comment").unwrap());
        }
        if let Some(marker) = self.options.get("skip_until") {
            line = ["A \"preamble", self.line_end, marker, &line].concat();
        }
        let title = if self.is_noisy(6) { ["A title", self.line_end].concat() } else { "".into() };
        self.encoding.encode(&[&title, &line, self.line_end].concat())
    }

    /// Now and then, a line that is no record.
    fn interlude(&mut self) -> Vec<u8> {
        let line = match self.options.get("comment") {
            Some(comment) if self.rng.one_in(6) => {
                [comment, self.rng.pick(&["", " note", "\"open", "a,b\\", " é"])].concat()
            }
            _ if self.is_noisy(10) => match self.rng.u8(..5) {
                0 => self.rng.pick(&[" ", "  \t", "\"\"", "\x1A", "\x0C"]).into(),
                1 => self.delimiter.repeat(self.shapes[0].columns.len().saturating_sub(1)),
                2 => " ".repeat(self.shapes[0].columns.iter().filter_map(|it| it.width).sum()),
                _ => String::new(),
            },
            _ => return Vec::new(),
        };
        self.framed(self.encoding.encode(&line))
    }

    fn framed(&mut self, mut row: Vec<u8>) -> Vec<u8> {
        if self.options.has("rdw") {
            let own_len = if self.options.has("excludes_header") { 0 } else { 4 };
            let len = (row.len() + own_len + usize::from(self.is_noisy(60))) as u16;
            let is_little = self.options.has("little_endian");
            let [first, second] = if is_little { len.to_le_bytes() } else { len.to_be_bytes() };
            row.splice(..0, if is_little { [0, 0, first, second] } else { [first, second, 0, 0] });
        }
        let end = match !self.line_end.is_empty() && self.is_noisy(12) {
            true => self.rng.pick(&["\n", "\r\n", "\r", "\n\r", "\r\r\n", "\u{85}", ""]),
            false => self.line_end,
        };
        row.extend(self.encoding.encode(end));
        row
    }
}
