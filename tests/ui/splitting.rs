use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(strict, loose_quotes)]
struct StrictAndLoose(u8);

#[derive(FlatFile)]
#[flatfile(quote = false, loose_quotes)]
struct LooseWithoutQuotes(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = blanks, merge_delimiters)]
struct BlanksMerged(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = blanks, trailing_delimiter)]
struct BlanksTrailing(u8);

#[derive(FlatFile)]
#[flatfile(delimiter = blanks, null = "no value")]
struct NullHoldsABlank(Option<u8>);

#[derive(FlatFile)]
#[flatfile(escape_only_delimiters)]
struct NarrowWithoutEscape(u8);

#[derive(FlatFile)]
#[flatfile(escape = '\\', escape_only_delimiters, escape_sequences)]
struct NarrowWithSequences(u8);

#[derive(FlatFile)]
#[flatfile(escape = '\\', escape_only_delimiters, escape_escape = '^')]
struct NarrowWithEscapedEscape(u8);

#[derive(FlatFile)]
#[flatfile(other_line_ends = "text")]
struct OtherEndsWithoutTerminator(u8);

#[derive(FlatFile)]
#[flatfile(terminator = "~", other_line_ends = "error")]
struct OtherEndsAreText(u8);

fn main() {}
