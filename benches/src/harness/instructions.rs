//! Instructions per record, which do not depend on what else the machine is doing.

use crate::{Contender, Recipe, Run};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The command with which the program runs itself under callgrind.
pub const CHILD: &str = "counted";

/// Counts one contender of `work`, and keeps its profile for `callgrind_annotate`.
pub fn per_record(work: &str, side: usize) -> f64 {
    let (profile, records) = profile(work, side);
    inclusive(&profile, "instructions::counted") / records
}

/// The share of a parallel read's instructions that no other thread could take over.
pub fn serial_share(work: &str) -> f64 {
    let (profile, _) = profile(work, 0);
    1.0 - inclusive(&profile, "ranges::Batch::work") / inclusive(&profile, "instructions::counted")
}

/// The instructions of a function, with those of all that it calls.
fn inclusive(profile: &Path, function: &str) -> f64 {
    let mut annotate = Command::new("callgrind_annotate");
    let output =
        annotate.args(["--inclusive=yes", "--threshold=100"]).arg(profile).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    let line = report.lines().find(|line| line.contains(&format!("{function} ["))).expect(function);
    line.split_whitespace().next().unwrap().replace(',', "").parse().unwrap()
}

/// The profile's path, and the number of records.
fn profile(work: &str, side: usize) -> (PathBuf, f64) {
    let name: String = work
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let profile = profiles().join(format!("{name}.{}", ["ours", "peer"][side]));
    std::fs::create_dir_all(profiles()).unwrap();
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=*instructions::counted*"])
        // Callgrind counts only the thread that began the work.
        .env("RAYON_NUM_THREADS", "1")
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(std::env::current_exe().unwrap())
        .args([CHILD, &format!("--side={side}"), work])
        .output()
        .expect("valgrind is installed");
    let (records, log) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{log}");
    (profile, records.trim().parse().unwrap())
}

/// The folder of the profiles, beside the program.
pub fn profiles() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name("callgrind")
}

pub fn run_counted(make: fn(Recipe) -> Vec<Contender>, bytes: usize, side: usize) {
    let mut contenders = make(Recipe { bytes, seed: 1, has_long_floats: false });
    println!("{}", counted(&mut contenders[side].run));
}

#[inline(never)]
fn counted(run: &mut Run) -> u64 {
    std::hint::black_box(run())
}
