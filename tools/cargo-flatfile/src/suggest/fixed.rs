//! Finds the columns of a fixed-width file from what each position holds in all lines.

use super::rows::{Head, Row};
use std::ops::Range;

const LONGEST_LINE: usize = 1 << 15;
/// Titles, headers and footers lie within so many lines of the ends.
const MARGIN_LINES: usize = 20;

/// Fewer letters before digits are rather the prefix of a code, as in `INV20240001`.
const SHORTEST_TOUCHING: usize = 4;

const BLANK: u8 = 1;
const DIGIT: u8 = 2;
const MINUS: u8 = 4;
const LETTER: u8 = 8;
const OTHER: u8 = 16;

#[derive(Default)]
pub struct Positions {
    /// For each position, the sorts of character seen there and the number of lines that fill it.
    seen: Vec<(u8, u64)>,
    shortest: Option<usize>,
    lines: u64,
}

impl Positions {
    pub fn add(&mut self, line: &str) {
        let mut len = 0;
        for character in line.chars() {
            let sort = match character {
                ' ' => BLANK,
                '0'..='9' => DIGIT,
                '-' => MINUS,
                _ if character.is_alphabetic() => LETTER,
                _ => OTHER,
            };
            if len == self.seen.len() {
                self.seen.push((0, 0));
            }
            self.seen[len].0 |= sort;
            self.seen[len].1 += u64::from(sort != BLANK);
            len += 1;
        }
        self.lines += 1;
        self.shortest = Some(self.shortest.map_or(len, |shortest| shortest.min(len)));
    }

    pub fn len(&self) -> usize {
        self.seen.len()
    }

    /// Where the columns start. No cut goes through what may be a number or a word.
    pub fn starts(&self, header: &str) -> Vec<usize> {
        let header: Vec<char> = header.chars().collect();
        let is_named = |at: usize| header.get(at).is_some_and(|character| *character != ' ');
        // Under a header, words with no name above them belong to the column before.
        let is_nameless = |at: usize| {
            let mut run = (at..self.len()).take_while(|&at| self.seen[at].1 > 0);
            let starts_name = is_named(at - 1) && !is_named(at - 2);
            (0..at).any(is_named) && !starts_name && !run.any(is_named)
        };
        let goes_on = |at: usize| {
            self.seen[at - 2].0 & self.seen[at].0 & LETTER != 0
                && !is_named(at)
                && (self.is_next_word(at) || is_nameless(at))
        };
        let mut runs: Vec<(usize, usize)> = Vec::new();
        for at in (0..self.len()).filter(|&at| self.seen[at].1 > 0) {
            match runs.last_mut() {
                Some((_, end)) if *end == at && !self.is_seam(at) => *end += 1,
                Some((_, end)) if *end + 1 == at && goes_on(at) => *end = at + 1,
                _ => runs.push((at, at + 1)),
            }
        }
        let mut starts = vec![0];
        for pair in runs.windows(2) {
            let ((_, gap), (start, end)) = (pair[0], pair[1]);
            // The blanks go to the column that may grow into them.
            let is_ragged_left = self.seen[start].1 < self.seen[end - 1].1;
            let usual =
                if is_ragged_left || self.seen[gap - 1].0 & !BLANK == DIGIT { gap } else { start };
            let mut between_names = (gap..=start).filter(|&at| !is_named(at - 1) || !is_named(at));
            let name_start = (gap..=start).rfind(|&at| is_named(at) && !is_named(at - 1));
            let has_name = (start..end).any(is_named);
            starts.push(match name_start {
                Some(at) if at < usual || !has_name => at,
                _ if between_names.clone().any(|at| at == usual) => usual,
                _ => name_start.or(between_names.next()).unwrap_or(usual),
            });
        }
        starts
    }

    /// Whether the few lines that fill this position only go on with the text before its blank.
    fn is_next_word(&self, at: usize) -> bool {
        let (filled_before, filled) = (self.seen[at - 2].1, self.seen[at].1);
        filled <= filled_before && filled_before * 2 < self.lines
    }

    /// Whether two columns meet here with no blank between them.
    fn is_seam(&self, at: usize) -> bool {
        let (before, here) = (self.seen[at - 1].0, self.seen[at].0);
        let after = self.seen.get(at + 1).map_or(0, |(sorts, _)| *sorts);
        let ends_number = before == DIGIT && here & !BLANK == LETTER && after & DIGIT == 0;
        let begins_number = before & BLANK == 0
            && here & BLANK != 0
            && here & !(BLANK | MINUS | DIGIT) == 0
            && self.is_right_aligned(at);
        let is_all = |sort, range: Range<usize>| {
            let seen = self.seen.get(range).unwrap_or_default();
            seen.len() == SHORTEST_TOUCHING && seen.iter().all(|(sorts, _)| *sorts == sort)
        };
        let ends_padded_text = before == BLANK | LETTER && here == DIGIT;
        let ends_word = is_all(LETTER, at.saturating_sub(SHORTEST_TOUCHING)..at)
            && is_all(DIGIT, at..at + SHORTEST_TOUCHING);
        ends_padded_text
            || ends_word
            || ends_number
            || begins_number
            || (here == BLANK | MINUS && self.is_right_aligned(at))
    }

    /// The offsets within a column at which every line turns between letters and digits.
    pub fn turns(&self, column: Range<usize>) -> Vec<usize> {
        let pairs = (1..).zip(self.seen[column].windows(2));
        let is_turn = |pair: &[(u8, u64)]| {
            matches!((pair[0].0, pair[1].0), (LETTER, DIGIT) | (DIGIT, LETTER))
        };
        pairs.filter(|(_, pair)| is_turn(pair)).map(|(offset, _)| offset).collect()
    }

    /// Whether blanks give way to digits from here on, until every line has one.
    fn is_right_aligned(&self, at: usize) -> bool {
        let mut sorts = self.seen[at..].iter().map(|(sorts, _)| *sorts);
        sorts.find(|sorts| sorts & BLANK == 0 || *sorts == BLANK || sorts & (LETTER | OTHER) != 0)
            == Some(DIGIT)
    }
}

/// Cuts the lines as the middle ones suggest, if they look like a table, and gives the starts.
pub fn cut_provisionally(head: &mut Head) -> Option<Vec<usize>> {
    let count = head.rows.len();
    let middle = &head.rows[(count / 3).min(MARGIN_LINES)..count - (count / 5).min(MARGIN_LINES)];
    let holds = |text| middle.iter().any(|row: &Row| row.text.contains(text));
    if count < 2 || holds("\t") || middle.iter().any(|row| row.text.len() > LONGEST_LINE) {
        return None;
    }
    let mut positions = Positions::default();
    middle.iter().for_each(|row| positions.add(&row.text));
    let starts = positions.starts("");
    let is_padded =
        holds("  ") || (positions.shortest == Some(positions.len()) && count > 4 && holds(" "));
    if starts.len() < 2 || !is_padded {
        return None;
    }
    head.rows.iter_mut().for_each(|row| row.cut(&starts));
    Some(starts)
}
