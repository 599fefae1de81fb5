//! A bad row costs little more than a good one, however long it is.

use crate::heap::measure;
use flatfile::FlatFile;

#[derive(Debug, FlatFile)]
struct Series {
    values: Vec<u32>,
}

#[test]
fn naming_a_bad_item_does_not_name_all_the_others() {
    let read = |row: String| measure(|| flatfile::from_slice::<Series>(&row));
    let (good, records) = read("1,".repeat(39_999) + "1\n");
    assert_eq!(records.unwrap()[0].values.len(), 40_000);

    let rows = [("1,", "values_40000"), ("x,", "values_1")];
    for (item, name) in rows {
        let (bad, outcome) = read(item.repeat(39_999) + "x\n");
        assert_eq!(outcome.unwrap_err().field(), Some(name));
        // A row keeps about a hundred errors, each of a few allocations.
        assert!(bad.allocations < good.allocations + 2_000, "{} allocations", bad.allocations);
        assert!(bad.peak < 2 * good.peak, "{} bytes against {}", bad.peak, good.peak);
    }
}
