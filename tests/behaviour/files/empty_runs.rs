//! Long runs of empty lines, where a footer or a page must know whether text follows them.

use crate::support::Trickle;
use flatfile::{FlatFile, Owned};

#[derive(FlatFile)]
#[flatfile(footer_rows = 2)]
struct Footed(u32, #[flatfile(line_number)] u64);

#[derive(FlatFile)]
#[flatfile(page(records = 2, header = 1, footer = 1))]
struct Paged(u32, #[flatfile(line_number)] u64);

fn assert_reads<T: Owned>(file: &str, pair: fn(T) -> (u32, u64), expected: &[(u32, u64)]) {
    for size in [1, 5, 4096, usize::MAX] {
        let options = T::options().on_warning(|_| {});
        let reader = options.reader(Trickle { bytes: file.as_bytes(), size }).unwrap();
        let records: Vec<_> = reader.map(|record| pair(record.unwrap())).collect();
        assert_eq!(records, expected, "with reads of {size} bytes");
    }
}

/// Each has 20,000 line ends.
fn runs() -> [String; 3] {
    ["\n".repeat(20_000), "\r\n".repeat(20_000), "\n\r\n\r\r\n".repeat(5_000)]
}

#[test]
fn a_footer_is_the_last_lines_before_the_final_run() {
    for run in runs() {
        let pair = |Footed(value, line)| (value, line);
        assert_reads(&format!("1\n2\n3\n{run}"), pair, &[(1, 1)]);
        assert_reads(&format!("1\n2\n{run}3\nend\nend{run}"), pair, &[(1, 1), (2, 2), (3, 20_003)]);
        assert_reads(&format!("1\n2\n{run}end"), pair, &[(1, 1), (2, 2)]);
    }
}

#[test]
fn empty_pages_count_only_if_text_follows() {
    for run in runs() {
        let pair = |Paged(value, line)| (value, line);
        assert_reads(&format!("top\n1\n2\nend\n{run}"), pair, &[(1, 2), (2, 3)]);
        assert_reads(
            &format!("top\n1\n2\nend\n{run}top\n3\nend"),
            pair,
            &[(1, 2), (2, 3), (3, 20_006)],
        );
    }
}
