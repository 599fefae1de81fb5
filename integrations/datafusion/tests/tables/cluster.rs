//! Queries on a Ballista cluster.

use crate::members::{self, Cluster};
use crate::support::*;
use datafusion::error::Result;
use flatfile::FlatFile;
use std::path::PathBuf;
use std::time::Duration;

fn write_csv(cluster: &Cluster) -> PathBuf {
    let path = cluster.folder.path().join("sales.csv");
    write(&path, make_sales(1, 30_000));
    register::<members::Sale>(&cluster.client, &path);
    path
}

/// Runs the query, and `meanwhile` once all executors are in the middle of reading this type.
async fn with_all_at_work(
    cluster: &mut Cluster,
    name: &str,
    meanwhile: impl FnOnce(&mut Cluster),
) -> Result<Vec<String>> {
    let (hold, client) = (cluster.hold(), cluster.client.clone());
    let answer = tokio::spawn(async move { query(&client, BY_SHOP).await });
    wait_until("all executors at work", || cluster.have_all_read(name) || answer.is_finished())
        .await;
    assert!(cluster.have_all_read(name), "{:?}", answer.await);
    meanwhile(cluster);
    drop(hold);
    tokio::time::timeout(Duration::from_secs(180), answer).await.expect("the query hangs").unwrap()
}

#[tokio::test]
async fn two_executors_give_the_serial_readers_answer() {
    let mut cluster = Cluster::start("same", &["same", "same"]).await;
    let serial = by_shop(Sale::open(write_csv(&cluster)).unwrap().map(Result::unwrap));
    assert_eq!(with_all_at_work(&mut cluster, "Sale", |_| {}).await.unwrap(), serial);

    let others = [
        ("SELECT count(*) FROM (SELECT shop FROM t LIMIT 7)", "7"),
        ("SELECT count(*) FROM (SELECT shop FROM t LIMIT 4294967297)", "30000"),
        ("SELECT count(*) FROM (SELECT cents FROM t UNION ALL SELECT cents FROM t)", "60000"),
        ("SELECT count(*) FROM t JOIN (SELECT DISTINCT shop FROM t) s USING (shop)", "30000"),
    ];
    for (sql, answer) in others {
        assert_eq!(query(&cluster.client, sql).await.unwrap(), [answer], "{sql}");
    }

    let path = cluster.folder.path().join("sales.dat");
    write(&path, make_sales(2, 30_000).into_iter().map(fixed));
    register::<members::FixedSale>(&cluster.client, cluster.folder.path().join("*.dat"));
    let sales = FixedSale::open(path).unwrap().map(Result::unwrap);
    let serial = by_shop(sales.map(|FixedSale { shop, cents, note }| Sale { shop, cents, note }));
    assert_eq!(with_all_at_work(&mut cluster, "FixedSale", |_| {}).await.unwrap(), serial);
}

#[tokio::test]
async fn killing_an_executor_gives_the_same_answer_or_an_error() {
    let mut cluster = Cluster::start("same", &["same", "same"]).await;
    write_csv(&cluster);
    match with_all_at_work(&mut cluster, "Sale", |cluster| drop(cluster.executors.pop())).await {
        Ok(answer) => assert_eq!(answer, by_shop(make_sales(1, 30_000))),
        Err(error) => eprintln!("The query has failed, as it may: {error}"),
    }
}

#[tokio::test]
async fn a_changed_file_and_a_bad_record_reach_the_client() {
    let mut cluster = Cluster::start("same", &["same"]).await;
    let (path, bad) =
        (write_csv(&cluster), format!("shop,cents,note\n{}b,x,\n", "a,1,\n".repeat(999)));
    let outcome =
        with_all_at_work(&mut cluster, "Sale", |_| std::fs::write(&path, bad).unwrap()).await;
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains("the file has changed since the query was planned"), "{message}");

    let message = failure(&cluster.client, BY_SHOP).await;
    assert!(message.contains("sales.csv:1001: field `cents`"), "{message}");
}

#[tokio::test]
async fn a_member_with_another_layout_refuses_the_plan() {
    for (scheduler, executor) in [("same", "other"), ("other", "same")] {
        let cluster = Cluster::start(scheduler, &[executor]).await;
        write_csv(&cluster);
        let message = failure(&cluster.client, BY_SHOP).await;
        assert!(message.contains("was built with another layout of `Sale`"), "{message}");

        register::<FixedSale>(&cluster.client, cluster.folder.path());
        let message = failure(&cluster.client, BY_SHOP).await;
        assert!(
            message.contains("the table t is of no record type in the `FlatFileCodec`"),
            "{message}"
        );
    }
}

#[test]
fn a_codec_takes_choices_from_a_copybook() {
    #[flatfile::copybook("../../examples/data/EVENT.cpy")]
    #[flatfile(encoding = "ibm037", terminator = "")]
    mod book {
        #[flatfile(by = kind)]
        enum Details {
            #[flatfile(when = "P")]
            Payment,
            #[flatfile(when = "M")]
            MoveHouse,
        }
    }

    let codec = flatfile_datafusion::FlatFileCodec::new().with::<book::Event>();
    assert_eq!(format!("{codec:?}"), r#"FlatFileCodec { types: ["Event"], .. }"#);
}
