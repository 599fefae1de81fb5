//! Where a row is, and what framing has found wrong with it.

use std::ops::Range;

#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    #[inline(always)]
    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, len: (range.end - range.start) as u32 }
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Row {
    /// With its descriptor and line end.
    pub raw: Span,
    /// Without them; in `joined` if the row is.
    pub data: Span,
    /// In the buffer if the row was scanned, else in `cells`.
    pub cells: Span,
    /// The cells or bytes that the fast path may read.
    pub fast: Span,
    /// The lines before it in the block.
    pub line: u32,
    /// A number that goes with the fault.
    pub detail: u32,
    pub variant: u16,
    pub fault: Option<Fault>,
    pub is_scanned: bool,
    pub is_joined: bool,
    /// Whether `fast` counts among the picked cells.
    pub is_picked: bool,
    /// Whether columns can be found only by stepping through the characters.
    pub needs_walk: bool,
    /// Whether only its cells have been moved on from an earlier row of its run. `RowView::aside`
    /// finds the rest.
    pub is_unplaced: bool,
    /// Whether there is more to do than read the fields.
    pub needs_checks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The detail is the quote's offset.
    UnclosedQuote,
    /// The detail is the text's offset.
    TextAfterQuote,
    /// What `strict` refuses of a cell's quotes. The detail is the cell's column.
    LaxQuote,
    WrongLineEnd,
    /// The last row ends in a line end, or in only part of its terminator.
    UnfinishedTerminator,
    NoTrailingDelimiter,
    /// The detail of this and the next three is the length that was wanted.
    WrongLength,
    Discarded,
    /// Only a warning.
    Cut,
    Leftover,
    /// The detail is the number of lines that are there.
    UnfinishedWrap,
    UnknownTag,
    Ambiguous,
    /// Measuring the row again gives the cause.
    BadCount,
    /// The detail is the state that the order was in.
    OutOfOrder,
    /// The row comes after a record that fills a `block`.
    AfterFiller,
    /// An empty or blank row, which only `strict` does not pass over.
    Blank,
    /// No fault: an empty line that is kept as a record of nulls.
    Empty,
}

impl Row {
    pub fn with_fault(self, fault: Fault, detail: usize) -> Row {
        Row { fault: Some(fault), detail: detail as u32, ..self }
    }
}
