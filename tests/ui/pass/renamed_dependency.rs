//! A crate in which `::flatfile` is something else.

extern crate core as flatfile;
extern crate flatfile as files;

#[derive(files::Field)]
#[flatfile(crate = files)]
struct Id(u8);

#[derive(files::FlatFile)]
#[flatfile(crate = files)]
struct Row(Id, char);

fn main() {
    assert_eq!(files::to_vec(&[Row(Id(1), 'a')]).unwrap(), b"1,a\n");
}
