use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(escape_sequences, skip_after_header = 1)]
struct LacksCompanions(u8);

#[derive(FlatFile)]
#[flatfile(terminator = "\n", write_terminator = "\r\n")]
struct TwoTerminators(u8);

#[derive(FlatFile)]
#[flatfile(terminator = "")]
struct DelimitedWithoutLines(u8);

#[derive(FlatFile)]
#[flatfile(fixed, terminator = "", comment = '#')]
struct CommentsWithoutLines(#[flatfile(width = 1)] u8);

#[derive(FlatFile)]
#[flatfile(page(header = 1))]
struct EmptyPages(u8);

fn main() {}
