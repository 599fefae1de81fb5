//! Gives each item its offset and size, with the slack bytes of SYNC.

use crate::error::Result;
use crate::module::File;
use crate::settings::{Occurs, Settings};
use crate::tree::Item;
use flatfile_dialect::{Compiler, LONGEST_RECORD, Usage};

pub fn place(record: &mut Item, settings: &Settings, file: &File) -> Result<()> {
    let place_by = |widest, record: &mut Item| {
        let shifts = settings.occurs != Some(Occurs::Reserve);
        Placer { compiler: file.compiler, widest, shifts, shift: 0, table_boundary: 1 }
            .item(record, 0)
    };
    place_by(settings.sync.unwrap_or(4), record)?;
    if settings.sync.is_some() {
        return Ok(());
    }
    let by_four = extents(record);
    place_by(8, record)?;
    let is_wide = |item: &Item| {
        item.entry.clauses.is_synchronized && item.picture.is_some() && item.size >= 8
    };
    match record.find(&is_wide) {
        Some(item) if extents(record) != by_four => Err(item.entry.place.error(format!(
            "compilers differ on the slack before a SYNC item of 8 bytes, such as {}; \
             declare `sync = 4` or `sync = 8`, with which the record is {} or {} long",
            item.name(),
            by_four[0].1,
            record.size
        ))),
        _ => Ok(()),
    }
}

fn extents(item: &Item) -> Vec<(usize, usize)> {
    [(item.offset, item.size)].into_iter().chain(item.children.iter().flat_map(extents)).collect()
}

struct Placer {
    compiler: Compiler,
    /// The boundary of an item of 8 bytes.
    widest: usize,
    /// Whether items move up behind a table that is not full.
    shifts: bool,
    /// The sizes of the varying tables' items so far, in a bitwise or.
    shift: usize,
    /// GnuCOBOL pads a table's item only for the SYNC items since the start of the latest group.
    table_boundary: usize,
}

impl Placer {
    fn item(&mut self, item: &mut Item, offset: usize) -> Result<()> {
        item.offset = offset;
        item.size = match &item.picture {
            Some((_, picture)) => picture.width,
            None => self.group(item)?,
        };
        if offset.saturating_add(item.room()) > LONGEST_RECORD {
            let message =
                format!("{} makes the record longer than {LONGEST_RECORD} bytes", item.name());
            return Err(item.entry.place.error(message));
        }
        if self.shifts && item.counter().is_some() {
            self.shift |= item.size;
        }
        Ok(())
    }

    fn group(&mut self, group: &mut Item) -> Result<usize> {
        let is_gnu = self.compiler == Compiler::GnuCobol;
        let (mut start, mut end) = (group.offset, group.offset);
        self.table_boundary = 1;
        for child in &mut group.children {
            // IBM puts the slack of a group's first item before the group, and GnuCOBOL inside it.
            let boundary = self.boundary(if is_gnu { child } else { first_elementary(child) });
            if child.entry.clauses.redefines.is_none() {
                start = end.next_multiple_of(boundary);
                self.table_boundary = self.table_boundary.max(boundary);
            } else if !is_gnu && !start.is_multiple_of(boundary) {
                let message = format!(
                    "{} begins with a SYNC item, and what it redefines is not on a boundary of {boundary} bytes",
                    child.name()
                );
                return Err(child.entry.place.error(message));
            }
            if !self.shift.is_multiple_of(boundary) {
                let message = format!(
                    "the slack before {} would vary with an earlier DEPENDING ON, which only `occurs = \"reserve\"` supports",
                    child.name()
                );
                return Err(child.entry.place.error(message));
            }
            self.item(child, start)?;
            end = end.max(start + child.room());
        }
        let size = end - group.offset;
        match group.table() {
            Some(table) if table.most > 1 && is_gnu => self.pad_like_gnucobol(group, size),
            Some(_) if !is_gnu => Ok(size.next_multiple_of(self.widest_boundary(group))),
            _ => Ok(size),
        }
    }

    /// GnuCOBOL 3 puts the slack of a table's item before the last elementary item in it.
    fn pad_like_gnucobol(&self, group: &mut Item, size: usize) -> Result<usize> {
        let padded = size.next_multiple_of(self.table_boundary);
        let mut last = group.children.last_mut().filter(|_| padded > size);
        while let Some(item) = last {
            let is_group = item.picture.is_none();
            let is_broken = if is_group {
                item.table().is_some()
            } else {
                item.entry.clauses.redefines.is_some()
            };
            if is_broken {
                return Err(item.entry.place.error(format!(
                    "GnuCOBOL puts a table's slack where it breaks up {}; declare the offsets that it gives with FILLER in place of SYNC",
                    item.name()
                )));
            }
            *(if is_group { &mut item.size } else { &mut item.offset }) += padded - size;
            last = item.children.last_mut();
        }
        Ok(padded)
    }

    fn boundary(&self, item: &Item) -> usize {
        let Some((_, picture)) = &item.picture else { return 1 };
        let is_word = matches!(picture.usage, Usage::Binary | Usage::FullBinary | Usage::Float);
        let aligns = item.entry.clauses.is_synchronized && self.compiler != Compiler::MicroFocus;
        match picture.width {
            width @ (2 | 4 | 8) if is_word && aligns => width.min(self.widest),
            _ => 1,
        }
    }

    fn widest_boundary(&self, item: &Item) -> usize {
        item.children
            .iter()
            .map(|child| self.widest_boundary(child))
            .fold(self.boundary(item), usize::max)
    }
}

fn first_elementary(item: &Item) -> &Item {
    item.children.first().map_or(item, first_elementary)
}
