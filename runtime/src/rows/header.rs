//! Finding the header row, its delimiter and the titles above it.

use super::framer::Pass;
use super::margins::Margin;
use crate::error::{quoted, quoted_bytes, readable};
use crate::fields::split::split;
use crate::fields::{Arena, cell};
use crate::layout::Spec;
use crate::plan::{Columns, Line, Mismatch, Plan, USUAL_DELIMITERS};
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::{Header, Shift};

const MOST_TITLE_LINES: usize = 100;

/// A line, read as a header under one delimiter.
struct Candidate {
    delimiter: usize,
    line: Line,
    names: Vec<String>,
    is_text: bool,
    columns: Result<Columns, Mismatch>,
}

impl Candidate {
    fn rank(&self) -> (bool, usize) {
        self.columns.as_ref().map_or_else(
            |mismatch| (mismatch.is_final, mismatch.matches),
            |columns| (true, columns.matches),
        )
    }

    fn filled(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }
}

impl Pass<'_> {
    fn replan(&self, delimiter: Option<&str>) -> Result<Plan> {
        self.framer.settings.plan_with(
            self.plan.encoding.is_unicode().then(|| self.plan.encoding.name()),
            delimiter,
        )
    }

    fn is_void(&self, line: &[u8]) -> bool {
        line.is_empty() || self.plan.symbols.begins_comment(line)
    }

    pub fn header(&mut self) -> Result<bool> {
        if self.plan.dialect.header == Header::Absent {
            return Ok(true);
        }
        while let Some(line) = self
            .plan
            .lines
            .exist()
            .then(|| self.plan.lines.next(self.bytes(), self.at(), self.is_closed))
            .flatten()
            && self.is_void(&self.bytes()[self.at()..line.end])
        {
            (self.block.consumed, self.block.lines) = (line.next, self.block.lines + 1);
        }
        if self.plan.dialect.finds_columns_by_name() {
            self.find_header()
        } else {
            self.skip_header()
        }
    }

    fn step_over(&mut self, next: usize) {
        let lines = self
            .plan
            .lines
            .count_ends(&self.bytes()[self.at()..next])
            .max(self.plan.lines.exist().into());
        (self.block.consumed, self.block.lines) = (next, self.block.lines + lines as u32);
    }

    fn skip_header(&mut self) -> Result<bool> {
        let mut block_left = self.framer.block_left;
        let Some(unit) = self.unit(self.at(), &mut block_left)? else { return Ok(false) };
        let (names, next) = if self.plan.dialect.fixed {
            (self.plan.fixed_names(&self.bytes()[unit.data]), unit.next)
        } else {
            let Some((names, _, line)) = self.names(&self.plan, self.at()) else {
                return Ok(false);
            };
            let unclosed =
                || Error::new(ErrorKind::Header, "a quote in the header is not closed properly");
            (names.ok_or_else(unclosed)?, line.next)
        };
        self.framer.block_left = block_left;
        self.adopt(Plan { names, ..self.replan(None)? });
        self.step_over(next);
        Ok(true)
    }

    /// The names in the row at `at` unless it is badly quoted, whether all are text, and its end.
    fn names(&self, plan: &Plan, at: usize) -> Option<(Option<Vec<String>>, bool, Line)> {
        let (mut cells, arena, mut is_text) = (Vec::new(), Arena::default(), true);
        let (line, fault) = split(plan, self.bytes(), at, self.is_closed, &mut cells)?;
        cells.pop_if(|cell| {
            plan.dialect.trailing_delimiter && cell.start == cell.end && !cell.is_quoted
        });
        let spec = Spec { escapes_formulas: plan.dialect.escape_formulas, ..Spec::ROOT };
        let name = |&cell: &_| {
            let input = cell::content(plan, &arena, self.bytes(), cell, &spec).input;
            is_text &= input.text.is_some();
            let text = input.text.map_or_else(
                || readable(input.bytes, &plan.encoding, &mut Shift::Initial),
                str::to_owned,
            );
            if cell.is_quoted { text } else { text.trim_matches([' ', '\t']).to_owned() }
        };
        let names = fault.is_none().then(|| cells.iter().map(name).collect());
        Some((names, is_text, line))
    }

    /// The delimiter that Excel's `sep=;` line names.
    fn separator_line(&self) -> Option<(String, Line)> {
        let line = self
            .plan
            .lines
            .next(self.bytes(), self.at(), self.is_closed)
            .filter(|line| line.end - self.at() < 32)?;
        let text = self.plan.encoding.text(&self.bytes()[self.at()..line.end])?;
        let text = text.trim_matches('"');
        let delimiter = text.strip_prefix("sep=").or(text.strip_prefix("SEP="))?;
        (delimiter.chars().count() == 1).then(|| (delimiter.to_owned(), line))
    }

    fn find_header(&mut self) -> Result<bool> {
        let is_declared = self.framer.settings.declares_delimiter();
        let named = self.separator_line();
        let others = named
            .as_ref()
            .map_or(USUAL_DELIMITERS.to_vec(), |(delimiter, _)| vec![delimiter.as_str()]);
        let choices: Vec<_> =
            is_declared.then_some(None).into_iter().chain(others.into_iter().map(Some)).collect();
        let mut plans: Vec<_> = choices.iter().map(|&choice| self.replan(choice)).collect();
        if plans[0].is_err() {
            return plans.swap_remove(0).map(|_| false);
        }

        let mut at = named.as_ref().map_or(self.at(), |(_, line)| line.next);
        // For each line above the header, its extent and its filled fields under each delimiter.
        let mut titles: Vec<(usize, Line, Vec<usize>)> = Vec::new();
        let mut nearest: Option<(usize, Candidate)> = None;
        for _ in 0..MOST_TITLE_LINES {
            let Some(line) = self.plan.lines.next(self.bytes(), at, self.is_closed) else {
                if self.is_closed { break } else { return Ok(false) }
            };
            let mut candidates = Vec::new();
            for (delimiter, plan) in
                plans.iter().enumerate().filter(|_| !self.is_void(&self.bytes()[at..line.end]))
            {
                let Ok(plan) = plan else { continue };
                let Some((names, is_text, line)) = self.names(plan, at) else { return Ok(false) };
                if line.end - self.at() > self.limit {
                    return Err(Error::too_long("the header", self.limit));
                }
                let Some(names) = names else { continue };
                let columns =
                    Columns::find(&plan.records[0], &names, plan.dialect.deny_unknown_columns);
                let is_header = columns.is_ok();
                candidates.push(Candidate { delimiter, line, names, is_text, columns });
                if is_declared && delimiter == 0 && is_header {
                    break;
                }
            }
            let filled = (0..plans.len())
                .map(|index| {
                    candidates
                        .iter()
                        .find(|each| each.delimiter == index)
                        .map_or(1, Candidate::filled)
                })
                .collect();
            let best = candidates
                .into_iter()
                .rev()
                .max_by_key(|each| (each.rank(), if each.rank().0 { 0 } else { each.filled() }));
            match best {
                Some(header) if header.rank().0 => {
                    let plan = plans.swap_remove(header.delimiter)?;
                    if let Some((_, line)) = named {
                        self.step_over(line.next);
                    }
                    self.drop_titles(&titles, &header)?;
                    if let Some(used) = choices[header.delimiter].filter(|_| is_declared) {
                        let declared =
                            quoted_bytes(&self.plan.symbols.written_delimiter, &self.plan.encoding);
                        let message = format_args!(
                            "the header is delimited by {}, but the `delimiter` is {declared}",
                            quoted(used)
                        );
                        return Err(Error::new(ErrorKind::Header, message));
                    }
                    return self.accept(plan, header).map(|()| true);
                }
                Some(best)
                    if best.filled() > 0
                        && nearest
                            .as_ref()
                            .is_none_or(|(_, nearest)| best.rank() > nearest.rank()) =>
                {
                    nearest = Some((at, best))
                }
                _ => {}
            }
            titles.push((at, line, filled));
            at = line.next;
        }
        let Some((at, Candidate { columns: Err(Mismatch { error, .. }), is_text, .. })) = nearest
        else {
            return if titles.is_empty() {
                Ok(false)
            } else {
                Err(Error::new(
                    ErrorKind::Header,
                    "the file has no header: its first lines are blank or badly quoted",
                ))
            };
        };
        if at > self.at() {
            self.step_over(at);
        }
        Err(error.maybe_remedy((!is_text).then(|| {
            format!("the line is not {}, so declare its `encoding`", self.plan.encoding.name())
        })))
    }

    fn drop_titles(
        &mut self,
        titles: &[(usize, Line, Vec<usize>)],
        header: &Candidate,
    ) -> Result<()> {
        for (start, line, filled) in titles {
            let (bytes, filled) = (&self.bytes()[*start..line.end], filled[header.delimiter]);
            if filled > 0 && !self.is_void(bytes) {
                let text = quoted_bytes(bytes, &self.plan.encoding);
                if filled >= header.filled() {
                    let message = format_args!(
                        "{text} stands above the header, and has too many fields to be a title"
                    );
                    return Err(Error::new(ErrorKind::Header, message)
                        .remedy("if it is no record, drop it with `skip_rows`"));
                }
                let warning = Error::new(
                    ErrorKind::Header,
                    format_args!("the title {text} above the header is skipped"),
                );
                self.block.warnings.push(warning.at(self.block.place_after_rows()));
                self.keep(Margin::Top, *start..line.end);
            }
            self.step_over(line.next);
        }
        Ok(())
    }

    fn accept(&mut self, plan: Plan, header: Candidate) -> Result<()> {
        let columns = header.columns.map_err(|mismatch| mismatch.error)?;
        if !header.is_text && plan.records[0].has_rest() {
            let message = format_args!("a name in the header is not {}", plan.encoding.name());
            return Err(
                Error::new(ErrorKind::Encoding, message).remedy("declare the file's `encoding`")
            );
        }
        self.adopt(Plan { names: header.names, columns: Some(columns), ..plan });
        self.step_over(header.line.next);
        Ok(())
    }
}
