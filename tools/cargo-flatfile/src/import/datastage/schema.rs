//! The schemas of parallel jobs: `record {properties} (name: type {properties}; …)`.

use crate::import::check::MOST_COLUMNS;
use crate::import::settings::Settings;
use anyhow::{Context, Result, bail, ensure};

/// A column of a schema, or of a `.dsx` in a schema's terms.
pub struct Field {
    /// Its properties, with `Name`, `type`, `Precision` and the like beside them.
    pub settings: Settings,
    pub is_nullable: bool,
    /// Whether every value is as long as its `Precision`.
    pub is_exact: bool,
}

pub fn is_schema(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.word() == "record" && (scanner.rest.is_empty() || scanner.rest.starts_with(['{', '(']))
}

pub fn parse(text: &str) -> Result<(Settings, Vec<Field>)> {
    let mut scanner = Scanner::new(text);
    scanner.word();
    let (properties, mut fields) = (scanner.braced()?, Vec::new());
    scanner.expect('(')?;
    while !scanner.take(')') {
        ensure!(fields.len() < MOST_COLUMNS, "it has more than {MOST_COLUMNS} columns");
        fields.push(scanner.field()?);
        if !scanner.rest.starts_with(')') {
            scanner.expect(';')?;
        }
    }
    scanner.take(';');
    ensure!(scanner.rest.is_empty(), scanner.flaw("its end"));
    Ok((properties, fields))
}

/// Properties without their braces, as a `.dsx` holds them.
pub fn properties(text: &str) -> Result<Settings> {
    let mut scanner = Scanner::new(text);
    let properties = scanner.properties()?;
    ensure!(scanner.rest.is_empty(), scanner.flaw("a property"));
    Ok(properties)
}

struct Scanner<'a> {
    text: &'a str,
    /// It never starts with a blank or a comment.
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        let mut scanner = Scanner { text, rest: text };
        scanner.advance(0);
        scanner
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        while self.rest.starts_with("//") {
            self.rest = self.rest.split_once('\n').map_or("", |line| line.1.trim_start());
        }
        passed
    }

    fn flaw(&self, wanted: &str) -> String {
        let line = self.text[..self.text.len() - self.rest.len()].matches('\n').count() + 1;
        let state = if self.rest.is_empty() { "cut short" } else { "malformed" };
        format!("the schema is {state}: {wanted} was expected at line {line}")
    }

    fn take(&mut self, mark: char) -> bool {
        self.rest.starts_with(mark) && !self.advance(1).is_empty()
    }

    fn expect(&mut self, mark: char) -> Result<()> {
        ensure!(self.take(mark), self.flaw(&format!("`{mark}`")));
        Ok(())
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|c: char| c.is_whitespace() || "{}()[]=,;:'\"".contains(c));
        self.advance(end.unwrap_or(self.rest.len()))
    }

    /// All up to that mark, which is passed too.
    fn until(&mut self, mark: char) -> Result<&'a str> {
        let inner = self.advance(self.rest.find(mark).unwrap_or(self.rest.len()));
        self.expect(mark).map(|()| inner)
    }

    fn value(&mut self) -> Result<String> {
        if self.take('{') {
            return Ok(format!("{{{}}}", self.until('}')?));
        }
        let Some(quote @ ('\'' | '"')) = self.rest.chars().next() else {
            return Ok(self.word().into());
        };
        let (mut characters, mut text) = (self.rest[1..].chars(), String::new());
        while let Some(character) = characters.next() {
            text.push(match character {
                '\\' => escaped(&mut characters).with_context(|| self.flaw("an ASCII escape"))?,
                _ if character != quote => character,
                _ => {
                    self.advance(self.rest.len() - characters.as_str().len());
                    return Ok(text);
                }
            });
        }
        self.advance(self.rest.len());
        bail!(self.flaw("a closing quote"))
    }

    fn properties(&mut self) -> Result<Settings> {
        let mut properties = Settings::default();
        loop {
            let key = self.word();
            if !key.is_empty() {
                let value = if self.take('=') { self.value()? } else { "true".into() };
                properties.add(key, &value);
            }
            if !self.take(',') {
                return Ok(properties);
            }
        }
    }

    fn braced(&mut self) -> Result<Settings> {
        if !self.take('{') {
            return Ok(Settings::default());
        }
        let properties = self.properties()?;
        self.expect('}').map(|()| properties)
    }

    fn field(&mut self) -> Result<Field> {
        let (name, mut settings) = (self.word(), Settings::default());
        ensure!(!self.rest.starts_with('['), "{name:?} is a vector, which is not imported");
        self.expect(':')?;
        let (mut kind, mut is_nullable) = (self.word(), false);
        while matches!(kind, "not" | "nullable" | "not_nullable") {
            is_nullable = kind == "nullable";
            if kind == "not" {
                self.word();
            }
            kind = self.word();
        }
        ensure!(
            !matches!(kind, "subrec" | "tagged"),
            "{name:?} is a {kind}, which is not imported"
        );
        settings.add("Name", name);
        settings.add("type", kind);
        let size = if self.take('[') { self.until(']')?.replace(' ', "") } else { String::new() };
        let (precision, scale) = size.split_once(',').unwrap_or((&size, ""));
        match precision {
            "microseconds" => settings.add("microseconds", "true"),
            _ => settings.add("Precision", precision.trim_start_matches("max=")),
        }
        settings.add("Scale", scale);
        if self.take('=') {
            settings.add("default", &self.value()?);
        }
        settings.append(self.braced()?);
        let is_exact = matches!(kind, "string" | "ustring" | "raw") && !size.starts_with("max=");
        Ok(Field { settings, is_nullable, is_exact })
    }
}

/// What follows a backslash, as in C.
fn escaped(characters: &mut std::str::Chars) -> Option<char> {
    let rest = characters.as_str();
    let (digits, radix, most) = rest.strip_prefix('x').map_or((rest, 8, 3), |hex| (hex, 16, 2));
    let length = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    if length > 0 {
        *characters = digits[length..].chars();
        return u8::from_str_radix(&digits[..length], radix)
            .ok()
            .filter(u8::is_ascii)
            .map(char::from);
    }
    Some(match characters.next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'f' => '\x0C',
        other => other,
    })
}
