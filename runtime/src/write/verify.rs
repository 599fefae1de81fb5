//! Rendering a drafted record, and reading it back with the reader's own code.

use super::delimited::{MANNERS, Manner, Renderer};
use super::draft::{Draft, Piece};
use super::fixed;
use super::frame::frame;
use crate::error::{quoted, quoted_bytes};
use crate::fields::Content;
use crate::fields::column::repeats_null;
use crate::layout::{Kind, Repeat, Role, Slot, Spec};
use crate::plan::{Plan, Progression, RecordPlan, Settings};
use crate::record::{Reading, Scratch};
use crate::rows::{Block, Ending, Framer, Origin, foreign_start, write_descriptor};
use crate::{Error, ErrorKind, Result};
use std::sync::Arc;

pub(super) struct Verifier {
    framer: Framer,
    block: Block,
    scratch: Scratch,
    slots: Vec<Slot>,
    value: Vec<u8>,
    /// The last row that was rendered, with its descriptor or terminator.
    pub row: Vec<u8>,
}

/// What a row has to be read back as.
pub(super) struct Expected<'e> {
    pub plan: &'e Arc<Plan>,
    pub draft: &'e Draft,
    pub variant: usize,
    pub order: &'e Progression,
    pub begins_file: bool,
}

/// An error, with the index of its column if it has one.
type Refusal = (Option<usize>, Error);

impl Expected<'_> {
    fn record(&self) -> &RecordPlan {
        &self.plan.records[self.variant]
    }

    fn expand(&self, slots: &mut Vec<Slot>, with_names: bool) -> usize {
        let mut counts = self.draft.counts.iter().copied();
        self.record()
            .tree
            .expand(slots, with_names, &mut |_| counts.next().or(Some(0)))
            .unwrap_or(0)
    }

    pub fn named_slots(&self) -> (Vec<Slot>, usize) {
        let mut slots = Vec::new();
        let length = self.expand(&mut slots, true);
        (slots, length)
    }

    pub fn name(&self, (column, error): Refusal) -> Error {
        let Some(column) = column else { return error };
        let (slots, _) = self.named_slots();
        let names = self
            .record()
            .columns(&slots)
            .map(|(slot, _)| slot.name())
            .chain(self.draft.rest().map(|(name, _)| name));
        error.in_field({ names }.nth(column).unwrap_or_default())
    }

    /// Each value, with its index and its position.
    fn pieces<'p>(
        &'p self,
        slots: &'p [Slot],
        length: usize,
    ) -> impl Iterator<Item = (usize, (usize, Piece<'p>))> {
        let positions = self.record().columns(slots).map(|(slot, _)| slot.start);
        let rest = (length..).zip(self.draft.rest().map(|(_, piece)| piece));
        positions.zip(self.draft.columns()).chain(rest).enumerate()
    }
}

impl Verifier {
    pub fn new(settings: &Settings, plan: &Arc<Plan>) -> Verifier {
        let settings = Arc::new(Settings {
            limit: None,
            skip_rows: Some(0),
            footer_rows: Some(0),
            ..settings.clone()
        });
        let (framer, block) = (Framer::new(settings, plan.clone()), Block::new(plan.clone()));
        Verifier {
            framer,
            block,
            scratch: Scratch::default(),
            slots: Vec::new(),
            value: Vec::new(),
            row: Vec::new(),
        }
    }

    /// Renders a header, and returns the plan that a reader would make of it.
    pub fn header(&mut self, plan: &Plan, names: &[String]) -> Result<Arc<Plan>> {
        let settings = self.framer.settings.clone();
        let mut spec = Spec { escapes_formulas: plan.dialect.escape_formulas, ..Spec::ROOT };
        spec.style.trim = Some(true);
        let mut failure = None;
        for manner in MANNERS {
            self.row.clear();
            let mut renderer =
                Renderer { plan, manner, row: &mut self.row, value: &mut self.value, columns: 0 };
            for (position, text) in names.iter().enumerate() {
                let piece = Piece { spec: &spec, text, bytes: &[], is_null: false };
                renderer.put(position, piece).map_err(|error| {
                    error.about(format_args!("the column name {}", quoted(text)))
                })?;
            }
            renderer.finish(names.len());
            frame(plan, &mut self.row)?;
            let reader_plan = Arc::new(settings.plan()?);
            let mut block = Block::new(reader_plan.clone());
            block.buffer.set(&self.row);
            Framer::new(settings.clone(), reader_plan).frame(&mut block, true);
            let is_in_order = block.plan.columns.as_ref().is_none_or(|columns| columns.is_in_order);
            if block.plan.names == names
                && is_in_order
                && block.plan.symbols.delimiters == plan.symbols.delimiters
            {
                return Ok(block.plan);
            } else if let Some(Ending::Failure(error)) = block.ending {
                failure = failure.or(Some(error.without_place()));
            }
        }
        let cause = failure.map_or(String::new(), |error| format!(": {error}"));
        Err(Error::new(ErrorKind::Header, format_args!("the header would not read back{cause}")))
    }

    /// Leaves the record in `row`, if some way to write it reads back equal.
    pub fn record(&mut self, expected: &Expected<'_>) -> Result<()> {
        let record = expected.record();
        let mut own_slots = std::mem::take(&mut self.slots);
        let has_vec =
            record.tree.specs.iter().any(|spec| matches!(spec.member.shape.repeat, Repeat::Vec));
        let length = if has_vec { expected.expand(&mut own_slots, false) } else { record.length };
        let slots = if has_vec { &own_slots } else { &record.slots };
        let mut outcome = self.attempt(expected, slots, length, Manner::Preferred);
        if outcome.is_err()
            && !expected.plan.dialect.fixed
            && MANNERS[1..]
                .iter()
                .any(|&manner| self.attempt(expected, slots, length, manner).is_ok())
        {
            outcome = Ok(());
        }
        self.slots = own_slots;
        outcome.map_err(|refusal| expected.name(refusal))
    }

    fn attempt(
        &mut self,
        expected: &Expected<'_>,
        slots: &[Slot],
        length: usize,
        manner: Manner,
    ) -> Result<(), Refusal> {
        let (plan, record) = (&**expected.plan, expected.record());
        self.row.clear();
        if plan.dialect.fixed {
            fixed::render(plan, record, slots, Some(expected.draft), &mut self.row)
                .map_err(|(column, error)| (Some(column), error))?;
        } else {
            let spec = &Spec::ROOT;
            let constants = slots.iter().filter_map(|slot| match slot.role {
                Role::Constant(index) => Some((
                    None,
                    (
                        slot.start,
                        Piece { spec, text: "", bytes: &record.constants[index], is_null: false },
                    ),
                )),
                _ => None,
            });
            let mut pieces: Vec<_> = expected
                .pieces(slots, length)
                .map(|(index, piece)| (Some(index), piece))
                .chain(constants)
                .collect();
            pieces.sort_by_key(|(_, (position, _))| *position);
            let mut renderer =
                Renderer { plan, manner, row: &mut self.row, value: &mut self.value, columns: 0 };
            for (index, (position, piece)) in pieces {
                renderer.put(position, piece).map_err(|error| (index, piece.blame(error)))?;
            }
            renderer.finish(length);
        }
        frame(plan, &mut self.row).map_err(|error| (None, error))?;
        self.read_back(expected, slots, length)
    }

    fn read_back(
        &mut self,
        expected: &Expected<'_>,
        slots: &[Slot],
        length: usize,
    ) -> Result<(), Refusal> {
        let plan = &**expected.plan;
        let refuse = |why: &dyn std::fmt::Display| {
            (None, Error::row(format_args!("the record would not read back: {why}")))
        };
        if let Some(error) = foreign_start(plan, &self.row).filter(|_| expected.begins_file) {
            return Err(refuse(&error));
        }
        let block_descriptor = plan
            .dialect
            .rdw
            .filter(|_| plan.dialect.bdw)
            .and_then(|form| write_descriptor(self.row.len(), form));
        self.value.clear();
        self.value.extend(block_descriptor.iter().flatten().chain(&self.row));
        self.block.buffer.set(&self.value);
        self.block.restart(Origin::default());
        self.block.plan = expected.plan.clone();
        self.framer.start_part();
        self.framer.order.clone_from(expected.order);
        self.framer.frame(&mut self.block, true);
        self.scratch.reset();

        let row = match (&self.block.rows[..], self.block.ending.take()) {
            (_, Some(Ending::Failure(error))) => return Err((None, error.without_place())),
            ([row], _)
                if row.raw.len as usize == self.row.len()
                    && row.data.range().end + plan.lines.written.len() == self.value.len() =>
            {
                row
            }
            ([], _) if plan.symbols.begins_comment(&self.row) => {
                return Err(refuse(&"it begins like a comment"));
            }
            ([], _) if self.row == plan.lines.written => {
                return Err(refuse(
                    &"it is an empty line; declare `keep_empty_rows`, or a `null` token",
                ));
            }
            ([], _) => return Err(refuse(&"it is blank")),
            _ => {
                return Err(unprotected(expected, slots, length)
                    .unwrap_or_else(|| refuse(&"it holds a line end")));
            }
        };
        let reading = Reading { block: &self.block, row, index: 0, scratch: &self.scratch };
        if usize::from(row.variant) != expected.variant
            && row.fault != Some(crate::rows::Fault::UnknownTag)
        {
            return Err(refuse(&format_args!("it would be taken for {}", reading.record().name)));
        } else if row.needs_care && !reading.prepare()
            || self.scratch.outcome.borrow().warning.is_some()
        {
            let outcome = self.scratch.outcome.take();
            let why =
                outcome.error.or(outcome.warning).map_or(String::new(), |error| error.0.message);
            return Err(unprotected(expected, slots, length).unwrap_or_else(|| refuse(&why)));
        }
        let columns = length + expected.draft.rest().count();
        if !plan.dialect.fixed && row.cells.len as usize != columns && !reading.is_empty_line() {
            return Err(unprotected(expected, slots, length)
                .unwrap_or_else(|| refuse(&"its columns would shift")));
        }
        for (index, (position, piece)) in expected.pieces(slots, length) {
            let cell = |cell| {
                crate::fields::cell::content(
                    plan,
                    &self.scratch.arena,
                    reading.source(),
                    cell,
                    piece.spec,
                )
            };
            let content = if piece.spec.is_fixed {
                reading.content(piece.spec, position)
            } else {
                Ok(reading.cell(position).map(cell))
            };
            content
                .and_then(|content| compare(plan, piece, content))
                .map_err(|error| (Some(index), piece.blame(error)))?;
        }
        Ok(())
    }
}

/// The first value that holds a symbol, as the likely reason why a row fell apart.
fn unprotected(expected: &Expected<'_>, slots: &[Slot], length: usize) -> Option<Refusal> {
    let Plan { symbols, lines, encoding, dialect, .. } = &**expected.plan;
    let named = [
        ("a line end", &lines.ends[..]),
        ("the delimiter", &symbols.delimiters),
        ("the escape", symbols.escape.as_slice()),
        ("the quote", symbols.quote.as_slice()),
    ];
    named.into_iter().find_map(|(name, symbols)| {
        let holds = |piece: &Piece| {
            symbols.iter().any(|symbol| {
                encoding.contains(&[&encoding.spell(piece.text), piece.bytes].concat(), symbol)
            })
        };
        let (index, (_, piece)) =
            expected.pieces(slots, length).find(|(_, (_, piece))| holds(piece))?;
        let layout = if dialect.fixed {
            "a fixed-width line cannot carry"
        } else {
            "no declared `quote` or `escape` can protect there"
        };
        Some((Some(index), piece.blame(Error::value(format_args!("holds {name}, which {layout}")))))
    })
}

fn compare(plan: &Plan, piece: Piece<'_>, content: Option<Content<'_>>) -> Result<()> {
    let spec = piece.spec;
    let is_null = content.is_none_or(|content| content.input.is_null);
    let is_taken_for_null = (is_null && spec.is_optional)
        || content.is_some_and(|content| content.is_null_word && !spec.member.is_rest);
    if piece.is_null {
        // As in PowerCenter, a null character that does not divide its column leaves blanks.
        let is_known_loss = spec.style.null_char.is_some() && repeats_null(spec);
        return if is_taken_for_null || is_known_loss {
            Ok(())
        } else {
            Err(Error::value("would not read back as one").remedy("declare a `null` token"))
        };
    } else if is_taken_for_null {
        let remedy = (piece.text.trim().is_empty() && spec.kind.is_verbatim())
            .then_some("declare a `null` token that is not empty");
        return Err(Error::value("would read back as null").maybe_remedy(remedy));
    }
    let (text, bytes) =
        content.map_or((Some(""), &[][..]), |content| (content.input.text, content.input.bytes));
    let is_digit_text =
        spec.kind.is_textual() && !spec.member.has_with && spec.member.shape.is_built_in
            || matches!(spec.kind, Kind::Code { .. });
    let is_equal = match text {
        _ if plan.dialect.keep_escapes || (spec.storage.is_some() && !is_digit_text) => true,
        _ if piece.is_raw() => {
            bytes == piece.bytes
                || (spec.style.truncate == Some(true) && bytes.len() == spec.place.width)
        }
        None => bytes == plan.encoding.spell(piece.text),
        Some(_) if spec.is_fixed && spec.style.trim == Some(false) && spec.kind.is_verbatim() => {
            true
        }
        Some(text) if spec.is_fixed => {
            fixed::without_blanks(text, spec)
                == fixed::without_blanks(fixed::kept_text(plan, piece.text, spec), spec)
        }
        Some(text) if spec.ignores_blanks() && spec.kind != Kind::Char => {
            text.trim_matches([' ', '\t']) == piece.text.trim_matches([' ', '\t'])
        }
        Some(text) => text == piece.text,
    };
    let found = || text.map_or_else(|| quoted_bytes(bytes, &plan.encoding), quoted);
    if is_equal {
        Ok(())
    } else {
        Err(Error::value(format_args!("would read back as {}", found())))
    }
}
