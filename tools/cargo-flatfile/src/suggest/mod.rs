//! `suggest`: a declaration that reads all of a sample file.
//!
//! The first rows choose the dialect and the margins. Then every row narrows each column's types.

mod column;
mod dates;
mod dialect;
mod doubts;
mod fixed;
mod margins;
mod numbers;
mod print;
mod rows;
mod sample;
mod survey;
mod types;
mod values;

use anyhow::Context;
use margins::Bounds;
use proc_macro2::TokenStream;
use sample::Sample;
use std::path::PathBuf;
use survey::Survey;
use values::Values;

const EXAMPLES: &str = "\
Examples:
  cargo flatfile suggest orders.csv --name Order > src/order.rs
  cargo flatfile suggest export.txt.gz --encoding ibm850
  cargo flatfile suggest report.csv --first-line 4 --last-line 120
  head -n 100000 huge.csv | cargo flatfile suggest -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A delimited or fixed-width file, a .gz or .zip of one, or - for standard input
    file: PathBuf,
    /// The file's encoding, in place of the one that is detected
    #[arg(long)]
    encoding: Option<String>,
    #[command(flatten)]
    bounds: Bounds,
}

pub fn declare(arguments: Arguments, name: Option<&str>) -> anyhow::Result<TokenStream> {
    let Arguments { file, encoding, bounds } = arguments;
    let suggest = || {
        let sample = Sample::open(&file, encoding)?;
        let survey = best_survey(&sample, bounds)?;
        anyhow::Ok(print::declaration(&sample, &survey, name.unwrap_or("Record")))
    };
    suggest().with_context(|| match file.to_str() {
        Some("-") => "standard input".into(),
        _ => crate::rust::printable(&file.to_string_lossy()),
    })
}

/// A row far down may refute the quotes and escapes that suited the first ones.
fn best_survey(sample: &Sample, bounds: Bounds) -> anyhow::Result<Survey> {
    let values = &mut Values::default();
    let mut first_fault = None;
    for dialect in dialect::ranked(sample, values)? {
        match Survey::of(sample, dialect, bounds, values) {
            Err(fault) if fault.is::<rows::BadRow>() => first_fault = first_fault.or(Some(fault)),
            outcome => return outcome,
        }
    }
    Err(first_fault.context("no dialect reads the file")?)
}
