//! Nests entries by their levels, and gives each elementary item its whole picture.

use crate::error::{Result, suggestion};
use crate::parse::{Clauses, Entry, Table};
use crate::settings::Settings;
use flatfile_dialect::{Compiler, Picture, Usage};
use std::iter::Peekable;

pub struct Item {
    pub entry: Entry,
    /// What `pic` takes, and its meaning. A group has none.
    pub picture: Option<(String, Picture)>,
    pub children: Vec<Item>,
    /// From the record's start, for the first occurrence, with all tables full.
    pub offset: usize,
    /// Of one occurrence.
    pub size: usize,
}

impl Item {
    pub fn name(&self) -> &str {
        self.entry.name.as_deref().unwrap_or("FILLER")
    }

    pub fn table(&self) -> Option<&Table> {
        self.entry.clauses.table.as_ref()
    }

    pub fn counter(&self) -> Option<&[String]> {
        self.table().map(|table| &table.counter[..]).filter(|counter| !counter.is_empty())
    }

    /// The first table with DEPENDING ON among itself and all below it.
    pub fn counted_table(&self) -> Option<&Item> {
        self.find(&|item| item.counter().is_some())
    }

    /// What all its occurrences take.
    pub fn room(&self) -> usize {
        self.size.saturating_mul(self.table().map_or(1, |table| table.most))
    }

    /// Its children, each with those that redefine it.
    pub fn areas(&self) -> impl Iterator<Item = &[Item]> {
        self.children.chunk_by(shares_area)
    }

    /// Itself and all below it.
    pub fn descendants(&self) -> Vec<&Item> {
        [self].into_iter().chain(self.children.iter().flat_map(Item::descendants)).collect()
    }

    /// The first of itself and all below it that passes the test.
    pub fn find(&self, test: &impl Fn(&Item) -> bool) -> Option<&Item> {
        if test(self) {
            Some(self)
        } else {
            self.children.iter().find_map(|child| child.find(test))
        }
    }
}

/// Nests the entries into records, each of which is made a group that does not repeat.
pub fn records(entries: Vec<Entry>) -> Vec<Item> {
    let (mut entries, mut records) = (entries.into_iter().peekable(), Vec::new());
    while let Some(first) = entries.peek() {
        let mut record = group(Entry {
            level: 1,
            name: first.name.clone().filter(|_| is_record(first)).or(Some("RECORD".into())),
            clauses: Clauses::default(),
            conditions: Vec::new(),
            comments: Vec::new(),
            place: first.place.clone(),
            counter_place: None,
        });
        if let Some(entry) = entries.next_if(is_record) {
            let mut item = nest(entry, &mut entries);
            let redefines = item.entry.clauses.redefines.take();
            if item.children.is_empty() || item.table().is_some() {
                record.children.push(item);
            } else {
                item.entry.name = record.entry.name;
                record = item;
            }
            record.entry.clauses.redefines = redefines;
        } else {
            record = nest(record.entry, &mut entries);
        }
        records.push(record);
    }
    records
}

/// Whether the second item belongs to the area of the first.
pub fn shares_area(_: &Item, next: &Item) -> bool {
    next.entry.clauses.redefines.is_some()
}

fn is_record(entry: &Entry) -> bool {
    matches!(entry.level, 1 | 77)
}

fn group(entry: Entry) -> Item {
    Item { entry, picture: None, children: Vec::new(), offset: 0, size: 0 }
}

fn nest(entry: Entry, entries: &mut Peekable<impl Iterator<Item = Entry>>) -> Item {
    let mut item = group(entry);
    while let Some(child) =
        entries.next_if(|next| next.level > item.entry.level && !is_record(next))
    {
        item.children.push(nest(child, entries));
    }
    item
}

/// Hands a group's USAGE, SIGN and SYNC down to its items, and parses their pictures.
pub fn resolve(
    item: &mut Item,
    outer: &Clauses,
    settings: &Settings,
    compiler: Compiler,
) -> Result<()> {
    let (name, place) = (item.name().to_owned(), item.entry.place.clone());
    let clauses = &mut item.entry.clauses;
    clauses.usage = clauses.usage.or(outer.usage);
    // GnuCOBOL disregards SYNC on a group.
    clauses.is_synchronized |= outer.is_synchronized && compiler != Compiler::GnuCobol;
    let is_signed_display = clauses.picture.as_ref().is_none_or(|picture| picture.starts_with('S'))
        && (matches!(clauses.usage, None | Some("DISPLAY")) || !item.children.is_empty())
        && (clauses.picture.is_some() || !item.children.is_empty());
    if clauses.sign.is_none() && is_signed_display {
        clauses.sign = outer.sign.clone();
    }
    if item.children.is_empty() {
        if clauses.picture.is_none() && !matches!(clauses.usage, Some("COMP-1" | "COMP-2")) {
            return Err(place.error(format!("{name} has no PIC and no items below it")));
        }
        let digits = clauses.picture.as_ref().and_then(|picture| picture.strip_suffix('.'));
        if digits
            .is_some_and(|digits| digits.chars().all(|it| it.is_ascii_digit() || "()".contains(it)))
        {
            return Err(place.error(format!(
                "a compiler takes the first of the two periods after {name} for a character of the \
                 data; remove it if it is stray, or else declare the item with `PIC X`"
            )));
        }
        let text = picture_text(clauses, settings);
        let picture = Picture::parse(&text, compiler).map_err(|cause| {
            place.error(format!("the picture `{text}` of {name} is wrong: {cause}"))
        })?;
        let is_under_separate = outer.sign.as_ref().is_some_and(|sign| sign.ends_with("SEPARATE"));
        if compiler == Compiler::GnuCobol
            && is_under_separate
            && picture.usage == Usage::Edited
            && picture.sign.is_some()
        {
            return Err(place.error(format!(
                "under its group's SIGN SEPARATE, GnuCOBOL gives {name} one byte more than its \
                 picture fills; declare it as `PIC X({})`",
                picture.width + 1
            )));
        }
        item.picture = Some((text, picture));
    } else if clauses.picture.is_some() {
        let message =
            format!("{name} has a PIC, so nothing can stand below it; check this level number");
        return Err(item.children[0].entry.place.error(message));
    }
    item.areas().try_for_each(check_redefinitions)?;
    item.children
        .iter_mut()
        .try_for_each(|child| resolve(child, &item.entry.clauses, settings, compiler))
}

fn picture_text(clauses: &Clauses, settings: &Settings) -> String {
    let symbols = clauses.picture.as_deref().unwrap_or_default();
    let usage = match clauses.usage {
        None | Some("DISPLAY") if symbols.starts_with('N') => "NATIONAL",
        // A point at the very end would be taken for the entry's period.
        None | Some("DISPLAY") if symbols.ends_with('.') => "DISPLAY",
        None | Some("DISPLAY") => "",
        Some("COMP-0") => "COMP",
        Some(usage) => usage,
    };
    let swaps_marks = settings.decimal_point_is_comma && symbols.contains(['.', ',']);
    let words = [
        symbols,
        usage,
        clauses.sign.as_deref().unwrap_or_default(),
        if clauses.is_justified { "JUSTIFIED" } else { "" },
        if clauses.is_blank_when_zero { "BLANK WHEN ZERO" } else { "" },
        if swaps_marks { "DECIMAL-POINT IS COMMA" } else { "" },
    ];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn check_redefinitions(area: &[Item]) -> Result<()> {
    for (index, item) in area.iter().enumerate() {
        let Some(target) = &item.entry.clauses.redefines else { continue };
        let earlier = || area[..index].iter().map(Item::name);
        if !earlier().any(|name| name.eq_ignore_ascii_case(target)) {
            let hint = suggestion(target, earlier());
            return Err(item.entry.place.error(format!(
                "REDEFINES {target} does not name the item just before it on its level{hint}"
            )));
        }
    }
    Ok(())
}

/// Whether the picture is stored as characters of the file's encoding.
pub fn is_display(picture: &Picture) -> bool {
    matches!(picture.usage, Usage::Text | Usage::Zoned | Usage::Edited)
}
