use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed, record_length = 5)]
struct Inner<const N: usize>(#[flatfile(width = 2)] [u8; N]);

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Outer(#[flatfile(flatten)] Inner<2>);

fn main() {
    flatfile::from_slice::<Outer>("").unwrap();
}
