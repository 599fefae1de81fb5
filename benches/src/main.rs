//! Compares flatfile with its peers. `docs/performance.md` has the method and the figures.

mod build_time;
mod contests;
mod instructions;
mod readers;
mod records;
mod witness;
mod workloads;
mod writers;

use contests::{CONTESTS, Contender, Contest};
use std::time::Instant;
use workloads::Recipe;

const USAGE: &str = "\
usage: cargo run --release --manifest-path benches/Cargo.toml -- [COMMAND] [OPTION]... [FILTER]

  ratios            the speed of each workload against its peers (the default)
  instructions      flatfile's instructions per record, counted by callgrind
  build-time        build times against csv + serde

  --megabytes=N     the size of each file (32)
  --rounds=N        the interleaved rounds (11)
  --seed=N          the seed of the files (1)
  --long-floats     floats of 15 to 17 digits
  FILTER            only the workloads whose name holds this";

fn main() {
    let (mut recipe, mut rounds) =
        (Recipe { bytes: 32_000_000, seed: 1, has_long_floats: false }, 11);
    let (mut command, mut filter) = ("ratios".to_owned(), String::new());
    for argument in std::env::args().skip(1) {
        let (name, value) = argument.split_once('=').unwrap_or((&argument, ""));
        match (name, value.parse::<usize>()) {
            ("--megabytes", Ok(megabytes @ 1..)) => recipe.bytes = megabytes * 1_000_000,
            ("--rounds", Ok(count @ 1..)) => rounds = count,
            ("--seed", Ok(seed)) => recipe.seed = seed as u64,
            ("--long-floats", _) => recipe.has_long_floats = true,
            ("ratios" | "instructions" | "build-time" | instructions::CHILD, _) => {
                command = argument
            }
            _ if !name.starts_with('-') => filter = argument,
            _ => {
                eprintln!("{USAGE}");
                std::process::exit(2);
            }
        }
    }
    let contests = CONTESTS.iter().filter(|(name, _)| name.contains(&filter));
    match command.as_str() {
        "instructions" => instructions::print(contests),
        instructions::CHILD => instructions::run_counted(&filter),
        "build-time" => build_time::print(rounds.min(3)),
        _ => print_ratios(contests, recipe, rounds),
    }
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

fn megabytes_per_second(contender: &mut Contender) -> f64 {
    let start = Instant::now();
    (contender.run)();
    contender.bytes as f64 / 1e6 / start.elapsed().as_secs_f64()
}

/// Machines have slow spells, so the contenders take turns and each round gives its own ratio.
fn print_ratios<'c>(contests: impl Iterator<Item = &'c Contest>, recipe: Recipe, rounds: usize) {
    println!("| Work | MB/s | Of memcpy | Against | Its MB/s | Ratio |\n|---|--:|--:|---|--:|--:|");
    let mut memcpy = contests::memcpy(recipe.bytes);
    for (work, make) in contests {
        let mut contenders = make(recipe);
        let mut round =
            |_| contenders.iter_mut().chain([&mut memcpy]).map(megabytes_per_second).collect();
        let speeds: Vec<Vec<f64>> = (0..rounds).map(&mut round).collect();
        let speed = |index: usize| median(speeds.iter().map(|round| round[index]).collect());
        let ratio =
            |index: usize| median(speeds.iter().map(|round| round[0] / round[index]).collect());
        let share = 100.0 * ratio(contenders.len());
        for (index, peer) in contenders.iter().enumerate().skip(1) {
            println!(
                "| {work} | {:.0} | {share:.0}% | {} | {:.0} | {:.2}x |",
                speed(0),
                peer.name,
                speed(index),
                ratio(index)
            );
        }
    }
}
