//! What `totals` declares. The arithmetic is generated code; this describes what it works on.

/// A control field.
#[derive(Clone, Copy)]
pub struct Total {
    /// The index of the control record's variant.
    pub variant: usize,
    pub field: &'static str,
    pub expression: &'static str,
    /// The indices of the expression's terms in the layout.
    pub terms: &'static [usize],
    /// The kind of the term that, a modulus apart, is the whole expression.
    pub sole_term: Option<TermKind>,
}

/// A value that is carried from record to record. Several totals may share one.
#[derive(Clone, Copy)]
pub struct Term {
    pub kind: TermKind,
    /// The variants that it names, or none for `*`.
    pub variants: &'static [usize],
    pub since: Since,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TermKind {
    Count,
    Sum,
    /// A field of the latest record of one variant.
    Field,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Since {
    /// The term has no `since`, so this control record must follow whatever it counts.
    Control(usize),
    Latest(usize),
    Start,
}

impl Term {
    pub(crate) fn names(&self, variant: usize) -> bool {
        self.variants.is_empty() || self.variants.contains(&variant)
    }

    pub(crate) fn restarts_after(&self, variant: usize) -> bool {
        matches!(self.since, Since::Control(own) | Since::Latest(own) if own == variant)
    }
}
