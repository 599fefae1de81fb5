//! Holds the fast path equal to the general path, in reading and in writing.
//!
//! To cover an option, add a few lines to a file in `declarations/`. The generators read a
//! declaration's attributes, so they need teaching only if the option changes what is valid.
//! `FLATFILE_ROUNDS=20` runs twenty times as many files, and `--nocapture` shows how many records
//! of each declaration were accepted and how often they left the fast path.

#[macro_use]
mod harness;
mod declarations;
mod generate;
