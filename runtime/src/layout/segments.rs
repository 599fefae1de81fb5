//! A record type laid out flat: every column, constant, gap and filler at its position.

use super::names::ColumnNames;
use super::place::Placer;
use super::{Constant, Context, Layout, Repeat, ResolvedField};
use flatfile_dialect::{Symbol, ValueOptions};

const MOST_ABSENT_ITEMS: usize = 10_000;

#[derive(Clone)]
pub(crate) struct Segment {
    pub start: usize,
    pub width: usize,
    pub role: Role,
    /// What fills any room between the slot before and this one.
    pub filler: Symbol<'static>,
    /// For a column, if asked for: its name, then its aliases.
    pub names: ColumnNames,
    /// Whether the field, or one that it is flattened into, has a `default`.
    pub has_default: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Holds an index into the tree's `specs`.
    Column(usize),
    /// Holds an index into the tree's `constants`.
    Constant(usize),
    Gap,
    /// Reserved for an item that the record does not have.
    Unused,
    /// No width; it marks where a filler ends.
    Edge,
}

impl Segment {
    pub fn end(&self) -> usize {
        self.start + self.width
    }

    pub fn name(&self) -> &str {
        self.names.first().map_or("", |name| name)
    }
}

/// A `Vec` whose length is wanted.
pub(crate) struct Items<'t> {
    pub field: &'t ResolvedField,
    pub start: usize,
    /// The column that holds the count, and its position.
    pub counter: Option<(&'t ResolvedField, usize)>,
}

impl Items<'_> {
    /// Whether so many items are too many to lay out for a row of at most `bytes`. A few more than
    /// the row holds are laid out, as that gives the length that it should have.
    pub fn are_too_many(count: usize, bytes: usize) -> bool {
        count > bytes.max(MOST_ABSENT_ITEMS)
    }

    /// The most items that the layout allows, or `open` where it sets no limit.
    pub fn most(&self, open: usize) -> Option<usize> {
        Some(self.field.decl.count.map_or(open, |count| count.max))
    }
}

/// Tells how many items a `Vec` has in the record at hand, or gives up.
type Counter<'a> = &'a mut dyn FnMut(Items<'_>) -> Option<usize>;

/// A record type with its flattened structs, each member resolved as in generated code.
pub(crate) struct Tree {
    pub fields: Vec<ResolvedField>,
    pub constants: Vec<Constant>,
    root: Branch,
    pub varies: bool,
}

#[derive(Default)]
struct Branch {
    /// Each member's index in `specs`, and its struct if it is flattened.
    fields: Vec<(usize, Option<Branch>)>,
    constants: std::ops::Range<usize>,
    length: usize,
    gap: usize,
    filler: Option<Symbol<'static>>,
}

struct Expansion<'a> {
    segments: &'a mut Vec<Segment>,
    counter: Counter<'a>,
    /// What goes before and after a column's own name, if names are wanted.
    affixes: Option<(String, String)>,
    /// If given, a compact `Vec` lists only the item at this position.
    focus: Option<usize>,
}

impl Tree {
    pub fn new(layout: &Layout) -> Tree {
        let context = Context::of(layout);
        let fields = Vec::with_capacity(layout.fields.len());
        let mut tree =
            Tree { fields, constants: Vec::new(), root: Branch::default(), varies: false };
        tree.root = tree.branch(layout, layout.options, context);
        tree
    }

    fn branch(&mut self, layout: &Layout, options: &ValueOptions, context: Context) -> Branch {
        let mut placer = Placer::new(layout, context);
        let constants = self.constants.len()..self.constants.len() + placer.constants.len();
        self.constants.extend_from_slice(placer.constants);
        let mut fields = Vec::with_capacity(layout.fields.len());
        for decl in layout.fields {
            let field = ResolvedField::new(decl, placer.place(decl), options, context);
            let branch = decl
                .nested()
                .map(|nested| self.branch(nested, &nested.options.within(&field.options), context));
            self.varies |= field.place.varies;
            fields.push((self.fields.len(), branch));
            self.fields.push(field);
        }
        Branch {
            fields,
            constants,
            length: placer.finish().length,
            gap: context.gap(),
            filler: options.filler_pad,
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = &ResolvedField> {
        self.fields.iter().filter(|field| field.decl.nested().is_none() && !field.decl.is_rest())
    }

    /// Whether a fixed-width row may have room for items that it lacks, holding anything.
    pub fn has_spare_segments(&self) -> bool {
        let reserves = |field: &ResolvedField| field.decl.count.is_some_and(|count| count.reserve);
        self.fields.iter().any(|field| field.is_fixed && reserves(field))
    }

    /// Lists the slots, the columns in the order that generated code visits them. Returns the
    /// record's length.
    pub fn expand(
        &self,
        segments: &mut Vec<Segment>,
        with_names: bool,
        counter: Counter,
    ) -> Option<usize> {
        segments.clear();
        segments.reserve(self.fields.len() + self.constants.len() + 1);
        let affixes = with_names.then(Default::default);
        self.expand_branch(
            &self.root,
            0,
            &mut Expansion { segments, counter, affixes, focus: None },
        )
    }

    /// Lists the column at this position with its names, and as few others as it can.
    pub fn name_around(&self, position: usize, segments: &mut Vec<Segment>, counter: Counter) {
        // The items of the only compact `Vec` are all as long, so they can be passed over unseen.
        let is_only = self.fields.iter().filter(|field| field.is_compact).count() == 1;
        let (affixes, focus) = (Some(Default::default()), is_only.then_some(position));
        segments.clear();
        self.expand_branch(&self.root, 0, &mut Expansion { segments, counter, affixes, focus });
    }

    fn expand_branch(
        &self,
        branch: &Branch,
        start: usize,
        expansion: &mut Expansion,
    ) -> Option<usize> {
        for index in branch.constants.clone() {
            let Constant { start: offset, width, .. } = self.constants[index];
            expansion.push_gap(start + offset, branch.gap.min(offset), branch.filler);
            expansion.push(start + offset, width, Role::Constant(index), branch.filler);
        }
        // Grows by the items of each compact `Vec`, which push all later members along.
        let mut base = start;
        for (index, nested) in &branch.fields {
            let field = &self.fields[*index];
            let place = &field.place;
            let used = match field.decl.shape.repeat {
                _ if field.decl.is_rest() => continue,
                Repeat::Vec => {
                    self.count_elements(branch, field, base + place.offset, expansion)?
                }
                _ => place.elements,
            };
            let filler = field.options.filler_pad;
            if place.filler_before > 0 || field.decl.start.is_some() {
                expansion.push(base + place.offset - place.gap, 0, Role::Edge, filler);
            }
            let mut elements = 0..used.max(place.elements);
            if let Some(focus) = expansion.focus.filter(|_| field.is_compact) {
                let element = focus.saturating_sub(base + place.offset) / place.stride.max(1);
                elements = element..elements.end.min(element + 1);
            }
            for element in elements {
                let at = base + place.offset + element * place.stride;
                expansion.push_gap(at, if element == 0 { place.gap } else { branch.gap }, filler);
                let (first, outer) = (expansion.segments.len(), expansion.enter(field, element));
                match nested {
                    _ if element >= used => expansion.push(at, place.width, Role::Unused, filler),
                    Some(nested) => {
                        base += self.expand_branch(nested, at, expansion)? - nested.length
                    }
                    None => expansion.push_column(at, *index, field),
                }
                expansion.leave(outer);
                if field.decl.has_default {
                    for segment in &mut expansion.segments[first..] {
                        segment.has_default = true;
                    }
                }
            }
            base += if field.is_compact { used * place.stride } else { 0 };
            if place.filler_after > 0 {
                expansion.push(base + place.end() + place.filler_after, 0, Role::Edge, filler);
            }
        }
        expansion.push(base + branch.length, 0, Role::Edge, branch.filler);
        Some(base + branch.length - start)
    }

    /// The columns or groups that a `Vec` has in the record at hand.
    fn count_elements(
        &self,
        branch: &Branch,
        field: &ResolvedField,
        start: usize,
        expansion: &mut Expansion,
    ) -> Option<usize> {
        let counter = field.decl.count.map(|count| {
            let (index, _) = branch.fields[count.decl];
            let segment =
                expansion.segments.iter().rfind(|segment| segment.role == Role::Column(index));
            (&self.fields[index], segment.map_or(0, |segment| segment.start))
        });
        Some((expansion.counter)(Items { field, start, counter })? * field.decl.shape.elements)
    }
}

impl Expansion<'_> {
    fn push(&mut self, start: usize, width: usize, role: Role, filler: Option<Symbol<'static>>) {
        self.segments.push(Segment {
            start,
            width,
            role,
            filler: filler.unwrap_or(Symbol::Text(" ")),
            names: ColumnNames::NONE,
            has_default: false,
        });
    }

    fn push_gap(&mut self, end: usize, width: usize, filler: Option<Symbol<'static>>) {
        if width > 0 {
            self.push(end - width, width, Role::Gap, filler);
        }
    }

    fn push_column(&mut self, start: usize, index: usize, field: &ResolvedField) {
        self.push(start, field.place.width, Role::Column(index), field.options.filler_pad);
        if let (Some((prefix, suffix)), Some(segment)) = (&self.affixes, self.segments.last_mut()) {
            segment.names = ColumnNames::of(field.decl, prefix, suffix);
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
