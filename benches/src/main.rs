//! Compares flatfile with its peers. `docs/performance.md` has the method and the figures.

// The topics share helpers, and a build of only some topics leaves some of them unused.
#![cfg_attr(not(feature = "default"), allow(unused))]

mod build_time;
#[cfg(feature = "workloads")]
mod contests;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "workloads")]
mod readers;
#[cfg(feature = "workloads")]
mod records;
mod shapes;
#[cfg(feature = "workloads")]
mod targets;
#[cfg(feature = "workloads")]
mod writers;

#[cfg(feature = "workloads")]
use contests::CONTESTS;
use flatfile_benches::{Recipe, instructions, shape};

#[cfg(not(feature = "workloads"))]
const CONTESTS: &[(&str, shape::Make)] = &[];

const USAGE: &str = "\
usage: cargo run --release --manifest-path benches/Cargo.toml -- [COMMAND] [OPTION]... [FILTER]

  ratios            the speed of each workload against its peers (the default)
  targets           the ratios that flatfile is held to, each beside its target
  shapes            the speed on ordinary shapes of file, against csv + serde or our plain speed
  files             the speed of `open` on long copies of the files in FLATFILE_CORPUS
  instructions      instructions per record, counted by callgrind; a FILTER finds shapes too
  build-time        build times against csv + serde

  --megabytes=N     the size of each file (32; about 2 for shapes; 30 for files)
  --rounds=N        the interleaved rounds (11; 5 for files)
  --seed=N          the seed of the files (1)
  --long-floats     floats of 15 to 17 digits in the workloads
  FILTER            only the workloads, shapes or files whose name holds this

To build less, give cargo `--no-default-features --features` and some of: workloads, files, plain,
numbers, dates, rows, errors, encodings, fixed, writing. For the ratio of debug builds, run `shapes`
with the feature plain and without `--release`.";

fn refuse(reason: &str) -> ! {
    eprintln!("{reason}\n\n{USAGE}");
    std::process::exit(2);
}

fn main() {
    let (mut megabytes, mut rounds, mut seed, mut side) = (None, None, 1, 0);
    let (mut command, mut filter, mut has_long_floats) =
        ("ratios".to_owned(), String::new(), false);
    for argument in std::env::args().skip(1) {
        let (name, value) = argument.split_once('=').unwrap_or((&argument, ""));
        match (name, value.parse::<usize>()) {
            ("--megabytes", Ok(count @ 1..)) => megabytes = Some(count),
            ("--rounds", Ok(count @ 1..)) => rounds = Some(count),
            ("--seed", Ok(number)) => seed = number as u64,
            ("--side", Ok(index @ ..=1)) => side = index,
            ("--long-floats", _) => has_long_floats = true,
            (
                "ratios"
                | "targets"
                | "shapes"
                | "files"
                | "instructions"
                | "build-time"
                | instructions::CHILD,
                _,
            ) => command = argument,
            _ if !name.starts_with('-') => filter = argument,
            _ => refuse(&format!("{argument} is not an option.")),
        }
    }
    let recipe = |usual: usize| Recipe {
        bytes: megabytes.unwrap_or(usual) * 1_000_000,
        seed,
        has_long_floats,
    };
    let contests: Vec<_> = CONTESTS.iter().filter(|(name, _)| name.contains(&filter)).collect();
    let shapes: Vec<_> = shapes::all().filter(|shape| shape.name.contains(&filter)).collect();
    match command.as_str() {
        #[cfg(feature = "workloads")]
        "ratios" => contests::print_ratios(contests.into_iter(), recipe(32), rounds.unwrap_or(11)),
        #[cfg(feature = "workloads")]
        "targets" => targets::print(recipe(32), rounds.unwrap_or(11)),
        #[cfg(feature = "files")]
        "files" => files::print(&filter, recipe(30), rounds.unwrap_or(5)),
        "shapes" if !shapes.is_empty() => {
            shape::print_ratios(&shapes, recipe(2), rounds.unwrap_or(11))
        }
        "instructions" if !contests.is_empty() || !shapes.is_empty() => {
            if !contests.is_empty() {
                print_instructions(contests.iter().map(|(work, _)| *work));
            }
            if !shapes.is_empty() && (contests.is_empty() || !filter.is_empty()) {
                shape::print_instructions(&shapes);
            }
        }
        instructions::CHILD => {
            // A parallel read begins on one thread, which a short file would make much of.
            let bytes = if filter.starts_with("par_") { 8_000_000 } else { 1_000_000 };
            let contests = contests.iter().map(|&&(name, make)| (name, make, bytes));
            let mut all =
                contests.chain(shapes.iter().map(|shape| (shape.name, shape.make, 500_000)));
            let (_, make, bytes) = all.find(|(name, ..)| *name == filter).expect("a whole name");
            instructions::run_counted(make, bytes, side);
        }
        "build-time" => build_time::print(rounds.unwrap_or(3).min(3)),
        _ => {
            refuse(&format!("With these features and this filter, `{command}` has nothing to run."))
        }
    }
}

fn print_instructions(works: impl Iterator<Item = &'static str>) {
    println!("| Work | Instructions per record |\n|---|--:|");
    for work in works.filter(|work| !work.starts_with("par_")) {
        println!("| {work} | {:.0} |", instructions::per_record(work, 0));
    }
}
