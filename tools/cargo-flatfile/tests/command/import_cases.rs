//! Runs `import`, and gathers what it prints into one program that reads data with each type.

use crate::runner::run_text;
use crate::support::output;
use std::path::Path;
use std::process::Output;

fn arguments<'a>(file: &'a str, item: Option<&'a str>) -> Vec<&'a str> {
    let item = item.into_iter().flat_map(|item| ["--item", item]);
    ["import", file, "--name", "Row"].into_iter().chain(item).collect()
}

pub fn import_file(path: &Path, item: Option<&str>) -> Output {
    output(&[], &arguments(path.canonicalize().unwrap().to_str().unwrap(), item))
}

pub fn import(export: impl AsRef<[u8]>, item: Option<&str>) -> Output {
    output(&[("export", export.as_ref())], &arguments("export", item))
}

pub fn listed(output: &Output) -> Vec<String> {
    let message = String::from_utf8_lossy(&output.stderr);
    message.lines().filter_map(|line| line.strip_prefix("  ")).map(String::from).collect()
}

/// It is given each record's fields as `Debug` shows them, or its error.
type Check = Box<dyn Fn(&[&str])>;

pub struct Case {
    printed: String,
    data: Vec<u8>,
    check: Option<Check>,
}

impl Case {
    #[track_caller]
    pub fn says(&mut self, remarks: &[&str]) -> &mut Self {
        let comments = self.printed.lines().filter_map(|line| line.trim().strip_prefix("//"));
        let comments: String = comments.collect();
        for remark in remarks {
            assert!(comments.contains(remark), "{remark} is not in\n{}", self.printed);
        }
        self
    }

    /// Semicolons part the expected records.
    pub fn reads(&mut self, data: impl AsRef<[u8]>, expected: &str) {
        let (expected, printed) = (expected.to_owned(), self.printed.clone());
        self.reads_with(data, move |rows| assert_eq!(rows.join("; "), expected, "\n{printed}"));
    }

    pub fn reads_with(&mut self, data: impl AsRef<[u8]>, check: impl Fn(&[&str]) + 'static) {
        self.data = data.as_ref().into();
        self.check = Some(Box::new(check));
    }
}

#[derive(Default)]
pub struct Cases(Vec<Case>);

const SHOW: &str = r#"
fn show<T: flatfile::Owned + std::fmt::Debug>(data: &[u8]) {
    for record in T::reader(data) {
        match record {
            Ok(record) => println!("{record:?}"),
            Err(error) => println!("error {:?}", error.to_string()),
        }
    }
    println!("end");
}
"#;

impl Cases {
    #[track_caller]
    pub fn add(&mut self, export: &str, item: Option<&str>) -> &mut Case {
        self.push(import(export, item))
    }

    #[track_caller]
    pub fn add_file(&mut self, path: &Path, item: Option<&str>) -> &mut Case {
        self.push(import_file(path, item))
    }

    #[track_caller]
    fn push(&mut self, output: Output) -> &mut Case {
        let remarks = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{remarks}");
        let printed = String::from_utf8(output.stdout).unwrap();
        for name in ["jiff", "rust_decimal"] {
            assert_eq!(printed.contains(name), remarks.contains(name), "{printed}{remarks}");
        }
        self.0.push(Case { printed, data: Vec::new(), check: None });
        self.0.last_mut().unwrap()
    }

    pub fn run(self) {
        let (mut source, mut calls) = (SHOW.to_owned(), String::new());
        for (index, Case { printed, data, check }) in self.0.iter().enumerate() {
            source += &format!("pub mod case{index} {{\n{printed}}}\n");
            if check.is_some() {
                calls += &format!("show::<case{index}::Row>(b\"{}\");\n", data.escape_ascii());
            }
        }
        let output = run_text(&format!("{source}fn main() {{\n{calls}}}"));
        let mut lines = output.lines();
        for check in self.0.iter().filter_map(|case| case.check.as_ref()) {
            let rows = lines.by_ref().take_while(|line| *line != "end");
            let rows =
                rows.map(|row| row.strip_prefix("Row { ").map_or(row, |row| &row[..row.len() - 2]));
            check(&rows.collect::<Vec<_>>());
        }
    }
}
