//! Ten times the input takes no more memory, also where the reader has to look ahead.

use crate::Cycle;
use crate::heap::measure;
use flatfile::FlatFile;
use std::io::Read;

/// The heap's peak and the number of allocations, for so many bytes of `run` between two texts.
fn cost<T: FlatFile>([head, run, tail]: [&str; 3], len: usize) -> (isize, u64) {
    let body = Cycle { bytes: run.as_bytes(), at: 0 }.take((len - len % run.len()) as u64);
    let (usage, ()) = measure(|| {
        let options = T::options().on_warning(|_| {});
        let mut reader =
            options.reader(head.as_bytes().chain(body).chain(tail.as_bytes())).unwrap();
        while !matches!(reader.read(), Ok(None)) {}
    });
    (usage.peak, usage.allocations)
}

#[track_caller]
fn assert_flat<T: FlatFile>(head: &str, tail: &str) {
    for run in ["\n", "\r\n", "#a comment\n", "a row that is no record\n"] {
        let [small, large] = [150_000, 1_500_000].map(|len| cost::<T>([head, run, tail], len));
        assert!(
            large.0 <= small.0 + small.0 / 4 + 100_000,
            "{run:?}: {} bytes, then {}",
            small.0,
            large.0
        );
        assert!(large.1 <= 12 * small.1, "{run:?}: {} allocations, then {}", small.1, large.1);
    }
}

macro_rules! flat {
    ($test:ident, $head:literal, $tail:literal, $($options:tt)*) => {
        #[test]
        fn $test() {
            #[derive(FlatFile)]
            #[flatfile(comment = '#', $($options)*)]
            struct Row {
                id: u32,
            }
            assert_flat::<Row>($head, $tail);
        }
    };
}

flat!(before_a_footer, "1\n", "2\nend\n", footer_rows = 1);
flat!(after_a_footer, "1\nend\n", "", footer_rows = 1);
flat!(
    between_pages,
    "top\n1\n2\nend\n",
    "top\n3\nend\n",
    page(records = 2, header = 1, footer = 1)
);
flat!(above_a_header, "", "id\n1\n", header);
flat!(above_a_line_that_never_comes, "", "", skip_until = "1");
flat!(among_wrapped_lines, "1\n2\n", "3\n4\n", wrapped_lines = 1);

#[test]
fn a_row_that_runs_on_is_split_only_a_few_times_in_the_search_for_a_header() {
    #[derive(FlatFile)]
    #[flatfile(header)]
    struct Named {
        id: u32,
    }

    // Each line has two names, and each name takes a few allocations.
    let lines = 200_000 / 6;
    let (_, allocations) = cost::<Named>(["", "a\",\"b\n", ""], 200_000);
    assert!(allocations < 30 * lines, "{allocations} allocations");
}
