//! Errors that are first shown after their reader, and the bytes that it read, have gone.

use flatfile::{Error, FlatFile, Owned};

fn errors<T: Owned>(input: String) -> Vec<Error> {
    T::options().reader(input.as_bytes()).unwrap().filter_map(Result::err).collect()
}

#[test]
fn an_error_still_has_its_text_and_remedy_on_another_thread() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Sale {
        id: u32,
        amount: f64,
    }
    let input = format!("1,2\n2,NA\nTotal,3,4\n{}", "3,4.5\n".repeat(30_000));
    let errors = errors::<Sale>(input);
    let show = move || errors.iter().map(Error::to_string).collect::<Vec<_>>();
    assert_eq!(
        std::thread::spawn(show).join().unwrap(),
        [
            "line 2: field `amount`: \"NA\" is not a number; \
             if it means no value, declare `null = \"NA\"` on an `Option`",
            "line 3: the row \"Total,3,4\" has 3 columns, but `Sale` has 2; \
             if this line holds totals and ends the file, drop it with `footer_rows`",
        ]
    );
}

#[test]
fn each_long_row_names_its_own_items() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Series {
        values: Vec<u32>,
    }
    let input = format!("1,x\n{}x\n1,2,3\n", "x,".repeat(40_000));
    let errors = errors::<Series>(input);
    let [short, long] = &errors[..] else { panic!("{} errors", errors.len()) };
    assert_eq!(short.field(), Some("values_2"));
    assert_eq!(long.field(), Some("values_1"));
    assert_eq!(long.others().len(), 100);
    assert_eq!(long.others()[99].field(), Some("values_101"));
}
