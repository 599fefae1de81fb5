use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(delimiter = '"')]
struct DelimiterIsTheDefaultQuote(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = "|", quote = '|')]
struct DelimiterIsTheQuote(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = '\\', escape = '\\')]
struct DelimiterIsTheEscape(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = ";", terminator = ";")]
struct DelimiterIsTheTerminator(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = "")]
struct EmptyDelimiter(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = '\0')]
struct NulDelimiter(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = '\u{85}')]
struct UnprintableDelimiter(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = "|", null = "a|b")]
struct NullHoldsTheDelimiter(Option<u8>, #[flatfile(null = "|")] Option<u8>);

fn main() {}
