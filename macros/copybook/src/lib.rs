//! Compiles a COBOL copybook into `#[derive(FlatFile)]` declarations.
//!
//! `parse` turns source lines into tokens and those into entries, `tree` nests the entries as items,
//! `offsets` places the items, and `declare` makes Rust types of them, which `output` holds.
//!
//! This crate has no stable interface. Depend on `flatfile`, with its feature `copybook`, instead.

mod declare;
mod error;
mod module;
mod offsets;
mod options;
mod output;
mod parse;
mod records;
mod settings;
mod tree;

pub use error::Error;
pub use module::Module;
pub use output::{Body, Declarations, Field, Type, Variant};
pub use settings::{Form, Occurs, Settings};

/// Reads the copybook that the settings name, and applies the module's options and patches.
pub fn compile(settings: &Settings, module: &Module) -> Result<Declarations, Error> {
    let file = module.file()?;
    let (entries, files) = parse::entries(settings)?;
    let records = records::chosen(tree::records(entries), settings, &file)?;
    let (types, others) = declare::types(&records, settings, module, &file)?;
    Ok(Declarations { types, others, files })
}
