use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Misspelt<'a> {
    #[flatfile(widht = 3)]
    name: &'a str,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct TooSmall {
    #[flatfile(pic = "9(3)")]
    count: u8,
}

#[derive(FlatFile)]
#[flatfile(fixed, record_length = 7)]
enum Outer<'a> {
    #[flatfile(tag = "A")]
    Flat {
        #[flatfile(flatten)]
        names: [Misspelt<'a>; 2],
    },
    #[flatfile(tag = "B", record_length = 4)]
    Small(TooSmall),
}

fn main() -> flatfile::Result<()> {
    let mut writer = Misspelt::create("out.txt")?;
    let mut reader = Misspelt::open("in.txt")?;
    while let Some(record) = reader.read()? {
        writer.write(&record)?;
    }
    println!("{}", Outer::LAYOUT);
    flatfile::from_slice::<TooSmall>("1")?;
    Ok(())
}
