//! A record type with its flattened structs, choices and views, each member resolved as in
//! generated code.

use super::{Constant, Layout, Reference, Repeat, ResolvedField, Site};
use flatfile_dialect::Symbol;
use std::ops::Range;

#[derive(Default)]
pub(crate) struct Tree {
    pub fields: Vec<ResolvedField>,
    pub constants: Vec<Constant>,
    pub(super) root: Branch,
    /// Whether the record's length differs from row to row.
    pub varies: bool,
    /// Whether its columns, or their positions, do.
    pub is_dynamic: bool,
    pub has_filler_pads: bool,
}

#[derive(Default)]
pub(super) struct Branch {
    pub members: Vec<Member>,
    pub constants: Range<usize>,
    /// Where a variant begins in its choice.
    pub start: usize,
    pub length: usize,
    pub varies: bool,
    pub gap: usize,
    pub filler: Option<Symbol<'static>>,
}

pub(super) struct Member {
    /// An index into the tree's `fields`.
    pub field: usize,
    /// Nothing for a column, the struct that is flattened, or the variants of a choice.
    pub inside: Vec<Branch>,
    pub counter: Option<Box<Reference>>,
    pub selector: Option<Box<Reference>>,
}

impl Tree {
    pub fn new(layout: &Layout) -> Tree {
        let mut tree = Tree { fields: Vec::with_capacity(layout.fields.len()), ..Tree::default() };
        tree.root = tree.branch(&Site::root(layout));
        tree.varies = tree.root.varies;
        tree
    }

    fn branch(&mut self, site: &Site<'_>) -> Branch {
        let mut placer = site.placer();
        let constants = self.constants.len()..self.constants.len() + placer.constants.len();
        self.constants.extend_from_slice(placer.constants);
        let mut members = Vec::with_capacity(site.layout.fields.len());
        for (index, decl) in site.layout.fields.iter().enumerate() {
            let field = site.resolve(placer.next_place());
            if decl.is_view() && !field.is_fixed {
                continue;
            }
            let mut inside = Vec::new();
            for record in 0..decl.nested().map_or(0, |nested| nested.records().len()) {
                inside.push(self.branch(&site.inside(index).record(record)));
            }
            let find = |path| site.column(index, path).map(Box::new);
            let (counter, selector) = (find(decl.counter()), find(decl.by));
            self.has_filler_pads |= field.options.filler_pad.is_some();
            self.is_dynamic |= field.place.varies || !decl.by.is_empty();
            members.push(Member { field: self.fields.len(), inside, counter, selector });
            self.fields.push(field);
        }
        self.has_filler_pads |= site.options.filler_pad.is_some();
        let extent = placer.finish();
        Branch {
            members,
            constants,
            start: site.start,
            length: extent.length,
            varies: extent.varies,
            gap: site.context.gap(),
            filler: site.options.filler_pad,
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = &ResolvedField> {
        self.fields.iter().filter(|field| field.decl.nested().is_none() && !field.decl.is_rest())
    }

    /// Whether a fixed-width row may have room that it does not use, holding anything.
    pub fn has_spare_segments(&self) -> bool {
        let reserves = |field: &ResolvedField| {
            !field.decl.by.is_empty() || (!field.is_compact && !field.decl.counter().is_empty())
        };
        self.fields.iter().any(|field| field.is_fixed && reserves(field))
    }

    /// Whether laying out a record asks anything about it.
    pub fn has_questions(&self) -> bool {
        self.is_dynamic || self.has_varying_items()
    }

    pub fn has_varying_items(&self) -> bool {
        self.fields.iter().any(|field| {
            matches!(field.decl.shape.repeat, Repeat::Vec) && !field.decl.has_constant_length()
        })
    }

    /// A view that is wider than the field that it redefines, as the `gap` of an outer struct can
    /// make it.
    pub(crate) fn overhanging_view(&self) -> Option<&ResolvedField> {
        self.overhanging_view_in(&self.root)
    }

    fn overhanging_view_in(&self, branch: &Branch) -> Option<&ResolvedField> {
        let fields = || branch.members.iter().map(|member| &self.fields[member.field]);
        let overhangs = |view: &&ResolvedField| {
            let target = fields().find(|field| Some(field.place.index) == view.decl.redefines);
            view.is_fixed && target.is_some_and(|target| view.place.end() > target.place.end())
        };
        let mut inner = branch.members.iter().flat_map(|member| member.inside.iter());
        fields().find(overhangs).or_else(|| inner.find_map(|it| self.overhanging_view_in(it)))
    }
}
