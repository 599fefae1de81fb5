//! Reads samples with the declarations that are suggested for them, all in one program.

use crate::runner::run_text;
use crate::support::printed;
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// What the program prints for `None`.
pub const NONE: &str = "∅";

const PRELUDE: &str = r#"
trait Cell { fn cell(&self) -> String; }
macro_rules! cells { ($($type:ty),*) => {$(impl Cell for $type { fn cell(&self) -> String { self.to_string() } })*} }
cells!(String, bool, i64, f64, rust_decimal::Decimal, jiff::Timestamp);
cells!(jiff::civil::Date, jiff::civil::DateTime, jiff::civil::Time);
impl<T: Cell> Cell for Option<T> {
    fn cell(&self) -> String { self.as_ref().map_or("∅".into(), T::cell) }
}
fn show(cells: &[&dyn Cell]) {
    cells.iter().for_each(|cell| print!("{}\u{E000}", cell.cell()));
    print!("\u{E001}");
}
"#;

pub struct Reading {
    pub declaration: String,
    pub records: Vec<Vec<String>>,
}

impl Reading {
    pub fn column(&self, index: usize) -> Vec<&str> {
        self.records.iter().map(|record| &record[index][..]).collect()
    }
}

pub fn suggest(path: &Path) -> String {
    printed(&[], &["suggest", path.to_str().unwrap()])
}

/// Fails if a declaration does not compile, or meets a bad record.
pub fn read_all(paths: &[PathBuf]) -> Vec<Reading> {
    read_with(paths, paths.iter().map(|path| suggest(path)).collect())
}

/// The same with a given declaration for each file.
pub fn read_with(paths: &[PathBuf], declarations: Vec<String>) -> Vec<Reading> {
    let (mut source, mut main) = (PRELUDE.to_owned(), String::new());
    for (index, (path, declaration)) in paths.iter().zip(&declarations).enumerate() {
        let fields =
            declaration.lines().filter_map(|line| line.strip_prefix("    pub ")?.split_once(':'));
        let cells: Vec<_> = fields.map(|(name, _)| format!("&record.{name}")).collect();
        writeln!(source, "pub mod sample_{index} {{\n{declaration}}}").unwrap();
        writeln!(
            main,
            "for record in <sample_{index}::Record as flatfile::FlatFile>::open({path:?}).unwrap() {{
                let record = record.unwrap();
                show(&[{}]);
            }}
            print!(\"\\u{{E002}}\");",
            cells.join(", ")
        )
        .unwrap();
    }
    let output = run_text(&format!("{source}fn main() {{\n{main}}}"));
    let cells = |record: &str| record.split_terminator('\u{E000}').map(String::from).collect();
    let files = output.split_terminator('\u{E002}');
    let records = files.map(|file| file.split_terminator('\u{E001}').map(cells).collect());
    let readings: Vec<_> = declarations
        .into_iter()
        .zip(records)
        .map(|(declaration, records)| Reading { declaration, records })
        .collect();
    assert_eq!(readings.len(), paths.len());
    readings
}

/// The same for files with these contents.
pub fn read_texts<'t>(texts: impl IntoIterator<Item = &'t [u8]>) -> Vec<Reading> {
    let folder = tempfile::tempdir().unwrap();
    let write = |(index, text)| {
        let path = folder.path().join(format!("{index}.txt"));
        std::fs::write(&path, text).unwrap();
        path
    };
    read_all(&texts.into_iter().enumerate().map(write).collect::<Vec<_>>())
}
