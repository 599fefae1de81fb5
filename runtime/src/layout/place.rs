//! Where members and constants stand. Positions count columns in a delimited file and units of
//! width in a fixed one, from the start of their own struct.

use super::message::each;
use super::{Constant, Context, FieldDecl, Layout, Repeat};

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// Among the members of its struct.
    pub index: usize,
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
    pub const NOWHERE: Placement = Placement {
        index: 0,
        offset: 0,
        width: 0,
        stride: 0,
        elements: 1,
        gap: 0,
        filler_before: 0,
        filler_after: 0,
        varies: false,
    };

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
        let (outer, offset) = (self.0, Base(0).position(place, element));
        self.advance(offset);
        if place.varies { offset } else { outer }
    }

    /// The room that a struct's `Vec`s have taken counts outside it only if its length varies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leave(&mut self, place: &Placement, entered: usize) {
        self.0 = if place.varies { self.0 - entered } else { entered };
    }

    /// Moves on by the room that a `Vec` has taken.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn advance(&mut self, room: usize) {
        self.0 += room;
    }
}

pub(crate) struct Extent {
    /// The least, if it varies.
    pub length: usize,
    /// How much longer it can be.
    growth: usize,
    /// The most that the members take, without the filler that makes up a declared `record_length`.
    pub used: usize,
    pub varies: bool,
    has_start: bool,
}

impl Extent {
    pub const fn constant(length: usize) -> Extent {
        Extent { length, growth: 0, used: length, varies: false, has_start: false }
    }

    pub const fn up_to(longest: usize) -> Extent {
        Extent { length: 0, growth: longest, varies: true, ..Extent::constant(longest) }
    }

    pub const fn longest(&self) -> usize {
        self.length.saturating_add(self.growth)
    }
}

pub(crate) struct Placer<'l> {
    layout: &'l Layout,
    context: Context,
    pub constants: &'static [Constant],
    /// Whether the declared positions are of this kind of file.
    has_positions: bool,
    /// The index of the next member.
    next: usize,
    /// The latest member that is no view.
    latest: Placement,
    position: usize,
    is_first: bool,
    furthest: usize,
    growth: usize,
    varies: bool,
    has_start: bool,
}

impl<'l> Placer<'l> {
    pub const fn new(layout: &'l Layout, context: Context) -> Placer<'l> {
        let has_positions = layout.dialect.fixed == context.dialect.fixed;
        Placer {
            layout,
            context,
            constants: if has_positions { layout.constants } else { &[] },
            has_positions,
            next: 0,
            latest: Placement::NOWHERE,
            position: 0,
            is_first: true,
            furthest: 0,
            growth: 0,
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

    /// The extent of one element of the member with this index.
    const fn element(&self, decl: &FieldDecl, index: usize) -> Extent {
        match (decl.nested(), decl.width) {
            (Some(nested), _) => nested.extent(self.context.inside(self.layout, index)),
            _ if !self.context.dialect.fixed => Extent::constant(1),
            (None, Some(width)) => Extent::constant(width),
            _ if !decl.is_area() => Extent::constant(1),
            _ => match (self.layout.declared_length, self.context.area) {
                (Some(room), _) | (_, Some(room)) => Extent::constant(room),
                _ => Extent::up_to(0),
            },
        }
    }

    pub const fn next_place(&mut self) -> Placement {
        let (index, fixed) = (self.next, self.context.dialect.fixed);
        let decl = &self.layout.fields[index];
        let element = self.element(decl, index);
        self.next += 1;
        let most = decl.shape.elements * if let Some(count) = decl.count { count.max } else { 1 };
        let (elements, is_compact) = match (decl.shape.repeat, decl.count) {
            _ if decl.is_rest() => (0, false),
            (Repeat::Vec, Some(_)) if self.context.reserves(decl) => (most, false),
            (Repeat::Vec, _) => (0, true),
            _ => (decl.shape.elements, false),
        };
        let (width, stride) = (element.length, element.length + self.context.gap());
        let place = Placement {
            index,
            width,
            stride,
            elements,
            varies: is_compact || element.varies,
            ..Placement::NOWHERE
        };
        if let Some(target) = decl.redefines {
            return Placement { offset: self.earlier(target).offset, ..place };
        }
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
        self.latest = Placement { offset, gap, filler_before, filler_after, ..place };
        self.position = self.latest.end() + filler_after;
        self.is_first = false;
        self.varies |= place.varies;
        self.has_start |= element.has_start;
        let growth = element.growth.saturating_add(if is_compact { stride } else { 0 });
        self.growth = self.growth.saturating_add(growth.saturating_mul(most));
        self.reach(self.position);
        self.latest
    }

    const fn earlier(&self, index: usize) -> Placement {
        if self.latest.index == index {
            return self.latest;
        }
        let mut placer = Placer::new(self.layout, self.context);
        while placer.next <= index {
            placer.next_place();
        }
        placer.latest
    }

    const fn reach(&mut self, position: usize) {
        if position > self.furthest {
            self.furthest = position;
        }
    }

    pub const fn finish(mut self) -> Extent {
        while self.next < self.layout.fields.len() {
            self.next_place();
        }
        each!(constant in self.constants => { self.reach(constant.start + constant.width); });
        let (used, declared) =
            (self.furthest.saturating_add(self.growth), self.layout.declared_length);
        if let Some(declared) = declared
            && self.has_positions
            && (self.has_start || self.varies)
        {
            self.reach(declared);
            (self.growth, self.varies) = (0, false);
        }
        // A struct of a declared length has its filler, and lends no slack to the one around it.
        let has_start = self.has_start && declared.is_none();
        Extent { length: self.furthest, growth: self.growth, used, varies: self.varies, has_start }
    }
}

impl Layout {
    pub(crate) const fn extent(&self, context: Context) -> Extent {
        if self.variants.is_empty() {
            Placer::new(self, context).finish()
        } else {
            self.choice_extent(context)
        }
    }

    /// The length of every record, if they have one.
    pub(crate) const fn common_length(&self) -> Option<usize> {
        let mut common = None;
        each!(record in self.records() => {
            let extent = record.extent(Context::of(record));
            if extent.varies || matches!(common, Some(length) if length != extent.length) {
                return None;
            }
            common = Some(extent.length);
        });
        common
    }
}
