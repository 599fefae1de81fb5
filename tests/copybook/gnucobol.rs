//! Random copybooks, against the offsets and lengths that GnuCOBOL gives their items.

use crate::runner::run_text;
use crate::support::{compile_files, fields};
use fastrand::Rng;
use std::collections::HashMap;
use std::fmt::Write;
use std::process::Command;

const COPYBOOKS: usize = 200;
/// So many of them are also built, to see where the derive puts their columns.
const BUILT: usize = 12;
const ARGUMENTS: &str = r#"redefines = "views", sync = 8"#;
const OPTIONS: &str = r#"#[flatfile(encoding = "ascii", terminator = "", compiler = "gnucobol")]"#;

#[derive(Default)]
struct Book {
    source: String,
    /// Each name, with the number of tables that it is in and of its own occurrences.
    items: Vec<(String, usize, usize)>,
}

fn pick<'t>(rng: &mut Rng, texts: &[&'t str]) -> &'t str {
    texts[rng.usize(..texts.len())]
}

fn elementary(rng: &mut Rng, has_usage: bool) -> String {
    let (sign, digits) =
        (pick(rng, &["", "S"]), format!("9({}){}", rng.usize(1..=16), pick(rng, &["", "", "V99"])));
    let sync = pick(rng, &["", " SYNC"]);
    match if has_usage { 0 } else { rng.usize(..11) } {
        0 => format!("PIC {sign}{digits}{sync}"),
        1..=3 => format!("PIC X({})", rng.usize(1..12)),
        4..=6 => format!(
            "PIC {sign}{digits} {}{sync}",
            pick(rng, &["COMP", "BINARY", "COMP-5", "COMP-3"])
        ),
        7 => format!("PIC {digits} {}", pick(rng, &["COMP-6", "COMP-X"])),
        8 => format!("{}{sync}", pick(rng, &["COMP-1", "COMP-2"])),
        9 => format!(
            "PIC S{digits} SIGN {}{}",
            pick(rng, &["LEADING", "TRAILING"]),
            pick(rng, &["", " SEPARATE"])
        ),
        _ => format!("PIC {}", pick(rng, &["ZZ,ZZ9.99-", "$$$9CR", "XXBXX", "9(3)PP", "+9(4)"])),
    }
}

impl Book {
    fn group(
        &mut self,
        rng: &mut Rng,
        record: usize,
        level: usize,
        tables: usize,
        has_usage: bool,
    ) {
        let mut redefinable: Option<String> = None;
        for _ in 0..rng.usize(2..=4) {
            let name = format!("R{record}-N{}", self.items.len());
            let redefines = redefinable.clone().filter(|_| rng.usize(..5) == 0);
            let count = if rng.usize(..4) == 0 { rng.usize(2..=4) } else { 1 };
            let tables = tables + usize::from(count > 1);
            let is_group = level < 5 && rng.usize(..3) == 0;
            let is_filler = !is_group && redefines.is_none() && rng.usize(..8) == 0;
            write!(self.source, "{level:02} {}", if is_filler { "FILLER" } else { &name }).unwrap();
            match redefines {
                Some(target) => write!(self.source, " REDEFINES {target}").unwrap(),
                None => redefinable = (!is_filler && count == 1).then(|| name.clone()),
            }
            if count > 1 {
                write!(self.source, " OCCURS {count}").unwrap();
            }
            self.items.extend((!is_filler).then_some((name, tables, count)));
            if is_group {
                let clause = pick(rng, &["", "", "", "COMP", "COMP-3", "SIGN LEADING SEPARATE"]);
                let clause = if has_usage { "" } else { clause };
                writeln!(self.source, " {clause}.").unwrap();
                self.group(rng, record, level + 1, tables, has_usage || clause.starts_with("COMP"));
            } else {
                writeln!(self.source, " {}.", elementary(rng, has_usage)).unwrap();
            }
        }
    }
}

/// The offset and the length of one occurrence of each item and record.
fn ask_gnucobol(books: &[Book]) -> HashMap<String, (usize, usize)> {
    let mut program = String::from(
        "IDENTIFICATION DIVISION. PROGRAM-ID. OFFSETS. DATA DIVISION. WORKING-STORAGE SECTION.
         01 HERE USAGE POINTER. 01 ADDRESS-NUMBER REDEFINES HERE PIC 9(18) COMP-5.\n",
    );
    program.extend(books.iter().map(|book| book.source.as_str()));
    program += "PROCEDURE DIVISION.\n";
    for (index, book) in books.iter().enumerate() {
        for (name, tables, _) in [(format!("R{index}"), 0, 1)].iter().chain(&book.items) {
            let first = if *tables == 0 {
                name.clone()
            } else {
                format!("{name}({})", "1 ".repeat(*tables))
            };
            writeln!(program, "SET HERE TO ADDRESS OF {first} DISPLAY '{name} ' ADDRESS-NUMBER ' ' LENGTH OF {first}.").unwrap();
        }
    }
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("offsets.cob"), program).unwrap();
    let flags = ["-x", "-j", "-free", "-w", "-flarger-redefines-ok", "offsets.cob"];
    let output = Command::new("cobc").args(flags).current_dir(&directory).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut start = 0;
    let answer = |line: &str| {
        let [name, address, length] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let address: usize = address.parse().unwrap();
        if !name.contains('-') {
            start = address;
        }
        (name.to_owned(), (address - start, length.parse().unwrap()))
    };
    String::from_utf8(output.stdout).unwrap().lines().map(answer).collect()
}

#[test]
#[ignore = "needs cobc"]
fn random_copybooks_have_gnucobol_s_offsets() {
    let mut rng = Rng::with_seed(1959);
    let book = |index| {
        let mut book = Book { source: format!("01 R{index}.\n"), ..Book::default() };
        book.group(&mut rng, index, 2, 0, false);
        book
    };
    let books: Vec<_> = (0..COPYBOOKS).map(book).collect();
    let (expected, mut accepted) = (ask_gnucobol(&books), Vec::new());
    for (index, Book { source, items }) in books.iter().enumerate() {
        let declarations = match compile_files(
            &[("A.cpy", source.as_bytes())],
            ARGUMENTS,
            &format!("{OPTIONS} mod a {{}}"),
        ) {
            // Two of its habits make layouts that no struct can have, and are refused by its name.
            Err(error) if error.contains("GnuCOBOL") => continue,
            outcome => outcome.unwrap_or_else(|error| panic!("{error}\n{source}")),
        };
        for (name, tables, count) in items {
            let field = fields(&declarations).filter(|it| it.name == *name).last().unwrap();
            let (offset, length) = expected[name];
            // Text grows to hold its longest view.
            let has_grown = field.ty.to_string() == "String"
                && source.contains(&format!("REDEFINES {name} "))
                && field.length > length;
            // GnuCOBOL pushes a table's last item out of its group, which here grows to hold it.
            let holds_slack =
                (*tables > 0 && *count == 1 && field.attributes.to_string().contains("flatten"))
                    && (length..length + 8).contains(&field.length);
            assert!(
                field.offset == offset
                    && (field.length == length * count || has_grown || holds_slack),
                "{name} is {}+{}, not {offset}+{length}*{count}, in\n{source}",
                field.offset,
                field.length
            );
        }
        let length = format!("record_length = {})", expected[&format!("R{index}")].1);
        assert!(
            declarations.types[0].attributes.to_string().contains(&length),
            "{length}\n{source}"
        );
        accepted.push(index);
    }
    println!("{} of {COPYBOOKS} copybooks were compared", accepted.len());
    assert!(accepted.len() > COPYBOOKS * 8 / 10);

    let directory = tempfile::tempdir().unwrap();
    let (mut modules, mut layouts) = (String::new(), String::new());
    for &index in &accepted[..BUILT] {
        let path = directory.path().join(format!("R{index}.cpy"));
        std::fs::write(&path, &books[index].source).unwrap();
        writeln!(
            modules,
            "#[flatfile::copybook({path:?}, {ARGUMENTS})] {OPTIONS} mod m{index} {{}}"
        )
        .unwrap();
        write!(layouts, "<m{index}::R{index} as flatfile::FlatFile>::LAYOUT.columns(),").unwrap();
    }
    let printed = run_text(&format!(
        "{modules} fn main() {{ for it in [{layouts}].concat() {{ println!(\"{{}} {{}}\", it.name(), it.start()); }} }}"
    ));
    let mut compared = 0;
    for (column, start) in printed.lines().filter_map(|line| line.split_once(' ')) {
        if let Some((offset, _)) = expected.get(column.trim_end_matches("_1")) {
            assert_eq!(start.parse(), Ok(offset + 1), "{column}");
            compared += 1;
        }
    }
    assert!(compared > 2 * BUILT);
}
