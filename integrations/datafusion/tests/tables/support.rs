//! Seeded files, and queries whose answers are text.

use datafusion::arrow::array::RecordBatch;
use datafusion::arrow::util::display::{ArrayFormatter, FormatOptions};
use datafusion::error::Result;
use datafusion::physical_plan::ExecutionPlanProperties;
use datafusion::prelude::{SessionConfig, SessionContext};
use flatfile::{FlatFile, Owned};
use flatfile_datafusion::FlatFileTable;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub const BY_SHOP: &str = "SELECT shop, count(*), sum(cents), sum(character_length(note)) FROM t GROUP BY shop ORDER BY shop";

/// Declares `Sale` and `FixedSale`, with more options on both.
macro_rules! sales {
    ($($options:tt)*) => {
        #[derive(flatfile::FlatFile)]
        #[flatfile(header, $($options)*)]
        pub struct Sale {
            pub shop: String,
            pub cents: i64,
            pub note: String,
        }

        #[derive(flatfile::FlatFile)]
        #[flatfile(fixed, encoding = "ibm037", terminator = "", $($options)*)]
        pub struct FixedSale {
            #[flatfile(pic = "X(5)")]
            pub shop: String,
            #[flatfile(pic = "S9(7) COMP-3")]
            pub cents: i64,
            #[flatfile(pic = "X(40)")]
            pub note: String,
        }
    };
}
#[cfg(feature = "ballista")]
pub(crate) use sales;

sales!();

/// Most of the line ends are within quotes, before text that looks like a row.
pub fn make_sales(seed: u64, count: usize) -> Vec<Sale> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let sale = |_| Sale {
        shop: ["east", "north", "south"][rng.usize(..3)].into(),
        cents: rng.i64(-5_000..100_000),
        note: ["paid", "a\nwest,1,b\nwest,2,c", "\"é\"\nwest,3,\"d"][rng.usize(..3)].into(),
    };
    (0..count).map(sale).collect()
}

pub fn write<T: FlatFile>(path: &Path, records: impl IntoIterator<Item = T>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut writer = T::create(path).unwrap();
    records.into_iter().for_each(|record| writer.write(&record).unwrap());
    writer.finish().unwrap();
}

pub fn fixed(Sale { shop, cents, note }: Sale) -> FixedSale {
    FixedSale { shop, cents, note }
}

/// The answer to `BY_SHOP`.
pub fn by_shop(sales: impl IntoIterator<Item = Sale>) -> Vec<String> {
    let mut shops = BTreeMap::<_, (u64, i64, usize)>::new();
    for sale in sales {
        let (count, cents, characters) = shops.entry(sale.shop).or_default();
        (*count, *cents) = (*count + 1, *cents + sale.cents);
        *characters += sale.note.chars().count();
    }
    let row = |(shop, (count, cents, characters))| format!("{shop}|{count}|{cents}|{characters}");
    shops.into_iter().map(row).collect()
}

pub fn splitting(config: SessionConfig, partitions: usize) -> SessionConfig {
    config.with_target_partitions(partitions).with_repartition_file_min_size(100)
}

pub fn register<T: Owned + 'static>(context: &SessionContext, location: impl AsRef<Path>) {
    let table = FlatFileTable::<T>::new([location.as_ref().to_str().unwrap()]).unwrap();
    context.deregister_table("t").unwrap();
    context.register_table("t", Arc::new(table)).unwrap();
}

/// A session of four partitions with the table `t`.
pub fn session<T: Owned + 'static>(location: impl AsRef<Path>) -> SessionContext {
    let context = SessionContext::new_with_config(splitting(SessionConfig::new(), 4));
    register::<T>(&context, location);
    context
}

/// Each row with `|` between its columns.
pub fn rows_of(batches: &[RecordBatch]) -> Vec<String> {
    let (mut rows, options) = (Vec::new(), FormatOptions::new().with_null("∅"));
    for batch in batches {
        let columns =
            batch.columns().iter().map(|column| ArrayFormatter::try_new(column, &options));
        let columns = Vec::from_iter(columns.map(Result::unwrap));
        rows.extend((0..batch.num_rows()).map(|row| {
            Vec::from_iter(columns.iter().map(|column| column.value(row).to_string())).join("|")
        }));
    }
    rows
}

pub async fn query(context: &SessionContext, sql: &str) -> Result<Vec<String>> {
    Ok(rows_of(&context.sql(sql).await?.collect().await?))
}

pub async fn failure(context: &SessionContext, sql: &str) -> String {
    query(context, sql).await.unwrap_err().to_string()
}

pub async fn partitions(context: &SessionContext) -> usize {
    let table = context.table_provider("t").await.unwrap();
    let scan = table.scan(&context.state(), None, &[], None).await.unwrap();
    scan.output_partitioning().partition_count()
}

/// A process that ends with its test.
#[cfg(feature = "ballista")]
pub struct Process(pub std::process::Child);

#[cfg(feature = "ballista")]
impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A port that nothing listens on, and that no other test here is given. It is below the range from
/// which the system takes the ports of outgoing connections.
#[cfg(feature = "ballista")]
pub fn free_port() -> u16 {
    use std::sync::atomic::{AtomicU16, Ordering};
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let first = 20_000 + (std::process::id() % 100) as u16 * 100;
    let mut ports =
        std::iter::repeat_with(|| first + TAKEN.fetch_add(1, Ordering::Relaxed)).take(100);
    ports.find(|&port| std::net::TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

#[cfg(feature = "ballista")]
pub async fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
    panic!("a minute has passed without {what}");
}

#[cfg(feature = "ballista")]
pub async fn wait_for_port(port: u16) {
    wait_until("a listener", || std::net::TcpStream::connect(("127.0.0.1", port)).is_ok()).await;
}
