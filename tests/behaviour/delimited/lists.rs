//! Lists in one column, columns of one name, and text that takes the rest of its row.

use crate::support::{
    assert_both_ways, assert_mentions, read, read_error, read_warned, write_error,
};
use flatfile::FlatFile;

#[derive(FlatFile, Debug, PartialEq)]
struct Lists(#[flatfile(separator = ';')] Vec<u8>, #[flatfile(separator = ',')] Vec<String>);

#[test]
fn a_separator_parts_one_column() {
    let rows = [Lists(vec![1, 20], vec!["a".into(), "b".into()]), Lists(vec![3], vec![])];
    assert_both_ways(&rows, "1;20,\"a,b\"\n3,\n");
    assert_mentions(&read_error::<Lists>("1;x,a\n"), &["item 2", "\"x\""]);
    assert_mentions(&write_error(Lists(vec![], vec!["a,b".into()])), &["item 1", "`separator`"]);
    assert_mentions(&write_error(Lists(vec![1], vec![String::new()])), &["no items"]);
}

#[test]
fn items_take_the_value_options_in_a_fixed_width_column() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, decimal = ',', null = "NA")]
    struct Row(#[flatfile(width = 8, separator = '|')] Vec<Option<f64>>);

    assert_both_ways(&[Row(vec![Some(1.5), None]), Row(vec![None])], "1,5|NA  \nNA      \n");
}

#[test]
fn either_option_keeps_a_vec_from_other_columns() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Place {
        name: String,
        #[flatfile(separator = ',')]
        keywords: Vec<String>,
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Scores {
        #[flatfile(repeated)]
        n: Vec<u8>,
        #[flatfile(repeated)]
        m: [u8; 2],
        last: u8,
    }

    let (places, warnings) = read_warned::<Place>("id,name,keywords\n7,fjord,\"cold,deep\"");
    assert_eq!(places[0].keywords, ["cold", "deep"]);
    assert!(warnings.is_empty());
    let rows = [Scores { n: vec![1, 2], m: [3, 4], last: 5 }];
    assert_eq!(read::<Scores>("id,N,m,last,n,m\n9,1,3,5,2,4\n"), rows);
    assert_both_ways(&rows, "n,n,m,m,last\n1,2,3,4,5\n");
}

#[test]
fn text_takes_the_rest_of_the_row() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Log(u8, #[flatfile(rest)] String);

    assert_both_ways(
        &[Log(1, "a,\"b, c".into()), Log(2, "x\ny".into())],
        "1,a,\"b, c\n2,\"x\ny\"\n",
    );
    assert_eq!(read::<Log>("1,\"GET /\" 200,ok\n"), [Log(1, "\"GET /\" 200,ok".into())]);
}
