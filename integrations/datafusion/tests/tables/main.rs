//! Tables, through the public API. One binary has them all, as DataFusion is slow to link.

mod changes;
#[cfg(feature = "ballista")]
mod cluster;
mod examples;
mod locations;
#[cfg(feature = "ballista")]
mod members;
mod queries;
mod support;
