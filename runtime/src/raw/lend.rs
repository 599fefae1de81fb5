//! A borrow that is either kept in a result or given back.

/// Returns what `attempt` makes of `state`, or else `state` for another try.
///
/// The borrow checker refuses this, as it takes the borrow of a failed attempt to last as long as
/// that of a successful one.
#[inline(always)]
pub(crate) fn lend<'r, S, T>(
    state: &'r mut S,
    attempt: fn(&'r mut S) -> Option<T>,
) -> Result<T, &'r mut S> {
    let state: *mut S = state;
    // SAFETY: `state` is exclusively ours for `'r`.
    let made = attempt(unsafe { &mut *state });
    // SAFETY: `None` holds no borrow, and a plain function has no captures to keep one in. Nor
    // can `state` keep a borrow of itself, as its type is fixed before the caller picks `'r`.
    made.ok_or_else(|| unsafe { &mut *state })
}
