//! Telling that a source of any type is a slice or a file, which can be read in better ways.

pub(super) fn as_slice<R>(source: &R) -> Option<&[u8]> {
    let is_slice = typeid::of::<R>() == typeid::of::<&[u8]>();
    // SAFETY: `R` is `&[u8]`, for a lifetime that outlasts the borrow of it.
    is_slice.then(|| unsafe { *std::ptr::from_ref(source).cast::<&[u8]>() })
}

/// Moves a source that is a slice on by so many bytes, without copying them.
pub(crate) fn skip_in_slice<R>(source: &mut R, count: usize) {
    if as_slice(source).is_some() {
        // SAFETY: `R` is `&[u8]`, and a part of that slice lives as long as the whole.
        let slice = unsafe { &mut *std::ptr::from_mut(source).cast::<&[u8]>() };
        *slice = &slice[count..];
    }
}

#[cfg(feature = "rayon")]
pub(crate) fn as_file<R>(source: &R) -> Option<&std::fs::File> {
    let is_file = typeid::of::<R>() == typeid::of::<std::fs::File>();
    // SAFETY: `R` is `File`.
    is_file.then(|| unsafe { &*std::ptr::from_ref(source).cast() })
}
