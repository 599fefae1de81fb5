//! Compares flatfile with Arrow's and DataFusion's own CSV readers, on one core.
//! `docs/performance.md` has the method and the figures.

use arrow::array::RecordBatch;
use arrow::datatypes::{DataType, Schema, SchemaRef};
use arrow::error::ArrowError;
use arrow::util::pretty::pretty_format_batches;
use datafusion::prelude::{CsvReadOptions, SessionConfig, SessionContext};
use flatfile::FlatFile;
use flatfile_arrow::{Batches, schema};
use flatfile_benches::{Contender, Recipe, Speeds};
use flatfile_datafusion::FlatFileTable;
use std::sync::Arc;

const ROUNDS: usize = 11;
const BATCH_SIZE: usize = 8192;

#[derive(FlatFile)]
#[flatfile(delimiter = "|")]
struct Item<'a> {
    order: i64,
    part: i32,
    supplier: i32,
    line: i8,
    quantity: f64,
    price: f64,
    discount: f64,
    tax: f64,
    flag: &'a str,
    status: &'a str,
    shipped: &'a str,
    promised: &'a str,
    received: &'a str,
    instruction: &'a str,
    mode: &'a str,
    comment: &'a str,
}

#[derive(FlatFile)]
struct Customer<'a> {
    id: i64,
    name: &'a str,
    email: &'a str,
    street: &'a str,
    city: &'a str,
    age: u8,
    balance: f64,
    latitude: f64,
    tags: &'a str,
    note: &'a str,
}

#[derive(Clone, Copy)]
struct Workload {
    name: &'static str,
    file: &'static [u8],
    delimiter: u8,
    query: &'static str,
}

impl Workload {
    /// Prints our speed, and our lead over the fastest of the others.
    fn race(self, work: &str, mut contenders: Vec<Contender>) {
        let speeds = Speeds::measure(contenders.iter_mut().collect(), ROUNDS);
        let leads = (1..contenders.len()).map(|index| (speeds.lead_over(index), index));
        let (lead, best) = leads.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a peer");
        let (name, peer) = (self.name, contenders[best].name);
        println!(
            "| `{name}` {work} | {:.0} | {peer} | {:.0} | {lead:.2} |",
            speeds.of(0),
            speeds.of(best)
        );
    }

    fn contender(self, name: &'static str, run: impl FnMut() -> u64 + 'static) -> Contender {
        Contender { name, bytes: self.file.len(), run: Box::new(run) }
    }

    fn batches<T: FlatFile + 'static>(self) {
        let ours = move || Batches::new(T::reader(self.file)).with_batch_size(BATCH_SIZE);
        let theirs = move |schema| {
            let builder = arrow::csv::ReaderBuilder::new(schema).with_delimiter(self.delimiter);
            builder.with_batch_size(BATCH_SIZE).build_buffered(self.file).unwrap()
        };
        assert!(ours().map(Result::unwrap).eq(theirs(schema::<T>()).map(Result::unwrap)));
        let contenders = vec![
            self.contender("flatfile", move || count_rows(ours())),
            self.contender("arrow-csv", move || count_rows(theirs(schema::<T>()))),
            self.contender("arrow-csv, views", move || {
                count_rows(theirs(with_views(schema::<T>())))
            }),
        ];
        self.race("to batches", contenders);
    }

    fn query<T: FlatFile + 'static>(self) {
        let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
        std::fs::write(&file, self.file).unwrap();
        let path = file.path().to_str().unwrap();
        let runtime = Arc::new(tokio::runtime::Builder::new_current_thread().build().unwrap());
        let session =
            || SessionContext::new_with_config(SessionConfig::new().with_target_partitions(1));

        let ours = session();
        ours.register_table("t", Arc::new(FlatFileTable::<T>::new([path]).unwrap())).unwrap();
        let [texts, views] = [schema::<T>(), with_views(schema::<T>())].map(|schema| {
            let options = CsvReadOptions::new().has_header(false).delimiter(self.delimiter);
            let (context, options) = (session(), options.schema(&schema).newlines_in_values(true));
            runtime.block_on(context.register_csv("t", path, options)).unwrap();
            context
        });
        let answer = move |context: &SessionContext| {
            let batches =
                runtime.block_on(async { context.sql(self.query).await?.collect().await });
            pretty_format_batches(&batches.unwrap()).unwrap().to_string()
        };
        let expected = answer(&texts);
        let sessions =
            [("flatfile", ours), ("DataFusion's CSV", texts), ("DataFusion's CSV, views", views)];
        let contenders = sessions.map(|(name, context)| {
            assert_eq!(answer(&context), expected, "{name}");
            let answer = answer.clone();
            self.contender(name, move || answer(&context).len() as u64)
        });
        self.race("in SQL", contenders.into());
    }
}

fn count_rows(batches: impl Iterator<Item = Result<RecordBatch, ArrowError>>) -> u64 {
    batches.map(|batch| std::hint::black_box(batch.unwrap()).num_rows() as u64).sum()
}

/// The peers can also keep text as views, which is faster for some work.
fn with_views(schema: SchemaRef) -> SchemaRef {
    let fields = schema.fields().iter().map(|field| match field.data_type() {
        DataType::Utf8 => Arc::new(field.as_ref().clone().with_data_type(DataType::Utf8View)),
        _ => field.clone(),
    });
    Arc::new(Schema::new(Vec::from_iter(fields)))
}

fn main() {
    if std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
        eprintln!(
            "DataFusion reads on other threads, so run this on one core: taskset -c 0 COMMAND"
        );
        std::process::exit(2);
    }
    let recipe = Recipe { bytes: 32_000_000, seed: 1, has_long_floats: false };
    let numeric = Workload {
        name: "numeric",
        file: recipe.numeric().leak(),
        delimiter: b'|',
        query: "SELECT flag, status, sum(quantity), sum(price * (1 - discount)), avg(tax), count(*) \
                FROM t WHERE shipped <= '1998-09-02' GROUP BY flag, status ORDER BY flag, status",
    };
    let quoted = Workload {
        name: "quoted",
        file: recipe.quoted().leak(),
        delimiter: b',',
        query: "SELECT age, count(*), sum(balance), max(city) FROM t GROUP BY age ORDER BY age",
    };
    println!("| Work | MB/s | Peer | Its MB/s | Times as fast |\n|---|--:|---|--:|--:|");
    numeric.batches::<Item>();
    quoted.batches::<Customer>();
    numeric.query::<Item>();
    quoted.query::<Customer>();
}
