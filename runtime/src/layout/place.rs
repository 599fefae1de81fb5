//! Where members and constants stand. Positions count columns in a delimited file and units of
//! width in a fixed one, from the start of their own struct.

use super::message::each;
use super::{Constant, Context, FieldDecl, Layout, Repeat};

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub offset: usize,
    /// Of one element.
    pub width: usize,
    /// From one element to the next.
    pub stride: usize,
    /// The elements that take room in every record.
    pub elements: usize,
    /// The blanks before the first element.
    pub gap: usize,
    pub filler_before: usize,
    pub filler_after: usize,
    /// Whether the member's length differs from record to record.
    pub varies: bool,
}

impl Placement {
    /// Where the elements that always take room end.
    pub const fn end(&self) -> usize {
        match self.elements {
            0 => self.offset - self.gap,
            elements => self.offset + (elements - 1) * self.stride + self.width,
        }
    }
}

/// Where the struct at hand begins in its row, as generated code walks a record.
#[derive(Clone, Copy, Default)]
pub(crate) struct Base(usize);

impl Base {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn position(self, place: &Placement, element: usize) -> usize {
        self.0 + place.offset + element * place.stride
    }

    /// Moves into a flattened struct, and returns what `leave` needs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter(&mut self, place: &Placement, element: usize) -> usize {
        let offset = Base(0).position(place, element);
        self.advance(offset);
        offset
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leave(&mut self, offset: usize) {
        self.0 -= offset;
    }

    /// Moves on by the room that a `Vec` has taken.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn advance(&mut self, room: usize) {
        self.0 += room;
    }
}

pub(crate) struct Extent {
    pub length: usize,
    /// Without the filler that makes up a declared `record_length`.
    pub used: usize,
    pub varies: bool,
    has_start: bool,
}

pub(crate) struct Placer {
    declared_length: Option<usize>,
    context: Context,
    pub constants: &'static [Constant],
    /// Whether the declared positions are of this kind of file.
    has_positions: bool,
    position: usize,
    is_first: bool,
    furthest: usize,
    varies: bool,
    has_start: bool,
}

impl Placer {
    pub const fn new(layout: &Layout, context: Context) -> Placer {
        let has_positions = layout.dialect.fixed == context.dialect.fixed;
        let constants = if has_positions { layout.constants } else { &[] };
        let (position, furthest) = (0, 0);
        Placer {
            declared_length: layout.declared_length,
            context,
            constants,
            has_positions,
            position,
            is_first: true,
            furthest,
            varies: false,
            has_start: layout.fields.is_empty(),
        }
    }

    const fn gap(&self) -> usize {
        if self.is_first { 0 } else { self.context.gap() }
    }

    /// Steps over the constants that stand just where the next field would.
    const fn flow(&mut self) {
        let mut rest = self.constants;
        while let [constant, tail @ ..] = rest {
            rest = tail;
            if constant.start == self.position + self.gap() {
                self.position = constant.start + constant.width;
                self.is_first = false;
                rest = self.constants;
            }
        }
    }

    pub const fn place(&mut self, decl: &'static FieldDecl) -> Placement {
        let fixed = self.context.dialect.fixed;
        let (width, is_inner_varying) = match (decl.nested(), decl.width) {
            (Some(nested), _) => {
                let extent = nested.extent(self.context);
                self.has_start |= extent.has_start;
                (extent.length, extent.varies)
            }
            (None, Some(width)) if fixed => (width, false),
            _ => (1, false),
        };
        let (elements, varies) = match (decl.shape.repeat, decl.count) {
            _ if decl.is_rest() => (0, false),
            (Repeat::Vec, Some(count)) if self.context.reserves(count) => {
                (count.max * decl.shape.elements, false)
            }
            (Repeat::Vec, _) => (0, true),
            _ => (decl.shape.elements, false),
        };
        let (filler_before, filler_after) =
            if fixed { (decl.filler_before, decl.filler_after) } else { (0, 0) };
        let (offset, gap) = match decl.start {
            Some(start) if self.has_positions => {
                self.has_start = true;
                (start, if start < self.context.gap() { start } else { self.context.gap() })
            }
            _ => {
                self.flow();
                self.position += filler_before;
                self.flow();
                (self.position + self.gap(), self.gap())
            }
        };
        let (stride, varies) = (width + self.context.gap(), varies || is_inner_varying);
        let placement =
            Placement { offset, width, stride, elements, gap, filler_before, filler_after, varies };
        self.position = placement.end() + filler_after;
        self.is_first = false;
        self.varies |= varies;
        self.reach(self.position);
        placement
    }

    const fn reach(&mut self, position: usize) {
        if position > self.furthest {
            self.furthest = position;
        }
    }

    pub const fn finish(mut self) -> Extent {
        each!(constant in self.constants => {
            self.reach(constant.start + constant.width);
        });
        let used = self.furthest;
        if let Some(declared) = self.declared_length
            && self.has_positions
            && self.has_start
        {
            self.reach(declared);
        }
        // A struct of a declared length has its filler, and lends no slack to the one around it.
        let has_start = self.has_start && self.declared_length.is_none();
        Extent { length: self.furthest, used, varies: self.varies, has_start }
    }
}

impl Layout {
    pub(crate) const fn extent(&self, context: Context) -> Extent {
        let mut placer = Placer::new(self, context);
        each!(decl in self.fields => {
            placer.place(decl);
        });
        placer.finish()
    }
}
