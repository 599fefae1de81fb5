//! The checker of control fields, which serves reading, writing and filling them in.

use super::tally::AddsOnly;
use super::terms::{Running, Standing};
use super::{Claim, Formula, Kept, Key, Show, Tally, Terms};
use crate::error::{abridged, one_line};
use crate::layout::{Layout, TermKind, Total};
use crate::value::{Addend, Amount};
use crate::{Error, ErrorKind, FlatFile, Result};
use std::any::Any;
use std::fmt::Display;

/// The characters of a key that a message shows.
const MOST_SHOWN: usize = 80;

pub struct Totals {
    layout: &'static Layout,
    terms: Terms,
    /// What the last record's claims came to.
    pub(crate) error: Option<Error>,
    pub(crate) warnings: Vec<Error>,
}

impl Tally for Totals {
    #[inline(always)]
    fn count(&mut self, term: usize) {
        let running = &mut self.terms.running[term];
        running.amount.units += 1;
        running.has_records = true;
    }

    #[inline(always)]
    fn add(&mut self, term: usize, amount: Option<Amount>) {
        let running = &mut self.terms.running[term];
        match amount.and_then(|amount| running.amount.plus(amount)) {
            Some(sum) => running.amount = sum,
            None => running.doubt(Standing::Overflowed),
        }
        running.has_records = true;
    }

    #[inline(always)]
    fn claim(&mut self, total: usize, claim: Claim, formula: Formula) {
        if !matches!((claim.amount, formula(&self.terms)), (Some(said), Some(due)) if said.equals(due))
        {
            self.dispute(total, claim.amount, claim.is_blank, formula);
        }
    }

    #[inline(always)]
    fn claim_key(&mut self, total: usize, term: usize, key: &impl Key, show: Show) {
        if !self.repeats(term, key) {
            // Lending out the field itself would keep every record in memory instead of registers.
            self.dispute_key(total, term, &key.clone(), show);
        }
    }

    #[inline(always)]
    fn restart(&mut self, term: usize) {
        self.terms.running[term] = Running::FRESH;
    }

    #[inline(always)]
    fn set(&mut self, term: usize, amount: Option<Amount>) {
        self.restart(term);
        self.add(term, amount);
    }

    #[inline(always)]
    fn set_key(&mut self, term: usize, key: &impl Key) {
        key.copy_to(self.terms.renew_key(term));
    }
}

impl Totals {
    pub(crate) fn new(layout: &'static Layout) -> Totals {
        Totals { layout, terms: Terms::new(layout.terms), error: None, warnings: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn has_news(&self) -> bool {
        self.error.is_some() || !self.warnings.is_empty()
    }

    /// Takes on the state of `other`, in the memory that this has. A copy made beforehand undoes
    /// any number of records.
    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Totals) {
        self.terms.copy_from(&other.terms);
        self.error = None;
        self.warnings.clear();
    }

    #[inline(always)]
    fn repeats(&self, term: usize, key: &(impl Kept + ?Sized)) -> bool {
        self.terms.key(term).is_some_and(|due| key.equals(due))
    }

    /// As `claim_key`, for a key that another thread has kept.
    #[cfg(feature = "rayon")]
    pub(crate) fn claim_kept(&mut self, total: usize, term: usize, key: &dyn Kept, show: Show) {
        if !self.repeats(term, key) {
            self.dispute_key(total, term, key, show);
        }
    }

    /// As `set_key`, for a key that another thread has kept.
    #[cfg(feature = "rayon")]
    pub(crate) fn set_kept(&mut self, term: usize, key: &dyn Kept) {
        key.copy_to(self.terms.renew_key(term));
    }

    fn name(&self, variant: usize) -> &'static str {
        self.layout.records()[variant].name
    }

    fn has_term(&self, total: &Total, standing: Standing) -> bool {
        total.terms.iter().any(|&term| self.terms.running[term].standing == standing)
    }

    /// Whether the total has anything to go by. The first record of a variant has no previous one
    /// to follow, and so begins the series with whatever it holds.
    fn has_basis(&self, total: &Total) -> Result<bool> {
        for &term in total.terms {
            if let (Standing::Absent, &[source]) =
                (self.terms.running[term].standing, self.layout.terms[term].variants)
                && source != total.variant
            {
                let (name, source) = (self.name(total.variant), self.name(source));
                let message = format_args!(
                    "no {source} comes before this {name}, for `{}`",
                    total.expression
                );
                return Err(in_field(total, message));
            }
        }
        Ok(!self.has_term(total, Standing::Absent))
    }

    /// Says whether a claim can be judged, and notes why not.
    fn can_check(&mut self, total: &Total) -> bool {
        match self.has_basis(total) {
            Ok(true) if !self.has_term(total, Standing::Lost) => return true,
            Ok(true) => self.leave_unchecked(total),
            Ok(false) => {}
            Err(error) => error.join(&mut self.error),
        }
        false
    }

    fn leave_unchecked(&mut self, total: &Total) {
        let lost_field = total.terms.iter().find(|&&term| {
            self.terms.running[term].standing == Standing::Lost
                && self.layout.terms[term].kind == TermKind::Field
        });
        if let Some(&term) = lost_field {
            let source = self.name(self.layout.terms[term].variants[0]);
            let message = format_args!(
                "`{}` is left unchecked, as a bad record may be the latest {source}",
                total.expression
            );
            self.warnings.push(in_field(total, message));
        } else if self.warnings.iter().all(|warning| warning.field().is_some()) {
            let name = self.name(total.variant);
            let message =
                format_args!("the totals of {name} are left unchecked, as they span a bad record");
            self.warnings.push(Error::new(ErrorKind::Totals, message));
        }
    }

    #[cold]
    #[inline(never)]
    fn dispute(&mut self, index: usize, said: Option<Amount>, is_blank: bool, formula: Formula) {
        let total = &self.layout.totals[index];
        if !self.can_check(total) {
            return;
        }
        let (Some(said), Some(due)) = (said, formula(&self.terms)) else {
            return overflow(total).join(&mut self.error);
        };
        let (name, expression) = (self.name(total.variant), total.expression);
        let said = if is_blank { "leaves it blank".into() } else { format!("says {said}") };
        let due = match total.sole_term {
            Some(TermKind::Count) => format!("the records number {due} by `{expression}`"),
            Some(TermKind::Sum) => format!("the records sum to {due} by `{expression}`"),
            _ => format!("`{expression}` is {due}"),
        };
        if self.has_term(total, Standing::AcrossBad) {
            let message = format_args!("{name} {said}, but {due}, bad records included");
            self.warnings.push(in_field(total, message));
        } else {
            in_field(total, format_args!("{name} {said}, but {due}")).join(&mut self.error);
        }
    }

    #[cold]
    #[inline(never)]
    fn dispute_key(&mut self, index: usize, term: usize, said: &dyn Kept, show: Show) {
        let total = &self.layout.totals[index];
        if !self.can_check(total) {
            return;
        }
        let shown = |key: &dyn Kept| Some(one_line(&abridged(&show(key as &dyn Any)?, MOST_SHOWN)));
        let (name, expression) = (self.name(total.variant), total.expression);
        let message = match (shown(said), self.terms.key(term).and_then(shown)) {
            (Some(said), Some(due)) => format!("{name} says {said}, but `{expression}` is {due}"),
            _ => format!("{name} does not repeat `{expression}`"),
        };
        in_field(total, message).join(&mut self.error);
    }

    /// Sets a record's control fields to what they must hold if it comes next. `trial` is room to
    /// work in.
    pub(crate) fn fill_record(&self, record: &mut impl FlatFile, trial: &mut Totals) -> Result<()> {
        // A sum over this record may take in another of its control fields, once that is set.
        let variant = record.__variant();
        let sums_itself = |&term: &usize| {
            let term = &self.layout.terms[term];
            term.kind == TermKind::Sum && term.names(variant)
        };
        let own = self.layout.totals.iter().filter(|total| total.variant == variant);
        for _ in 0..=own.filter(|total| total.terms.iter().any(sums_itself)).count() {
            trial.copy_from(self);
            record.__tally(&mut AddsOnly(trial));
            record.__fill(trial)?;
        }
        Ok(())
    }

    pub fn fill<T: Addend>(&self, index: usize, field: &mut T, formula: Formula) -> Result<()> {
        let total = &self.layout.totals[index];
        if self.has_basis(total)? {
            let due = formula(&self.terms).ok_or_else(|| overflow(total))?;
            *field = T::from_amount(due).ok_or_else(|| {
                let expression = total.expression;
                let message = format_args!(
                    "the total {due} does not fit the field's type, for `{expression}`"
                );
                in_field(total, message)
            })?;
        }
        Ok(())
    }

    pub(crate) fn fill_key<T: Key>(&self, index: usize, term: usize, field: &mut T) -> Result<()> {
        if self.has_basis(&self.layout.totals[index])?
            && let Some(due) = self.terms.key(term).and_then(|due| (due as &dyn Any).downcast_ref())
        {
            field.clone_from(due);
        }
        Ok(())
    }

    /// The warning for a bad record of this variant, if it is a control record.
    pub(crate) fn unchecked(&self, variant: usize) -> Option<Error> {
        self.layout.totals.iter().find(|total| total.variant == variant)?;
        let name = self.name(variant);
        let message =
            format_args!("the totals of {name} are left unchecked, as it is a bad record");
        Some(Error::new(ErrorKind::Totals, message))
    }

    /// Notes a row that gave no record, with its variant if that is legible.
    pub(crate) fn pass_bad(&mut self, variant: Option<usize>) {
        match variant {
            Some(variant) => self.terms.pass_bad(variant, false),
            None => self.terms.pass_illegible(),
        }
    }

    /// Notes that the record that was just tallied is a bad one after all.
    pub(crate) fn discredit(&mut self, variant: usize) {
        self.terms.pass_bad(variant, true);
    }

    /// Starts again, and says whether records were left with no control record after them.
    pub(crate) fn end_file(&mut self) -> Option<Error> {
        let due = self.terms.end_file()?;
        let name = self.name(due);
        let message = format_args!("the file ends with records that no {name} has counted");
        Some(Error::new(ErrorKind::Totals, message))
    }
}

fn in_field(total: &Total, message: impl Display) -> Error {
    Error::new(ErrorKind::Totals, message).in_field(total.field)
}

fn overflow(total: &Total) -> Error {
    in_field(total, format_args!("the total overflows in `{}`", total.expression))
}
