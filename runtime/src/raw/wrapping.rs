//! Moving a record into and out of the enum that wraps it. A `match` cannot do that for an enum
//! with a `Drop` of its own, nor for a record that is only borrowed.

use std::mem::ManuallyDrop;

type Find<W, P> = fn(&mut W) -> Option<&mut P>;

/// The part that `find` shows within `whole`, whose other parts are forgotten.
#[inline(always)]
pub(crate) fn into_part<W, P>(whole: W, find: Find<W, P>) -> Option<P> {
    let mut whole = ManuallyDrop::new(whole);
    let start = std::ptr::from_ref(&whole).addr();
    let part: *const P = find(&mut whole)?;
    let is_within = part.addr() >= start && part.addr() + size_of::<P>() <= start + size_of::<W>();
    // SAFETY: the part lies in `whole`, which is never used or dropped again.
    is_within.then(|| unsafe { part.read() })
}

/// Lends `part` to `act` as the whole that `wrap` makes of it, and puts it back, after a panic too.
/// Aborts if it is not to be found there.
#[inline(always)]
pub(crate) fn as_whole<W, P, R>(
    part: &mut P,
    wrap: fn(P) -> W,
    find: Find<W, P>,
    act: impl FnOnce(&mut W) -> R,
) -> R {
    struct Abort;
    impl Drop for Abort {
        fn drop(&mut self) {
            std::process::abort();
        }
    }

    struct Loan<W, P> {
        home: *mut P,
        whole: Option<W>,
        find: Find<W, P>,
    }
    impl<W, P> Drop for Loan<W, P> {
        #[inline(always)]
        fn drop(&mut self) {
            let abort = Abort;
            if let Some(part) = self.whole.take().and_then(|whole| into_part(whole, self.find)) {
                // SAFETY: `home` is borrowed for the whole call, and its value has been moved out.
                unsafe { self.home.write(part) };
                std::mem::forget(abort);
            }
        }
    }

    let mut loan = Loan { home: part, whole: None, find };
    // SAFETY: `loan` fills `home` again or aborts, before anything else can see it.
    let part = unsafe { loan.home.read() };
    act(loan.whole.insert(wrap(part)))
}
