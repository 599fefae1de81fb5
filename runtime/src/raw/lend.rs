//! A borrow that is either kept in a result or given back.

/// Something that may lend a result, for however long it is itself borrowed.
pub(crate) trait Lender {
    type Loan<'r>
    where
        Self: 'r;

    fn attempt(&mut self) -> Option<Self::Loan<'_>>;
}

/// Returns what the lender gives, or else the lender for another try.
///
/// The borrow checker refuses this, as it takes the borrow of a failed attempt to last as long as
/// that of a successful one.
#[inline(always)]
pub(crate) fn lend<L: Lender>(lender: &mut L) -> Result<L::Loan<'_>, &mut L> {
    let lender: *mut L = lender;
    // SAFETY: the lender is exclusively ours for as long as the result lives.
    let loan = unsafe { &mut *lender }.attempt();
    // SAFETY: `attempt` works for any lifetime, so it can keep its borrow only in a loan, and
    // there is none.
    loan.ok_or_else(|| unsafe { &mut *lender })
}
