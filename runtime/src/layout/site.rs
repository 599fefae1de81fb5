//! A struct among those around it, from which `by` and `count` find the fields that they name.

use super::place::{Placement, Placer};
use super::{Context, FieldDecl, Layout, Path, Repeat, ResolvedField, are_equal};
use flatfile_dialect::{Compiler, ValueOptions};

#[derive(Clone, Copy)]
pub struct Site<'s> {
    pub(crate) layout: &'s Layout,
    pub(crate) context: Context,
    /// The struct's own value options, within those around it.
    pub(crate) options: ValueOptions,
    /// Where a variant begins in its choice. In a delimited file they stand side by side.
    pub(crate) start: usize,
    /// The struct around it, and the member of that which holds it.
    outer: Option<(&'s Site<'s>, usize)>,
}

/// The column that a path names.
#[derive(Clone, Copy)]
pub struct Reference {
    pub(crate) field: ResolvedField,
    whereabouts: Whereabouts,
}

#[derive(Clone, Copy)]
enum Whereabouts {
    At(usize),
    /// So far before the member that names it. The number wraps if it stands after.
    Before(usize),
    /// Only laying out the row tells.
    Unknown,
}

/// Why a path names no column.
#[derive(Clone, Copy)]
pub(crate) enum Dangling {
    /// It leads out of the outermost struct, which may yet be flattened into another.
    Outside,
    Unknown(&'static str),
    Later(&'static str),
    NoStruct(&'static str),
    NoColumn(&'static str),
}

impl Reference {
    /// Its position, given that of the member which names it.
    #[inline(always)]
    pub(crate) const fn position(&self, member: usize) -> Option<usize> {
        match self.whereabouts {
            Whereabouts::At(position) => Some(position),
            Whereabouts::Before(distance) => Some(member.wrapping_sub(distance)),
            Whereabouts::Unknown => None,
        }
    }
}

/// A member's placement, and how many members before it vary in length.
struct Located {
    place: Placement,
    varying: usize,
}

impl<'s> Site<'s> {
    pub const fn root(layout: &'s Layout) -> Site<'s> {
        Site {
            layout,
            context: Context::of(layout),
            options: *layout.options,
            start: 0,
            outer: None,
        }
    }

    /// The struct or enum that is flattened as this member.
    pub(crate) const fn inside(&'s self, index: usize) -> Site<'s> {
        let decl = &self.layout.fields[index];
        let layout = decl.nested().expect("only flattened members have an inside");
        Site {
            layout,
            context: self.context.inside(self.layout, index),
            options: layout.options.within(&decl.options.within(&self.options)),
            start: 0,
            outer: Some((self, index)),
        }
    }

    /// A variant of an enum, and of a struct the struct itself.
    pub(crate) const fn record(&self, index: usize) -> Site<'s> {
        let layout = &self.layout.records()[index];
        if self.layout.variants.is_empty() {
            return *self;
        } else if self.outer.is_none() {
            return Site::root(layout);
        }
        let (context, start) = self.layout.variant_place(self.context, index);
        Site {
            layout,
            context,
            options: layout.options.within(&self.options),
            start,
            outer: self.outer,
        }
    }

    /// A variant that only wraps a struct goes by the record around its choice.
    pub(crate) const fn compiler(&self) -> Compiler {
        match self.outer {
            Some((outer, _)) if self.layout.is_wrapper => outer.compiler(),
            _ => self.layout.compiler,
        }
    }

    pub(crate) const fn placer(&self) -> Placer<'s> {
        Placer::new(self.layout, self.context)
    }

    pub(crate) const fn resolve(&self, place: Placement) -> ResolvedField {
        let decl: &'static FieldDecl = &self.layout.fields[place.index];
        ResolvedField::new(decl, place, &self.options, self.context)
    }

    /// The selector of this choice, if it is a member of a struct.
    pub(crate) const fn selector(&self) -> Option<Reference> {
        let Some((outer, index)) = self.outer else { return None };
        outer.column(index, outer.layout.fields[index].by)
    }

    /// The column that a path on the member with this index names, if it names one.
    pub(crate) const fn column(&self, index: usize, path: Path) -> Option<Reference> {
        if path.is_empty() {
            return None;
        }
        if let Ok(reference) = self.find(index, path) { Some(reference) } else { None }
    }

    /// Looks among the members before the one with this index, or among all if there is no such.
    pub(crate) const fn find(
        &self,
        mut index: usize,
        mut path: Path,
    ) -> Result<Reference, Dangling> {
        let (mut site, mut within) = (self, Some(0));
        // `within` is how far into the member `index` of `site` the naming member stands.
        while let [first, rest @ ..] = path
            && are_equal(first.as_bytes(), b"super")
        {
            loop {
                let Some((outer, holder)) = site.outer else { return Err(Dangling::Outside) };
                within = site.in_holder(index, within);
                (site, index) = (outer, holder);
                if !site.layout.is_wrapper {
                    break;
                }
            }
            path = rest;
        }
        let (field, top, inside) = match site.descend(path) {
            Ok((_, top, _)) if top >= index => return Err(Dangling::Later(path[0])),
            Ok(found) => found,
            Err(dangling) => return Err(dangling),
        };
        let (mut whereabouts, target) = (Whereabouts::Unknown, site.locate(top));
        if let Some(position) = site.in_record(top, inside) {
            whereabouts = Whereabouts::At(position);
        } else if let (Some(within), Some(inside)) = (within, inside)
            && index < site.layout.fields.len()
        {
            let own = site.locate(index);
            if own.varying == target.varying {
                let distance =
                    (own.place.offset + within).wrapping_sub(target.place.offset + inside);
                whereabouts = Whereabouts::Before(distance);
            }
        }
        Ok(Reference { field, whereabouts })
    }

    /// The column at the end of a path, the member that it begins with, and how far into that
    /// member the column stands if that is constant.
    const fn descend(&self, path: Path) -> Result<(ResolvedField, usize, Option<usize>), Dangling> {
        if self.layout.is_wrapper {
            return self.descend_into(0, path);
        }
        let [name, rest @ ..] = path else { return Err(Dangling::NoColumn("super")) };
        let Some(index) = self.layout.member_named(name) else {
            return Err(Dangling::Unknown(name));
        };
        let decl = &self.layout.fields[index];
        let is_plain = matches!(decl.shape.repeat, Repeat::Once) && !decl.is_view();
        match (decl.nested(), rest) {
            (None, []) if is_plain && decl.has_one_value() => {
                Ok((self.resolve(self.locate(index).place), index, Some(0)))
            }
            (_, []) => Err(Dangling::NoColumn(name)),
            (Some(nested), _) if is_plain && nested.variants.is_empty() && !decl.has_default => {
                self.descend_into(index, rest)
            }
            _ => Err(Dangling::NoStruct(name)),
        }
    }

    const fn descend_into(
        &self,
        index: usize,
        path: Path,
    ) -> Result<(ResolvedField, usize, Option<usize>), Dangling> {
        if self.layout.fields[index].nested().is_none() {
            return Err(Dangling::Unknown(path[0]));
        }
        let inner = self.inside(index);
        match inner.descend(path) {
            Ok((field, top, inside)) => Ok((field, index, inner.in_struct(top, inside))),
            dangling => dangling,
        }
    }

    const fn locate(&self, index: usize) -> Located {
        let (mut placer, mut varying) = (self.placer(), 0);
        loop {
            let place = placer.next_place();
            if place.index == index {
                return Located { place, varying };
            }
            varying += place.varies as usize;
        }
    }

    /// A position within a member as one within this struct, while it is constant.
    const fn in_struct(&self, index: usize, within: Option<usize>) -> Option<usize> {
        match (self.locate(index), within) {
            (Located { place, varying: 0 }, Some(within)) => Some(place.offset + within),
            _ => None,
        }
    }

    /// The same as one within the member that holds this struct.
    const fn in_holder(&self, index: usize, within: Option<usize>) -> Option<usize> {
        match (self.in_struct(index, within), self.outer) {
            (Some(within), Some((outer, holder)))
                if matches!(outer.layout.fields[holder].shape.repeat, Repeat::Once) =>
            {
                Some(self.start + within)
            }
            _ => None,
        }
    }

    /// The same as one within the record.
    const fn in_record(&self, index: usize, within: Option<usize>) -> Option<usize> {
        match self.outer {
            Some((outer, holder)) => outer.in_record(holder, self.in_holder(index, within)),
            None => self.in_struct(index, within),
        }
    }
}
