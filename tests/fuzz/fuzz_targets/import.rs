//! Any bytes as an ETL tool's export. The first byte chooses among its items.

#![no_main]

use flatfile_fuzz::command::check;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, export @ ..] = input else { return };
    let items = check("import", export, &[]);
    if let Some(item) = items.get(usize::from(*choice) % items.len().max(1)) {
        let listed = check("import", export, &[format!("--item={item}")]);
        assert!(listed.is_empty(), "{item:?} is listed, but cannot be chosen");
    }
});
