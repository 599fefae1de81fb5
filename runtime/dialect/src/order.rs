//! An `order` pattern, compiled to a state table.
//!
//! Each name in the pattern is a position, and a state is the set of positions that may come next.

use std::collections::BTreeSet;

const MOST_STATES: usize = 1024;
const MOST_DEPTH: usize = 64;

/// Stands among the positions for the end of the file.
const END: usize = usize::MAX;

type Positions = BTreeSet<usize>;

/// A file begins in state 0.
#[derive(Debug)]
pub struct StateTable {
    /// For each state, the state after each name.
    pub next: Vec<Vec<Option<usize>>>,
    pub may_end: Vec<bool>,
}

#[derive(Debug)]
pub enum OrderError {
    UnknownName(String),
    Other(String),
}

struct Fragment {
    first: Positions,
    last: Positions,
    may_be_empty: bool,
}

struct Parser<'p> {
    rest: &'p str,
    names: &'p [String],
    /// For each position, the index of its name and the positions that may follow it.
    positions: Vec<(usize, Positions)>,
}

impl StateTable {
    pub fn compile(pattern: &str, names: &[String]) -> Result<StateTable, OrderError> {
        let mut parser = Parser { rest: pattern, names, positions: Vec::new() };
        let whole = parser.choice(0)?;
        if parser.take(')') {
            return Err(OrderError::Other("a `)` in `order` has no `(`".into()));
        }
        let end = Fragment { first: [END].into(), last: Positions::new(), may_be_empty: false };
        let mut states = vec![parser.join(whole, end).first];
        let mut next = Vec::new();
        while let Some(state) = states.get(next.len()).cloned() {
            let row = (0..names.len()).map(|name| {
                let here = state.iter().filter_map(|&position| parser.positions.get(position));
                let after: Positions = here
                    .filter(|(own, _)| *own == name)
                    .flat_map(|(_, follow)| follow)
                    .copied()
                    .collect();
                (!after.is_empty()).then(|| {
                    states.iter().position(|known| *known == after).unwrap_or_else(|| {
                        states.push(after);
                        states.len() - 1
                    })
                })
            });
            next.push(row.collect());
            if states.len() > MOST_STATES {
                return Err(OrderError::Other(format!(
                    "`order` needs more than {MOST_STATES} states; simplify it"
                )));
            }
        }
        Ok(StateTable { next, may_end: states.iter().map(|state| state.contains(&END)).collect() })
    }
}

impl Parser<'_> {
    fn take(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn link(&mut self, from: &Positions, to: &Positions) {
        from.iter().for_each(|&position| self.positions[position].1.extend(to));
    }

    fn join(&mut self, mut left: Fragment, mut right: Fragment) -> Fragment {
        self.link(&left.last, &right.first);
        left.first.extend(right.first.iter().filter(|_| left.may_be_empty));
        right.last.extend(left.last.iter().filter(|_| right.may_be_empty));
        Fragment {
            first: left.first,
            last: right.last,
            may_be_empty: left.may_be_empty && right.may_be_empty,
        }
    }

    fn choice(&mut self, depth: usize) -> Result<Fragment, OrderError> {
        let mut choice = self.sequence(depth)?;
        while self.take('|') {
            let other = self.sequence(depth)?;
            choice.first.extend(other.first);
            choice.last.extend(other.last);
            choice.may_be_empty |= other.may_be_empty;
        }
        Ok(choice)
    }

    fn sequence(&mut self, depth: usize) -> Result<Fragment, OrderError> {
        let mut sequence = self.repetition(depth)?;
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let next = self.repetition(depth)?;
            sequence = self.join(sequence, next);
        }
        Ok(sequence)
    }

    fn repetition(&mut self, depth: usize) -> Result<Fragment, OrderError> {
        let mut item = self.item(depth)?;
        while let Some(mark) = ['?', '*', '+'].into_iter().find(|&mark| self.take(mark)) {
            item.may_be_empty |= mark != '+';
            if mark != '?' {
                self.link(&item.last, &item.first);
            }
        }
        Ok(item)
    }

    fn item(&mut self, depth: usize) -> Result<Fragment, OrderError> {
        let fail = |message: &str| Err(OrderError::Other(message.into()));
        if self.take('(') {
            let inner = if depth < MOST_DEPTH {
                self.choice(depth + 1)?
            } else {
                return fail("`order` is nested too deeply");
            };
            return if self.take(')') { Ok(inner) } else { fail("a `(` in `order` is not closed") };
        }
        let (name, rest) = self.rest.split_at(
            self.rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(self.rest.len()),
        );
        if name.is_empty() {
            let found = rest.chars().next().map_or("its end".into(), |found| format!("`{found}`"));
            return fail(&format!(
                "`order` needs a variant's name before {found}; it takes names with `( )`, `|`, `?`, `*` and `+`"
            ));
        }
        let index = self
            .names
            .iter()
            .position(|known| *known == name)
            .ok_or_else(|| OrderError::UnknownName(name.into()))?;
        let here: Positions = [self.positions.len()].into();
        self.positions.push((index, Positions::new()));
        self.rest = rest;
        Ok(Fragment { first: here.clone(), last: here, may_be_empty: false })
    }
}
