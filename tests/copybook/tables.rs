//! OCCURS, and the ways in which DEPENDING ON is stored.

use flatfile::{from_slice, to_vec};

#[flatfile::copybook("tests/copybook/books/GRID.cpy")]
#[flatfile(encoding = "ascii", terminator = "\n")]
mod grid {}

#[test]
fn a_short_table_is_an_array_and_a_long_one_a_vec() {
    let grid::Grid { few, many, filler: [first, _] } = grid::Grid::default();
    assert_eq!((few, many, first.cell), ([0_u8; 32], vec![5_u8; 33], String::new()));
    let line = ["0".repeat(32), "5".repeat(33), "  \n".into()].concat();
    assert_eq!(to_vec(&[grid::Grid::default()]).unwrap(), line.as_bytes());
}

macro_rules! stored {
    ($($name:ident($($arguments:tt)*), $terminator:literal, $file:literal;)+) => {$(
        #[flatfile::copybook("tests/copybook/books/ORDER.cpy", $($arguments)*)]
        #[flatfile(encoding = "ascii", terminator = $terminator)]
        mod $name {}

        #[test]
        fn $name() {
            let orders = from_slice::<$name::Order>($file).unwrap();
            assert_eq!(orders[0].body.item, ["ab", "cd"]);
            assert_eq!((orders[1].body.item.len(), &*orders[1].tail), (0, "!"));
            assert_eq!(to_vec(&orders).unwrap(), $file.as_bytes());
        }
    )+};
}

stored! {
    reserved_tables_keep_their_room(occurs = "reserve"), "", "2abcd  .0      !";
    shifted_tables_shorten_the_record(occurs = "shift", nullable = 0x20), "", "2abcd.0!";
    padded_records_keep_their_length(occurs = "pad"), "", "2abcd.  0!      ";
    lines_shift_unasked(), "\n", "2abcd.\n0!\n";
}

#[flatfile::copybook("tests/copybook/books/ORDER.cpy")]
#[flatfile(encoding = "ascii", terminator = "\n")]
mod bounded {
    struct Body {
        #[flatfile(min = 1)]
        item: Vec<Option<_>>,
    }
}

#[test]
fn a_patch_enforces_the_lower_bound() {
    assert_eq!(from_slice::<bounded::Order>("1  .\n").unwrap()[0].body.item, [None]);
    assert!(from_slice::<bounded::Order>("0.\n").is_err());
}
