//! Values of any type that a later record must repeat, such as the name of a batch.

use std::any::Any;

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be kept for a later record to repeat",
    label = "not `Clone + PartialEq + Send + 'static`"
)]
pub trait Key: Clone + PartialEq + Send + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Clone + PartialEq + Send + 'static> Key for T {}

/// Spells a key for a message, if its type has a way to.
pub type Show = fn(&dyn Any) -> Option<String>;

/// A key whose type is out of sight.
pub trait Kept: Any + Send {
    fn equals(&self, other: &dyn Kept) -> bool;

    fn boxed(&self) -> Box<dyn Kept>;

    /// Reuses the slot's allocation, if it has one.
    fn copy_to(&self, slot: &mut Option<Box<dyn Kept>>);
}

impl<T: Key> Kept for T {
    #[inline(always)]
    fn equals(&self, other: &dyn Kept) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    #[inline(always)]
    fn boxed(&self) -> Box<dyn Kept> {
        Box::new(self.clone())
    }

    #[inline(always)]
    fn copy_to(&self, slot: &mut Option<Box<dyn Kept>>) {
        match slot.as_deref_mut().and_then(|kept| (kept as &mut dyn Any).downcast_mut::<T>()) {
            Some(kept) => kept.clone_from(self),
            None => *slot = Some(self.boxed()),
        }
    }
}
