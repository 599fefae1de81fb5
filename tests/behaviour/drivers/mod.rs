//! Parallel, split and async reading, and async writing.
