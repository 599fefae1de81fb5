//! Bad records, and good ones that Arrow cannot hold.

use crate::support::{flatfile_error, rows, rows_of};
use flatfile::{FlatFile, Options};
use flatfile_arrow::Batches;
use rust_decimal::Decimal;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(FlatFile)]
#[flatfile(header)]
struct Row {
    id: u16,
    name: Option<String>,
    size: i8,
}

fn damaged_file(seed: u64) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let names = ["", "tea", "\"a,\nb\"", "café"];
    let mut file = b"id,name,size\n".to_vec();
    for _ in 0..rng.usize(..200) {
        file.extend(format!("{},{},{}\n", rng.u16(..), names[rng.usize(..4)], rng.i8(..)).bytes());
    }
    for _ in 0..rng.usize(..6) {
        let at = rng.usize(..file.len());
        file[at] = b"x,\"\n\xFF9"[rng.usize(..6)];
    }
    file
}

/// The rows and errors, then the rejects and the warnings.
type Outcome = (Vec<String>, Vec<u8>, Vec<String>);

fn outcome(seed: u64, read: impl FnOnce(Options<'_, Row>, &[u8]) -> Vec<String>) -> Outcome {
    let (mut rejects, mut warnings) = (Vec::new(), Vec::new());
    let options = Row::options().on_warning(|warning| warnings.push(warning.to_string()));
    let options = match seed % 3 {
        0 => options.rejects(&mut rejects),
        1 => options.max_errors(1),
        _ => options,
    };
    (read(options, &damaged_file(seed)), rejects, warnings)
}

#[test]
fn values_errors_rejects_and_warnings_are_those_of_the_typed_reader() {
    let mut rejected = 0;
    for seed in 0..300 {
        let typed = outcome(seed, |options, file| {
            let rows = options.reader(file).unwrap().map(|row| match row {
                Ok(Row { id, name, size }) => {
                    format!("{id}|{}|{size}", name.as_deref().unwrap_or("∅"))
                }
                Err(error) => error.to_string(),
            });
            rows.collect()
        });
        let batched = outcome(seed, |options, file| {
            let batches =
                Batches::new(options.reader(file).unwrap()).with_batch_size(seed as usize % 50);
            let rows = batches.flat_map(|batch| match batch {
                Ok(batch) => rows_of(&batch),
                Err(error) => vec![flatfile_error(&error).to_string()],
            });
            rows.collect()
        });
        assert_eq!(batched, typed, "seed {seed}");
        rejected += typed.1.len();
    }
    assert!(rejected > 0);
}

#[test]
fn a_column_that_is_left_out_is_still_checked() {
    let reader = Row::reader(&b"id,name,size\n1,a,999\n"[..]);
    let error = Batches::new(reader).with_columns(["id"]).unwrap().next().unwrap().unwrap_err();
    assert_eq!(
        (flatfile_error(&error).line(), flatfile_error(&error).field()),
        (Some(2), Some("size"))
    );
}

#[test]
fn totals_are_checked_and_a_validation_runs_once() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    fn count_call(_: &u8) -> Result<(), &'static str> {
        CALLS.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }
    #[derive(FlatFile)]
    enum Line {
        #[flatfile(tag = "I")]
        Item {
            #[flatfile(validate = count_call)]
            size: u8,
        },
        #[flatfile(tag = "E", totals(items = count(Item)))]
        End { items: u8 },
    }

    let error = Batches::new(Line::reader(&b"I,1\nI,2\nE,3\n"[..])).find_map(Result::err).unwrap();
    assert_eq!(flatfile_error(&error).kind(), flatfile::ErrorKind::Totals);
    assert_eq!(CALLS.load(Ordering::Relaxed), 2);
}

#[test]
fn a_decimal_is_never_rounded_and_the_remedy_holds() {
    #[derive(FlatFile)]
    struct Price {
        id: u8,
        #[flatfile(decimals = 2)]
        prices: [Decimal; 2],
    }
    #[derive(FlatFile)]
    struct Mended {
        id: u8,
        #[flatfile(decimals = 3)]
        prices: [Decimal; 2],
    }

    let file = "1,1.5,2.500\n2,3,0.125\n3,4,5\n";
    let error = "line 2: field `prices`: the value has more than the 2 decimals of its Arrow column; declare `decimals = 3` or more";
    assert_eq!(rows::<Price>(file), ["1|[1.50, 2.50]", error, "3|[4.00, 5.00]"]);
    assert_eq!(rows::<Mended>(file)[1], "2|[3.000, 0.125]");
}

#[test]
fn the_remedy_for_a_percentage_counts_the_digits_as_they_are_written() {
    #[derive(FlatFile)]
    struct Rate(#[flatfile(percent, decimals = 1)] Decimal);
    #[derive(FlatFile)]
    struct Mended(#[flatfile(percent, decimals = 2)] Decimal);

    let error = &rows::<Rate>("12.55%")[0];
    assert!(error.ends_with("; declare `decimals = 2` or more"), "{error}");
    assert_eq!(rows::<Mended>("12.55%"), ["0.1255"]);
}

#[test]
fn a_nested_value_that_does_not_fit_is_named_by_its_path() {
    #[derive(FlatFile)]
    struct Money {
        #[flatfile(decimals = 0)]
        amount: Decimal,
    }
    #[derive(FlatFile)]
    struct Row {
        #[flatfile(flatten, prefix = "net_")]
        net: Money,
        #[flatfile(flatten, prefix = "tax_")]
        taxes: [Money; 2],
    }

    let errors = Batches::new(Row::reader(&b"0.5,1,1\n1,1,0.5\n"[..])).map(Result::unwrap_err);
    let fields = errors.map(|error| flatfile_error(&error).field().unwrap().to_owned());
    assert_eq!(Vec::from_iter(fields), ["net.amount", "taxes.amount"]);
}

#[test]
fn what_a_column_cannot_hold_is_an_error_with_its_place() {
    #[derive(FlatFile)]
    struct Row {
        big: u128,
        time: jiff::civil::Time,
        #[flatfile(format = "%F %T%.9f")]
        fine: jiff::civil::DateTime,
    }

    let (time, fine) = ("10:00:00", "2000-01-01 00:00:00.000000000");
    let file = format!(
        "{},{time},{fine}\n1,10:00:00.0000001,{fine}\n2,{time},9999-12-31 00:00:00.000000000\n3,{time},{fine}\n",
        u128::MAX
    );
    let expected = [
        "line 1: field `big`: the value does not fit its Arrow column, Decimal128(38, 0)",
        "line 2: field `time`: the value is finer than the microseconds of its Arrow column",
        "line 3: field `fine`: the value is outside the years 1677 to 2262, which Arrow's nanoseconds reach",
        "3|10:00:00|2000-01-01T00:00:00",
    ];
    assert_eq!(rows::<Row>(file), expected);
}
