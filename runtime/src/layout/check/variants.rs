//! Whether each record type of an enum can be told from the others.

use crate::layout::message::{each, problem};
use crate::layout::place::Placer;
use crate::layout::{Context, Layout, Message, Order, are_equal};

/// Compares a variant with those before it.
pub const fn check_variant(layout: &Layout, index: usize) -> Option<Message> {
    let (context, variant) = (Context::of(layout), &layout.variants[index]);
    let mut earlier = 0;
    while earlier < index {
        let other = &layout.variants[earlier];
        let (yielding, taking) = if variant.is_other { (variant, other) } else { (other, variant) };
        if variant.is_other != other.is_other
            && !has_tags_of(&Layout::EMPTY, taking, 0, context)
            && has_tags_of(yielding, taking, 0, context)
        {
            return problem!(
                "`{}` is `other`, but every row with its tags goes to `{}`",
                yielding.name,
                taking.name
            );
        }
        let has_same_tags =
            has_tags_of(variant, other, 0, context) && has_tags_of(other, variant, 0, context);
        let (extent, other_extent) = (variant.extent(context), other.extent(context));
        let may_be_as_long = extent.length == other_extent.length
            || (extent.varies && extent.length < other_extent.length)
            || (other_extent.varies && other_extent.length < extent.length);
        if has_same_tags
            && (layout.dialect.fixed || may_be_as_long)
            && may_compete(layout, earlier, index)
            && !variant.has_stand_in()
            && !other.has_stand_in()
        {
            return problem!(
                "nothing tells `{}` from `{}`; give each its own `tag`",
                variant.name,
                other.name
            );
        }
        earlier += 1;
    }
    None
}

/// Whether some place in a file allows either variant.
const fn may_compete(layout: &Layout, first: usize, second: usize) -> bool {
    let Some(order) = &layout.order else { return true };
    each!(next in order.next => {
        if next[first] != Order::NOWHERE && next[second] != Order::NOWHERE {
            return true;
        }
    });
    false
}

/// Whether `record` has every tag of `part`, which begins at `base`.
const fn has_tags_of(record: &Layout, part: &Layout, base: usize, context: Context) -> bool {
    let mut placer = Placer::new(part, context);
    each!(tag in placer.constants => {
        if tag.is_tag && !has_tag(record, base + tag.start, tag.value.as_bytes(), context) {
            return false;
        }
    });
    each!(decl in part.fields => {
        let offset = placer.next_place().offset;
        if !decl.is_view()
            && let Some(nested) = decl.nested()
            && !has_tags_of(record, nested, base + offset, context)
        {
            return false;
        }
    });
    true
}

const fn has_tag(part: &Layout, start: usize, value: &[u8], context: Context) -> bool {
    let mut placer = Placer::new(part, context);
    each!(tag in placer.constants => {
        if tag.is_tag && tag.start == start && are_equal(tag.value.as_bytes(), value) {
            return true;
        }
    });
    each!(decl in part.fields => {
        if let (Some(start), Some(nested)) =
            (start.checked_sub(placer.next_place().offset), decl.nested())
            && !decl.is_view()
            && has_tag(nested, start, value, context)
        {
            return true;
        }
    });
    false
}
