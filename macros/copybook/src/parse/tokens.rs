//! From lines to words, literals and periods.

use super::lines::{Code, Line};
use crate::error::Place;

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub place: Place,
    /// Those above it, and the one that follows it on its line.
    pub comments: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    /// As it is written.
    Word(String),
    /// The letters before the quote, in capitals, and the text.
    Quoted(String, String),
    Period,
    /// The `==` around pseudo-text.
    Fence,
    /// A fault, which is reported once all before it has been found good.
    Fault(String),
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub fn is_among(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|own| words.iter().any(|word| own.eq_ignore_ascii_case(word)))
    }
}

pub fn scan(lines: &[Line]) -> Vec<Token> {
    let mut scanner = Scanner::default();
    for line in lines {
        match line {
            Line::Comment(text) => scanner.comments.push(text.clone()),
            Line::Misfit(place, message) => {
                scanner.push(Kind::Fault((*message).into()), place.clone())
            }
            Line::Code(code) => scanner.line(code),
        }
    }
    scanner.refuse_open_literal();
    scanner.tokens
}

#[derive(Default)]
struct Scanner {
    tokens: Vec<Token>,
    comments: Vec<String>,
    /// The quote of the last token, if that reached the end of its line.
    open_quote: Option<char>,
}

impl Scanner {
    fn push(&mut self, kind: Kind, place: Place) {
        self.tokens.push(Token { kind, place, comments: std::mem::take(&mut self.comments) });
    }

    fn refuse_open_literal(&mut self) {
        if let (Some(quote), Some(last)) = (self.open_quote.take(), self.tokens.last_mut()) {
            last.kind = Kind::Fault(format!("this literal lacks its closing {quote}"));
        }
    }

    fn line(&mut self, code: &Code) {
        let text = &code.text;
        let mut at = text.iter().take_while(|letter| letter.is_whitespace()).count();
        if !code.is_continuation {
            self.refuse_open_literal();
        } else if let Some(quote) = self.open_quote.filter(|quote| text.get(at) == Some(quote)) {
            at = self.literal(code, at + 1, quote);
        } else if let Some(Token { kind: Kind::Word(start), place, comments }) =
            self.tokens.pop_if(|last| last.word().is_some())
        {
            self.comments.extend(comments);
            at = self.word(code, at, start, place);
        } else {
            self.refuse_open_literal();
            self.push(
                Kind::Fault("this line continues no word and no literal".into()),
                code.place(at),
            );
        }
        while at < text.len() {
            at = match &text[at..] {
                [first, ..] if first.is_whitespace() => at + 1,
                ['*', '>', comment @ ..] => {
                    let comments = self
                        .tokens
                        .last_mut()
                        .map_or(&mut self.comments, |last| &mut last.comments);
                    return comments.push(comment.iter().collect());
                }
                ['=', '=', ..] => {
                    self.push(Kind::Fence, code.place(at));
                    at + 2
                }
                _ => self.word(code, at, String::new(), code.place(at)),
            };
        }
    }

    /// Reads a word, or the prefix of a literal and that literal, and returns where it ends.
    fn word(&mut self, code: &Code, start: usize, mut word: String, place: Place) -> usize {
        let mut at = start;
        loop {
            match &code.text[at..] {
                [] | ['=', '=', ..] | ['*', '>', ..] => break,
                [first, ..] if first.is_whitespace() => break,
                [quote @ ('\'' | '"'), ..] => {
                    let mut prefix = word.trim_start_matches([',', ';']).to_ascii_uppercase();
                    // A longer one is a word with no blank after it, as in `VALUE'A'`.
                    if prefix.len() > 2 {
                        self.push(Kind::Word(std::mem::take(&mut prefix)), place.clone());
                    }
                    self.push(Kind::Quoted(prefix, String::new()), place);
                    return self.literal(code, at + 1, *quote);
                }
                [letter, ..] => word.push(*letter),
            }
            at += 1;
        }
        let word = word.trim_end_matches([',', ';']);
        let mut bare = word.strip_suffix('.').unwrap_or(word);
        if !self.may_end_in_point(bare) {
            bare = bare.trim_end_matches('.');
        }
        if !bare.is_empty() {
            self.push(Kind::Word(bare.into()), place);
        }
        if bare.len() < word.len() {
            self.push(Kind::Period, code.place(at.saturating_sub(1)));
        }
        at
    }

    /// In `PIC ZZ9..` the first period is the picture's, and in `PIC X..` it is stray.
    fn may_end_in_point(&self, word: &str) -> bool {
        let introduction = self.tokens.iter().rfind(|token| !token.is_among(&["IS"]));
        introduction.is_some_and(|token| token.is_among(&["PIC", "PICTURE"]))
            && word.matches('.').count() == 1
            && !word.to_ascii_uppercase().contains(['X', 'A', 'N', 'G', 'S', 'V'])
    }

    /// Adds to the last token up to the closing quote, and returns where that ends.
    fn literal(&mut self, code: &Code, mut at: usize, quote: char) -> usize {
        let Some(Token { kind: Kind::Quoted(_, text), .. }) = self.tokens.last_mut() else {
            return at;
        };
        self.open_quote = None;
        while let Some(&letter) = code.text.get(at) {
            at += 1;
            if letter == quote {
                if code.text.get(at) != Some(&quote) {
                    return at;
                }
                at += 1;
            }
            text.push(letter);
        }
        text.push_str(&" ".repeat(code.missing_blanks()));
        self.open_quote = Some(quote);
        at
    }
}
