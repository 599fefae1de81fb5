//! Lists the products in a Japanese host file, and can write them again in Shift_JIS for a PC.
//!
//!     cargo run --example japanese [INPUT [OUTPUT]]

use flatfile::FlatFile;
use std::process::ExitCode;

#[derive(FlatFile)]
#[flatfile(fixed, encoding = "ibm939", terminator = "", record_length = 60)]
struct Product<'a> {
    #[flatfile(width = 5)]
    code: &'a str,
    /// All double-byte, so the host stores no shifts.
    #[flatfile(width = 16, shift_state = "out")]
    name: &'a str,
    /// Half-width katakana, which are single bytes.
    #[flatfile(width = 12, shift_state = "in")]
    reading: &'a str,
    /// Mixed: shift-out and shift-in bytes stand around each double-byte stretch.
    #[flatfile(width = 20)]
    size: &'a str,
    #[flatfile(width = 7, pad = '0')]
    yen: u32,
}

fn list(input: &str, output: Option<String>) -> flatfile::Result<()> {
    let mut products = Product::open(input)?;
    let create = |path| Product::options().encoding("shift_jis").terminator("\r\n").create(path);
    let mut copy = output.map(create).transpose()?;
    while let Some(product) = products.read()? {
        let Product { code, name, reading, size, yen } = product;
        println!("{code} {name} ({reading}) {size} {yen}円");
        if let Some(copy) = &mut copy {
            copy.write(&product)?;
        }
    }
    copy.map_or(Ok(()), |copy| copy.finish().map(drop))
}

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/products.ibm939");
    let input = arguments.next().unwrap_or(sample.into());
    let Err(error) = list(&input, arguments.next()) else { return ExitCode::SUCCESS };
    eprintln!("{error:#}");
    ExitCode::FAILURE
}
