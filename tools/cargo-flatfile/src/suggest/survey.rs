//! The pass over all of the sample, in constant memory.

use super::column::Column;
use super::fixed::{self, Positions};
use super::margins::{Body, Bounds, Top};
use super::rows::{CutShort, Dialect, Head, MOST_COLUMNS, Row, Rows, Separation};
use super::sample::Sample;
use super::values::Values;
use anyhow::{bail, ensure};
use std::collections::VecDeque;

/// How many of the last rows are held back, since they may be a footer.
const TAIL_ROWS: usize = 20;

pub struct Survey {
    pub dialect: Dialect,
    pub top: Top,
    pub footer: Vec<Row>,
    /// The last row of data.
    pub last_row: Option<Row>,
    /// Whether the commas that part the first rows could be within one number each.
    pub may_be_one_number: bool,
    pub columns: Vec<Column>,
    /// The width of each column, in a fixed-width file.
    pub widths: Vec<usize>,
    /// For each such column, the offsets at which all lines turn between letters and digits.
    pub turns: Vec<Vec<usize>>,
    pub has_short_lines: bool,
    pub is_ascii: bool,
    /// The first line whose number of columns is not the usual one.
    pub first_ragged_line: Option<u64>,
    pub records: u64,
}

/// What a pass needs to tell the data from the rest.
struct Table<'s> {
    sample: &'s Sample,
    dialect: Dialect,
    body: Body,
    /// Where the columns that `body` knows start, in a fixed-width file.
    starts: Option<Vec<usize>>,
    last_top_line: u64,
    /// The last line of data, if the user gave it.
    last_line: Option<u64>,
}

/// The rows at the end of the file.
struct Bottom {
    last_row: Option<Row>,
    footer: Vec<Row>,
}

impl Survey {
    pub fn of(
        sample: &Sample,
        dialect: Dialect,
        bounds: Bounds,
        values: &mut Values,
    ) -> anyhow::Result<Survey> {
        let mut head = Head::of(sample, dialect)?;
        let is_fixed = dialect.separation == Separation::Fixed;
        let starts = if is_fixed { fixed::cut_provisionally(&mut head) } else { None };
        let body = Body::of(&head, values);
        let top = body.top(&head, bounds.first_line, values)?;
        let is_number =
            |row: &Row| values.numbers.judge(&Vec::from_iter(row.words()).join(",")).is_numeric;
        let may_be_one_number =
            dialect.separation == Separation::Delimiter(",") && head.rows.iter().all(is_number);
        let table = Table {
            sample,
            dialect,
            body,
            starts,
            last_top_line: top.last_line,
            last_line: bounds.last_line,
        };
        let mut survey = Survey {
            dialect,
            top,
            footer: Vec::new(),
            last_row: None,
            may_be_one_number,
            turns: Vec::new(),
            columns: Vec::new(),
            widths: Vec::new(),
            has_short_lines: false,
            is_ascii: true,
            first_ragged_line: None,
            records: 0,
        };
        match is_fixed {
            true => survey.read_fixed(&table, values)?,
            false => survey.read_delimited(&table, values)?,
        }
        if let (0, Some(Row { line, .. })) = (survey.records, &survey.top.header) {
            bail!("the file has no row of data; if line {line} is one, give `--first-line {line}`");
        }
        ensure!(survey.records > 0, "the file has no row of data");
        Ok(survey)
    }

    /// Whether some row lacks a column that another has.
    pub fn is_ragged(&self) -> bool {
        self.columns.iter().any(|column| column.is_ever_absent)
    }

    fn read_delimited(&mut self, table: &Table<'_>, values: &mut Values) -> anyhow::Result<()> {
        let width = table.body.width;
        let names = self.top.header.iter().flat_map(|header| header.words().enumerate());
        let named =
            names.filter(|(_, name)| !name.is_empty()).last().map_or(0, |(last, _)| last + 1);
        self.columns.resize(named, Column::default());
        let (mut last_line, mut last_len, mut follows_empty_record) = (0, 0, false);
        Bottom { last_row: self.last_row, footer: self.footer } =
            table.each_row(values, |row, values| {
                if row.is_blank() {
                    follows_empty_record |= row.len() == width && width > 1;
                    return;
                } else if row.len() != width {
                    self.first_ragged_line.get_or_insert(row.line);
                }
                self.add(row, values);
                if std::mem::take(&mut follows_empty_record) {
                    self.columns.iter_mut().for_each(|column| column.has_empty = true);
                }
                (last_line, last_len) = (row.line, row.len());
            })?;
        let is_only_short_row = self.first_ragged_line == Some(last_line) && last_len < width;
        if is_only_short_row && self.footer.is_empty() && !table.sample.has_last_line_end {
            bail!(CutShort(format!(
                "line {last_line} has {last_len} of {width} columns, and no line end"
            )));
        }
        Ok(())
    }

    /// One pass places the columns, and a second finds their types.
    fn read_fixed(&mut self, table: &Table<'_>, values: &mut Values) -> anyhow::Result<()> {
        let mut positions = Positions::default();
        table.each_row(values, |row, _| positions.add(&row.text))?;
        let starts = positions.starts(self.top.header.as_ref().map_or("", |header| &header.text));
        ensure!(starts.len() <= MOST_COLUMNS, "the file has more than {MOST_COLUMNS} columns");
        let ends = starts.iter().copied().skip(1).chain([positions.len()]);
        self.turns = starts
            .iter()
            .zip(ends.clone())
            .map(|(&start, end)| positions.turns(start..end))
            .collect();
        self.widths = starts.iter().zip(ends).map(|(start, end)| end - start).collect();
        self.top.header.iter_mut().for_each(|header| header.cut(&starts));

        let (mut short_lines, mut last_len) = (0, 0);
        Bottom { last_row: self.last_row, footer: self.footer } =
            table.each_row(values, |row, values| {
                last_len = row.text.chars().count();
                short_lines += usize::from(last_len < positions.len());
                if !row.is_blank() {
                    row.cut(&starts);
                    self.is_ascii &= row.text.is_ascii();
                    self.add(row, values);
                    if let Err(next) = starts.binary_search(&last_len) {
                        self.columns[next - 1].is_ever_cut |= last_len < positions.len();
                    }
                }
            })?;
        self.has_short_lines = short_lines > 0;
        let is_only_short_line = short_lines == 1 && last_len < positions.len() && self.records > 3;
        if is_only_short_line && self.footer.is_empty() && !table.sample.has_last_line_end {
            bail!(CutShort(format!(
                "its last line has {last_len} of {} characters",
                positions.len()
            )));
        }
        Ok(())
    }

    fn add(&mut self, row: &Row, values: &mut Values) {
        if row.len() > self.columns.len() {
            let mut column = Column::default();
            column.is_ever_absent = self.records > 0;
            self.columns.resize(row.len(), column);
        }
        for (column, cell) in self.columns.iter_mut().zip(row.cells()) {
            column.add(cell, row.line, values);
        }
        self.columns[row.len()..].iter_mut().for_each(|column| column.is_ever_absent = true);
        self.records += 1;
    }
}

impl Table<'_> {
    /// Visits the rows between the margins.
    fn each_row(
        &self,
        values: &mut Values,
        mut visit: impl FnMut(&mut Row, &mut Values),
    ) -> anyhow::Result<Bottom> {
        let mut rows = Rows::new(self.sample, self.dialect, true)?;
        let (mut tail, mut row) = (VecDeque::new(), Row::default());
        while rows.read(&mut row)? {
            if row.line > self.last_top_line {
                tail.push_back(std::mem::take(&mut row));
            }
            if tail.len() > TAIL_ROWS
                && let Some(oldest) = tail.pop_front()
            {
                row = oldest;
                ensure!(
                    row.is_blank() || self.last_line.is_none_or(|last| row.line <= last),
                    "`--last-line` leaves more than {TAIL_ROWS} rows below the data"
                );
                visit(&mut row, values);
            }
        }
        let mut tail = Vec::from(tail);
        let footer = tail.split_off(self.footer_start(&tail, values));
        tail.iter_mut().for_each(|row| visit(row, values));
        ensure!(
            footer.iter().all(|row| row.last_line() == row.line),
            "`--last-line` leaves a row of several lines below the data"
        );
        Ok(Bottom { last_row: tail.into_iter().rfind(|row| !row.is_blank()), footer })
    }

    fn footer_start(&self, tail: &[Row], values: &mut Values) -> usize {
        let mut start = tail.len();
        if let Some(last) = self.last_line {
            return tail.iter().position(|row| row.line > last && !row.is_blank()).unwrap_or(start);
        }
        for (index, row) in tail.iter().enumerate().skip(1).rev().filter(|(_, row)| !row.is_blank())
        {
            let mut row = row.clone();
            self.starts.iter().for_each(|starts| row.cut(starts));
            // A single word with no line end is rather what is left of a row.
            let is_stump = index + 1 == tail.len()
                && !self.sample.has_last_line_end
                && row.len() == 1
                && !row.text.contains(' ');
            if is_stump || row.last_line() > row.line || !self.body.is_remark(&row, values) {
                break;
            }
            start = index;
        }
        start
    }
}
