//! A record type laid out flat: every column, constant, gap and filler at its position.

use super::names::ColumnNames;
use super::question::Oracle;
use super::tree::{Branch, Member};
use super::{Constant, Question, Reference, Repeat, ResolvedField, Topic, Tree};
use flatfile_dialect::Symbol;

#[derive(Clone)]
pub(crate) struct Segment {
    pub start: usize,
    pub width: usize,
    pub role: Role,
    /// What fills any room between the segment before and this one.
    pub filler: Symbol<'static>,
    /// For a column, if asked for: its name, then its aliases.
    pub names: ColumnNames,
    /// Whether the field, or one that it is flattened into, has a `default`.
    pub has_default: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Holds an index into the tree's `fields`.
    Column(usize),
    /// Holds an index into the tree's `constants`.
    Constant(usize),
    Gap,
    /// Reserved for an item or a variant that the record does not have.
    Unused,
    /// The delimited columns of a variant that is not chosen, which must be empty.
    Vacant,
    /// No width; it marks where a filler ends.
    Edge,
    /// In a listing, this opens a view or one variant of a choice, and `Close` ends it. It holds an
    /// index into the tree's `fields`, and that of the variant.
    Open(usize, usize),
    Close,
}

impl Segment {
    pub fn end(&self) -> usize {
        self.start + self.width
    }

    pub fn name(&self) -> &str {
        self.names.first().map_or("", |name| name)
    }
}

struct Expansion<'a, 't> {
    tree: &'t Tree,
    segments: &'a mut Vec<Segment>,
    oracle: Oracle<'a, 't>,
    /// What goes before and after a column's own name, if names are wanted.
    affixes: Option<(String, String)>,
    /// If given, a compact `Vec` lists only the item at this position.
    focus: Option<usize>,
    /// Whether views and all variants are listed, though they overlap.
    is_listing: bool,
}

impl Tree {
    fn expansion<'a, 't>(
        &'t self,
        segments: &'a mut Vec<Segment>,
        with_names: bool,
        oracle: Oracle<'a, 't>,
    ) -> Expansion<'a, 't> {
        segments.clear();
        segments.reserve(self.fields.len() + self.constants.len() + 1);
        let affixes = with_names.then(Default::default);
        Expansion { tree: self, segments, oracle, affixes, focus: None, is_listing: false }
    }

    /// Lists the segments, the columns in the order that generated code visits them. Returns the
    /// record's length.
    pub fn expand<'t>(
        &'t self,
        segments: &mut Vec<Segment>,
        with_names: bool,
        oracle: Oracle<'_, 't>,
    ) -> Option<usize> {
        self.expansion(segments, with_names, &mut |question| oracle(question)).branch(&self.root, 0)
    }

    /// Lists the column at this position with its names, and as few others as it can.
    pub fn name_around<'t>(
        &'t self,
        position: usize,
        segments: &mut Vec<Segment>,
        oracle: Oracle<'_, 't>,
    ) {
        // The items of the only compact `Vec` are all as long, so they can be passed over unseen.
        let is_only = self.fields.iter().filter(|field| field.is_compact).count() == 1;
        let focus = is_only.then_some(position);
        Expansion { focus, ..self.expansion(segments, true, &mut |question| oracle(question)) }
            .branch(&self.root, 0);
    }

    /// Every column that the layout has, and the greatest length. A trailing `Vec` has one item.
    pub fn listing(&self) -> (Vec<Segment>, usize) {
        let (mut segments, most) = (Vec::new(), &mut |question: Question<'_>| question.most(1));
        let length = Expansion { is_listing: true, ..self.expansion(&mut segments, true, most) }
            .branch(&self.root, 0);
        (segments, length.unwrap_or(0))
    }
}

impl<'t> Expansion<'_, 't> {
    /// Returns the length that the struct has in the record at hand.
    fn branch(&mut self, branch: &'t Branch, start: usize) -> Option<usize> {
        for index in branch.constants.clone() {
            let Constant { start: offset, width, .. } = self.tree.constants[index];
            self.push_gap(start + offset, branch.gap.min(offset), branch.filler);
            self.push(start + offset, width, Role::Constant(index), branch.filler);
        }
        // Grows by the items of each compact `Vec`, which push all later members along.
        let mut base = start;
        for member in &branch.members {
            let field = &self.tree.fields[member.field];
            if !field.decl.is_view() {
                base = self.member(branch, member, base)?;
            } else if self.is_listing {
                let (start, place) = (base + field.place.offset, &field.place);
                self.push(start, place.end() - place.offset, Role::Open(member.field, 0), None);
                self.member(branch, member, base)?;
                self.push(start, 0, Role::Close, None);
            }
        }
        let end = branch.length + if branch.varies { base } else { start };
        self.push(end, 0, Role::Edge, branch.filler);
        Some(end - start)
    }

    /// Returns the base for the members after it.
    fn member(&mut self, branch: &Branch, member: &'t Member, mut base: usize) -> Option<usize> {
        let field = &self.tree.fields[member.field];
        let (place, filler, origin) =
            (&field.place, field.options.filler_pad, base + field.place.offset);
        let used = match field.decl.shape.repeat {
            _ if field.decl.is_rest() => return Some(base),
            Repeat::Vec if !field.decl.has_constant_length() => {
                let source = self.source(&member.counter, origin);
                (self.oracle)(Question { topic: Topic::Items, field, start: origin, source })?
                    * field.decl.shape.elements
            }
            _ => place.elements,
        };
        if place.filler_before > 0 || field.decl.start.is_some() {
            self.push(origin - place.gap, 0, Role::Edge, filler);
        }
        let mut elements = 0..used.max(place.elements);
        if let Some(focus) = self.focus.filter(|_| field.is_compact) {
            let element = focus.saturating_sub(origin) / place.stride.max(1);
            elements = element..elements.end.min(element + 1);
        }
        for element in elements {
            let at = base + place.offset + element * place.stride;
            self.push_gap(at, if element == 0 { place.gap } else { branch.gap }, filler);
            let (first, outer) = (self.segments.len(), self.enter(field, element));
            let width = match &member.inside[..] {
                _ if element >= used => self.push(at, place.width, Role::Unused, filler),
                [] => self.column(at, member.field)?,
                [nested] if field.decl.by.is_empty() => self.branch(nested, at)?,
                _ => self.choice(member, origin, at)?,
            };
            base += width - place.width;
            self.leave(outer);
            if field.decl.has_default {
                for segment in &mut self.segments[first..] {
                    segment.has_default = true;
                }
            }
        }
        base += if field.is_compact { used * place.stride } else { 0 };
        if place.filler_after > 0 {
            self.push(base + place.end() + place.filler_after, 0, Role::Edge, filler);
        }
        Some(base)
    }

    /// The column that a member at this position names, and where it stands.
    fn source(
        &self,
        reference: &'t Option<Box<Reference>>,
        member: usize,
    ) -> Option<(&'t ResolvedField, usize)> {
        let reference = reference.as_deref()?;
        let is_wanted = |segment: &&Segment| match segment.role {
            Role::Column(index) => self.tree.fields[index].id == reference.field.id,
            _ => false,
        };
        let latest = || Some(self.segments.iter().rfind(is_wanted)?.start);
        Some((&reference.field, reference.position(member).or_else(latest)?))
    }

    /// Lays out the element at `start` of the member at `origin`, and returns its width.
    fn choice(&mut self, member: &'t Member, origin: usize, start: usize) -> Option<usize> {
        let (field, source) =
            (&self.tree.fields[member.field], self.source(&member.selector, origin));
        let chosen = (self.oracle)(Question { topic: Topic::Variant, field, start, source })?;
        let mut width = 0;
        for (index, variant) in member.inside.iter().enumerate() {
            let at = start + variant.start;
            if self.is_listing {
                let opening = self.segments.len();
                self.push(at, 0, Role::Open(member.field, index), None);
                self.segments[opening].width = self.branch(variant, at)?;
                width = width.max(self.segments[opening].width);
                self.push(at, 0, Role::Close, None);
            } else if index == chosen || (chosen == Question::UNDECIDED && !field.is_fixed) {
                width = self.branch(variant, at)?;
            } else if !field.is_fixed {
                self.push(at, variant.length, Role::Vacant, None);
            }
        }
        if field.is_fixed && width < field.place.width {
            self.push(
                start + width,
                field.place.width - width,
                Role::Unused,
                field.options.filler_pad,
            );
        }
        Some(width.max(field.place.width))
    }

    fn column(&mut self, start: usize, index: usize) -> Option<usize> {
        let field = &self.tree.fields[index];
        let width = match field.is_open_area() {
            true => (self.oracle)(Question { topic: Topic::Area, field, start, source: None })?,
            false => field.place.width,
        };
        self.push(start, width, Role::Column(index), field.options.filler_pad);
        if let (Some((prefix, suffix)), Some(segment)) = (&self.affixes, self.segments.last_mut()) {
            segment.names = ColumnNames::of(field.decl, prefix, suffix);
        }
        Some(width)
    }

    /// Returns the width.
    fn push(
        &mut self,
        start: usize,
        width: usize,
        role: Role,
        filler: Option<Symbol<'static>>,
    ) -> usize {
        let filler = filler.unwrap_or(Symbol::Text(" "));
        self.segments.push(Segment {
            start,
            width,
            role,
            filler,
            names: ColumnNames::NONE,
            has_default: false,
        });
        width
    }

    fn push_gap(&mut self, end: usize, width: usize, filler: Option<Symbol<'static>>) {
        if width > 0 {
            self.push(end - width, width, Role::Gap, filler);
        }
    }

    /// Adds a field's prefix and an element's number to the names, and returns what `leave` needs.
    fn enter(&mut self, field: &ResolvedField, element: usize) -> (usize, usize) {
        let Some((prefix, suffix)) = &mut self.affixes else { return (0, 0) };
        let lengths = (prefix.len(), suffix.len());
        *prefix += field.decl.prefix;
        if field.decl.is_numbered() {
            *suffix += &format!("_{}", element + 1);
        }
        lengths
    }

    fn leave(&mut self, lengths: (usize, usize)) {
        if let Some((prefix, suffix)) = &mut self.affixes {
            prefix.truncate(lengths.0);
            suffix.truncate(lengths.1);
        }
    }
}
