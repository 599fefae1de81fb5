//! Reads invoices as a spreadsheet exports them, prints what each customer still owes, and writes
//! that as a file for Excel.
//!
//!     cargo run --example spreadsheet [INPUT [OUTPUT]]

use flatfile::FlatFile;
use jiff::civil::Date;
use rust_decimal::Decimal;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// `header` finds the delimiter and the columns, however the file was saved. No pattern here can
/// confuse day and month.
#[derive(FlatFile)]
#[flatfile(header, trim, format = ["%Y-%m-%d", "%d %B %Y", "%d-%b-%Y", "%B %d, %Y"])]
struct Invoice {
    invoice: u32,
    customer: String,
    issued: Date,
    #[flatfile(currency = "$", thousands = ',', validate = whole_cents)]
    amount: Decimal,
    paid_on: Option<Date>,
}

/// Also keeps a European `1.250` from passing for a dollar and a quarter.
fn whole_cents(amount: &Decimal) -> Result<(), &'static str> {
    if amount.scale() <= 2 { Ok(()) } else { Err("money has two decimals at most") }
}

/// Excel needs the byte-order mark to see UTF-8, and would run a name that begins with `=`.
#[derive(FlatFile)]
#[flatfile(header, rename_all = "PascalCase", bom, write_terminator = "\r\n", escape_formulas)]
struct Debt {
    customer: String,
    #[flatfile(decimals = 2)]
    owed: Decimal,
    since: Date,
    invoices: String,
}

fn debts(input: &Path) -> Result<Vec<Debt>, Box<dyn Error>> {
    let mut debts = BTreeMap::new();
    for invoice in Invoice::options().on_warning(|warning| eprintln!("{warning}")).open(input)? {
        let Invoice { invoice, customer, issued, amount, paid_on: None } = invoice? else {
            continue;
        };
        let debt = debts.entry(customer.clone()).or_insert(Debt {
            customer,
            owed: Decimal::ZERO,
            since: issued,
            invoices: String::new(),
        });
        debt.owed = debt.owed.checked_add(amount).ok_or("the amounts are too large to add up")?;
        debt.since = debt.since.min(issued);
        debt.invoices += &format!("{}#{invoice}", if debt.invoices.is_empty() { "" } else { " " });
    }
    Ok(debts.into_values().collect())
}

fn report(input: &Path, output: &Path) -> Result<(), Box<dyn Error>> {
    let debts = debts(input)?;
    let mut sheet = Debt::create(output)?;
    for debt @ Debt { customer, owed, since, invoices } in &debts {
        println!("{owed:>12.2} since {since} from {customer} ({invoices})");
        sheet.write(debt)?;
    }
    sheet.finish()?;
    println!("wrote {}", output.display());
    Ok(())
}

fn main() -> ExitCode {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/invoices.csv");
    let input = paths.next().unwrap_or(sample.into());
    let output = paths.next().unwrap_or(std::env::temp_dir().join("debts.csv"));
    match report(&input, &output) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}
