//! What a plan needs for choices and views, and the rules for them that depend on the file.

use crate::error::quoted;
use crate::layout::{Layout, ResolvedField, Role, Segment, Tree};
use crate::{Error, Result};
use flatfile_dialect::{Encoding, When};

/// The column that chooses the record type of a whole file, and its position.
pub(super) fn selector(
    layout: &Layout,
    encoding: &Encoding,
) -> Result<Option<(ResolvedField, usize)>> {
    if !layout.is_choice() {
        return Ok(None);
    }
    check_values(layout, encoding)?;
    let has_own = |&variant: &usize| !layout.variants[variant].is_other && !layout.by.is_empty();
    let reference = (0..layout.variants.len())
        .find(has_own)
        .and_then(|variant| layout.selector_in(variant).ok());
    let selector = reference.and_then(|reference| Some((reference.field, reference.position(0)?)));
    let message = format_args!("`{}` is a choice, which as a whole file needs `by`", layout.name);
    selector.map(Some).ok_or_else(|| Error::options(message))
}

pub(super) fn check_choices(tree: &Tree, encoding: &Encoding) -> Result<()> {
    if let Some(view) = tree.overhanging_view() {
        return Err(Error::options(format_args!(
            "with this file's `gap`, the view `{}` is wider than the field that it redefines",
            view.decl.name
        )));
    }
    let mut choices = tree.fields.iter().filter_map(|field| field.decl.nested());
    choices.try_for_each(|choice| check_values(choice, encoding))
}

fn check_values(choice: &Layout, encoding: &Encoding) -> Result<()> {
    let (name, page, mut all) = (choice.name, encoding.name(), Vec::new());
    for variant in choice.variants {
        all.extend(variant.when.iter().map(|&when| (variant.name, when)));
    }
    for (_, when) in &all {
        let When::Text(first, last) = when else { continue };
        if let Some(text) =
            [first, last].into_iter().find(|text| encoding.encode(text, &mut Vec::new()).is_err())
        {
            return Err(Error::options(format_args!(
                "`{name}` has the value {}, which {page} cannot spell",
                quoted(text)
            )));
        }
    }
    match When::problem(&all, encoding) {
        Some((_, problem)) => {
            Err(Error::options(format_args!("in `{name}`, {problem} in the order of {page}")))
        }
        None => Ok(()),
    }
}

/// The constants and gaps in views, each with its view's id and placed from that view's start.
pub(super) fn view_fixtures(tree: &Tree, has_gaps: bool) -> Vec<(u64, Segment)> {
    let (mut fixtures, mut open, mut seen) = (Vec::new(), Vec::new(), Vec::new());
    if !tree.fields.iter().any(|field| field.decl.is_view())
        || (tree.constants.is_empty() && !has_gaps)
    {
        return fixtures;
    }
    for segment in tree.listing().0 {
        match (segment.role, open.last()) {
            (Role::Open(index, _), _) => {
                // In a table, the same view comes once for each item.
                let is_new = tree.fields[index].decl.is_view() && !seen.contains(&index);
                seen.extend(is_new.then_some(index));
                open.push(is_new.then_some((tree.fields[index].id, segment.start)));
            }
            (Role::Close, _) => _ = open.pop(),
            (Role::Gap | Role::Constant(_), Some(&Some((id, start)))) => {
                fixtures.push((id, Segment { start: segment.start - start, ..segment }));
            }
            _ => {}
        }
    }
    fixtures
}
