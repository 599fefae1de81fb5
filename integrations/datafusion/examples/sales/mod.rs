//! What the client, the scheduler and the executors have in common.

/// A row of the files in `examples/data/sales`.
#[derive(flatfile::FlatFile)]
#[flatfile(header, delimiter = ';')]
pub struct Sale<'a> {
    #[flatfile(format = "%d.%m.%Y")]
    day: jiff::civil::Date,
    shop: &'a str,
    item: &'a str,
    #[flatfile(decimal = ',', thousands = '.', decimals = 2)]
    amount: rust_decimal::Decimal,
}

/// It serves as the logical codec and as the physical one.
#[cfg(feature = "ballista")]
pub fn codec() -> std::sync::Arc<flatfile_datafusion::FlatFileCodec> {
    flatfile_datafusion::FlatFileCodec::new().with::<Sale>().into()
}
