//! Compiling copybooks that a test writes, and building programs around them.

use flatfile_copybook::{Body, Declarations, Module, Settings};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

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

/// Builds and runs the program in this file. Gives its output, or else the compiler's or its errors.
pub fn run(source: &Path) -> Result<String, String> {
    // All programs are built as one target.
    static TARGET: Mutex<()> = Mutex::new(());
    let _turn = TARGET.lock();
    let output = Command::new(env!("CARGO"))
        .args([
            "test",
            "--quiet",
            "--offline",
            "--color=never",
            "--all-features",
            "--test",
            "copybook_program",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("COPYBOOK_PROGRAM", source)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[track_caller]
pub fn run_text(program: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let source = directory.path().join("program.rs");
    std::fs::write(&source, program).unwrap();
    run(&source).unwrap_or_else(|error| panic!("{error}"))
}
