//! Who is compared with whom, on what.

use crate::records::*;
use crate::{readers, writers};
use flatfile_benches::sides::{CSV, OURS};
use flatfile_benches::{Contender, Recipe, Speeds, Witness};

type ReadAll = fn(&[u8], &mut Witness);

/// Makes the contenders, flatfile first, and checks that they agree on every value.
pub type Contest = (&'static str, fn(Recipe) -> Vec<Contender>);

const SIMD: &str = "simd-csv";
pub const SIMD_SLICE: &str = "simd-csv from a slice";
pub const ONE_CORE: &str = "flatfile on one core";
pub const BARE: &str = "flatfile without order and totals";
pub const UNCHOSEN: &str = "flatfile without the choice";

pub const CONTESTS: &[Contest] = &[
    ("read numeric", |recipe| {
        read(
            recipe.numeric(),
            &[
                (OURS, readers::flatfile::<Item>),
                (CSV, readers::csv_items),
                (SIMD, readers::simd_items),
                (SIMD_SLICE, readers::simd_slice_items),
                ("flatfile from a slice", readers::flatfile_slice::<Item>),
            ],
        )
    }),
    ("read quoted", |recipe| {
        read(
            recipe.quoted(),
            &[
                (OURS, readers::flatfile::<Customer>),
                (CSV, readers::csv_customers),
                (SIMD, readers::simd_customers),
                (SIMD_SLICE, readers::simd_slice_customers),
                ("flatfile from a slice", readers::flatfile_slice::<Customer>),
            ],
        )
    }),
    ("read numeric, owned", |recipe| {
        read(
            recipe.numeric(),
            &[(OURS, readers::flatfile::<OwnedItem>), (CSV, readers::csv_owned_items)],
        )
    }),
    ("read quoted, owned", |recipe| {
        read(
            recipe.quoted(),
            &[(OURS, readers::flatfile::<OwnedCustomer>), (CSV, readers::csv_owned_customers)],
        )
    }),
    ("read_into numeric", |recipe| {
        read(
            recipe.numeric(),
            &[(OURS, readers::flatfile_into::<OwnedItem>), (CSV, readers::csv_owned_items)],
        )
    }),
    ("read_into quoted", |recipe| {
        read(
            recipe.quoted(),
            &[(OURS, readers::flatfile_into::<OwnedCustomer>), (CSV, readers::csv_owned_customers)],
        )
    }),
    ("read numeric, dates and decimals", |recipe| {
        let file = Recipe { has_long_floats: false, ..recipe }.numeric();
        read(file, &[(OURS, readers::flatfile::<TypedItem>), (CSV, readers::csv_typed_items)])
    }),
    ("read escaped", |recipe| {
        let ours = read(
            recipe.escaped(),
            &[(OURS, readers::flatfile::<EscapedCustomer>), ("", readers::plain_escaped_customers)],
        );
        against(
            ours,
            read(recipe.quoted(), &[("flatfile on quoted", readers::flatfile::<Customer>)]),
        )
    }),
    ("read 3 of 200 columns", |recipe| {
        read(recipe.wide(), &[(OURS, readers::flatfile::<Three>), (SIMD, readers::simd_three)])
    }),
    ("read Shift_JIS", |recipe| {
        read(
            recipe.shift_jis(),
            &[
                (OURS, readers::flatfile::<JapaneseCustomer>),
                ("csv + serde + encoding_rs_io", readers::csv_japanese_customers),
            ],
        )
    }),
    ("read fixed", |recipe| {
        read(
            recipe.fixed(),
            &[
                (OURS, readers::flatfile::<Account>),
                ("hand-written", readers::std_accounts),
                ("fixed_width", readers::fixed_width_accounts),
            ],
        )
    }),
    ("read EBCDIC", |recipe| {
        // The same accounts, to the number that the other file has.
        let (ebcdic, ascii) = (
            Recipe { bytes: recipe.bytes / 121 * 120, ..recipe }.ebcdic(),
            Recipe { bytes: recipe.bytes / 121 * 121, ..recipe }.fixed(),
        );
        read_each(vec![
            (OURS, readers::flatfile::<HostAccount>, ebcdic.leak()),
            ("flatfile on fixed", readers::flatfile::<Account>, ascii.leak()),
        ])
    }),
    ("read with order and totals", |recipe| {
        let [framed, details] = [true, false].map(|is_framed| &*recipe.tagged(is_framed).leak());
        read_each(vec![
            (OURS, readers::flatfile_statement, framed),
            ("flatfile on the details", readers::flatfile::<Detail>, details),
        ])
    }),
    ("read numbered lots", |recipe| {
        read(
            recipe.lots(),
            &[(OURS, readers::flatfile::<Lots>), (BARE, readers::flatfile::<BareLots>)],
        )
    }),
    ("read with a choice", |recipe| {
        read(
            recipe.fixed(),
            &[(OURS, readers::flatfile::<ChosenAccount>), (UNCHOSEN, readers::flatfile::<Account>)],
        )
    }),
    ("par_fold numeric", |recipe| {
        read(
            recipe.numeric(),
            &[
                (OURS, readers::flatfile_parallel::<Item>),
                (ONE_CORE, readers::flatfile_slice::<Item>),
            ],
        )
    }),
    ("par_fold quoted", |recipe| {
        read(
            recipe.quoted(),
            &[
                (OURS, readers::flatfile_parallel::<Customer>),
                (ONE_CORE, readers::flatfile_slice::<Customer>),
            ],
        )
    }),
    ("par_fold fixed", |recipe| {
        read(
            recipe.fixed(),
            &[
                (OURS, readers::flatfile_parallel::<Account>),
                (ONE_CORE, readers::flatfile_slice::<Account>),
            ],
        )
    }),
    ("write numeric", |recipe| {
        let items = flatfile::from_slice(recipe.numeric()).unwrap();
        write(
            items,
            &[
                (OURS, writers::flatfile),
                (CSV, writers::csv_serde::<b'|'>),
                (SIMD, writers::simd_items),
            ],
            readers::csv_items,
        )
    }),
    ("write quoted", |recipe| {
        let customers = flatfile::from_slice(recipe.quoted()).unwrap();
        write(
            customers,
            &[
                (OURS, writers::flatfile),
                (CSV, writers::csv_serde::<b','>),
                (SIMD, writers::simd_customers),
            ],
            readers::csv_customers,
        )
    }),
    ("write fixed", |recipe| {
        let accounts = String::from_utf8(recipe.fixed())
            .unwrap()
            .leak()
            .lines()
            .map(readers::account)
            .collect();
        write(
            accounts,
            &[(OURS, writers::flatfile), ("write! by hand", writers::std_accounts)],
            readers::std_accounts,
        )
    }),
];

pub fn print_ratios<'c>(
    contests: impl Iterator<Item = &'c Contest>,
    recipe: Recipe,
    rounds: usize,
) {
    println!("| Work | MB/s | Of memcpy | Against | Its MB/s | Ratio |\n|---|--:|--:|---|--:|--:|");
    let mut memcpy = memcpy(recipe.bytes);
    for (work, make) in contests {
        let mut contenders = make(recipe);
        let speeds = Speeds::measure(contenders.iter_mut().chain([&mut memcpy]).collect(), rounds);
        let share = 100.0 * speeds.lead_over(contenders.len());
        for (index, peer) in contenders.iter().enumerate().skip(1) {
            println!(
                "| {work} | {:.0} | {share:.0}% | {} | {:.0} | {:.2}x |",
                speeds.of(0),
                peer.name,
                speeds.of(index),
                speeds.lead_over(index)
            );
        }
    }
}

fn memcpy(bytes: usize) -> Contender {
    reader("memcpy", readers::memcpy, vec![b'x'; bytes].leak())
}

fn against(mut ours: Vec<Contender>, theirs: Vec<Contender>) -> Vec<Contender> {
    ours.splice(1.., theirs);
    ours
}

fn reader(name: &'static str, read: ReadAll, file: &'static [u8]) -> Contender {
    let run = move || {
        let mut witness = Witness::default();
        read(file, &mut witness);
        witness.records
    };
    Contender { name, bytes: file.len(), run: Box::new(run) }
}

fn assert_agreement<'f>(readings: impl Iterator<Item = (&'static str, ReadAll, &'f [u8])>) {
    let mut first = None;
    for (name, read, file) in readings {
        let mut witness = Witness::checking();
        read(file, &mut witness);
        assert!(
            witness.records > 0 && witness == *first.get_or_insert(witness),
            "{name} has other values"
        );
    }
}

fn read_each(readings: Vec<(&'static str, ReadAll, &'static [u8])>) -> Vec<Contender> {
    assert_agreement(readings.iter().copied());
    readings.into_iter().map(|(name, read, file)| reader(name, read, file)).collect()
}

fn read(file: Vec<u8>, readers: &[(&'static str, ReadAll)]) -> Vec<Contender> {
    let file = &*file.leak();
    read_each(readers.iter().map(|&(name, read)| (name, read, file)).collect())
}

type WriteAll<T> = fn(&[T], &mut Vec<u8>);

fn write<T: std::fmt::Debug + 'static>(
    records: Vec<T>,
    writers: &[(&'static str, WriteAll<T>)],
    read_back: ReadAll,
) -> Vec<Contender> {
    let (records, mut expected) = (&*records.leak(), Witness::checking());
    records.iter().for_each(|record| expected.see(record));
    let contender = |&(name, write): &(&'static str, WriteAll<T>)| {
        let (mut file, mut witness) = (Vec::new(), Witness::checking());
        write(records, &mut file);
        read_back(&file, &mut witness);
        assert_eq!(witness, expected, "{name} wrote other values");
        let bytes = file.len();
        let run = move || {
            file.clear();
            write(records, &mut file);
            records.len() as u64
        };
        Contender { name, bytes, run: Box::new(run) }
    };
    writers.iter().map(contender).collect()
}
