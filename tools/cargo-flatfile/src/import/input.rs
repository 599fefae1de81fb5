//! From an export's bytes to its text, and to its XML.

use crate::rust::printable;
use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use roxmltree::{Document, Error, Node, ParsingOptions};
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MOST_MEBIBYTES: u64 = 128;
/// The parser takes memory for each tag, and compares each attribute of a tag with all the others.
const MOST_TAGS: usize = 4_000_000;
const MOST_ATTRIBUTES: usize = 10_000;
/// A declaration of the encoding stands within so many bytes of the start.
const HEAD: usize = 200;

pub fn read(path: &Path) -> Result<String> {
    let (file, limit, mut bytes) = (File::open(path)?, MOST_MEBIBYTES << 20, Vec::new());
    // A pipe does not know its length.
    let fits = file.metadata()?.len() <= limit
        && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
    ensure!(fits, "the file is larger than {MOST_MEBIBYTES} MiB; export fewer objects");
    let text = decode(&bytes)?;
    ensure!(!text.trim().is_empty(), "the file is empty");
    Ok(text)
}

fn decode(bytes: &[u8]) -> Result<String> {
    let (encoding, mark) = match Encoding::for_bom(bytes) {
        Some(marked) => marked,
        None if bytes.contains(&0) => bail!("the file is binary, and an export is text"),
        None => (declared_encoding(bytes).unwrap_or(UTF_8), 0),
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let name = encoding.name();
    Ok(text.with_context(|| format!("the file is binary, cut short or not in {name}"))?.into())
}

/// By the XML declaration, or the header of a `.dsx`.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]);
    let (_, after) = match head.starts_with("<?xml") {
        true => head.split("?>").next()?.split_once("encoding")?,
        false => head.split_once("CharacterSet")?,
    };
    let label = after.split(['"', '\'']).nth(1)?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Some(Encoding::for_label_no_replacement(label.as_bytes())?.output_encoding())
}

/// PowerCenter names a DTD, which is never opened.
pub fn xml(text: &str) -> Result<Document<'_>> {
    let tags = || text.split('<').skip(1);
    ensure!(
        tags().nth(MOST_TAGS).is_none(),
        "the XML has more than {MOST_TAGS} tags; export fewer objects"
    );
    ensure!(
        tags().all(|tag| tag.matches('=').nth(MOST_ATTRIBUTES).is_none()),
        "the XML has more than {MOST_ATTRIBUTES} `=` between one `<` and the next"
    );
    let parsed = match Document::parse(text) {
        // Even an entity inside the file could be repeated until memory is full.
        Err(Error::DtdDetected) if text.contains("<!ENTITY") => {
            bail!("the XML declares an entity, and entities are not expanded")
        }
        Err(Error::DtdDetected) => {
            let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
            Document::parse_with_options(text, options)
        }
        parsed => parsed,
    };
    parsed.map_err(|error| {
        anyhow!("the XML is cut short or malformed: {}", printable(&error.to_string()))
    })
}

pub fn children<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

pub fn descendants<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |child| child.tag_name().name() == name)
}

pub fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> &'a str {
    node.attribute(name).unwrap_or_default()
}
