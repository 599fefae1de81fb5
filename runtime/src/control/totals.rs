//! Control totals: running sums, and what a control record claims of them.

use crate::layout::Layout;
use crate::value::{Addend, Amount};
use crate::{Error, ErrorKind, Result};

/// Takes what a record adds to each total, and then what it claims.
pub trait Tally {
    fn add(&mut self, total: usize, amount: Option<Amount>);
    fn claim(&mut self, total: usize, amount: Option<Amount>);
}

#[derive(Clone, Copy)]
struct Sum {
    amount: Option<Amount>,
    has_records: bool,
    /// Whether a bad record lies among those summed.
    is_tainted: bool,
}

impl Sum {
    const FRESH: Sum =
        Sum { amount: Some(Amount::new(0, 0)), has_records: false, is_tainted: false };
}

pub struct Totals {
    layout: &'static Layout,
    sums: Vec<Sum>,
    /// What the last record's claims came to.
    pub(crate) error: Option<Error>,
    pub(crate) warning: Option<Error>,
}

impl Tally for Totals {
    #[inline(always)]
    fn add(&mut self, total: usize, amount: Option<Amount>) {
        let sum = &mut self.sums[total];
        sum.amount = sum.amount.zip(amount).and_then(|(sum, amount)| sum.plus(amount));
        sum.has_records = true;
    }

    #[inline(never)]
    fn claim(&mut self, index: usize, claimed: Option<Amount>) {
        let (total, summed) = (&self.layout.totals[index], self.summed(index));
        let name = self.layout.variants[total.variant].name;
        if std::mem::replace(&mut self.sums[index], Sum::FRESH).is_tainted {
            let message =
                format_args!("the totals of {name} are left unchecked, as they span a bad record");
            self.warning = Some(Error::new(ErrorKind::Totals, message));
            return;
        }
        let error = match (claimed, summed) {
            (Some(claimed), Ok(summed)) if claimed.rescaled(summed.scale) == Some(summed.units) => {
                return;
            }
            (Some(claimed), Ok(summed)) => {
                let claim = if claimed.is_null {
                    "leaves it blank".into()
                } else {
                    format!("says {claimed}")
                };
                let verb = if total.is_count { "number" } else { "sum to" };
                Error::new(
                    ErrorKind::Totals,
                    format_args!("{name} {claim}, but the records {verb} {summed}"),
                )
            }
            (_, summed) => summed.err().unwrap_or_else(overflow),
        };
        error.in_field(total.field).join(&mut self.error);
    }
}

fn overflow() -> Error {
    Error::new(ErrorKind::Totals, "the total overflows")
}

impl Totals {
    pub(crate) fn new(layout: &'static Layout) -> Totals {
        Totals { layout, sums: vec![Sum::FRESH; layout.totals.len()], error: None, warning: None }
    }

    #[inline(always)]
    pub(crate) fn has_news(&self) -> bool {
        self.error.is_some() || self.warning.is_some()
    }

    pub(crate) fn copy_from(&mut self, other: &Totals) {
        self.sums.copy_from_slice(&other.sums);
        (self.error, self.warning) = (None, None);
    }

    fn summed(&self, index: usize) -> Result<Amount> {
        let sum = self.sums[index].amount.ok_or_else(overflow)?;
        let modulus = self.layout.totals[index]
            .modulus
            .and_then(|modulus| modulus.amount()?.rescaled(sum.scale));
        Ok(Amount { units: modulus.map_or(sum.units, |modulus| sum.units % modulus), ..sum })
    }

    /// Sets a control record's field to what it must hold.
    pub fn fill<T: Addend>(&self, index: usize, field: &mut T) -> Result<()> {
        let misfit = |sum| {
            Error::new(
                ErrorKind::Totals,
                format_args!("the total {sum} does not fit the field's type"),
            )
        };
        let value =
            self.summed(index).and_then(|sum| T::from_amount(sum).ok_or_else(|| misfit(sum)));
        value
            .map(|value| *field = value)
            .map_err(|error| error.in_field(self.layout.totals[index].field))
    }

    /// The warning for a bad record of this variant, if it is a control record.
    pub(crate) fn unchecked(&self, variant: usize) -> Option<Error> {
        let total = self.layout.totals.iter().find(|total| total.variant == variant)?;
        let name = self.layout.variants[total.variant].name;
        Some(Error::new(
            ErrorKind::Totals,
            format!("the totals of {name} are left unchecked, as it is a bad record"),
        ))
    }

    /// Notes a bad record, which still closes its own totals if it is known to be a control record.
    /// One of no known variant may have been that.
    pub(crate) fn taint(&mut self, variant: Option<usize>) {
        for (sum, total) in self.sums.iter_mut().zip(self.layout.totals) {
            *sum = match variant {
                Some(variant) if variant == total.variant => Sum::FRESH,
                Some(_) => Sum { is_tainted: true, ..*sum },
                None => Sum { is_tainted: true, ..Sum::FRESH },
            };
        }
    }

    /// Starts again, and says whether records were left with no control record after them.
    pub(crate) fn end_file(&mut self) -> Option<Error> {
        let open = self.sums.iter().position(|sum| sum.has_records);
        self.sums.fill(Sum::FRESH);
        let name = self.layout.variants[self.layout.totals[open?].variant].name;
        let message = format_args!("the file ends with records that no {name} has counted");
        Some(Error::new(ErrorKind::Totals, message))
    }
}

/// Passes on only what a record adds, for a control record that is yet to be filled in.
pub(crate) struct AddsOnly<'t>(pub &'t mut Totals);

impl Tally for AddsOnly<'_> {
    fn add(&mut self, total: usize, amount: Option<Amount>) {
        self.0.add(total, amount);
    }

    fn claim(&mut self, _: usize, _: Option<Amount>) {}
}
