//! Writes the targets' first inputs under the folder that is given, each in a folder of its name.
//! `round_trip` needs none, since any bytes are values.

#[path = "../../tools/cargo-flatfile/tests/command/import_exports.rs"]
mod exports;

use flatfile_fuzz::{Subject, layouts};
use std::path::{Path, PathBuf};
use std::{fs, io};

fn of_layouts(layouts: Vec<Box<dyn Subject>>) -> Vec<Vec<u8>> {
    layouts.iter().zip(0..).flat_map(|(layout, index)| layout.seeds(index)).collect()
}

/// The project's files with these extensions, each after two bytes that choose the defaults.
fn of_files(folder: &str, extensions: &[&str]) -> io::Result<Vec<Vec<u8>>> {
    let mut seeds = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder))? {
        let path = entry?.path();
        if path.extension().is_some_and(|own| extensions.iter().any(|&wanted| own == wanted)) {
            seeds.push([vec![0; 2], fs::read(path)?].concat());
        }
    }
    Ok(seeds)
}

fn of_exports() -> Vec<Vec<u8>> {
    let text = "name=a|type=String|nullif=-|trim_type=both|position=0|length=3|width=3";
    let number = "name=b|type=BigNumber|format=#,##0.00|decimal=,|position=3|length=9|width=9";
    let date = "name=c|type=Date|format=yyyy-MM-dd|position=12|length=10|width=10";
    let steps = [
        "type=TextFileInput|separator=$[09]|enclosure=\"|header=Y|format=DOS|encoding=Cp1252",
        "type=TextFileInput2|file_type=Fixed|layout_paged=Y|nr_lines_per_page=1",
        "type=CsvInput|separator=;|header=N",
        "type=FixedInput|line_width=22|line_feed=N",
    ];
    let steps = steps.map(|settings| exports::pentaho(settings, &[text, number, date]));
    let source = "<SOURCE NAME='S' DATABASETYPE='Flat File'>\
        <FLATFILE DELIMITED='YES' DELIMITERS=',' QUOTE_CHARACTER='DOUBLE' NULL_CHARACTER='*'/>\
        <SOURCEFIELD NAME='a' DATATYPE='number' PRECISION='5' SCALE='2' FIELDNUMBER='1' \
        PHYSICALOFFSET='0' PHYSICALLENGTH='5'/></SOURCE>";
    let columns = ["name='a' dataType='number' length='3' startColumn='0'", "name='b' length='2'"];
    let profiles = ["fileType='delimited'", "fileType='datapositioned'"].map(|general| {
        exports::boomi(
            general,
            "<DelimitedOptions fileDelimiter='tabdelimited'/>",
            &[("R", &columns)],
        )
    });
    let others = [exports::powercenter(source), exports::dsx(), exports::SCHEMA.into()];
    let all = steps.into_iter().chain(profiles).chain(others);
    all.map(|export| [b"\0", export.as_bytes()].concat()).collect()
}

fn main() -> io::Result<()> {
    let root = PathBuf::from(std::env::args_os().nth(1).expect("give the folder for the seeds"));
    let copybooks =
        [of_files("tests/copybook/books", &["cpy"])?, of_files("examples/data", &["cpy"])?];
    for (target, seeds) in [
        ("copybook", copybooks.concat()),
        ("delimited", of_layouts(layouts::delimited::all())),
        ("fixed", of_layouts(layouts::fixed::all())),
        ("import", of_exports()),
        ("suggest", of_files("examples/data", &["csv", "txt"])?),
    ] {
        fs::create_dir_all(root.join(target))?;
        for (index, seed) in seeds.iter().enumerate() {
            fs::write(root.join(target).join(format!("seed-{index}")), seed)?;
        }
    }
    Ok(())
}
