//! A reminder to test new remedies. It sees an option that no test here names, though not a new
//! message about one that is named already.

use regex_lite::Regex;
use std::fs;
use std::path::Path;

/// The Rust files under a folder, without their comment lines.
fn code_in(folder: &Path) -> String {
    let mut code = String::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            code += &code_in(&path);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(path).unwrap();
            code.extend(text.split_inclusive('\n').filter(|line| !line.trim().starts_with("//")));
        }
    }
    code
}

#[test]
fn every_option_that_a_remedy_names_has_a_test() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let runtime = code_in(&root.join("runtime/src"));
    let tests = code_in(&root.join("tests/behaviour/advice"));
    // Options are named in words, as the argument of `declare`, and where a `Change` is shown.
    let forms = [
        r#"(?:declare|raise) [\w' ]*`(\w+)"#,
        r#"declare\(\s*"[^"]*",\s*(?:Change::Named\()?"(\w+)"#,
        r#"added\.push\((?:format!\()?"(\w+)"#,
    ];
    for form in forms {
        let form = Regex::new(form).unwrap();
        assert!(form.is_match(&runtime), "no remedy has the form {form}");
        for remedy in form.captures_iter(&runtime) {
            let is_named = Regex::new(&format!(r"\b{}\b", &remedy[1])).unwrap().is_match(&tests);
            assert!(is_named, "add a row that provokes and follows the remedy {:?}", &remedy[0]);
        }
    }
}
