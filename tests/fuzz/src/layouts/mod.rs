//! Record types that together have every option. Each costs build time, so each has many.

pub mod delimited;
pub mod fixed;
