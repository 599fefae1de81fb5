//! Records of hundreds of fields, within the compiler's default limits.

use flatfile::FlatFile;

macro_rules! three_hundred {
    (times ten: $($field:tt)*) => {
        #[derive(FlatFile)]
        #[flatfile(fixed, record_length = 900)]
        struct Wide(
            $($field)* $($field)* $($field)* $($field)* $($field)*
            $($field)* $($field)* $($field)* $($field)* $($field)*
        );
    };
    (times five: $($field:tt)*) => {
        three_hundred!(times ten: $($field)* $($field)* $($field)* $($field)* $($field)*);
    };
    ($($type:ty),*) => {
        three_hundred!(times five: $(#[flatfile(width = 3)] $type,)*);
    };
}

three_hundred!(u16, i32, u64, Option<u16>, i16, u32);

#[test]
fn three_hundred_fields_read_and_write() {
    let line: String = (0..300).map(|column| format!("{column:3}")).collect();
    let file = format!("{line}\n{line}\n");
    let records: Vec<Wide> = flatfile::from_slice(&file).unwrap();
    assert_eq!((records[1].0, records[1].153, records[1].299), (0, Some(153), 299));
    assert_eq!(flatfile::to_vec(&records).unwrap(), file.as_bytes());
}
