//! Taking in the header row, with its delimiter and the titles above it.

mod names;
mod search;

use super::framer::Pass;
use super::margins::Margin;
use crate::error::{quoted, quoted_bytes};
use crate::plan::{Line, Plan, USUAL_DELIMITERS};
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::HeaderMode;
use names::HeaderRow;
use search::{Candidate, Search};
use std::fmt::Display;

/// The most bytes that a `sep=;` line takes, in quotes and in UTF-16.
const LONGEST_SEPARATOR_LINE: usize = 18;

fn is_void(plan: &Plan, line: &[u8]) -> bool {
    line.is_empty() || plan.symbols.begins_comment(line)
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

impl Pass<'_> {
    /// Says whether the header, if there is to be one, has been passed.
    pub fn header(&mut self) -> Result<bool> {
        if self.plan.dialect.header == HeaderMode::Absent {
            return Ok(true);
        }
        while let Some(line) = self.next_line()
            && is_void(&self.plan, &self.bytes()[self.at()..line.end])
        {
            self.step_over(line.next);
        }
        match self.plan.dialect.header {
            _ if self.plan.dialect.fixed => self.skip_fixed_header(),
            HeaderMode::Names => self.find_header(),
            _ => self.skip_delimited_header(),
        }
    }

    fn next_line(&self) -> Option<Line> {
        let lines = &self.plan.lines;
        lines.exist().then(|| lines.next(self.bytes(), self.at(), self.is_closed))?
    }

    fn step_over(&mut self, next: usize) {
        if next == self.at() {
            return;
        }
        let lines = &self.plan.lines;
        let count = lines.count_ends(&self.bytes()[self.at()..next]).max(lines.exist().into());
        self.block.lines += count as u32;
        self.block.consumed = next;
    }

    /// A new plan, in the encoding that a byte-order mark may have chosen.
    fn replan(&self, delimiter: Option<&str>) -> Result<Plan> {
        let encoding = &self.plan.encoding;
        self.framer.settings.plan_with(encoding.is_unicode().then(|| encoding.name()), delimiter)
    }

    fn skip_fixed_header(&mut self) -> Result<bool> {
        let mut block_left = self.framer.block_left;
        let Some(unit) = self.unit(self.at(), &mut block_left)? else { return Ok(false) };
        let names = self.plan.fixed_names(&self.bytes()[unit.data.clone()]);
        self.framer.block_left = block_left;
        let plan = Plan { names, ..self.replan(None)? };
        self.pass_header(plan, Line { end: unit.data.end, next: unit.next })
    }

    fn skip_delimited_header(&mut self) -> Result<bool> {
        let Some((separator, start)) = self.named_separator() else { return Ok(false) };
        let plan = match separator.as_deref() {
            Some(separator) => self.plans_to_try(Some(separator))?.swap_remove(0),
            None => self.replan(None)?,
        };
        if plan.lines.is_tail(&self.bytes()[start..]) {
            return Ok(false);
        }
        let Some(row) = HeaderRow::read(&plan, self.bytes(), start, self.is_closed) else {
            return Ok(false);
        };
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
        self.adopt(plan);
        self.step_over(line.next);
        Ok(true)
    }

    fn badly_quoted_header(&self) -> Error {
        let end = self.next_line().map_or(self.end, |line| line.end);
        let text = quoted_bytes(&self.bytes()[self.at()..end], &self.plan.encoding);
        header_error(format_args!("the header {text} is badly quoted"))
            .remedy("check the `delimiter` and the `quote`, or drop the line with `skip_rows`")
    }

    fn find_header(&mut self) -> Result<bool> {
        let Some((separator, start)) = self.named_separator() else { return Ok(false) };
        let mut plans = self.plans_to_try(separator.as_deref())?;
        let is_declared = self.framer.settings.declares_delimiter();
        let search = Search {
            plans: &plans,
            is_declared,
            bytes: self.bytes(),
            is_closed: self.is_closed,
            limit: self.limit,
        };
        let Some(header) = search.run(start)? else { return Ok(false) };

        let plan = plans.swap_remove(header.plan);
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
        let separator = separator_in(&self.plan, &self.bytes()[self.at()..line.end]);
        let start = if separator.is_some() { line.next } else { self.at() };
        Some((separator, start))
    }

    /// The declared delimiter comes first. The others are then tried only to explain a failure.
    fn plans_to_try(&self, separator: Option<&str>) -> Result<Vec<Plan>> {
        let mut plans = Vec::new();
        if self.framer.settings.declares_delimiter() {
            plans.push(self.replan(None)?);
        }
        let others = separator.as_ref().map_or(&USUAL_DELIMITERS[..], std::slice::from_ref);
        for &delimiter in others {
            match self.replan(Some(delimiter)) {
                Ok(plan) => plans.push(plan),
                Err(error) if plans.is_empty() => {
                    let delimiter = quoted(delimiter);
                    return Err(header_error(format_args!(
                        "{delimiter} cannot delimit this file: {error}"
                    )));
                }
                Err(_) => {}
            }
        }
        Ok(plans)
    }

    fn drop_titles(&mut self, plan: &Plan, header: &Candidate) -> Result<()> {
        while self.at() < header.start
            && let Some(line) = self.next_line()
        {
            let (range, bytes) = (self.at()..line.end, self.bytes());
            let filled = match is_void(plan, &bytes[range.clone()]) {
                true => 0,
                false => {
                    HeaderRow::read(plan, bytes, self.at(), true).map_or(0, |row| row.filled())
                }
            };
            let text = quoted_bytes(&bytes[range.clone()], &plan.encoding);
            if filled >= header.row.filled() {
                let message = format_args!(
                    "{text} stands above the header, and has too many fields to be a title"
                );
                return Err(
                    header_error(message).remedy("if it is no record, drop it with `skip_rows`")
                );
            } else if filled > 0 {
                let warning =
                    header_error(format_args!("the title {text} above the header is skipped"));
                self.block.warnings.push(warning.at(self.block.place_after_rows()));
                self.keep(Margin::Top, range);
            }
            self.step_over(line.next);
        }
        Ok(())
    }

    fn undeclared_delimiter(&self, plan: &Plan, header: Candidate) -> Error {
        let [found, declared] =
            [plan, &self.plan].map(|plan| match &plan.symbols.written_delimiter[..] {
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
