//! US ACH payments. Checks a file's order and totals, or makes a file from a list of payments.
//!
//!     cargo run --example nacha [read [FILE]]
//!     cargo run --example nacha write [PAYMENTS]

use flatfile::FlatFile;
use std::io::{self, Write};
use std::process::ExitCode;

/// A file is padded to whole blocks of this many records.
const BLOCK: u64 = 10;

#[derive(FlatFile, Debug)]
#[flatfile(fixed, record_length = 94)]
#[flatfile(order = "FileHeader (BatchHeader (Entry Addenda*)+ BatchControl)* FileControl Padding*")]
pub(crate) enum Ach {
    FileHeader(FileHeader),
    BatchHeader(BatchHeader),
    Entry(Entry),
    Addenda(Addenda),
    #[flatfile(totals(
        entries = count(Entry, Addenda),
        hash = sum(Entry.routing) % 10_000_000_000,
        debits = sum(Entry.debit()),
        credits = sum(Entry.credit()),
    ))]
    BatchControl(BatchControl),
    #[flatfile(totals(
        batches = count(BatchHeader),
        entries = count(Entry, Addenda),
        hash = sum(Entry.routing) % 10_000_000_000,
        debits = sum(Entry.debit()),
        credits = sum(Entry.credit()),
    ))]
    FileControl(FileControl),
    #[flatfile(
        tag = "9999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999"
    )]
    Padding,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "1", literal(start = 35, value = "094101"))]
pub(crate) struct FileHeader {
    #[flatfile(width = 2, pad = '0')]
    priority: u8,
    #[flatfile(width = 10, align = "right")]
    destination: String,
    #[flatfile(width = 10, align = "right")]
    origin: String,
    #[flatfile(width = 10)]
    created: String,
    #[flatfile(width = 1)]
    modifier: char,
    #[flatfile(width = 23)]
    destination_name: String,
    #[flatfile(width = 23)]
    origin_name: String,
    #[flatfile(width = 8)]
    reference: String,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "5")]
pub(crate) struct BatchHeader {
    #[flatfile(width = 3)]
    service: u16,
    #[flatfile(width = 16)]
    company: String,
    #[flatfile(width = 20)]
    discretionary: String,
    #[flatfile(width = 10)]
    company_id: String,
    #[flatfile(width = 3)]
    class: String,
    #[flatfile(width = 10)]
    description: String,
    #[flatfile(width = 6)]
    descriptive_date: String,
    #[flatfile(width = 6)]
    effective_date: String,
    #[flatfile(width = 3)]
    settlement_day: String,
    #[flatfile(width = 1)]
    status: char,
    #[flatfile(width = 8, pad = '0')]
    bank: u32,
    #[flatfile(width = 7, pad = '0')]
    number: u32,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "6")]
pub(crate) struct Entry {
    #[flatfile(width = 2)]
    code: u8,
    #[flatfile(width = 8, pad = '0')]
    pub routing: u32,
    #[flatfile(width = 1)]
    check_digit: u32,
    #[flatfile(width = 17)]
    account: String,
    #[flatfile(width = 10, pad = '0')]
    cents: u64,
    #[flatfile(width = 15)]
    identification: String,
    #[flatfile(width = 22)]
    name: String,
    #[flatfile(width = 2)]
    discretionary: String,
    #[flatfile(width = 1)]
    has_addenda: bool,
    #[flatfile(width = 15, pad = '0')]
    trace: u64,
}

impl Entry {
    pub fn debit(&self) -> u64 {
        if self.code % 10 >= 5 { self.cents } else { 0 }
    }

    pub fn credit(&self) -> u64 {
        self.cents - self.debit()
    }
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, tag = "7")]
pub(crate) struct Addenda {
    #[flatfile(width = 2, pad = '0')]
    code: u8,
    #[flatfile(width = 80)]
    text: String,
    #[flatfile(width = 4, pad = '0')]
    number: u16,
    #[flatfile(width = 7)]
    entry: String,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "8")]
pub(crate) struct BatchControl {
    #[flatfile(width = 3)]
    service: u16,
    #[flatfile(width = 6, pad = '0')]
    pub entries: u32,
    #[flatfile(width = 10, pad = '0')]
    pub hash: u64,
    #[flatfile(width = 12, pad = '0')]
    pub debits: u64,
    #[flatfile(width = 12, pad = '0')]
    pub credits: u64,
    #[flatfile(width = 10)]
    company_id: String,
    #[flatfile(width = 19)]
    authentication: String,
    #[flatfile(start = 80, width = 8, pad = '0')]
    bank: u32,
    #[flatfile(width = 7, pad = '0')]
    number: u32,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "9")]
pub(crate) struct FileControl {
    #[flatfile(width = 6, pad = '0')]
    pub batches: u32,
    #[flatfile(width = 6, pad = '0')]
    blocks: u64,
    #[flatfile(width = 8, pad = '0')]
    pub entries: u32,
    #[flatfile(width = 10, pad = '0')]
    pub hash: u64,
    #[flatfile(width = 12, pad = '0')]
    pub debits: u64,
    #[flatfile(width = 12, pad = '0', filler_after = 39)]
    pub credits: u64,
}

/// A row of the plain list. Each run of one purpose becomes a batch.
#[derive(FlatFile)]
#[flatfile(header)]
struct Payment {
    purpose: String,
    name: String,
    routing: u32,
    account: String,
    /// Negative to collect money.
    cents: i64,
    note: Option<String>,
}

const BANK: u32 = 12345678;
const COMPANY: &str = "EXAMPLE TOOLS";
const COMPANY_ID: &str = "1000000001";
const CREDITS_AND_DEBITS: u16 = 200;

fn write_batch(
    writer: &mut flatfile::Writer<Ach, impl Write>,
    number: u32,
    payments: &[Payment],
) -> flatfile::Result<()> {
    writer.write(&Ach::BatchHeader(BatchHeader {
        service: CREDITS_AND_DEBITS,
        company: COMPANY.into(),
        company_id: COMPANY_ID.into(),
        class: "CCD".into(),
        description: payments[0].purpose.clone(),
        effective_date: "260302".into(),
        status: '1',
        bank: BANK,
        number,
        ..Default::default()
    }))?;
    for payment in payments {
        let entry = writer.records();
        writer.write(&Ach::Entry(Entry {
            code: if payment.cents < 0 { 27 } else { 22 },
            routing: payment.routing / 10,
            check_digit: payment.routing % 10,
            account: payment.account.clone(),
            cents: payment.cents.unsigned_abs(),
            name: payment.name.clone(),
            has_addenda: payment.note.is_some(),
            trace: u64::from(BANK) * 10_000_000 + entry,
            ..Default::default()
        }))?;
        if let Some(text) = payment.note.clone() {
            let entry = format!("{entry:07}");
            writer.write(&Ach::Addenda(Addenda { code: 5, text, number: 1, entry }))?;
        }
    }
    let mut control = Ach::BatchControl(BatchControl {
        service: CREDITS_AND_DEBITS,
        company_id: COMPANY_ID.into(),
        bank: BANK,
        number,
        ..Default::default()
    });
    writer.fill_totals(&mut control)?;
    writer.write(&control)
}

fn write(path: &str) -> flatfile::Result<()> {
    let payments: Vec<Payment> = Payment::open(path)?.collect::<Result<_, _>>()?;
    let mut writer = Ach::writer(Vec::new());
    writer.write(&Ach::FileHeader(FileHeader {
        priority: 1,
        destination: "123456780".into(),
        origin: COMPANY_ID.into(),
        created: "2602271800".into(),
        modifier: 'A',
        destination_name: "EXAMPLE BANK".into(),
        origin_name: COMPANY.into(),
        ..Default::default()
    }))?;
    for (number, batch) in (1..).zip(payments.chunk_by(|one, next| one.purpose == next.purpose)) {
        write_batch(&mut writer, number, batch)?;
    }
    let blocks = (writer.records() + 1).div_ceil(BLOCK);
    let mut control = Ach::FileControl(FileControl { blocks, ..Default::default() });
    writer.fill_totals(&mut control)?;
    writer.write(&control)?;
    while writer.records() < blocks * BLOCK {
        writer.write(&Ach::Padding)?;
    }
    Ok(io::stdout().write_all(&writer.finish()?)?)
}

fn read(path: &str) -> flatfile::Result<()> {
    let dollars = |cents: u64| format!("${}.{:02}", cents / 100, cents % 100);
    for record in Ach::open(path)? {
        match record? {
            Ach::BatchHeader(batch) => println!("batch {}: {}", batch.number, batch.description),
            Ach::Entry(entry) => {
                let direction = if entry.debit() > 0 { "from" } else { "to" };
                println!("  {} {direction} {}", dollars(entry.cents), entry.name);
            }
            Ach::FileControl(FileControl { debits, credits, .. }) => {
                println!("debits {}, credits {}", dollars(debits), dollars(credits));
            }
            _ => {}
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let sample = |name| format!("{}/examples/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut arguments = std::env::args().skip(1);
    let outcome = match (arguments.next().as_deref(), arguments.next()) {
        (None | Some("read"), path) => read(&path.unwrap_or(sample("nacha.ach"))),
        (Some("write"), path) => write(&path.unwrap_or(sample("nacha-payments.csv"))),
        _ => Err(io::Error::other("usage: nacha read [FILE] | nacha write [PAYMENTS]").into()),
    };
    if let Err(error) = outcome {
        eprintln!("{error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
