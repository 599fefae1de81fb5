//! How far a file has come through its `order`.

use crate::error::list;
use crate::layout::{Layout, Order};
use crate::{Error, ErrorKind};

#[derive(Clone)]
pub(crate) struct Progression {
    layout: &'static Layout,
    state: u16,
    /// After a fault, the other states that the file may be in. One slip then gives one error.
    others: Vec<u16>,
}

impl PartialEq for Progression {
    fn eq(&self, other: &Progression) -> bool {
        (self.state, &self.others) == (other.state, &other.others)
    }
}

impl Progression {
    pub fn new(layout: &'static Layout) -> Progression {
        Progression { layout, state: 0, others: Vec::new() }
    }

    /// For a place in the middle of a file, where it may be in any state.
    #[cfg(feature = "rayon")]
    pub fn anywhere(layout: &'static Layout) -> Progression {
        let states = layout.order.map_or(0, |order| order.next.len() as u16);
        Progression { layout, state: 0, others: (1..states).collect() }
    }

    pub fn state(&self) -> u16 {
        self.state
    }

    fn states(&self) -> impl Iterator<Item = usize> {
        [&self.state].into_iter().chain(&self.others).map(|&state| usize::from(state))
    }

    #[inline]
    pub fn allows(&self, variant: usize) -> bool {
        self.layout.order.is_none_or(|order| {
            self.states().any(|state| order.next[state][variant] != Order::NOWHERE)
        })
    }

    /// Moves on, if the variant is allowed and the state is certain.
    #[inline(always)]
    pub fn try_advance(&mut self, variant: usize) -> bool {
        let Some(order) = &self.layout.order else { return true };
        let next = order.next[usize::from(self.state)][variant];
        let is_plain = next != Order::NOWHERE && self.others.is_empty();
        self.state = if is_plain { next } else { self.state };
        is_plain
    }

    /// Whether more records of this variant, which has just been allowed, would change nothing.
    #[inline(always)]
    pub fn stays_after(&self, variant: usize) -> bool {
        self.layout
            .order
            .as_ref()
            .is_none_or(|order| order.next[usize::from(self.state)][variant] == self.state)
    }

    /// Moves on, and says whether the variant was allowed. An unknown one may have been any.
    pub fn advance(&mut self, variant: Option<usize>) -> bool {
        let Some(order) = self.layout.order else { return true };
        if variant.is_some_and(|variant| self.try_advance(variant)) {
            return true;
        }
        let is_allowed = variant.is_some_and(|variant| self.allows(variant));
        let after_any = || self.states().flat_map(|state| order.next[state]).copied();
        let mut states: Vec<u16> = match variant {
            Some(variant) if is_allowed => {
                self.states().map(|state| order.next[state][variant]).collect()
            }
            // The record is one too many, stands in for another, or follows a gap.
            Some(variant) => {
                after_any().chain(order.next.iter().map(|next| next[variant])).collect()
            }
            None => after_any().collect(),
        };
        if !is_allowed {
            states.extend(self.states().map(|state| state as u16));
        }
        let mut is_possible = vec![false; order.next.len()];
        for state in states.drain(..).filter(|&state| state != Order::NOWHERE) {
            is_possible[usize::from(state)] = true;
        }
        states
            .extend((0..is_possible.len() as u16).filter(|&state| is_possible[usize::from(state)]));
        self.state = states.pop().unwrap_or(self.state);
        self.others = states;
        is_allowed || variant.is_none()
    }

    pub fn check_end(&self) -> Option<Error> {
        let order =
            self.layout.order.filter(|order| !self.states().any(|state| order.may_end[state]))?;
        let message = format_args!(
            "the file ends before {}",
            self.layout.variants[shortest_way_out(&order, self.state)].name
        );
        Some(Error::new(ErrorKind::Order, message).remedy(expectation(self.layout, self.state)))
    }

    #[cold]
    pub fn misplaced(layout: &Layout, variant: usize, state: u16) -> Error {
        let message = format_args!("{} is out of order", layout.variants[variant].name);
        Error::new(ErrorKind::Order, message).remedy(expectation(layout, state))
    }
}

fn expectation(layout: &Layout, state: u16) -> String {
    let Some(order) = layout.order else { return String::new() };
    let next = layout
        .variants
        .iter()
        .zip(order.next[usize::from(state)])
        .filter(|&(_, &next)| next != Order::NOWHERE);
    let end = order.may_end[usize::from(state)].then_some("the end of the file");
    format!("what can come next: {}", list(next.map(|(variant, _)| variant.name).chain(end)))
}

/// The variant with which the shortest way from `state` to an end begins.
fn shortest_way_out(order: &Order, state: u16) -> usize {
    let steps = |state: u16| {
        order.next[usize::from(state)]
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, next)| next != Order::NOWHERE)
    };
    let mut queue: std::collections::VecDeque<_> = steps(state).collect();
    let mut seen = vec![false; order.next.len()];
    while let Some((first, state)) = queue.pop_front() {
        if order.may_end[usize::from(state)] {
            return first;
        } else if !std::mem::replace(&mut seen[usize::from(state)], true) {
            queue.extend(steps(state).map(|(_, next)| (first, next)));
        }
    }
    0
}
