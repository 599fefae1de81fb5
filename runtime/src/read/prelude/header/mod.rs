//! Taking in the header row, with its delimiter and the titles above it.

mod comment;
mod names;
mod plans;
mod search;

use crate::error::quoted_bytes;
use crate::plan::{Line, Plan, Settings};
use crate::read::block::Block;
use crate::read::cut::Reach;
use crate::read::margins::{Margin, Margins};
use crate::read::notice::{Concern, slipped};
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::HeaderMode;
use names::HeaderRow;
use plans::Plans;
use search::{Candidate, MOST_RUN_ON, Search};
use std::fmt::Display;
use std::sync::Arc;

/// The most bytes that a `sep=;` line takes, in quotes and in UTF-16.
const LONGEST_SEPARATOR_LINE: usize = 18;

fn is_void(plan: &Plan, line: &[u8]) -> bool {
    plan.symbols.is_empty_line(line) || plan.symbols.begins_comment(line)
}

fn separator_in(plan: &Plan, line: &[u8]) -> Option<String> {
    let text = (line.len() <= LONGEST_SEPARATOR_LINE).then(|| plan.encoding.text(line))??;
    let text = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(&text);
    let delimiter = text.strip_prefix("sep=").or(text.strip_prefix("SEP="))?;
    (delimiter.chars().count() == 1).then(|| delimiter.to_owned())
}

fn header_error(message: impl Display) -> Error {
    Error::new(ErrorKind::Header, message)
}

pub(super) struct HeaderReader<'h> {
    pub settings: &'h Settings,
    pub margins: &'h mut Margins,
    pub block: &'h mut Block,
    pub reach: Reach,
}

impl HeaderReader<'_> {
    fn bytes(&self) -> &[u8] {
        self.reach.over(self.block).bytes
    }

    /// Says whether the header, if there is to be one, has been passed.
    pub fn pass(&mut self) -> Result<bool> {
        match self.block.plan.dialect.header {
            HeaderMode::Absent => return Ok(true),
            HeaderMode::Comment => return self.find_comment_header(),
            _ => {}
        }
        while let Some(line) = self.next_line()
            && is_void(&self.block.plan, &self.bytes()[self.block.consumed..line.end])
        {
            self.check_length(line.end)?;
            let (plan, text) = (&self.block.plan, &self.bytes()[self.block.consumed..line.end]);
            if plan.dialect.strict && plan.symbols.is_empty_line(text) {
                return Err(header_error(
                    "an empty line stands above the header, which `strict` refuses",
                )
                .remedy("drop it with `skip_rows`"));
            }
            if line.end > self.block.consumed {
                self.margins.last_comment = self.bytes()[self.block.consumed..line.end].to_vec();
            }
            self.step_over(line.next);
        }
        match self.block.plan.dialect.header {
            _ if self.block.plan.dialect.fixed => self.skip_fixed_header(),
            HeaderMode::Names => self.find_header(),
            _ => self.skip_delimited_header(),
        }
    }

    fn warn(&mut self, warning: Error) {
        self.block.warn(Concern::Other(warning.at(self.block.place_after_rows())));
    }

    /// A line that came in one read is held to the limit like one that came in pieces.
    fn check_length(&self, end: usize) -> Result<()> {
        if end - self.block.consumed > self.reach.limit {
            Err(self.reach.too_long())
        } else {
            Ok(())
        }
    }

    fn next_line(&self) -> Option<Line> {
        let lines = &self.block.plan.lines;
        lines
            .exist()
            .then(|| lines.next(self.bytes(), self.block.consumed, self.reach.is_closed))?
    }

    fn step_over(&mut self, next: usize) {
        if next == self.block.consumed {
            return;
        }
        let lines = &self.block.plan.lines;
        let count =
            lines.count_ends(&self.bytes()[self.block.consumed..next]).max(lines.exist().into());
        self.block.lines += count as u32;
        self.block.consumed = next;
    }

    fn skip_fixed_header(&mut self) -> Result<bool> {
        let mut block_left = self.block.block_left;
        let Some(line) =
            self.reach.over(self.block).physical_line(self.block.consumed, &mut block_left)?
        else {
            return Ok(false);
        };
        if self.reach.over(self.block).has_slipped(line.data.clone(), line.next) {
            return Err(slipped("the header").of_kind(ErrorKind::Header));
        }
        let names = self.block.plan.fixed_names(&self.bytes()[line.data.clone()]);
        self.block.block_left = block_left;
        let plan = Plan { names, ..Plan::clone(&self.block.plan) };
        self.pass_header(plan, Line { end: line.data.end, next: line.next })
    }

    fn skip_delimited_header(&mut self) -> Result<bool> {
        let Some((separator, start)) = self.named_separator() else { return Ok(false) };
        let plan = match separator.as_deref() {
            Some(separator) => {
                Plans::new(self.settings, &self.block.plan, Some(separator))?.take(0)
            }
            None => Plan::clone(&self.block.plan),
        };
        if plan.lines.is_tail(&self.bytes()[start..]) {
            return Ok(false);
        }
        let Some(row) = HeaderRow::read(&plan, self.bytes(), start, self.reach.is_closed) else {
            return Ok(false);
        };
        self.check_length(row.line.end)?;
        self.step_over(start);
        if row.is_badly_quoted {
            return Err(self.badly_quoted_header());
        }
        self.pass_header(Plan { names: row.names, ..plan }, row.line)
    }

    fn pass_header(&mut self, plan: Plan, line: Line) -> Result<bool> {
        let found = &self.bytes()[line.end..line.next];
        if let Some(wanted) = &plan.lines.required
            && !found.is_empty()
            && found != wanted
        {
            return Err(plan.lines.wrong_end(found).of_kind(ErrorKind::Header));
        }
        for warning in plan.doubts_about_header() {
            self.warn(warning);
        }
        self.block.plan = Arc::new(plan);
        self.step_over(line.next);
        Ok(true)
    }

    fn badly_quoted_header(&self) -> Error {
        let end = self.next_line().map_or(self.reach.end, |line| line.end);
        let text = quoted_bytes(&self.bytes()[self.block.consumed..end], &self.block.plan.encoding);
        header_error(format_args!("the header {text} is badly quoted"))
            .remedy("check the `delimiter` and the `quote`, or drop the line with `skip_rows`")
    }

    fn find_header(&mut self) -> Result<bool> {
        let Some((separator, start)) = self.named_separator() else { return Ok(false) };
        let plans = Plans::new(self.settings, &self.block.plan, separator.as_deref())?;
        let is_declared = self.settings.declares_delimiter();
        let search = Search {
            plans: &plans,
            is_declared,
            bytes: self.bytes(),
            is_closed: self.reach.is_closed,
            limit: self.reach.limit,
        };
        let Some(header) = search.run(start)? else { return Ok(false) };
        if !header.is_header()
            && header.matches() == 0
            && self.is_named_in_comment(&plans)
            && let Err(mismatch) = header.columns
        {
            let remedy = "the comment above it has the names, so declare `header = \"comment\"`";
            return Err(mismatch.error.remedy(remedy));
        }

        let plan = plans.take(header.plan);
        self.step_over(start);
        if header.is_header() {
            self.drop_titles(&plan, &header)?;
        } else if header.matches() == 0
            && HeaderRow::read(&plan, self.bytes(), start, true)
                .is_some_and(|row| row.is_badly_quoted)
        {
            return Err(self.badly_quoted_header());
        }
        self.step_over(header.start);
        if is_declared && header.plan > 0 {
            return Err(self.undeclared_delimiter(&plan, header));
        }
        self.accept(plan, header)
    }

    /// Once the next line is all there: the delimiter that it names if it is Excel's `sep=;`, and
    /// where the header may then begin.
    fn named_separator(&self) -> Option<(Option<String>, usize)> {
        let line = self.next_line()?;
        let separator =
            separator_in(&self.block.plan, &self.bytes()[self.block.consumed..line.end]);
        let start = if separator.is_some() { line.next } else { self.block.consumed };
        Some((separator, start))
    }

    fn drop_titles(&mut self, plan: &Plan, header: &Candidate) -> Result<()> {
        while self.block.consumed < header.start
            && let Some(line) = self.next_line()
        {
            let (range, bytes) = (self.block.consumed..line.end, self.bytes());
            let bytes = &bytes[..header.row.line.next.min(line.next + MOST_RUN_ON)];
            let filled = match is_void(plan, &bytes[range.clone()]) {
                true => 0,
                false => HeaderRow::read(plan, bytes, self.block.consumed, true)
                    .map_or(0, |row| row.filled()),
            };
            let text = quoted_bytes(&bytes[range.clone()], &plan.encoding);
            let refusal = |why: &str| {
                header_error(format_args!("{text} stands above the header, {why}"))
                    .remedy("if it is no record, drop it with `skip_rows`")
            };
            if filled >= header.row.filled() {
                return Err(refusal("and has too many fields to be a title"));
            } else if plan.dialect.strict && !plan.symbols.begins_comment(&bytes[range.clone()]) {
                return Err(refusal("which `strict` refuses"));
            } else if filled > 0 {
                let warning =
                    header_error(format_args!("the title {text} above the header is skipped"));
                self.warn(warning);
                self.margins.keep(self.block, Margin::Top, range);
            }
            self.step_over(line.next);
        }
        Ok(())
    }

    fn undeclared_delimiter(&self, plan: &Plan, header: Candidate) -> Error {
        let [found, declared] =
            [plan, &*self.block.plan].map(|plan| match &plan.symbols.written_delimiter[..] {
                [] => "`false`".to_owned(),
                delimiter => quoted_bytes(delimiter, &plan.encoding),
            });
        let difference = format!("is delimited by {found}, but the `delimiter` is {declared}");
        match header.columns {
            Err(mismatch) if mismatch.matches == 0 => {
                mismatch.error.remedy(format_args!("that line {difference}"))
            }
            _ => header_error(format_args!("the header {difference}")),
        }
    }

    fn accept(&mut self, plan: Plan, Candidate { row, columns, .. }: Candidate) -> Result<bool> {
        let encoding = plan.encoding.name();
        let remedy = (!row.is_text)
            .then(|| format!("the line is not {encoding}, so declare its `encoding`"));
        let columns = columns.map_err(|mismatch| mismatch.error.maybe_remedy(remedy))?;
        if !row.is_text && plan.records[0].has_rest() {
            let message = format_args!("a name in the header is not {encoding}");
            return Err(
                Error::new(ErrorKind::Encoding, message).remedy("declare the file's `encoding`")
            );
        }
        self.pass_header(Plan { names: row.names, columns: Some(columns), ..plan }, row.line)
    }
}
