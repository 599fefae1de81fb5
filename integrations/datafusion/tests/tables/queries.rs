//! Queries in one process: partitions, pushdown and bad records.

use crate::support::*;
use flatfile::FlatFile;

#[tokio::test]
async fn a_large_file_is_split_and_gives_every_record_once() {
    let folder = tempfile::tempdir().unwrap();
    let (csv, ebcdic) = (folder.path().join("a.csv"), folder.path().join("a.dat"));
    for (seed, count) in [(1, 40), (2, 997), (3, 30_000)] {
        write(&csv, make_sales(seed, count));
        write(&ebcdic, make_sales(seed, count).into_iter().map(fixed));
        for context in [session::<Sale>(&csv), session::<FixedSale>(&ebcdic)] {
            assert_eq!(partitions(&context).await, 4);
            assert_eq!(query(&context, BY_SHOP).await.unwrap(), by_shop(make_sales(seed, count)));
            assert_eq!(
                query(&context, "SELECT count(*) FROM t").await.unwrap(),
                [count.to_string()]
            );
        }
    }
}

#[tokio::test]
async fn a_compressed_file_is_one_partition() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.csv.gz", "a.zip"] {
        write(&folder.path().join(name), make_sales(1, 5000));
        let context = session::<Sale>(folder.path().join(name));
        assert_eq!(partitions(&context).await, 1);
        assert_eq!(query(&context, BY_SHOP).await.unwrap(), by_shop(make_sales(1, 5000)));
    }
}

#[tokio::test]
async fn a_file_with_totals_is_one_partition_and_is_checked() {
    #[derive(FlatFile)]
    enum Line {
        #[flatfile(tag = "I")]
        Item { cents: u32 },
        #[flatfile(tag = "E", totals(cents = sum(Item.cents)))]
        End { cents: u32 },
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    let context = session::<Line>(file.path());
    let sql = r#"SELECT count("Item".cents), min("Item".cents), sum("End".cents) FROM t"#;
    std::fs::write(&file, "I,2\n".repeat(1000) + "E,2000\n").unwrap();
    assert_eq!(partitions(&context).await, 1);
    assert_eq!(query(&context, sql).await.unwrap(), ["1000|2|2000"]);
    std::fs::write(&file, "I,2\n".repeat(1000) + "E,2001\n").unwrap();
    assert!(failure(&context, sql).await.contains(":1001: "));
}

#[tokio::test]
async fn a_bad_record_fails_the_query_with_the_readers_message() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let good = flatfile::to_vec(&make_sales(1, 3000)).unwrap();
    std::fs::write(&file, [&good[..], b"east,12x,late\n"].concat()).unwrap();
    let expected = Sale::open(&file).unwrap().find_map(Result::err).unwrap().to_string();
    let line = good.iter().filter(|&&byte| byte == b'\n').count() + 1;
    assert!(expected.starts_with(&format!("{}:{line}: field `cents`", file.path().display())));

    let context = session::<Sale>(file.path());
    for sql in [BY_SHOP, "SELECT count(*) FROM t", "SELECT shop FROM t"] {
        let message = failure(&context, sql).await;
        assert!(message.ends_with(&expected), "{message}");
    }
}

#[tokio::test]
async fn projection_and_limit_reach_the_scan() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("shop,cents,note\na,1,x\nb,2,y\n{}", "bad\n".repeat(1000)))
        .unwrap();
    let (context, sql) =
        (session::<Sale>(file.path()), "SELECT note, shop, cents + 1 FROM t LIMIT 2");
    assert_eq!(query(&context, sql).await.unwrap(), ["x|a|2", "y|b|3"]);
    let plan = query(&context, "EXPLAIN SELECT note FROM t LIMIT 2").await.unwrap().concat();
    assert!(plan.contains("projection=[note], limit=2, file_type=flatfile"), "{plan}");
}

#[tokio::test]
async fn parts_are_numbered_as_in_the_whole_file() {
    #[derive(FlatFile)]
    #[flatfile(header)]
    struct Row {
        n: u64,
        #[flatfile(row_number)]
        row: u64,
        #[flatfile(line_number)]
        line: u64,
        #[flatfile(file_name)]
        file: String,
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, (1..=2000).fold("n\n".to_owned(), |text, n| text + &format!("{n}\n")))
        .unwrap();
    let sql = "SELECT file, count(*) FROM t WHERE row = n AND line = n + 1 GROUP BY file";
    let expected = format!("{}|2000", file.path().display());
    assert_eq!(query(&session::<Row>(file.path()), sql).await.unwrap(), [expected]);
}

#[tokio::test]
async fn a_file_of_no_records_is_an_empty_table_and_an_empty_file_lacks_its_header() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let context = session::<Sale>(file.path());
    assert!(failure(&context, BY_SHOP).await.contains("header"));
    std::fs::write(&file, format!("shop,cents,note{}", "\n".repeat(1000))).unwrap();
    assert_eq!(query(&context, "SELECT count(*) FROM t").await.unwrap(), ["0"]);
}
