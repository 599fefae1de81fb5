//! Any bytes as a sample file. The first two bytes choose the flags.

#![no_main]

use flatfile_fuzz::command::check;

const ENCODINGS: [&str; 6] = ["utf-8", "latin1", "shift_jis", "utf-16le", "ibm037", "iso-2022-jp"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [encoding, lines, sample @ ..] = input else { return };
    let encoding = ENCODINGS.get(usize::from(encoding % 16).wrapping_sub(1));
    let line = |flag: &str, number: u8| (number > 7).then(|| format!("--{flag}={}", number - 8));
    let flags = [
        encoding.map(|name| format!("--encoding={name}")),
        line("first-line", lines % 16),
        line("last-line", lines / 16),
    ];
    check("suggest", sample, &Vec::from_iter(flags.into_iter().flatten()));
});
