//! Files, folders, patterns and object stores.

use crate::support::*;
use datafusion::execution::object_store::ObjectStoreUrl;
use datafusion::object_store::{ObjectStoreExt, chunked::ChunkedStore, memory::InMemory};
use datafusion::prelude::SessionContext;
use flatfile_datafusion::FlatFileTable;
use std::sync::Arc;

const COUNT: &str = "SELECT count(*) FROM t";

async fn count(table: FlatFileTable<Sale>) -> usize {
    SessionContext::new().read_table(Arc::new(table)).unwrap().count().await.unwrap()
}

#[tokio::test]
async fn a_folder_has_all_its_files_but_the_hidden_ones() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.csv", 1),
        ("é #%20.csv", 2),
        ("2026/03/c.csv.gz", 4),
        (".a.csv", 8),
        (".old/d.csv", 16),
    ];
    files.iter().for_each(|&(name, count)| write(&folder.path().join(name), make_sales(1, count)));
    let table = |names: &[&str]| {
        let locations = names.iter().map(|name| format!("{}{name}", folder.path().display()));
        FlatFileTable::<Sale>::new(locations).unwrap()
    };
    assert_eq!(count(table(&[""])).await, 7);
    assert_eq!(count(table(&["/"]).with_suffix(".gz")).await, 4);
    assert_eq!(count(table(&["/*.csv"])).await, 3);
    assert_eq!(count(table(&["/2026", "/.a.csv", "/2026/03/c.csv.gz"])).await, 12);
}

/// The number of rows at each location, where each file has twice as many as the one before.
async fn counts<const N: usize>(files: &[&str], locations: [&str; N]) -> Vec<usize> {
    let (folder, mut counts) = (tempfile::tempdir().unwrap(), Vec::new());
    for (index, name) in files.iter().enumerate() {
        write(&folder.path().join(name), make_sales(1, 1 << index));
    }
    for location in locations.map(|location| folder.path().join(location)) {
        counts.push(count(FlatFileTable::new([location.to_str().unwrap()]).unwrap()).await);
    }
    counts
}

#[tokio::test]
async fn a_pattern_sees_names_with_an_equals_sign() {
    let files = ["a.csv", "a=1.csv", "year=2025/a.csv", "year=2026/b.csv"];
    let patterns = ["*.csv", "a*.csv", "year=*/*.csv", "year=202[6]/*"];
    assert_eq!(counts(&files, patterns).await, [15, 3, 12, 8]);
}

#[tokio::test]
async fn a_path_that_exists_is_no_pattern() {
    let files = ["a1.csv", "a[1].csv", "[old] %20#/b.csv"];
    let locations = ["a[1].csv", "a[12].csv", "[old] %20#", "[old] %20#/../a1.csv"];
    assert_eq!(counts(&files, locations).await, [2, 1, 4, 1]);
}

#[tokio::test]
async fn each_query_lists_the_files_again() {
    let folder = tempfile::tempdir().unwrap();
    let context = session::<Sale>(folder.path());
    assert!(failure(&context, COUNT).await.contains("there is no file at file:///"));
    for (name, total) in [("a.csv", "3"), ("b.csv", "6")] {
        write(&folder.path().join(name), make_sales(1, 3));
        assert_eq!(query(&context, COUNT).await.unwrap(), [total]);
    }
}

#[tokio::test]
async fn an_object_is_split_and_named_by_its_url() {
    let store = Arc::new(ChunkedStore::new(Arc::new(InMemory::new()), 999));
    let file = flatfile::to_vec(&make_sales(5, 4000)).unwrap();
    store.put(&"in/a.csv".into(), file.into()).await.unwrap();
    let context = session::<Sale>("memory://bucket/in");
    context.register_object_store(
        ObjectStoreUrl::parse("memory://bucket").unwrap().as_ref(),
        store.clone(),
    );
    assert_eq!(partitions(&context).await, 4);
    assert_eq!(query(&context, BY_SHOP).await.unwrap(), by_shop(make_sales(5, 4000)));

    store.put(&"in/b.csv".into(), "shop,cents,note\na,x,\n".into()).await.unwrap();
    assert!(failure(&context, COUNT).await.contains("memory://bucket/in/b.csv:2: field `cents`"));
}

#[test]
fn a_table_is_in_one_store() {
    let refusal =
        |locations: &[&str]| FlatFileTable::<Sale>::new(locations).unwrap_err().to_string();
    assert!(refusal(&["memory://a/x", "memory://b/x"]).contains("are in different stores"));
    assert!(refusal(&[]).contains("a table needs a location"));
}
