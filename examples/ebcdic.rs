//! Converts a mainframe extract, in EBCDIC with packed decimals, to CSV.
//!
//!     cargo run --example ebcdic [INPUT]

use flatfile::{Field, FlatFile};
use jiff::civil::Date;
use rust_decimal::Decimal;
use std::process::ExitCode;

/// Each `pic` is copied from the copybook.
#[derive(FlatFile)]
#[flatfile(fixed, encoding = "ibm037", terminator = "", record_length = 50)]
struct Account<'a> {
    #[flatfile(pic = "9(8)")]
    number: u32,
    #[flatfile(pic = "X(24)")]
    holder: &'a str,
    #[flatfile(pic = "X")]
    kind: AccountKind,
    #[flatfile(pic = "S9(9) COMP-3", format = "%Y%m%d")]
    opened: Date,
    #[flatfile(pic = "S9(9)V99 COMP-3")]
    balance: Decimal,
    /// The host leaves LOW-VALUES where no rate was agreed.
    #[flatfile(pic = "S99V999 COMP-3", null_char = 0x00)]
    rate: Option<Decimal>,
    #[flatfile(pic = "9(4) COMP", filler_after = 1)]
    transactions: u16,
}

#[derive(Field)]
enum AccountKind {
    #[flatfile(rename = "C")]
    Current,
    #[flatfile(rename = "S")]
    Savings,
}

/// The same columns, without their positions and storage.
#[derive(FlatFile)]
#[flatfile(header)]
struct CsvRow<'a> {
    #[flatfile(flatten)]
    account: Account<'a>,
}

fn convert(input: &str) -> flatfile::Result<()> {
    let (mut accounts, mut csv) = (Account::open(input)?, CsvRow::writer(std::io::stdout()));
    while let Some(account) = accounts.read()? {
        csv.write(&CsvRow { account })?;
    }
    csv.finish().map(drop)
}

fn main() -> ExitCode {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/accounts.ebcdic");
    let input = std::env::args().nth(1).unwrap_or(sample.into());
    let Err(error) = convert(&input) else { return ExitCode::SUCCESS };
    eprintln!("{error:#}\n\nThe layout is {}", Account::LAYOUT);
    ExitCode::FAILURE
}
