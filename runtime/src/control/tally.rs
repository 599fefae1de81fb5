//! How a record tells the checker of its part in the totals.

use super::{Key, Show, Terms, Totals};
use crate::value::Amount;

/// A total's expression, as the derive compiled it. It gives `None` on overflow, and where a term
/// has no value.
pub type Formula = fn(&Terms) -> Option<Amount>;

/// What a control field says.
#[derive(Clone, Copy)]
pub struct Claim {
    pub amount: Option<Amount>,
    /// A blank field stands for zero, but a message must not say that it holds one.
    pub is_blank: bool,
}

/// A record first adds to terms, then makes its claims, and last sets terms for those after it.
/// An amount of `None` has overflowed.
pub trait Tally {
    fn count(&mut self, term: usize);
    fn add(&mut self, term: usize, amount: Option<Amount>);

    fn claim(&mut self, total: usize, claim: Claim, formula: Formula);
    fn claim_key(&mut self, total: usize, term: usize, key: &impl Key, show: Show);

    fn restart(&mut self, term: usize);
    fn set(&mut self, term: usize, amount: Option<Amount>);
    fn set_key(&mut self, term: usize, key: &impl Key);
}

/// Passes on only what a record adds, for a control record that is yet to be filled in.
pub(super) struct AddsOnly<'t>(pub &'t mut Totals);

impl Tally for AddsOnly<'_> {
    fn count(&mut self, term: usize) {
        self.0.count(term);
    }

    fn add(&mut self, term: usize, amount: Option<Amount>) {
        self.0.add(term, amount);
    }

    fn claim(&mut self, _: usize, _: Claim, _: Formula) {}
    fn claim_key(&mut self, _: usize, _: usize, _: &impl Key, _: Show) {}
    fn restart(&mut self, _: usize) {}
    fn set(&mut self, _: usize, _: Option<Amount>) {}
    fn set_key(&mut self, _: usize, _: &impl Key) {}
}
