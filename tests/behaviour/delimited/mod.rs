//! Delimited files: dialects, headers, overrides and errors.

/// Declares a record of so many optional texts, under the given options.
macro_rules! texts {
    ($name:ident[$count:literal] $($options:tt)*) => {
        #[derive(flatfile::FlatFile, Clone, Debug, PartialEq)]
        #[flatfile($($options)*)]
        struct $name([Option<String>; $count]);

        impl $name {
            #[allow(dead_code, reason = "some records are only read")]
            fn of(texts: [&str; $count]) -> $name {
                $name(texts.map($crate::delimited::optional))
            }
        }
    };
}

mod aligned;
mod columns;
mod corpus;
mod delimiters;
mod errors;
mod escapes;
mod etl_tools;
mod example;
mod headers;
mod lists;
mod loose;
mod marks;
mod nulls;
mod overrides;
mod peer;
mod quotes;
mod round_trip;
mod rows;
mod scanner;

/// Stands for `None` among texts.
const NULL: &str = "∅";

fn optional(text: &str) -> Option<String> {
    (text != NULL).then(|| text.into())
}

/// Up to `most` of the pieces, drawn at random and joined.
fn random_text(rng: &mut fastrand::Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}
