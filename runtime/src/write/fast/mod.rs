//! The fast path: rows that cannot be misread go straight into the buffer.
//!
//! A row is first *staged*: a delimited one as UTF-8, and a fixed-width one as a byte for each
//! unit of width, with ASCII as itself. In most files those are its bytes already. In the others,
//! `finish` then encodes and frames it.

mod finish;
mod null_char;
mod numbers;
mod page;
mod pictures;
mod plan;
mod row;
pub(super) mod selectors;
mod symbols;
mod text;

pub(super) use plan::FastWritePlan;
pub(super) use row::FastRow;
