//! The records that fill a file's last `block`.

use crate::Error;
use crate::read::block::Block;
use crate::read::row::{Fault, Row};

#[derive(Default)]
pub(in crate::read) struct Fillers {
    count: u64,
    /// Whether no record has come after them.
    pub are_last: bool,
}

impl Fillers {
    pub fn add(&mut self) {
        (self.count, self.are_last) = (self.count + 1, true);
    }

    /// The next record's row, with a fault if fillers stand before it.
    pub fn follow_with(&mut self, row: Row) -> Row {
        match std::mem::take(&mut self.are_last) && row.fault.is_none() {
            true => Row { needs_checks: true, ..row.with_fault(Fault::AfterFiller, 0) },
            false => row,
        }
    }

    /// The error if the file, which ends with this block, is not made of whole `block`s.
    pub fn check_end(&self, last: &Block) -> Option<Error> {
        let (size, count) =
            (last.plan.dialect.block?.records as u64, last.next_origin().records + self.count);
        (count % size != 0).then(|| {
            let found = format_args!("the file has {count} records with its fillers");
            Error::row(format_args!("{found}, so its last `block` of {size} is not whole"))
        })
    }
}
