//! The public view of a layout.

use super::{Kind, Layout, Path, Role, Segment, Tree, Value};
use crate::error::{hex, quoted};
use std::fmt::{self, Debug, Display, Formatter, Write};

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
    /// its slots, and a trailing one its first. Views and all the variants of a choice are
    /// among them.
    pub fn columns(&self) -> Vec<Column> {
        let (tree, segments, _) = self.laid_out();
        let mut columns = Vec::new();
        for segment in &segments {
            let Role::Column(index) = segment.role else { continue };
            columns.push(Column {
                name: segment.name().into(),
                start: segment.start + 1,
                width: self.is_fixed().then_some(segment.width),
                kind: tree.fields[index].decl.shape.kind,
                is_optional: tree.fields[index].is_optional,
            });
        }
        columns
    }

    fn laid_out(&self) -> (Tree, Vec<Segment>, usize) {
        let tree = Tree::new(self);
        let (segments, length) = tree.listing();
        (tree, segments, length)
    }

    fn write_record(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (tree, segments, length) = self.laid_out();
        let line = |[start, end, width]: [String; 3], name: &str, holds: String| {
            if self.is_fixed() {
                vec![start, end, width, name.into(), holds]
            } else {
                vec![start, name.into(), holds]
            }
        };
        let numbers = |start: usize, width: usize| {
            [(start + 1).to_string(), (start + width).to_string(), width.to_string()]
        };
        let first = if self.is_fixed() { "start" } else { "column" };
        let mut lines =
            vec![line([first.into(), "end".into(), "width".into()], "name", "type".into())];
        let mut entries = Vec::new();
        list_entries(&segments, 0, "", &tree, self.is_fixed(), &mut entries);
        for (start, width, name, holds) in entries {
            lines.push(line(numbers(start, width), &name, holds));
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

/// A position, a width, a name, and what stands there.
type Entry = (usize, usize, String, String);

/// Lists a record, a view or a variant that begins at `position`, with those in it indented.
fn list_entries(
    segments: &[Segment],
    mut position: usize,
    indent: &str,
    tree: &Tree,
    is_fixed: bool,
    entries: &mut Vec<Entry>,
) {
    for (segment, inside) in by_position(segments) {
        if segment.start > position {
            let name = if is_fixed { "(filler)" } else { "(skipped)" };
            entries.push((
                position,
                segment.start - position,
                format!("{indent}{name}"),
                String::new(),
            ));
        }
        position = position.max(segment.end());
        if let Some((name, holds)) = describe(segment, tree) {
            entries.push((segment.start, segment.width, format!("{indent}{name}"), holds));
        }
        if !inside.is_empty() {
            list_entries(inside, segment.start, &format!("{indent}  "), tree, is_fixed, entries);
        }
    }
}

/// Each segment with those that it opens. Sorts by insertion, as they are nearly in order and a
/// general sort is slow to compile.
fn by_position(mut segments: &[Segment]) -> Vec<(&Segment, &[Segment])> {
    let key = |segment: &Segment| {
        (segment.start, if let Role::Open(..) = segment.role { usize::MAX } else { segment.width })
    };
    let mut sorted: Vec<(&Segment, &[Segment])> = Vec::new();
    while let [segment, rest @ ..] = segments {
        let mut depth = 0;
        let last = segments.iter().position(|segment| {
            depth += i32::from(matches!(segment.role, Role::Open(..)))
                - i32::from(segment.role == Role::Close);
            depth == 0
        });
        let inside;
        (inside, segments) = rest.split_at(last.unwrap_or(0));
        let inside = &inside[..inside.len().saturating_sub(1)];
        sorted.insert(
            sorted.partition_point(|(other, _)| key(other) <= key(segment)),
            (segment, inside),
        );
    }
    sorted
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
        Role::Open(index, variant) => {
            let decl = tree.fields[index].decl;
            let Some(variant) = decl.nested().and_then(|choice| choice.variants.get(variant))
            else {
                return Some((decl.name, format!("view, {}", decl.type_name)));
            };
            (variant.name, format!("{}, {}", decl.name, condition(variant, decl.by)))
        }
        Role::Unused | Role::Vacant | Role::Edge | Role::Close => return None,
    })
}

/// When a variant is chosen by the selector at the end of this path.
fn condition(variant: &Layout, by: Path) -> String {
    let values = Vec::from_iter(variant.when.iter().map(ToString::to_string));
    format!(
        "when {} is {}",
        by.join("."),
        if variant.is_other { "any other".into() } else { values.join(", ") }
    )
}

/// Writes numbers flush right, and the last two columns flush left.
fn write_table(lines: &[Vec<String>], formatter: &mut Formatter<'_>) -> fmt::Result {
    let mut widths = [0; 5];
    for line in lines {
        for column in 0..line.len() {
            widths[column] = widths[column].max(line[column].chars().count());
        }
    }
    for line in lines {
        let mut text = String::new();
        for column in 0..line.len() {
            let (cell, width) = (&line[column], widths[column]);
            if column + 2 < line.len() {
                write!(text, "{cell:>width$}  ")?;
            } else {
                write!(text, "{cell:<width$}  ")?;
            }
        }
        writeln!(formatter, "{}", text.trim_end())?;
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
        for variant in self.variants {
            if !self.by.is_empty() {
                write!(formatter, "\n{}:", condition(variant, self.by))?;
            }
            write!(formatter, "\n{variant}")?;
        }
        Ok(())
    }
}

impl Debug for Layout {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}
