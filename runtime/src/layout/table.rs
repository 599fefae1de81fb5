//! The public view of a layout.

use super::{Kind, Layout, Role, Segment, Tree, Value};
use crate::error::{hex, quoted};
use std::fmt::{self, Debug, Display, Formatter};

/// A column that a field is read from, as [`Layout::columns`] lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    name: String,
    start: usize,
    width: Option<usize>,
    kind: Kind,
    is_optional: bool,
}

impl Column {
    /// The name that a header gives it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its position in a fixed-width record, or its number in a delimited one, counted from 1.
    pub fn start(&self) -> usize {
        self.start
    }

    /// Its width in a fixed-width record.
    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// The sort of value that it holds.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether it may be null.
    pub fn is_optional(&self) -> bool {
        self.is_optional
    }
}

impl Layout {
    /// The name of the struct, enum or variant.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Whether the file is fixed width.
    pub const fn is_fixed(&self) -> bool {
        self.dialect.fixed
    }

    /// An enum's record types. A struct has none.
    pub const fn variants(&self) -> &'static [Layout] {
        self.variants
    }

    /// The length without a terminator, if the file is fixed width and all its records have one.
    pub const fn record_length(&self) -> Option<usize> {
        if self.is_fixed() { self.common_length() } else { None }
    }

    /// The columns of a struct or variant, in the order of its fields. A counted `Vec` shows all
    /// its slots, and a trailing one its first.
    pub fn columns(&self) -> Vec<Column> {
        let (tree, segments, _) = self.laid_out();
        let column = |segment: &Segment| {
            let Role::Column(index) = segment.role else { return None };
            let (field, width) = (&tree.fields[index], self.is_fixed().then_some(segment.width));
            Some(Column {
                name: segment.name().into(),
                start: segment.start + 1,
                width,
                kind: field.kind,
                is_optional: field.is_optional,
            })
        };
        segments.iter().filter_map(column).collect()
    }

    fn laid_out(&self) -> (Tree, Vec<Segment>, usize) {
        let (tree, mut segments) = (Tree::new(self), Vec::new());
        let length = tree.expand(&mut segments, true, &mut |items| items.most(1)).unwrap_or(0);
        (tree, segments, length)
    }

    fn write_record(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (tree, mut segments, length) = self.laid_out();
        segments.sort_by_key(|segment| (segment.start, segment.width));
        let line = |start: usize, width: usize, name: &str, holds: String| {
            let numbers = [start + 1, start + width, width].map(|number| number.to_string());
            numbers
                .into_iter()
                .take(if self.is_fixed() { 3 } else { 1 })
                .chain([name.into(), holds])
                .collect()
        };
        let titles = if self.is_fixed() {
            &["start", "end", "width", "name", "type"][..]
        } else {
            &["column", "name", "type"]
        };
        let mut lines: Vec<Vec<String>> = vec![titles.iter().map(ToString::to_string).collect()];
        let mut position = 0;
        for segment in &segments {
            if segment.start > position {
                let name = if self.is_fixed() { "(filler)" } else { "(skipped)" };
                lines.push(line(position, segment.start - position, name, String::new()));
            }
            position = position.max(segment.end());
            lines.extend(
                describe(segment, &tree)
                    .map(|(name, holds)| line(segment.start, segment.width, name, holds)),
            );
        }
        let varying = if tree.varies { "varying length, shown as " } else { "" };
        let (kind, unit) = match length {
            _ if self.is_fixed() => ("fixed width", "long"),
            1 => ("delimited", "column"),
            _ => ("delimited", "columns"),
        };
        writeln!(formatter, "{}: {kind}, {varying}{length} {unit}", self.name)?;
        write_table(&lines, formatter)
    }
}

fn describe<'a>(segment: &'a Segment, tree: &Tree) -> Option<(&'a str, String)> {
    Some(match segment.role {
        Role::Column(index) => {
            let field = &tree.fields[index];
            let holds = match (field.decl.type_name, field.decl.picture_text) {
                (name, picture) if picture.is_empty() || !field.is_fixed => name.to_owned(),
                (name, picture) => format!("{name}, pic {picture}"),
            };
            (segment.name(), holds)
        }
        Role::Constant(index) => {
            let constant = &tree.constants[index];
            (if constant.is_tag { "(tag)" } else { "(literal)" }, constant.value.to_string())
        }
        Role::Gap => ("(gap)", String::new()),
        Role::Unused | Role::Edge => return None,
    })
}

/// Writes numbers flush right, and the last two columns flush left.
fn write_table(lines: &[Vec<String>], formatter: &mut Formatter<'_>) -> fmt::Result {
    let width =
        |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
    for line in lines {
        let cells = line.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column + 2 < line.len() {
                format!("{cell:>width$}")
            } else {
                format!("{cell:<width$}")
            }
        });
        writeln!(formatter, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

impl Display for Value {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Value::Text(text) => formatter.write_str(&quoted(text)),
            Value::Bytes(bytes) => formatter.write_str(&hex(bytes)),
        }
    }
}

impl Display for Layout {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        if self.variants.is_empty() {
            return self.write_record(formatter);
        }
        let order =
            self.order.map_or(String::new(), |order| format!(", in the order {}", order.pattern));
        writeln!(formatter, "{}: {} record types{order}", self.name, self.variants.len())?;
        self.variants.iter().try_for_each(|variant| write!(formatter, "\n{variant}"))
    }
}

impl Debug for Layout {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}
