//! The plans that a header is tried under, one for each delimiter that it may have.

use super::header_error;
use crate::Result;
use crate::error::quoted;
use crate::plan::{Plan, Settings, USUAL_DELIMITERS};
use std::cell::OnceCell;

/// In the order that settles a tie. A declared delimiter comes first, and the others are then tried
/// only to explain a failure. Most are never needed, so each is made on its first use.
pub(super) struct Plans<'p> {
    settings: &'p Settings,
    first: Plan,
    others: Vec<(&'p str, OnceCell<Option<Plan>>)>,
}

impl<'p> Plans<'p> {
    /// `separator` is the delimiter that a `sep=` line has named.
    pub fn new(
        settings: &'p Settings,
        declared: &Plan,
        separator: Option<&'p str>,
    ) -> Result<Self> {
        let (first, others) = match (settings.declares_delimiter(), separator) {
            (true, None) => (declared.clone(), USUAL_DELIMITERS.to_vec()),
            (true, Some(named)) => (declared.clone(), vec![named]),
            (false, None) => (declared.clone(), USUAL_DELIMITERS[1..].to_vec()),
            (false, Some(named)) => {
                let plan = replan(settings, declared, named).map_err(|error| {
                    let message =
                        format_args!("{} cannot delimit this file: {error}", quoted(named));
                    header_error(message)
                });
                (plan?, Vec::new())
            }
        };
        let others = others.into_iter().map(|delimiter| (delimiter, OnceCell::new())).collect();
        Ok(Plans { settings, first, others })
    }

    pub fn first(&self) -> &Plan {
        &self.first
    }

    pub fn count(&self) -> usize {
        1 + self.others.len()
    }

    /// Gives nothing for a delimiter that the other options rule out.
    pub fn get(&self, index: usize) -> Option<&Plan> {
        let Some(other) = index.checked_sub(1) else { return Some(&self.first) };
        let (delimiter, plan) = &self.others[other];
        plan.get_or_init(|| replan(self.settings, &self.first, delimiter).ok()).as_ref()
    }

    pub fn take(mut self, index: usize) -> Plan {
        index.checked_sub(1).and_then(|other| self.others[other].1.take()?).unwrap_or(self.first)
    }
}

/// A plan with this delimiter, in the encoding that a byte-order mark may have chosen.
fn replan(settings: &Settings, like: &Plan, delimiter: &str) -> Result<Plan> {
    settings.plan_with(like.encoding.is_unicode().then(|| like.encoding.name()), Some(delimiter))
}
