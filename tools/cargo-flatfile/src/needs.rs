//! Tells the user what a package must depend on to compile a declaration.

/// Each of `crates` has a feature of its name, and `other_features` need no crate.
pub fn report(crates: &[&str], other_features: &[&str]) {
    let features = [crates, other_features].concat().join(", ");
    if features.is_empty() {
        eprintln!("This needs flatfile, with no features.");
    } else if crates.is_empty() {
        eprintln!("Features of flatfile that this needs: {features}.");
    } else {
        let crates = crates.join(", ");
        eprintln!("Features of flatfile that this needs: {features}. Other crates: {crates}.");
    }
}
