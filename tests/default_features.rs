//! The crate with none of its features. Run it with `--no-default-features`.

#![cfg(not(feature = "full"))]

use flatfile::{Compression, ErrorKind, FlatFile};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header)]
struct Stock {
    item: String,
    count: Option<u32>,
}

#[test]
fn a_file_is_written_and_read() {
    let folder = tempfile::tempdir().unwrap();
    let (path, stock) =
        (folder.path().join("stock.csv"), Stock { item: "a,b".into(), count: None });
    let mut writer = Stock::create(&path).unwrap();
    writer.write(&stock).unwrap();
    writer.finish().unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), b"item,count\n\"a,b\",\n");
    assert_eq!(Stock::open(&path).unwrap().collect::<Result<Vec<_>, _>>().unwrap(), [stock]);
}

#[test]
fn what_needs_a_feature_is_refused_by_its_name() {
    let needs = [
        ("`gzip`", Stock::options().compression(Compression::Gzip)),
        ("`zip`", Stock::options().compression(Compression::Zip)),
        ("`ebcdic-dbcs`", Stock::options().encoding("ibm939")),
    ];
    for (feature, options) in needs {
        let error = options.reader(&b""[..]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Options);
        assert!(error.to_string().contains(feature), "{error}");
    }
}
