//! A nightly load: merges the sales of several shops, some compressed, into one file. Bad rows go
//! to a reject file, and any worse trouble leaves the last night's file in place.
//!
//!     cargo run --example nightly [OUTPUT_FOLDER [INPUT...]]

use flatfile::FlatFile;
use indicatif::ProgressBar;
use rust_decimal::Decimal;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// More bad rows than this mean that a whole file is wrong.
const MOST_REJECTS: u64 = 100;

#[derive(FlatFile)]
struct Sale<'a> {
    receipt: &'a str,
    article: &'a str,
    quantity: u32,
    price: Decimal,
}

/// Each shop has its own delimiter and order of columns, and closes its file with a line of text.
#[derive(FlatFile)]
#[flatfile(header, footer_rows = 1)]
struct Received<'a> {
    #[flatfile(flatten)]
    sale: Sale<'a>,
    #[flatfile(file_name)]
    path: &'a Path,
    #[flatfile(line_number)]
    line: u64,
}

#[derive(FlatFile)]
#[flatfile(header)]
struct Loaded<'a> {
    #[flatfile(flatten)]
    sale: Sale<'a>,
    file: &'a str,
    line: u64,
}

fn load(inputs: &[PathBuf], folder: &Path) -> flatfile::Result<()> {
    fs::create_dir_all(folder)?;
    let bar = ProgressBar::no_length();
    let mut reader = Received::options()
        .rejects(BufWriter::new(File::create(folder.join("rejects.txt"))?))
        .max_errors(MOST_REJECTS)
        .on_warning(|warning| bar.suspend(|| eprintln!("{warning}")))
        .open_all(inputs)?;
    let mut writer = Loaded::create(folder.join("sales.csv.gz"))?;
    if let Some(total) = reader.progress().total_bytes {
        bar.set_length(total);
    }

    while let Some(Received { sale, path, line }) = reader.read()? {
        let file = &path.file_name().unwrap_or_default().to_string_lossy();
        writer.write(&Loaded { sale, file, line })?;
        bar.set_position(reader.progress().bytes);
    }
    let (files, rows, loaded) = (reader.files().len(), reader.progress().records, writer.records());
    writer.finish()?;
    bar.finish_and_clear();

    println!("{files} files, {rows} rows: {loaded} loaded, {} rejected", rows - loaded);
    println!("sales.csv.gz and rejects.txt are in {}", folder.display());
    Ok(())
}

fn main() -> ExitCode {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().unwrap_or(project.join("target/nightly"));
    let mut inputs: Vec<_> = arguments.collect();
    if inputs.is_empty() {
        let samples = ["north.csv", "south.csv.gz", "west.csv.zip"];
        inputs = samples.map(|name| project.join("examples/data/nightly").join(name)).into();
    }
    if let Err(error) = load(&inputs, &folder) {
        eprintln!("{error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
