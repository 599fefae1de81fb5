//! The ratios that flatfile is held to.

use crate::contests::{BARE, CONTESTS, ONE_CORE, SIMD_SLICE, UNCHOSEN};
use flatfile_benches::sides::CSV;
use flatfile_benches::{Recipe, Speeds, instructions};

/// Each work, with the least lead over each of its peers.
const TARGETS: [(&str, &[(&str, f64)]); 10] = [
    ("read numeric", &[(CSV, 6.5), (SIMD_SLICE, 2.1)]),
    ("read quoted", &[(CSV, 5.0), (SIMD_SLICE, 1.9)]),
    ("read_into numeric", &[(CSV, 4.0)]),
    ("read_into quoted", &[(CSV, 4.0)]),
    ("read fixed", &[("hand-written", 2.8)]),
    ("read numbered lots", &[(BARE, 0.7)]),
    ("read with a choice", &[(UNCHOSEN, 0.8)]),
    ("par_fold numeric", &[(ONE_CORE, 1.7)]),
    ("par_fold quoted", &[(ONE_CORE, 1.7)]),
    ("par_fold fixed", &[(ONE_CORE, 1.7)]),
];
const MOST_SERIAL_PERCENT: f64 = 5.0;

pub fn print(recipe: Recipe, rounds: usize) {
    println!("| Work | Against | Measured | Target | |\n|---|---|--:|--:|---|");
    let mark = |is_met: bool| if is_met { "" } else { "MISSED" };
    for (work, peers) in TARGETS {
        let (_, make) = CONTESTS.iter().find(|contest| contest.0 == work).expect("a contest");
        let mut contenders = make(recipe);
        let ours = contenders[0].name;
        contenders.retain(|each| each.name == ours || peers.iter().any(|peer| peer.0 == each.name));
        let speeds = Speeds::measure(contenders.iter_mut().collect(), rounds);
        for (index, &(peer, least)) in peers.iter().enumerate() {
            let lead = speeds.lead_over(index + 1);
            println!("| {work} | {peer} | {lead:.2}x | {least}x | {} |", mark(lead >= least));
        }
    }
    for (work, _) in TARGETS.iter().filter(|(work, _)| work.starts_with("par_")) {
        let percent = 100.0 * instructions::serial_share(work);
        let mark = mark(percent <= MOST_SERIAL_PERCENT);
        println!("| {work} | serial share | {percent:.1}% | {MOST_SERIAL_PERCENT}% | {mark} |");
    }
}
