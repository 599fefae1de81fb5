//! Which records belong to an earlier one by `order`, and so lose their parent if it is diverted.

use crate::layout::{Layout, Order};
use crate::{Error, ErrorKind};
use std::collections::HashMap;

/// The bad records that have been kept from the caller since the last good one.
pub(crate) struct Diverted {
    layout: &'static Layout,
    /// Each variant once, with the latest last. `None` is a record of no legible type.
    variants: Vec<Option<usize>>,
    /// Whether a variant depends on a diverted one, for each pair that has been met.
    known: HashMap<(usize, Option<usize>), bool>,
}

impl Diverted {
    pub fn new(layout: &'static Layout) -> Diverted {
        Diverted { layout, variants: Vec::new(), known: HashMap::new() }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.variants.is_empty()
    }

    pub fn add(&mut self, variant: Option<usize>) {
        if self.layout.order.is_some() {
            self.variants.retain(|&earlier| earlier != variant);
            self.variants.push(variant);
        }
    }

    pub fn clear(&mut self) {
        self.variants.clear();
    }

    /// Takes in the next good record, and gives the warning if it depends on one of these.
    pub fn follow_with(&mut self, child: usize) -> Option<Error> {
        let (order, records) = (self.layout.order.as_ref()?, self.layout.variants);
        let parent = self.variants.drain(..).rev().find(|&parent| {
            *self.known.entry((child, parent)).or_insert_with(|| match parent {
                Some(parent) => depends(order, child, parent),
                // An illegible record matters where a new parent could stand between two children.
                None => (0..records.len()).any(|parent| {
                    may_follow(order, child, parent) && depends(order, child, parent)
                }),
            })
        })?;
        let name = records[child].name;
        let message = match parent.map(|parent| records[parent].name) {
            Some(parent) => {
                format!("{name} follows a diverted record, the {parent} that it depends on")
            }
            None => format!("{name} follows a diverted record, and may depend on it"),
        };
        Some(Error::new(ErrorKind::Order, message))
    }
}

/// The states that a record of this variant can lead to.
fn states_after(order: &Order, variant: usize) -> impl Iterator<Item = u16> {
    order.next.iter().map(move |next| next[variant]).filter(|&state| state != Order::NOWHERE)
}

fn allows(order: &Order, state: usize, variant: usize) -> bool {
    order.next[state][variant] != Order::NOWHERE
}

fn may_follow(order: &Order, first: usize, second: usize) -> bool {
    states_after(order, first).any(|state| allows(order, state.into(), second))
}

/// The states that can be reached from `pending` with none of the variants that are `barred`.
fn reach(order: &Order, mut pending: Vec<u16>, barred: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let (mut is_seen, mut reached) = (vec![false; order.next.len()], Vec::new());
    while let Some(state) = pending.pop().map(usize::from) {
        if !std::mem::replace(&mut is_seen[state], true) {
            reached.push(state);
            for (variant, &next) in order.next[state].iter().enumerate() {
                if next != Order::NOWHERE && !barred(variant) {
                    pending.push(next);
                }
            }
        }
    }
    reached
}

/// Whether `child` cannot appear until `parent`, or an alternative to it, has opened the way. In
/// `(E A*)+ T` that holds for `A` and for `T`, but `T` closes a whole run and belongs to no one `E`.
fn depends(order: &Order, child: usize, parent: usize) -> bool {
    let any_allows =
        |states: &[usize], variant| states.iter().any(|&at| allows(order, at, variant));
    let opens_way = |state: usize| {
        allows(order, state, parent)
            && !allows(order, state, child)
            && !any_allows(&reach(order, vec![0], &|variant| allows(order, state, variant)), child)
    };
    let before_child = reach(order, states_after(order, parent).collect(), &|next| next == child);
    let closes_run =
        any_allows(&before_child, parent) && !before_child.iter().any(|&at| order.may_end[at]);
    may_follow(order, parent, child) && !closes_run && (0..order.next.len()).any(opens_way)
}
