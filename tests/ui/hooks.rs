use flatfile::FlatFile;

mod read_only {
    pub fn parse(text: &str) -> Result<u8, String> {
        text.parse().map_err(|_| String::new())
    }
}

fn is_even(number: &u8) -> bool {
    number % 2 == 0
}

#[derive(FlatFile)]
struct Hooks {
    #[flatfile(with = nowhere)]
    no_module: u8,
    #[flatfile(with = read_only)]
    no_writer: u8,
    #[flatfile(validate = nothing)]
    no_function: u8,
    #[flatfile(validate = is_even)]
    no_result: u8,
    #[flatfile(default = true)]
    other_type: u8,
}

fn main() {}
