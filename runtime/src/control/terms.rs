//! The running values of a file's terms, and what a bad record does to them.

use super::Kept;
use crate::layout::{Since, Term, TermKind};
use crate::value::Amount;

/// How far a term's value can be trusted, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Exact,
    /// A count that holds only if a bad record is what it seems to be.
    AcrossBad,
    Overflowed,
    /// A field of a variant that has not appeared yet.
    Absent,
    /// A bad record has taken the value with it.
    Lost,
}

#[derive(Clone, Copy)]
pub(super) struct Running {
    pub amount: Amount,
    pub standing: Standing,
    pub has_records: bool,
}

impl Running {
    pub const FRESH: Running =
        Running { amount: Amount::of(0), standing: Standing::Exact, has_records: false };

    fn at_start(term: &Term) -> Running {
        let is_field = term.kind == TermKind::Field;
        Running {
            standing: if is_field { Standing::Absent } else { Standing::Exact },
            ..Self::FRESH
        }
    }

    #[inline(always)]
    pub fn doubt(&mut self, standing: Standing) {
        self.standing = self.standing.max(standing);
    }
}

/// All that the checker remembers.
pub struct Terms {
    declared: &'static [Term],
    pub(super) running: Box<[Running]>,
    /// By term, as far as the last that has had a key.
    keys: Vec<Option<Box<dyn Kept>>>,
}

impl Terms {
    pub(super) fn new(declared: &'static [Term]) -> Terms {
        let running = declared.iter().map(Running::at_start).collect();
        Terms { declared, running, keys: Vec::new() }
    }

    #[inline(always)]
    pub fn amount(&self, term: usize) -> Option<Amount> {
        let running = &self.running[term];
        matches!(running.standing, Standing::Exact | Standing::AcrossBad).then_some(running.amount)
    }

    #[inline(always)]
    pub(super) fn key(&self, term: usize) -> Option<&dyn Kept> {
        self.keys.get(term)?.as_deref().filter(|_| self.running[term].standing == Standing::Exact)
    }

    /// The place for a term's next key.
    pub(super) fn renew_key(&mut self, term: usize) -> &mut Option<Box<dyn Kept>> {
        self.running[term] = Running::FRESH;
        self.slot(term)
    }

    fn slot(&mut self, term: usize) -> &mut Option<Box<dyn Kept>> {
        if self.keys.len() <= term {
            self.keys.resize_with(term + 1, || None);
        }
        &mut self.keys[term]
    }

    /// A key that `other` lacks may stay, since its term's standing hides it.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Terms) {
        self.running.copy_from_slice(&other.running);
        for (term, key) in other.keys.iter().enumerate() {
            if let Some(key) = key.as_deref() {
                key.copy_to(self.slot(term));
            }
        }
    }

    /// Notes a bad record of a known variant. `is_tallied` says whether the counts have it already.
    pub(super) fn pass_bad(&mut self, variant: usize, is_tallied: bool) {
        for (running, term) in self.running.iter_mut().zip(self.declared) {
            let (is_named, has_since) =
                (term.names(variant), !matches!(term.since, Since::Control(_)));
            running.has_records |= is_named;
            if term.restarts_after(variant) {
                *running = Running::FRESH;
            } else if term.kind == TermKind::Count {
                running.amount.units += i128::from(is_named && !is_tallied);
                running.doubt(if has_since { Standing::Exact } else { Standing::AcrossBad });
            } else if is_named || !has_since {
                running.doubt(Standing::Lost);
            }
        }
    }

    /// Notes a bad record that may have been of any variant, a control record included.
    pub(super) fn pass_illegible(&mut self) {
        for (running, term) in self.running.iter_mut().zip(self.declared) {
            if term.variants.is_empty() && term.since == Since::Start {
                running.amount.units += 1;
                running.doubt(Standing::AcrossBad);
            } else {
                *running = Running { standing: Standing::Lost, ..Running::FRESH };
            }
        }
    }

    /// Starts again, and gives the variant of a control record that was still due.
    pub(super) fn end_file(&mut self) -> Option<usize> {
        let mut due = None;
        for (running, term) in self.running.iter_mut().zip(self.declared) {
            if let (Since::Control(variant), true) = (term.since, running.has_records) {
                due = due.or(Some(variant));
            }
            *running = Running::at_start(term);
        }
        due
    }
}
