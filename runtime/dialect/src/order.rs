//! An `order` pattern, compiled to a state table.
//!
//! Each name in the pattern is a position, and a state is the set of positions that may come next.

const MOST_STATES: usize = 1024;
const MOST_DEPTH: usize = 64;

/// Stands among the positions for the end of the file.
const END: usize = usize::MAX;

/// Sorted, and without repeats.
type Positions = Vec<usize>;

fn unite(positions: &mut Positions, others: &[usize]) {
    for &position in others {
        if let Err(index) = positions.binary_search(&position) {
            positions.insert(index, position);
        }
    }
}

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
        let end = Fragment { first: vec![END], last: Positions::new(), may_be_empty: false };
        let mut states = vec![parser.join(whole, end).first];
        let mut table = StateTable { next: Vec::new(), may_end: Vec::new() };
        while let Some(state) = states.get(table.next.len()).cloned() {
            let mut row = Vec::new();
            for name in 0..names.len() {
                let after = parser.after(&state, name);
                if after.is_empty() {
                    row.push(None);
                } else if let Some(known) = states.iter().position(|known| *known == after) {
                    row.push(Some(known));
                } else {
                    row.push(Some(states.len()));
                    states.push(after);
                }
            }
            table.next.push(row);
            table.may_end.push(state.last() == Some(&END));
            if states.len() > MOST_STATES {
                return Err(OrderError::Other(format!(
                    "`order` needs more than {MOST_STATES} states; simplify it"
                )));
            }
        }
        Ok(table)
    }
}

impl Parser<'_> {
    fn take(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    /// The positions that may come next once that name has been seen in that state.
    fn after(&self, state: &[usize], name: usize) -> Positions {
        let mut after = Positions::new();
        for &position in state {
            if let Some((own, follow)) = self.positions.get(position)
                && *own == name
            {
                unite(&mut after, follow);
            }
        }
        after
    }

    fn link(&mut self, from: &[usize], to: &[usize]) {
        for &position in from {
            unite(&mut self.positions[position].1, to);
        }
    }

    fn join(&mut self, mut left: Fragment, mut right: Fragment) -> Fragment {
        self.link(&left.last, &right.first);
        if left.may_be_empty {
            unite(&mut left.first, &right.first);
        }
        if right.may_be_empty {
            unite(&mut right.last, &left.last);
        }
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
            unite(&mut choice.first, &other.first);
            unite(&mut choice.last, &other.last);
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
        let here = vec![self.positions.len()];
        self.positions.push((index, Positions::new()));
        self.rest = rest;
        Ok(Fragment { first: here.clone(), last: here, may_be_empty: false })
    }
}
