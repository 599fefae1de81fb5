//! Instructions per record, which do not depend on what else the machine is doing.

use crate::contests::{CONTESTS, Contest, Run};
use crate::workloads::Recipe;
use std::process::Command;

/// The command with which this program runs itself under callgrind.
pub const CHILD: &str = "counted";

pub fn print<'c>(contests: impl Iterator<Item = &'c Contest>) {
    println!("| Work | Instructions per record |\n|---|--:|");
    let profile = std::env::temp_dir().join("flatfile-callgrind.out");
    // Callgrind counts only the thread that entered `counted`.
    for (work, _) in contests.filter(|(work, _)| !work.starts_with("par_")) {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--tool=callgrind", "--toggle-collect=*instructions::counted*"]);
        valgrind
            .arg(format!("--callgrind-out-file={}", profile.display()))
            .arg(std::env::current_exe().unwrap());
        let output = valgrind.args([CHILD, work]).output().expect("valgrind is installed");
        let (records, log) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let collected = log
            .split("Collected :")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next())
            .expect(&log);
        println!(
            "| {work} | {:.0} |",
            collected.parse::<f64>().unwrap() / records.trim().parse::<f64>().unwrap()
        );
    }
}

pub fn run_counted(work: &str) {
    let (_, make) =
        CONTESTS.iter().find(|(name, _)| *name == work).expect("the name of a workload");
    println!(
        "{}",
        counted(&mut make(Recipe { bytes: 1_000_000, seed: 1, has_long_floats: false })[0].run)
    );
}

#[inline(never)]
fn counted(run: &mut Run) -> u64 {
    std::hint::black_box(run())
}
