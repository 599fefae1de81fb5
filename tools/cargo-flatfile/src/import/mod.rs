//! `cargo flatfile import`: the layout that an ETL tool has exported.
//!
//! Each tool's module fills a `Declaration`, `check` turns whatever would not compile into
//! remarks, and `print` writes the rest.

mod boomi;
mod check;
mod datastage;
mod input;
mod masks;
mod model;
mod options;
mod pentaho;
mod powercenter;
mod print;
mod settings;

use crate::rust::printable;
use anyhow::{Context, Result, anyhow, bail};
use model::Declaration;
use proc_macro2::TokenStream;
use std::collections::HashMap;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo flatfile import load.ktr --item 'Text file input' --name Customer
  cargo flatfile import jobs.dsx")]
pub struct Arguments {
    /// A Pentaho .ktr, Hop .hpl, PowerCenter XML export, DataStage .dsx or schema, or Boomi profile
    file: PathBuf,
    /// The step, source, target or stage. If there are several and none is named, they are listed
    #[arg(long, value_name = "NAME")]
    item: Option<String>,
}

/// A part of an export that describes a file. It is translated only if it is chosen.
struct Item<'a> {
    name: String,
    /// What tells it from another of that name.
    scope: String,
    translate: Box<dyn FnOnce() -> Result<Declaration> + 'a>,
}

impl<'a> Item<'a> {
    fn new(scope: &str, name: &str, translate: impl FnOnce() -> Result<Declaration> + 'a) -> Self {
        Item { name: name.into(), scope: scope.into(), translate: Box::new(translate) }
    }
}

pub fn declare(arguments: Arguments, name: Option<&str>) -> Result<TokenStream> {
    let path = || printable(&arguments.file.to_string_lossy());
    let text = input::read(&arguments.file).with_context(path)?;
    from_text(&text, |items| import(items, arguments.item.as_deref(), name)).with_context(path)
}

fn from_text(text: &str, import: impl Fn(Vec<Item>) -> Result<TokenStream>) -> Result<TokenStream> {
    const KINDS: &str = "no export of Pentaho, Hop, PowerCenter, DataStage or Boomi";
    if text.trim_start().starts_with('<') {
        let document = input::xml(text)?;
        let root = document.root_element();
        import(match root.tag_name().name() {
            "transformation" | "pipeline" => pentaho::items(root),
            "POWERMART" => powercenter::items(root),
            "Component" | "FlatFileProfile" => boomi::items(root),
            other => bail!("this is {KINDS}: its root element is <{}>", printable(other)),
        })
    } else if text.trim_start().starts_with("BEGIN ") {
        import(datastage::items(&datastage::dsx::parse(text)?))
    } else if datastage::schema::is_schema(text) {
        import(vec![Item::new("schema", "Record", || datastage::from_schema(text))])
    } else {
        bail!("this is {KINDS}; for a file of data, use `cargo flatfile suggest`")
    }
}

fn import(items: Vec<Item>, wanted: Option<&str>, name: Option<&str>) -> Result<TokenStream> {
    let item = choose(items, wanted)?;
    let checked = (item.translate)().and_then(check::settle);
    let declaration = checked.with_context(|| format!("{:?}", item.name))?;
    crate::needs::report(&print::crates(&declaration), &[]);
    Ok(print::declaration(declaration, &item.name, name))
}

fn choose<'a>(mut items: Vec<Item<'a>>, wanted: Option<&str>) -> Result<Item<'a>> {
    let labels = labels(&items);
    let found = match (wanted, items.len()) {
        (_, 0) => bail!("no step, source, target, stage or profile in it describes a flat file"),
        (None, 1) => Some(0),
        (None, _) => None,
        (Some(wanted), _) => {
            labels.iter().position(|label| label == wanted || *label == printable(wanted))
        }
    };
    let index = found.ok_or_else(|| {
        let cause = match wanted {
            None => "it describes several files".into(),
            Some(name) if items.iter().any(|item| item.name == name) => {
                format!("several items are named {name:?}")
            }
            Some(name) => format!("no item is named {name:?}"),
        };
        anyhow!("{cause}; give one of these to --item:\n  {}", labels.join("\n  "))
    })?;
    Ok(items.swap_remove(index))
}

/// What `--item` takes for each: its name, with its scope and then a number where names repeat.
fn labels(items: &[Item]) -> Vec<String> {
    let mut namesakes = HashMap::<&str, usize>::new();
    for item in items {
        *namesakes.entry(&item.name).or_default() += 1;
    }
    let mut seen = HashMap::<String, usize>::new();
    let label = |Item { name, scope, .. }: &Item| {
        let is_unique = namesakes[name.as_str()] == 1;
        let label = printable(&if is_unique { name.clone() } else { format!("{scope}/{name}") });
        match *seen.entry(label.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => label,
            count => format!("{label}#{count}"),
        }
    };
    items.iter().map(label).collect()
}
