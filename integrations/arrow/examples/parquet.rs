//! Converts an EBCDIC extract to Parquet, with the layout taken from its copybook.
//!
//! `cargo run --example parquet ../examples/data/policies.ebcdic policies.parquet`

use flatfile::FlatFile;
use flatfile_arrow::{Batches, schema};
use indicatif::{ProgressBar, ProgressStyle};
use parquet::{arrow::ArrowWriter, basic::Compression, file::properties::WriterProperties};
use std::{error::Error, path::Path, process::ExitCode};

#[flatfile::copybook("../../examples/data/POLICY.cpy", strip_prefix = "POL-")]
#[flatfile(encoding = "ibm037", terminator = "")]
mod extract {
    struct Policy {
        #[flatfile(format = "%Y%m%d")]
        start: jiff::civil::Date,
        #[flatfile(null_char = [0x40, 0x00])]
        premium: Option<_>,
    }
}

fn convert(input: &Path, output: &Path) -> Result<i64, Box<dyn Error>> {
    let mut batches = Batches::new(extract::Policy::open(input)?);
    let bar = ProgressBar::new(batches.reader().progress().total_bytes.unwrap_or(0))
        .with_style(ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes} {eta}")?);

    // The output takes its name only once it is whole.
    let folder = output.parent().ok_or("the output is no file")?;
    let draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer =
        ArrowWriter::try_new(draft.as_file(), schema::<extract::Policy>(), Some(properties))?;
    while let Some(batch) = batches.next() {
        writer.write(&batch?)?;
        bar.set_position(batches.reader().progress().bytes);
    }
    let rows = writer.close()?.file_metadata().num_rows();
    draft.persist(output)?;
    bar.finish_and_clear();
    Ok(rows)
}

fn main() -> ExitCode {
    let outcome = match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [input, output] => convert(input.as_ref(), output.as_ref()),
        _ => Err("usage: parquet EXTRACT OUTPUT".into()),
    };
    match outcome {
        Ok(rows) => println!("Wrote {rows} rows."),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
