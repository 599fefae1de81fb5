//! Converts an EBCDIC extract to CSV, with the layout taken from its copybook.
//!
//!     cargo run --example copybook [FILE]

use flatfile::FlatFile;

#[flatfile::copybook("examples/data/POLICY.cpy", strip_prefix = "POL-")]
#[flatfile(encoding = "ibm037", terminator = "")]
mod extract {
    struct Policy {
        #[flatfile(format = "%Y%m%d")]
        start: jiff::civil::Date,
        #[flatfile(null_char = [0x40, 0x00])]
        premium: Option<_>,
    }
}

/// A delimited struct that flattens the record has its columns as text, under their COBOL names.
#[derive(FlatFile)]
#[flatfile(header)]
struct Row(#[flatfile(flatten)] extract::Policy);

fn main() -> flatfile::Result<()> {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/policies.ebcdic");
    let path = std::env::args().nth(1).unwrap_or_else(|| sample.into());
    let mut csv = Row::writer(std::io::stdout().lock());
    for policy in extract::Policy::open(path)? {
        csv.write(&Row(policy?))?;
    }
    csv.finish().map(drop)
}
