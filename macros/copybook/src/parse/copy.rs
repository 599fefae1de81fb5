//! Reads the files, and resolves COPY and REPLACING.

use super::lines::{self, Margins};
use super::tokens::{Kind, Token, scan};
use crate::error::{Error, Result};
use crate::settings::Settings;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

const DEEPEST_COPY: usize = 16;
const MOST_COPIES: usize = 1000;
/// For all the source together, and again for all that REPLACING puts into it.
const MOST_BYTES: usize = 4 << 20;
/// How often one rule replaces within one word.
const MOST_IN_A_WORD: usize = 8;
const EXTENSIONS: [&str; 7] = ["", ".cpy", ".CPY", ".cbl", ".CBL", ".cob", ".COB"];

pub fn tokens(settings: &Settings, margins: Margins) -> Result<(Vec<Token>, Vec<PathBuf>)> {
    let mut reader = Reader {
        settings,
        margins,
        files: Vec::new(),
        open: Vec::new(),
        copies: 0,
        bytes: 0,
        added: 0,
    };
    let path = settings.directory.join(&settings.path);
    let tokens = reader
        .file(&path)
        .map_err(|error| Error::new(format!("cannot read {}: {error}", path.display())))?;
    let kinds = |text: &str| {
        let tokens = scan(&lines::split("", text.as_bytes(), Margins::None));
        tokens.into_iter().map(|token| token.kind).collect()
    };
    let rule =
        |(old, new): &(String, String)| Rule { old: kinds(old), new: kinds(new), part: Part::Any };
    let rules: Vec<_> = settings.replacing.iter().map(rule).collect();
    Ok((reader.replace(tokens, &rules)?, reader.files))
}

struct Reader<'s> {
    settings: &'s Settings,
    margins: Margins,
    files: Vec<PathBuf>,
    /// The files that are being copied, from the outermost on.
    open: Vec<PathBuf>,
    copies: usize,
    bytes: usize,
    added: usize,
}

struct Rule {
    old: Vec<Kind>,
    new: Vec<Kind>,
    part: Part,
}

#[derive(Clone, Copy)]
enum Part {
    Any,
    Leading,
    Trailing,
}

impl Reader<'_> {
    fn file(&mut self, path: &Path) -> io::Result<Vec<Token>> {
        let (mut bytes, room) = (Vec::new(), MOST_BYTES - self.bytes);
        std::fs::File::open(path)?.take(room as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > room {
            return Err(io::Error::other(format!(
                "a copybook and its copies have at most {} MiB",
                MOST_BYTES >> 20
            )));
        }
        self.bytes += bytes.len();
        if !self.files.iter().any(|file| file == path) {
            self.files.push(path.into());
        }
        let name = path.strip_prefix(&self.settings.directory).unwrap_or(path).to_string_lossy();
        let own = scan(&lines::split(&name, &bytes, self.margins));
        self.open.push(path.canonicalize()?);
        let (mut tokens, mut rest) = (Vec::new(), &own[..]);
        while let [token, tail @ ..] = rest {
            rest = tail;
            if !token.is_among(&["COPY"]) {
                tokens.push(token.clone());
                continue;
            }
            match self.copy(path, &mut rest) {
                Ok(copied) => tokens.extend(copied),
                Err(message) => {
                    tokens.push(Token { kind: Kind::Fault(message), ..token.clone() });
                    break;
                }
            }
        }
        self.open.pop();
        Ok(tokens)
    }

    /// Takes the rest of a COPY statement, and gives what it stands for.
    fn copy(
        &mut self,
        from: &Path,
        rest: &mut &[Token],
    ) -> std::result::Result<Vec<Token>, String> {
        let (member, library, rules) = statement(rest)
            .ok_or("write `COPY NAME.` or `COPY NAME REPLACING ==OLD== BY ==NEW==.`")?;
        let path = self.find(from, &member, library.as_deref())?;
        self.copies += 1;
        if path.canonicalize().is_ok_and(|path| self.open.contains(&path)) {
            return Err(format!(
                "COPY {member} makes a loop, as that file is being copied already"
            ));
        } else if self.open.len() > DEEPEST_COPY {
            return Err(format!("COPY nests at most {DEEPEST_COPY} deep"));
        } else if self.copies > MOST_COPIES {
            return Err(format!(
                "a copybook has at most {MOST_COPIES} COPY statements, with those that it copies"
            ));
        }
        let tokens = self.file(&path).map_err(|error| format!("cannot read {member}: {error}"))?;
        self.replace(tokens, &rules).map_err(|error| error.to_string())
    }

    fn find(
        &self,
        from: &Path,
        member: &str,
        library: Option<&str>,
    ) -> std::result::Result<PathBuf, String> {
        let stays_inside = |name: &str| {
            Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        if !stays_inside(member) || !library.is_none_or(stays_inside) {
            return Err(
                "COPY takes a name inside a directory; give the directory as `include = [\"dir\"]`"
                    .into(),
            );
        }
        let included = self.settings.include.iter().map(|it| self.settings.directory.join(it));
        for directory in from.parent().map(Path::to_path_buf).into_iter().chain(included) {
            for directory in
                library.map(|library| directory.join(library)).into_iter().chain([directory])
            {
                for name in [member.into(), member.to_uppercase(), member.to_lowercase()] {
                    let mut paths = EXTENSIONS
                        .iter()
                        .map(|extension| directory.join(format!("{name}{extension}")));
                    if let Some(path) = paths.find(|path| path.is_file()) {
                        return Ok(path);
                    }
                }
            }
        }
        Err(format!(
            "COPY {member} names no file beside this one; give its directory as `include = [\"dir\"]`"
        ))
    }

    fn replace(&mut self, tokens: Vec<Token>, rules: &[Rule]) -> Result<Vec<Token>> {
        if rules.is_empty() {
            return Ok(tokens);
        }
        let (mut replaced, mut rest) = (Vec::new(), &tokens[..]);
        while let [first, ..] = rest {
            let (taken, kinds) = match rules.iter().find(|rule| rule.begins(rest)) {
                Some(rule) => (rule.old.len(), rule.new.clone()),
                None => (1, vec![within_word(&first.kind, rules)]),
            };
            if kinds != std::slice::from_ref(&first.kind) {
                self.added += kinds.iter().map(size).sum::<usize>();
            }
            if self.added > MOST_BYTES {
                return Err(Error::new(format!("REPLACING adds at most {} MiB", MOST_BYTES >> 20)));
            }
            let mut comments = first.comments.clone();
            let token = |kind| Token {
                kind,
                place: first.place.clone(),
                comments: std::mem::take(&mut comments),
            };
            replaced.extend(kinds.into_iter().map(token));
            rest = &rest[taken..];
        }
        Ok(replaced)
    }
}

fn size(kind: &Kind) -> usize {
    match kind {
        Kind::Word(text) | Kind::Quoted(_, text) | Kind::Fault(text) => text.len() + 1,
        Kind::Period | Kind::Fence => 1,
    }
}

fn within_word(kind: &Kind, rules: &[Rule]) -> Kind {
    let Kind::Word(word) = kind else { return kind.clone() };
    let mut word = word.clone();
    for rule in rules {
        let (old, new) = match (&rule.old[..], &rule.new[..]) {
            ([Kind::Word(old)], [Kind::Word(new)]) => (old.to_ascii_uppercase(), new.as_str()),
            ([Kind::Word(old)], []) => (old.to_ascii_uppercase(), ""),
            _ => continue,
        };
        let capitals = word.to_ascii_uppercase();
        let is_whole_word =
            old.starts_with(char::is_alphanumeric) && old.ends_with(char::is_alphanumeric);
        let places =
            |text: &str, skip| Vec::from_iter(capitals.match_indices(text).map(|it| it.0 + skip));
        let found = match rule.part {
            Part::Leading => Vec::from_iter(capitals.starts_with(&old).then_some(0)),
            Part::Trailing => Vec::from_iter(capitals.strip_suffix(&old).map(str::len)),
            // Parentheses set off a word, as in `X(SIZE)`.
            Part::Any if is_whole_word => places(&format!("({old})"), 1),
            Part::Any => places(&old, 0),
        };
        for &at in found.iter().take(MOST_IN_A_WORD).rev() {
            word.replace_range(at..at + old.len(), new);
        }
    }
    Kind::Word(word)
}

impl Rule {
    fn begins(&self, tokens: &[Token]) -> bool {
        let is_same = |(old, token): (&Kind, &Token)| match old {
            Kind::Word(word) => token.is_among(&[word]),
            _ => *old == token.kind,
        };
        (1..=tokens.len()).contains(&self.old.len()) && self.old.iter().zip(tokens).all(is_same)
    }
}

/// The member, the library and the replacements of a COPY statement.
fn statement(rest: &mut &[Token]) -> Option<(String, Option<String>, Vec<Rule>)> {
    fn take(rest: &mut &[Token], words: &[&str]) -> bool {
        rest.first().is_some_and(|token| token.is_among(words)) && rest.split_off_first().is_some()
    }
    let name = |rest: &mut &[Token]| match &rest.split_off_first()?.kind {
        Kind::Word(name) | Kind::Quoted(_, name) => Some(name.clone()),
        _ => None,
    };
    let operand = |rest: &mut &[Token]| {
        let first = &rest.split_off_first()?.kind;
        if *first != Kind::Fence {
            return Some(vec![first.clone()]);
        }
        let length = rest.iter().position(|token| token.kind == Kind::Fence)?;
        let text = &rest.split_off(..=length)?[..length];
        Some(text.iter().map(|token| token.kind.clone()).collect())
    };
    let member = name(rest)?;
    let library = if take(rest, &["OF", "IN"]) { Some(name(rest)?) } else { None };
    take(rest, &["SUPPRESS"]);
    let (mut rules, replaces) = (Vec::new(), take(rest, &["REPLACING"]));
    while replaces && rest.first()?.kind != Kind::Period {
        let parts = [("LEADING", Part::Leading), ("TRAILING", Part::Trailing)];
        let part =
            parts.into_iter().find(|(word, _)| take(rest, &[word])).map_or(Part::Any, |it| it.1);
        let old = operand(rest)?;
        take(rest, &["BY"]).then_some(())?;
        rules.push(Rule { old, new: operand(rest)?, part });
    }
    (rest.split_off_first()?.kind == Kind::Period).then_some((member, library, rules))
}
