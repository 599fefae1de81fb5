//! Makes each example in the manual a test.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    attributes: "../../macros/attributes.md",
    command: "../../docs/command.md",
    copybook: "../../macros/copybook.md",
    derive_field: "../../macros/field.md",
    derive_group: "../../macros/group.md",
    errors: "../../docs/errors.md",
    etl_tools: "../../docs/etl-tools.md",
    mainframe: "../../docs/mainframe.md",
    readme: "../../README.md",
    recipes: "../../docs/recipes.md",
    tutorial: "../../docs/tutorial.md",
}
