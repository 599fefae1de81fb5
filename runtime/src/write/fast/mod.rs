//! The fast path: rows that cannot be misread go straight into the buffer.

pub(super) mod numbers;
mod plan;
mod text;

pub(super) use plan::FastWritePlan;
