//! Writing all of a group's records, or else going back to where the encoder was.

use super::Encoder;
use crate::control::{Matcher, Progression, Step, Totals};
use crate::layout::GroupShape;
use crate::plan::Plan;
use crate::write::head::PendingHeader;
use crate::write::lines::PendingFooter;
use crate::write::pending::PendingMark;
use crate::{Error, ErrorKind, FlatFile, Group, Result};
use std::sync::Arc;

/// All that writing a record changes.
struct Savepoint {
    plan: Arc<Plan>,
    pending: PendingMark,
    order: Progression,
    totals: Totals,
    records: u64,
    warnings: usize,
    is_running: bool,
    has_bytes: bool,
    head: Option<PendingHeader>,
    footer: PendingFooter,
}

impl Encoder {
    pub fn write_group<G: Group>(&mut self, group: &mut G) -> Result<()> {
        let (savepoint, mut matcher) = (self.save(), Matcher::new(G::__SHAPE));
        let outcome = group.__visit(&mut |record| {
            self.begin_member(G::__SHAPE, record.__variant(), &savepoint)?;
            matcher.step(Some(record.__variant()));
            self.fill_totals(record)?;
            self.write(record)?;
            self.check_group_length(G::__SHAPE, &savepoint)
        });
        match outcome {
            Ok(()) if self.records > savepoint.records => {
                self.last_group = Some((matcher, self.records))
            }
            Ok(()) => {}
            Err(_) => self.restore(savepoint),
        }
        outcome
    }

    /// Refuses a first record that a reader would add to the group before it.
    fn begin_member(
        &mut self,
        shape: &GroupShape,
        variant: usize,
        savepoint: &Savepoint,
    ) -> Result<()> {
        self.pending.grow();
        if let Some((matcher, end)) = &self.last_group
            && (*end, self.records) == (savepoint.records, savepoint.records)
            && matches!(matcher.clone().step(Some(variant)), Step::Taken)
        {
            let message =
                format!("the `{}` would read back as more of the group before it", shape.name());
            return Err(self.place(Error::new(ErrorKind::Order, message)));
        }
        Ok(())
    }

    fn check_group_length(&self, shape: &GroupShape, savepoint: &Savepoint) -> Result<()> {
        if self.pending.len - savepoint.pending.len <= self.max_record_bytes {
            return Ok(());
        }
        let message =
            format_args!("the `{}` is longer than {} bytes", shape.name(), self.max_record_bytes);
        Err(self.place(
            Error::new(ErrorKind::Limit, message)
                .remedy("raise `max_record_bytes`, or write smaller groups"),
        ))
    }

    fn save(&self) -> Savepoint {
        let mut totals = Totals::new(self.plan.layout);
        totals.copy_from(&self.totals);
        Savepoint {
            plan: self.plan.clone(),
            pending: self.pending.mark(),
            order: self.order.clone(),
            totals,
            records: self.records,
            warnings: self.warnings.len(),
            is_running: self.is_running,
            has_bytes: self.has_bytes,
            head: self.head.clone(),
            footer: self.footer,
        }
    }

    fn restore(&mut self, savepoint: Savepoint) {
        let (pending, warnings);
        Savepoint {
            plan: self.plan,
            pending,
            order: self.order,
            totals: self.totals,
            records: self.records,
            warnings,
            is_running: self.is_running,
            has_bytes: self.has_bytes,
            head: self.head,
            footer: self.footer,
        } = savepoint;
        self.pending.rewind(pending);
        self.warnings.truncate(warnings);
    }
}
