//! Tells the header, titles and notes from the data, by how each row agrees with the columns' types.

use super::rows::{Head, Row};
use super::values::{Sort, Values};
use anyhow::Context;
use std::collections::HashSet;

/// Where the user says that the data is.
#[derive(clap::Args, Clone, Copy)]
pub struct Bounds {
    /// The line on which the data starts, below any titles and header
    #[arg(long, value_name = "LINE")]
    pub first_line: Option<u64>,
    /// The line on which the data ends, above any totals and notes
    #[arg(long, value_name = "LINE")]
    pub last_line: Option<u64>,
}

/// What the data rows are like.
pub struct Body {
    pub width: usize,
    /// For each column, whether it mostly holds values.
    is_typed: Vec<bool>,
}

/// A row's cells in the typed columns.
struct Agreement {
    values: usize,
    words: usize,
}

pub struct Top {
    pub header: Option<Row>,
    /// The first row of data, if no type tells it from a header.
    pub possible_header: Option<Row>,
    /// The rows above the data, apart from the header.
    pub skipped: Vec<Row>,
    /// The last line that is no data.
    pub last_line: u64,
}

impl Body {
    pub fn of(head: &Head, values: &mut Values) -> Body {
        let width = head.usual_width();
        let usual: Vec<_> = head.rows.iter().filter(|row| row.len() == width).collect();
        let mut balance = vec![0_i32; width];
        for row in &usual[usual.len() / 2..] {
            for (balance, word) in balance.iter_mut().zip(row.words()) {
                *balance += match values.sort(word) {
                    Sort::Value => 3,
                    Sort::Text => -2,
                    Sort::Null => 0,
                };
            }
        }
        Body { width, is_typed: balance.into_iter().map(|balance| balance > 0).collect() }
    }

    fn agreement(&self, row: &Row, values: &mut Values) -> Agreement {
        let typed = row.words().zip(&self.is_typed).filter(|(_, is_typed)| **is_typed);
        let sorts: Vec<_> = typed.map(|(word, _)| values.sort(word)).collect();
        let count = |sort| sorts.iter().filter(|own| **own == sort).count();
        Agreement { values: count(Sort::Value), words: count(Sort::Text) }
    }

    /// Whether the row is a title or a note: sparse, and unlike the data in what it has.
    pub fn is_remark(&self, row: &Row, values: &mut Values) -> bool {
        let agreement = self.agreement(row, values);
        let is_sparse =
            row.filled() == 1 || (row.len() != self.width && row.filled() * 2 <= self.width);
        let is_alone = row.len() == 1 && self.width > 1 && row.text.contains(' ');
        is_rule(row) || (is_sparse && agreement.values == 0 && (agreement.words > 0 || is_alone))
    }

    pub fn top(
        &self,
        head: &Head,
        first_line: Option<u64>,
        values: &mut Values,
    ) -> anyhow::Result<Top> {
        let rows = &head.rows[..];
        let is_typed = self.is_typed.contains(&true);
        let is_data = |row: &Row| {
            let agreement = self.agreement(row, values);
            row.len() == self.width && (!is_typed || agreement.values > agreement.words)
        };
        let first = rows.iter().position(is_data).unwrap_or(0);
        let mut header = self.header_among(&rows[..first], values);
        let is_doubtful =
            header.is_none() && rows.len() > first && (!is_typed || has_years(&rows[first]));
        if is_doubtful && (is_typed || looks_like_names(&rows[first], &rows[first + 1..], values)) {
            header = Some(first);
        }

        let mut end = header.map_or(0, |header| header + 1);
        while end + 1 < rows.len() {
            let (row, agreement) = (&rows[end], self.agreement(&rows[end], values));
            let is_units = header.is_some()
                && agreement.words == row.filled()
                && agreement.words > 1
                && rows.len() > first + 2;
            let is_comment = row.len() != self.width && row.text.starts_with('#');
            if !is_rule(row)
                && (end >= first || !(is_units || is_comment || self.is_remark(row, values)))
            {
                break;
            }
            end += 1;
        }
        if let Some(line) = first_line {
            let given = rows.iter().position(|row| row.line >= line);
            let given = given.context("`--first-line` is past the file's first rows")?;
            // A full row that seemed to be data, and is not, names the columns.
            let full = (end..given).rfind(|&index| rows[index].filled() * 2 > self.width);
            (header, end) = (header.filter(|&index| index < given).or(full), given);
        }
        let may_be_header = is_doubtful && header.is_none() && first_line.is_none();
        let skipped = (0..end).filter(|&index| Some(index) != header);
        Ok(Top {
            header: header.map(|index| rows[index].clone()),
            possible_header: rows.get(end).filter(|_| may_be_header).cloned(),
            skipped: skipped.map(|index| rows[index].clone()).collect(),
            last_line: rows[..end].last().map_or(0, Row::last_line),
        })
    }

    /// The fullest row that has words where the data has values.
    fn header_among(&self, rows: &[Row], values: &mut Values) -> Option<usize> {
        let has_types = self.is_typed.contains(&true);
        let mut candidates: Vec<usize> = (0..rows.len()).collect();
        candidates.retain(|&index| {
            let (row, agreement) = (&rows[index], self.agreement(&rows[index], values));
            let is_full = row.filled() * 2 > self.width
                || (row.len() == self.width && row.words().next() == Some(""));
            has_types && is_full && agreement.words > 0 && !is_rule(row)
        });
        let most = candidates.iter().map(|&index| rows[index].filled().min(self.width)).max()?;
        candidates.retain(|&index| rows[index].filled() >= most);
        // Of two adjacent ones, the second has units. More are a preamble that ends in the header.
        match candidates[..] {
            [names, units] if rows[names].line + 1 == rows[units].line => Some(names),
            [0, ..] if self.width > 2 => Some(0),
            _ => candidates.last().copied(),
        }
    }
}

/// A line of dashes or the like.
fn is_rule(row: &Row) -> bool {
    let mut words = row.words().filter(|word| !word.is_empty());
    row.text.chars().all(|character| "-=_+* ".contains(character))
        && words.any(|word| word.len() > 2)
}

/// Whether the row names columns by years that follow each other.
fn has_years(row: &Row) -> bool {
    let numbers: Vec<f64> = row.words().filter_map(|word| word.parse().ok()).collect();
    numbers.len() > 1
        && numbers.iter().all(|year| (1900.0..2100.0).contains(year))
        && numbers.windows(2).all(|pair| pair[0] + 1.0 == pair[1])
}

/// Where all columns are text, names are short, unique and unlike the cells below them.
fn looks_like_names(row: &Row, below: &[Row], values: &mut Values) -> bool {
    let traits: [fn(&str) -> bool; 3] = [
        |word| word.contains(|character: char| character.is_ascii_digit()),
        |word| word.contains(['@', '/', ':']),
        |word| !word.contains(char::is_lowercase),
    ];
    let (mut names, mut votes) = (HashSet::new(), 0);
    for (index, name) in row.words().enumerate() {
        let cells = below.iter().filter_map(|row| row.words().nth(index));
        let cells: Vec<_> = cells.filter(|word| !word.is_empty()).take(100).collect();
        if name.is_empty() && cells.is_empty() {
            continue;
        } else if values.sort(name) != Sort::Text
            || name.len() > 60
            || !names.insert(name)
            || cells.contains(&name)
        {
            return false;
        } else if cells.len() < 2 {
            continue;
        }
        if cells.iter().all(|cell| cell.len() == cells[0].len()) {
            votes += if name.len() == cells[0].len() { -1 } else { 2 };
        }
        for has in traits.into_iter().filter(|has| cells.iter().all(|cell| has(cell))) {
            votes += if has(name) { -1 } else { 1 };
        }
    }
    votes >= 0
}
