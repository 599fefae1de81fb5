//! Turns whatever would not compile into remarks.

use super::model::{Column, DECIMAL_DIGITS, Declaration, Kind, Record};
use super::options::Options;
use anyhow::{Result, anyhow, bail, ensure};
use flatfile_dialect::{
    Compiler, Encoding, FileOptions, LONGEST_RECORD, Picture, Problem, Suits, Usage,
};

pub const MOST_COLUMNS: usize = 2000;

pub fn settle(mut declaration: Declaration) -> Result<Declaration> {
    let Declaration { file, records, remarks, .. } = &mut declaration;
    let count: usize = records.iter().map(|record| record.columns.len() + record.tags.len()).sum();
    ensure!(count <= MOST_COLUMNS, "it has {count} columns, and the limit is {MOST_COLUMNS}");
    drop_problems(file, remarks, FileOptions::problems)?;
    if !file.fixed && file.delimiter.is_none() {
        remarks.push("A comma is assumed. `Options::delimiter` sets another at run time.".into());
    }
    let encoding = file.find_encoding().map_err(|cause| anyhow!(cause))?;
    for mut record in std::mem::take(records) {
        for column in &mut record.columns {
            settle_column(column, file, &encoding)?;
        }
        if file.fixed {
            place(&mut record, file.gap)?;
        }
        record.tags.sort();
        let is_like = |other: &&Record| {
            other.tags == record.tags && (file.fixed || other.columns.len() == record.columns.len())
        };
        let name = &record.name;
        if record.columns.is_empty() && record.tags.is_empty() {
            remarks.push(format!("The record {name:?} is left out, as it has no columns."));
        } else if let Some(Record { name: other, .. }) = records.iter().find(is_like) {
            remarks.push(format!("{name:?} is left out, as no tag tells it from {other:?}."));
        } else {
            records.push(record);
        }
    }
    ensure!(!records.is_empty(), "the export has no columns for it");
    Ok(declaration)
}

fn drop_problems<T: Options>(
    options: &mut T,
    remarks: &mut Vec<String>,
    problems: impl Fn(&T) -> Vec<Problem>,
) -> Result<()> {
    while let Some(Problem { options: involved, message }) = problems(options).first() {
        let declared = options.declared();
        let find = |name: &&str| declared.iter().find(|option| option.0 == *name);
        let Some((name, tokens)) = involved.iter().find_map(find) else { bail!("{message}") };
        remarks.push(format!("`{tokens}` is left out: {message}."));
        options.reset(name);
    }
    Ok(())
}

fn settle_column(column: &mut Column, file: &FileOptions, encoding: &Encoding) -> Result<()> {
    settle_picture(column, encoding.counts_chars(file.unit));
    if let (Some([pattern]), Some(width)) = (column.value.format, column.width)
        && pattern.width() > width
    {
        column.keep_as_text(&format!("the format {:?} is wider than the column", pattern.text));
    }
    let (kind, has_picture, value) = (column.kind, column.picture.is_some(), &mut column.value);
    // The tools give every column the notation of numbers and dates, and pass over it too.
    if !kind.is_number() || has_picture {
        value.clear(Suits::Numbers);
    }
    if kind != Kind::Moment {
        value.clear(Suits::Dates);
    }
    if kind != Kind::Text {
        value.trim = None;
    }
    let mark = value.decimal_mark();
    let is_numeric = |pad: u8| char::from(pad) == mark || b"123456789-()".contains(&pad);
    if kind.is_number() && value.pads()[0].ascii().is_some_and(is_numeric) {
        column.remarks.push(format!("A number cannot have the pad {}.", value.pads()[0]));
        value.pad = None;
    }
    value.decimal = value.decimal.filter(|&mark| mark != '.');
    drop_problems(value, &mut column.remarks, |value| {
        let mut problems = value.problems(file, encoding, column.width);
        if value.thousands == Some(value.decimal_mark()) {
            let message = "it is the decimal mark too".into();
            problems.push(Problem { options: vec!["thousands"], message });
        }
        if value.repeat_null.is_some() && value.null_char.is_none() {
            let message = "there is no `null_char`".into();
            problems.push(Problem { options: vec!["repeat_null"], message });
        }
        problems
    })
}

/// A picture decides the type. Without a usable one, the column's bytes are kept as they are.
fn settle_picture(column: &mut Column, counts_chars: bool) {
    let Some(source) = column.picture.take() else { return };
    let digits = |picture: &Picture| {
        let digits = picture.digits + picture.scale.min(0).unsigned_abs() as usize;
        digits.max(picture.scale.max(0) as usize)
    };
    let cause = match Picture::parse(&source, Compiler::Ibm) {
        Err(cause) => cause,
        Ok(picture) if column.width.is_some_and(|width| width != picture.width) => {
            format!("it is {} wide, and the column is not", picture.width)
        }
        Ok(Picture { usage: Usage::DoubleByte | Usage::National, .. }) => {
            "it is double-byte".into()
        }
        Ok(picture) if picture.is_binary() && counts_chars => "widths count characters".into(),
        Ok(picture) if picture.is_number() && digits(&picture) > DECIMAL_DIGITS => {
            "a `Decimal` does not hold its digits".into()
        }
        Ok(picture) => {
            match picture.usage {
                Usage::Text => column.kind = Kind::Text,
                Usage::Float => column.kind = Kind::Float("f64"),
                _ => column.set_digits(digits(&picture), picture.scale > 0),
            }
            (column.width, column.picture) = (Some(picture.width), Some(source));
            return;
        }
    };
    column.kind = Kind::Bytes;
    column.remark(format!("`pic = {source:?}` is left out: {cause}."));
}

/// Makes views of the columns that overlap, or leaves them out. Afterwards `start` and `length`
/// are declared only if the record needs them.
fn place(record: &mut Record, gap: usize) -> Result<()> {
    let tag_room = |(start, tag): &(usize, String)| *start..start + tag.chars().count();
    let tags: Vec<_> = record.tags.iter().map(tag_room).collect();
    let mut rooms: Vec<std::ops::Range<usize>> = Vec::new();
    let mut length = tags.iter().map(|tag| tag.end).max().unwrap_or(0);
    let (mut next, mut kept_length, mut is_in_order) = (0, length, tags.is_empty());
    for mut column in std::mem::take(&mut record.columns) {
        let (name, start) = (&column.name, column.start.unwrap_or(next));
        let Some(width @ 1..) = column.width else {
            bail!("the file is fixed-width, and the column {name:?} has no width");
        };
        let room = start..start + width;
        length = length.max(room.end);

        let overlaps = |other: &std::ops::Range<usize>| other.start < room.end && start < other.end;
        match rooms.iter().position(overlaps) {
            None if !tags.iter().any(overlaps) => {
                is_in_order &= start == next;
                (column.start, next) = (Some(start), room.end + gap);
                kept_length = kept_length.max(room.end);
            }
            Some(index) if rooms[index].start == start && room.end <= rooms[index].end => {
                (column.redefines, column.start, column.is_optional) = (Some(index), None, true);
            }
            _ => {
                let place = format!("start = {}, width = {width}", start + 1);
                record
                    .remarks
                    .push(format!("{name:?} ({place}) is left out: it overlaps another."));
                continue;
            }
        }
        rooms.push(room);
        record.columns.push(column);
    }
    ensure!(length <= LONGEST_RECORD, "its last column ends beyond byte {LONGEST_RECORD}");
    match record.length {
        Some(declared) if (length..=LONGEST_RECORD).contains(&declared) => length = declared,
        Some(declared) => record.remarks.push(format!(
            "The export's record length of {declared} is left out: the columns take {length}."
        )),
        None => {}
    }
    record.length = (length > kept_length).then_some(length);
    if is_in_order && record.length.is_none() {
        record.columns.iter_mut().for_each(|column| column.start = None);
    }
    Ok(())
}
