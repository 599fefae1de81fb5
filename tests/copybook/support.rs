//! Compiling copybooks that a test writes.

use flatfile_copybook::{Body, Declarations, Module, Settings};

pub const BACK_TO_BACK: &str = r#"#[flatfile(encoding = "ibm037", terminator = "")]"#;

/// The first file is the copybook, and `arguments` follow its path.
pub fn compile_files(
    files: &[(&str, &[u8])],
    arguments: &str,
    module: &str,
) -> Result<Declarations, String> {
    let directory = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = directory.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let compile = || {
        let mut settings =
            Settings::parse(format!("{:?}, {arguments}", files[0].0).parse().unwrap())?;
        settings.directory = directory.path().into();
        flatfile_copybook::compile(&settings, &Module::parse(module.parse().unwrap())?)
    };
    compile().map_err(|error| error.to_string())
}

pub fn compile(source: &str, arguments: &str, patches: &str) -> Result<Declarations, String> {
    compile_files(
        &[("A.cpy", source.as_bytes())],
        arguments,
        &format!("{BACK_TO_BACK} mod a {{ {patches} }}"),
    )
}

pub fn fields(declarations: &Declarations) -> impl Iterator<Item = &flatfile_copybook::Field> {
    declarations
        .types
        .iter()
        .flat_map(|it| if let Body::Struct(fields) = &it.body { &fields[..] } else { &[] })
}

/// Each field as `name@offset+length`.
#[track_caller]
pub fn layout(outcome: Result<Declarations, String>) -> String {
    let declarations = outcome.unwrap_or_else(|error| panic!("{error}"));
    let fields =
        fields(&declarations).map(|it| format!("{}@{}+{}", it.ident, it.offset, it.length));
    fields.collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_refused<T>(outcome: Result<T, String>, parts: &[&str]) {
    let Err(error) = outcome else { panic!("there is no error with {parts:?}") };
    assert!(parts.iter().all(|part| error.contains(part)), "{parts:?} are not all in:\n{error}");
}
