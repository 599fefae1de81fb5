//! Checks that the runtime's modules import one way.

use regex_lite::Regex;
use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// A module may name only those before it. The traits in `flat_file` and `group` tie all together,
/// so those modules may name any and be named by any.
const ORDER: [&str; 12] = [
    "error",
    "raw",
    "layout",
    "value",
    "plan",
    "column",
    "control",
    "read",
    "write",
    "generated",
    "io",
    "api",
];
const TRAITS: [&str; 3] = ["FlatFile", "Owned", "Group"];

/// Words and punctuation, without comments and literals.
fn tokens(source: &str) -> Vec<&str> {
    let ignored =
        r##"//.*|(?s:/\*.*?\*/|b?r#".*?"#|b?r"[^"]*"|"(\\.|[^"\\])*")|'(\\.[^']*|[^'\\])'"##;
    let token = Regex::new(&format!(r"{ignored}|(?<kept>\w+|::|\S)")).unwrap();
    token.captures_iter(source).filter_map(|found| Some(found.name("kept")?.as_str())).collect()
}

/// Takes a path or a tree of them off the front, and gives each path in full.
fn take_paths<'s>(tokens: &mut &[&'s str]) -> Vec<Vec<&'s str>> {
    let first = *tokens.split_off_first().unwrap_or(&"");
    if first == "{" {
        let mut paths = Vec::new();
        loop {
            match tokens {
                ["}", rest @ ..] => break *tokens = rest,
                [",", rest @ ..] | ["as", _, rest @ ..] => *tokens = rest,
                _ => paths.extend(take_paths(tokens)),
            }
        }
        return paths;
    }
    let ["::", rest @ ..] = tokens else { return vec![vec![first]] };
    *tokens = rest;
    take_paths(tokens).into_iter().map(|path| [vec![first], path].concat()).collect()
}

/// Where each name comes from that the crate's root re-exports.
fn exports(root: &str) -> HashMap<&str, &str> {
    let tokens = tokens(root);
    let (mut rest, mut exports) = (&tokens[..], HashMap::new());
    while !matches!(rest, [] | ["pub", "mod", ..]) {
        if rest.split_off_first() == Some(&"use") {
            let paths = take_paths(&mut rest).into_iter();
            // The derive macros share their traits' names.
            let paths = paths.filter(|path| path[0] != "flatfile_macros");
            exports.extend(paths.map(|path| (path[path.len() - 1], path[0])));
        }
    }
    exports
}

/// The paths that start from the crate's root, in a file that lies `depth` modules below it.
fn rooted_paths(source: &str, depth: usize) -> Vec<Vec<&str>> {
    let tokens = tokens(source);
    let (mut rest, mut paths, mut blocks) = (&tokens[..], Vec::new(), Vec::new());
    while let [first, others @ ..] = rest {
        match rest {
            ["crate" | "super", "::", ..] => {
                let depth = depth + blocks.iter().filter(|&&is_module| is_module).count();
                for path in take_paths(&mut rest) {
                    let steps = path.iter().take_while(|&&word| word == "super").count();
                    if *first == "crate" || steps >= depth {
                        paths.push(path[steps.max(1)..].to_vec());
                    }
                }
            }
            ["mod", _, "{", inside @ ..] => {
                blocks.push(true);
                rest = inside;
            }
            _ => {
                match *first {
                    "{" => blocks.push(false),
                    "}" => _ = blocks.pop(),
                    _ => {}
                }
                rest = others;
            }
        }
    }
    paths
}

/// The paths that the file may not use. Its name is relative to the root, as `read/mod.rs`.
fn wrong_paths(name: &str, source: &str, exports: &HashMap<&str, &str>) -> Vec<String> {
    let modules: Vec<_> =
        name.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect();
    let rank = |module: &str| ORDER.iter().position(|&known| known == module);
    let own = rank(modules[0]).unwrap_or_else(|| panic!("{name} has no place in `ORDER`"));
    let is_allowed = |path: &Vec<&str>| {
        let module = exports.get(path[0]).unwrap_or(&path[0]);
        match *module {
            "flat_file" | "group" => path.iter().any(|word| TRAITS.contains(word)),
            other_crate if other_crate.starts_with("flatfile_") => true,
            _ => rank(module).is_some_and(|theirs| theirs <= own),
        }
    };
    let paths = rooted_paths(source, modules.len()).into_iter();
    paths.filter(|path| !is_allowed(path)).map(|path| path.join("::")).collect()
}

#[test]
fn no_module_names_a_later_one() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("runtime/src");
    let root = fs::read_to_string(folder.join("lib.rs")).unwrap();
    let (exports, mut unread, mut faults) = (exports(&root), vec![folder.clone()], Vec::new());
    assert_eq!((exports["Options"], exports["Field"]), ("api", "value"));
    while let Some(path) = unread.pop() {
        let name = path.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() {
            unread.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if name.ends_with(".rs") && !["lib.rs", "flat_file.rs", "group.rs"].contains(&&*name)
        {
            let wrong = wrong_paths(&name, &fs::read_to_string(&path).unwrap(), &exports);
            faults.extend(wrong.iter().map(|path| format!("{name} names crate::{path}")));
        }
    }
    assert!(faults.is_empty(), "the order is {ORDER:?}, but\n{}", faults.join("\n"));
}

#[test]
fn every_way_to_name_a_later_module_is_found() {
    let exports = exports("pub use api::{Options}; pub use flat_file::{FlatFile, to_vec};");
    let source = r#"
        //! See [`crate::api::Reader`].
        use crate::{FlatFile, Options, error::Error as E, read::{self, cut::Cut}, to_vec};
        use super::{super::io::Source, write::Own};
        pub(crate) fn f() { ('"', "crate::api", crate::write::g::<u8>(), crate::value::h()); }
        mod inner { use super::super::api::Own; use super::super::super::*; }
    "#;
    let expected =
        ["Options", "read::self", "read::cut::Cut", "to_vec", "io::Source", "write::g::<", "*"];
    assert_eq!(wrong_paths("value/text.rs", source, &exports), expected);
    assert_eq!(wrong_paths("value/mod.rs", "use super::{plan, raw};", &exports), ["plan"]);
}
