//! Reads orders in an ETL tool's dialect, prints a summary, and writes them as fixed width.
//!
//!     cargo run --example orders [INPUT [OUTPUT]]

use flatfile::FlatFile;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(FlatFile)]
#[flatfile(delimiter = "|", quote = '\'', escape = '\\', null = "*")]
struct Order<'a> {
    id: u64,
    customer: &'a str,
    quantity: u32,
    price: f64,
    note: Option<&'a str>,
}

#[derive(FlatFile)]
#[flatfile(fixed, unit = "chars", gap = 1, record_length = 80)]
struct OrderLine<'a> {
    #[flatfile(width = 8, pad = '0')]
    id: u64,
    #[flatfile(width = 24)]
    customer: &'a str,
    #[flatfile(width = 5)]
    quantity: u32,
    #[flatfile(width = 10, decimals = 2)]
    price: f64,
    #[flatfile(width = 29, null = "(none)")]
    note: Option<&'a str>,
}

fn convert(
    input: &str,
    mut lines: flatfile::Writer<OrderLine, impl Write>,
) -> flatfile::Result<()> {
    let (mut orders, mut value) = (Order::open(input)?, 0.0);
    while let Some(Order { id, customer, quantity, price, note }) = orders.read()? {
        value += f64::from(quantity) * price;
        lines.write(&OrderLine { id, customer, quantity, price, note })?;
    }
    let count = lines.records();
    lines.finish()?;
    println!("{count} orders, worth {value:.2}");
    Ok(())
}

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/orders.txt");
    let input = arguments.next().unwrap_or(sample.into());
    let outcome = match arguments.next() {
        Some(output) => OrderLine::create(output).and_then(|lines| convert(&input, lines)),
        None => convert(&input, OrderLine::writer(io::stdout())),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("{error:#}");
    ExitCode::FAILURE
}
