//! An enum whose variant a selector chooses: the room that it takes, and which variant that is.

use super::message::each;
use super::place::Extent;
use super::site::Dangling;
use super::{Context, Layout, Reference, ResolvedField, Site};
use flatfile_dialect::{Encoding, Selection, When};
use std::hint::select_unpredictable;

impl Layout {
    /// Whether `when` chooses among its variants.
    pub(crate) const fn is_choice(&self) -> bool {
        let mut found = false;
        each!(variant in self.variants => { found |= !variant.when.is_empty(); });
        found
    }

    /// Whether it is a variant that holds its choice's bytes, and has no length of its own.
    const fn is_area(&self) -> bool {
        matches!(self.fields, [only] if only.is_area()) && self.declared_length.is_none()
    }

    pub(super) const fn choice_extent(&self, context: Context) -> Extent {
        let (mut index, mut total, mut widest, mut shortest) = (0, 0, 0, usize::MAX);
        while index < self.variants.len() {
            let variant = &self.variants[index];
            let extent = variant.extent(context.of_variant(index, Some(0)));
            total += extent.length;
            if extent.longest() > widest {
                widest = extent.longest();
            }
            if extent.length < shortest && (context.dialect.marks_row_ends() || !variant.is_area())
            {
                shortest = extent.length;
            }
            index += 1;
        }
        match context.dialect.fixed {
            false => Extent::constant(total),
            true if context.is_last && shortest < widest => Extent::up_to(widest),
            true => Extent::constant(widest),
        }
    }

    /// The context of a variant of this choice, and where in the choice it begins.
    pub(super) const fn variant_place(&self, context: Context, index: usize) -> (Context, usize) {
        let (mut area, mut start, mut earlier) = (None, 0, 0);
        if self.variants[index].is_area() {
            let extent = self.choice_extent(context);
            let ends_with_row = extent.varies && context.dialect.marks_row_ends();
            area = if ends_with_row { None } else { Some(extent.longest()) };
        }
        while earlier < index && !context.dialect.fixed {
            start += self.variants[earlier].extent(context.of_variant(earlier, None)).length;
            earlier += 1;
        }
        (context.of_variant(index, area), start)
    }

    /// The selector in this variant of an enum that is a whole file.
    pub(crate) const fn selector_in(&self, variant: usize) -> Result<Reference, Dangling> {
        Site::root(&self.variants[variant]).find(usize::MAX, self.by)
    }

    /// The variant that names this very text, given as its length above its bytes. No branch
    /// depends on the text, as a wrong guess at one costs more than all the comparisons.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn variant_for_short(&self, text: u64) -> Option<usize> {
        let mut found = 0;
        for (index, variant) in self.variants.iter().enumerate() {
            for when in variant.when {
                if let When::Text(first, last) = *when
                    && first == last
                    && first.len() < 8
                {
                    let word = first.bytes().rfold(0, |word, byte| word << 8 | u64::from(byte));
                    found = select_unpredictable(
                        text == word | (first.len() as u64) << 56,
                        index + 1,
                        found,
                    );
                }
            }
        }
        found.checked_sub(1)
    }

    /// The variant that this value chooses. A null number has no value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn variant_for(
        &self,
        selection: Option<Selection<'_>>,
        encoding: &Encoding,
    ) -> Option<usize> {
        let mut other = None;
        for (index, variant) in self.variants.iter().enumerate() {
            for when in variant.when {
                if selection.is_some_and(|selection| when.holds(selection, encoding)) {
                    return Some(index);
                }
            }
            if variant.is_other {
                other = Some(index);
            }
        }
        other
    }
}

impl ResolvedField {
    /// What this text in a selector's column is compared as.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn selection<'t>(&self, text: &'t str) -> Selection<'t> {
        let aliases = self.decl.shape.codes.map_or(&[][..], |codes| codes.aliases);
        Selection::Text(
            aliases.iter().find(|(alias, _)| *alias == text).map_or(text, |(_, code)| code),
        )
    }
}
