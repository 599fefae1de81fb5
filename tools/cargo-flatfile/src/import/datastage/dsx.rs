//! The `BEGIN` and `END` blocks of a `.dsx`.

use anyhow::{Context, Result, bail, ensure};

const LONG_VALUE: &str = "=+=+=+=";
const DEEPEST: usize = 16;

#[derive(Default)]
pub struct Block<'a> {
    pub kind: &'a str,
    pub values: Vec<(&'a str, String)>,
    pub blocks: Vec<Block<'a>>,
}

impl Block<'_> {
    /// Empty if it is absent.
    pub fn value(&self, key: &str) -> &str {
        self.values.iter().find(|value| value.0 == key).map_or("", |value| &value.1)
    }
}

/// Returns a block around the whole file.
pub fn parse(text: &str) -> Result<Block<'_>> {
    let (mut block, mut outer) = (Block::default(), Vec::new());
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let (key, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let flaw = || format!("the .dsx is cut short or malformed at line {number}");
        match (key, rest.trim_start()) {
            ("", _) => {}
            ("BEGIN", kind) => {
                ensure!(outer.len() < DEEPEST, "line {number} nests blocks over {DEEPEST} deep");
                outer.push(std::mem::replace(&mut block, Block { kind, ..Block::default() }));
            }
            ("END", kind) => {
                let parent = outer.pop().filter(|_| kind == block.kind).with_context(flaw)?;
                let ended = std::mem::replace(&mut block, parent);
                block.blocks.push(ended);
            }
            (_, LONG_VALUE) => {
                let long = lines.by_ref().map(|line| line.0);
                let long: Vec<_> = long.take_while(|line| line.trim_end() != LONG_VALUE).collect();
                block.values.push((key, long.join("\n")));
            }
            (_, quoted) => match unquoted(quoted) {
                Some(value) => block.values.push((key, value)),
                None if matches!(block.kind, "" | "DSRECORD" | "DSSUBRECORD") => bail!(flaw()),
                // Compiled jobs are exported as lines of hexadecimal.
                None => {}
            },
        }
    }
    ensure!(outer.is_empty(), "the .dsx is cut short: {:?} has no END", block.kind);
    Ok(block)
}

fn unquoted(quoted: &str) -> Option<String> {
    let (mut rest, mut text) = (quoted.strip_prefix('"')?.strip_suffix('"')?, String::new());
    while let Some((before, after)) = rest.split_once('\\') {
        text += before;
        let (character, after) = match after.strip_prefix('(') {
            Some(coded) => {
                let (code, after) = coded.split_once(')')?;
                (char::from_u32(u32::from_str_radix(code, 16).ok()?)?, after)
            }
            None => after.chars().next().map(|first| (first, &after[first.len_utf8()..]))?,
        };
        text.push(character);
        rest = after;
    }
    Some(text + rest)
}
