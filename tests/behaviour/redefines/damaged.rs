//! Damaged files read the same by the fast path and the general one, and what reads writes back.

use super::nesting::{Deep, Item, deep_records};
use fastrand::Rng;
use flatfile::{FlatFile, Options, Owned};
use std::fmt::Debug;

fn damaged(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut file = file.repeat(3);
    for _ in 0..rng.usize(..4) {
        let (at, familiar) = (rng.usize(..file.len()), file[rng.usize(..file.len())]);
        match rng.u8(..6) {
            0 => file[at] = rng.u8(..),
            1 => file.insert(at, familiar),
            2 => _ = file.remove(at),
            _ => file[at] = familiar,
        }
    }
    file
}

#[track_caller]
fn assert_paths_agree<T: Owned + Debug + PartialEq>(file: &[u8]) {
    let paths = || [T::options(), T::options().__general_path()].map(|it| it.on_warning(|_| ()));
    let write = |options: Options<T>, records: &[T]| {
        let mut writer = options.writer(Vec::new()).unwrap();
        records.iter().for_each(|record| writer.write(record).unwrap());
        writer.finish().unwrap()
    };
    assert!(flatfile::from_slice::<T>(file).unwrap().len() > 1);
    for seed in 0..100 {
        let file = damaged(file, &mut Rng::with_seed(seed));
        let shown = file.escape_ascii();
        let [fast, general] = paths().map(|it| it.reader(&file[..]).unwrap().collect::<Vec<_>>());
        assert_eq!(format!("{fast:?}"), format!("{general:?}"), "{shown}");
        // The writer refuses a line end within a value, which a measured record can hold.
        let has_line_end = |record: &T| {
            ["\\n", "\\r", "\\u{"].iter().any(|end| format!("{record:?}").contains(end))
        };
        let records: Vec<T> = fast.into_iter().flatten().filter(|it| !has_line_end(it)).collect();
        let [fast, general] = paths().map(|options| write(options, &records));
        assert_eq!(fast, general, "{shown}");
        assert_eq!(flatfile::from_slice::<T>(&fast).unwrap(), records, "{shown}");
    }
}

macro_rules! framed {
    ($($test:ident($($option:tt)*);)*) => {$(
        #[test]
        fn $test() {
            #[derive(FlatFile, Debug, PartialEq)]
            #[flatfile($($option)*)]
            struct Nested(#[flatfile(flatten)] Deep);
            assert_paths_agree::<Nested>(&flatfile::to_vec(&deep_records().map(Nested)).unwrap());

            #[derive(FlatFile, Debug, PartialEq)]
            #[flatfile($($option)*)]
            struct Last(#[flatfile(flatten)] Item);
            let items = flatfile::from_slice::<Item>("Tab\nN123\nN  4\nTc \n").unwrap();
            let items: Vec<_> = items.into_iter().map(Last).collect();
            assert_paths_agree::<Last>(&flatfile::to_vec(&items).unwrap());
        }
    )*};
}

framed! {
    in_lines(fixed);
    in_short_lines_of_characters(fixed, line_sequential, unit = "chars");
    back_to_back(fixed, terminator = "", encoding = "shift_jis");
    with_descriptors(fixed, rdw, encoding = "ibm037", strict);
    between_delimiters(delimiter = '|');
}
