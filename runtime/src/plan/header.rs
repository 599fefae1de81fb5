//! Matching a header's names to a record type's columns.

use super::repeats::{Repeats, columns_named};
use super::{Plan, RecordPlan};
use crate::error::{list, quoted, readable};
use crate::layout::Segment;
use crate::{Error, ErrorKind};
use flatfile_dialect::Shift;
use std::collections::{HashMap, HashSet};

const ABSENT: u32 = u32::MAX;

/// Where a header has put the columns.
#[derive(Clone)]
pub(crate) struct ColumnMap {
    /// The file's column for each position of the record type.
    pub map: Vec<u32>,
    pub unknown: Vec<usize>,
    /// The name of a column that a trailing `Vec` takes, where that is the field's own.
    namesake: Option<String>,
    /// The position, name and length of each `repeated` `Vec`.
    repeats: Vec<(usize, &'static str, usize)>,
    pub is_in_order: bool,
    pub matches: usize,
}

pub(crate) struct Mismatch {
    pub matches: usize,
    /// Whether the row is surely the header, so that there is no use in looking further.
    pub is_final: bool,
    pub error: Error,
}

pub(super) fn loose(name: &str) -> String {
    name.chars()
        .filter(|&c| !c.is_whitespace() && c != '_' && c != '-')
        .flat_map(char::to_lowercase)
        .collect()
}

pub(crate) fn are_alike(first: &str, second: &str) -> bool {
    loose(first) == loose(second)
}

impl Plan {
    /// The warnings for a header that has been accepted, but may not mean what it is taken for.
    pub fn doubts_about_header(&self) -> Vec<Error> {
        let mut doubts = Vec::new();
        let is_blank = |delimiter: &Vec<u8>| {
            matches!(self.encoding.text(delimiter).as_deref(), Some(" " | "\t"))
        };
        let has_blank_edge =
            [self.names.first(), self.names.last()].contains(&Some(&String::new()));
        if self.dialect.merge_delimiters
            && has_blank_edge
            && self.symbols.delimiters.iter().any(is_blank)
        {
            let message = "the blanks at an end of the header make a column with no name, so the columns of a row that is aligned otherwise shift";
            doubts.push(Error::new(ErrorKind::Header, message).remedy(
                "for an aligned table, declare `delimiter = blanks` in place of `merge_delimiters`",
            ));
        }
        if let Some(name) = self.columns.as_ref().and_then(|columns| columns.namesake.as_ref()) {
            let message = format!(
                "the `Vec` takes every column that no field names, and not just {}",
                quoted(name)
            );
            let remedy = "if that column holds a list, declare its `separator`; if there may be several of that name, declare `repeated`";
            doubts.push(Error::new(ErrorKind::Header, message).remedy(remedy));
        }
        doubts
    }

    /// What a fixed-width header has above each column.
    pub fn fixed_names(&self, line: &[u8]) -> Vec<String> {
        let record = &self.records[0];
        let offset = |position| self.advance(line, position).unwrap_or(line.len());
        let name = |bytes| readable(bytes, &self.encoding, &mut Shift::Initial).trim().to_owned();
        record
            .columns(&record.segments)
            .map(|(segment, _)| name(&line[offset(segment.start)..offset(segment.end())]))
            .collect()
    }
}

impl ColumnMap {
    #[inline]
    pub fn get(&self, position: usize) -> Option<usize> {
        self.map.get(position).filter(|&&column| column != ABSENT).map(|&column| column as usize)
    }

    /// How many columns the `repeated` `Vec` at this position has.
    pub fn repeats(&self, position: usize, name: &str) -> usize {
        let own = self.repeats.iter().find(|repeat| repeat.0 == position && repeat.1 == name);
        own.map_or(0, |&(.., count)| count)
    }

    pub fn find(
        record: &RecordPlan,
        names: &[String],
        denies_unknown: bool,
    ) -> Result<ColumnMap, Mismatch> {
        let repeats = Repeats::new(record, names);
        let (segments, length) = segments_for(&repeats, names);
        let mut matching = Matching {
            names,
            map: vec![ABSENT; length],
            owners: vec![None; names.len()],
            clash: None,
        };
        let fields: Vec<_> = record.columns(&segments).map(|(segment, _)| segment).collect();
        let (mut single, mut repeated) = (Vec::new(), Vec::new());
        for (segment, field) in record.columns(&segments) {
            if field.decl.repeated { &mut repeated } else { &mut single }.push(segment);
        }
        matching.pass(&single, str::to_owned);
        for run in repeated.chunk_by(|first, second| first.name() == second.name()) {
            matching.take_in_order(run, &columns_named(record, run[0], names));
        }
        matching.pass(&single, loose);
        let Matching { mut map, owners, clash, .. } = matching;

        let matches = map.iter().filter(|&&column| column != ABSENT).count();
        let mismatch = |is_final, error| Err(Mismatch { matches, is_final, error });
        let is_missing = |segment: &&Segment| {
            map[segment.start] == ABSENT && (matches == 0 || !segment.has_default)
        };
        let missing = Vec::from_iter(fields.iter().copied().filter(is_missing));
        if !missing.is_empty() {
            return mismatch(false, lacks(&missing, &fields, names));
        }
        let mut unknown =
            Vec::from_iter((0..names.len()).filter(|&column| owners[column].is_none()));
        let misfit = || {
            let message = misnumbered(&repeats, names, &unknown)
                .or_else(|| after_remainder(record, &map, names))?;
            Some(Error::new(ErrorKind::Header, message))
        };
        if let Some(error) = clash.or_else(misfit) {
            return mismatch(true, error);
        }
        let mut namesake = None;
        // A trailing `Vec` that no column is named after takes those that are left.
        if let Some(vec) = repeats.open_vec()
            && length == repeats.length
            && !record.has_rest()
        {
            let is_namesake = |name: &&String| are_alike(name, vec.decl.name);
            namesake = unknown.iter().map(|&column| &names[column]).find(is_namesake).cloned();
            let named = unknown
                .extract_if(.., |column| *column + 1 < names.len() || !names[*column].is_empty());
            map.extend(named.map(|column| column as u32));
        }
        if denies_unknown && !unknown.is_empty() {
            let unknown = list(unknown.iter().map(|&column| quoted(&names[column])));
            let message = format_args!("the header has unknown columns: {unknown}");
            return mismatch(true, Error::new(ErrorKind::Header, message));
        }
        let is_in_order =
            map.iter().enumerate().all(|(position, &column)| column as usize == position);
        Ok(ColumnMap { map, unknown, namesake, repeats: repeats.counts, is_in_order, matches })
    }
}

fn lacks(missing: &[&Segment], fields: &[&Segment], names: &[String]) -> Error {
    let remedy = match names {
        _ if missing.len() < fields.len() => {
            "give a field an `alias` for another name, or a `default` if it may be absent"
        }
        [_] if fields.len() > 1 => {
            "if the line holds all the names, check the `delimiter` and the `quote`"
        }
        [first, ..] if first.starts_with('\'') => {
            "if the names are in quotes, declare that `quote`"
        }
        _ => "`rename` the fields, or with `header = \"ignore\"` go by position",
    };
    let missing = list(missing.iter().map(|segment| format!("`{}`", segment.name())));
    let expected = list(fields.iter().map(|segment| segment.name()));
    let found = list(names.iter().map(|name| quoted(name)));
    let message =
        format_args!("the header lacks {missing}: expected {expected}, and found {found}");
    Error::new(ErrorKind::Header, message).remedy(remedy)
}

/// Describes two columns, by their indices, that match one field.
fn matched_twice(names: &[String], first: usize, second: usize, field: &Segment) -> String {
    let (one, other) = (quoted(&names[first]), quoted(&names[second]));
    let remedy = match are_alike(&names[first], &names[second]) {
        true => "; to read them all, make the field a `Vec` and declare `repeated`",
        false => "",
    };
    let positions = format!("at positions {} and {}", first + 1, second + 1);
    format!("the columns {one} and {other}, {positions}, both match `{}`{remedy}", field.name())
}

/// Describes a column that is named like an item of a trailing `Vec`, but has no place in it.
fn misnumbered(repeats: &Repeats<'_>, names: &[String], unknown: &[usize]) -> Option<String> {
    let stem = |name: &str| {
        let name = loose(name);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        (stem.len() < name.len()).then(|| stem.to_owned())
    };
    let (segments, _) = repeats.open_vec().map(|_| repeats.with_items(1))?;
    let mut items =
        repeats.record.columns(&segments).filter(|(segment, _)| segment.start >= repeats.length);
    items.find_map(|(item, _)| {
        let wanted = Some(stem(item.name())?);
        let name =
            unknown.iter().map(|&column| &names[column]).find(|name| stem(name) == wanted)?;
        Some(format!("the column {} does not count on from `{}`", quoted(name), item.name()))
    })
}

/// Describes a column that stands after the one which takes the rest of the row.
fn after_remainder(record: &RecordPlan, map: &[u32], names: &[String]) -> Option<String> {
    let [own, next, ..] = names.get(*map.get(record.remainder()?)? as usize..)? else {
        return None;
    };
    Some(format!(
        "the column {} follows {}, which takes the `rest` of the row",
        quoted(next),
        quoted(own)
    ))
}

/// The record's segments, with as many items in a trailing `Vec` as the header numbers.
fn segments_for(repeats: &Repeats<'_>, names: &[String]) -> (Vec<Segment>, usize) {
    let expand = |count| repeats.with_items(count);
    if repeats.open_vec().is_none() {
        return expand(0);
    }
    let found: HashSet<_> = names.iter().map(|name| loose(name)).collect();
    let item_len = (expand(1).1 - repeats.length).max(1);
    let (segments, _) = expand(names.len() / item_len + 1);
    let is_found = |segment: &&Segment| {
        segment.start >= repeats.length
            && segment.names.iter().any(|name| found.contains(&loose(name)))
    };
    expand(
        segments
            .iter()
            .rfind(is_found)
            .map_or(0, |last| (last.start - repeats.length) / item_len + 1),
    )
}

struct Matching<'n> {
    names: &'n [String],
    map: Vec<u32>,
    /// The field that each of the file's columns has gone to.
    owners: Vec<Option<&'n str>>,
    clash: Option<Error>,
}

impl<'n> Matching<'n> {
    /// Gives these columns to the items of a `repeated` field.
    fn take_in_order(&mut self, items: &[&'n Segment], columns: &[usize]) {
        for (item, &column) in items.iter().zip(columns) {
            (self.map[item.start], self.owners[column]) = (column as u32, Some(item.name()));
        }
        if !columns.is_empty() && columns.len() != items.len() {
            let (name, wanted, found) = (items[0].name(), items.len(), columns.len());
            let message = format_args!(
                "`{name}` has {wanted} items, but the header has {found} of that name"
            );
            self.clash.get_or_insert(Error::new(ErrorKind::Header, message));
        }
    }

    /// Pairs the fields and columns that are still free and whose names have the same key.
    fn pass(&mut self, fields: &[&'n Segment], key: fn(&str) -> String) {
        let mut wanted: HashMap<String, Vec<&Segment>> = HashMap::new();
        for segment in fields.iter().filter(|segment| self.map[segment.start] == ABSENT) {
            segment
                .names
                .iter()
                .for_each(|name| wanted.entry(key(name)).or_default().push(segment));
        }
        for (column, name) in self.names.iter().enumerate().filter(|_| !wanted.is_empty()) {
            let Some(fields) = wanted.get(&key(name)).filter(|_| self.owners[column].is_none())
            else {
                continue;
            };
            for segment in fields {
                let earlier = self.map[segment.start] as usize;
                let clash = match (self.names.get(earlier), self.owners[column]) {
                    (_, Some(owner)) if owner == segment.name() => None,
                    (Some(_), _) => Some(matched_twice(self.names, earlier, column, segment)),
                    (_, Some(owner)) => Some(format!(
                        "the column {} matches both `{owner}` and `{}`",
                        quoted(name),
                        segment.name()
                    )),
                    _ => None,
                };
                self.clash =
                    self.clash.take().or(clash.map(|clash| Error::new(ErrorKind::Header, clash)));
                (self.map[segment.start], self.owners[column]) =
                    (column as u32, Some(segment.name()));
            }
        }
    }
}
