//! Debug build times of the same programs on flatfile and on csv + serde.

use flatfile_benches::median;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const TYPES: [&str; 5] = ["u64", "String", "f64", "Option<String>", "i32"];

struct Library {
    name: &'static str,
    dependencies: String,
    derive: &'static str,
    /// Reads standard input as records of type `T`, and writes them again.
    copy: &'static str,
}

impl Library {
    fn folder(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("target/build-time").join(self.name)
    }

    fn write_program(&self, structs: usize, edit: usize) {
        let fields: String =
            (0..20).map(|field| format!("f{field}: {}, ", TYPES[field % TYPES.len()])).collect();
        let item = |index| {
            format!(
                "#[derive({})] struct S{index} {{ {fields} }}\nfn copy{index}() {{ type T = S{index}; {} }}\n",
                self.derive, self.copy
            )
        };
        let calls: String = (0..structs).map(|index| format!("copy{index}(); ")).collect();
        let source = (0..structs).map(item).collect::<String>()
            + &format!("fn main() {{ println!(\"{edit}\"); {calls} }}\n");
        // A dependency by path would be built incrementally, which one from a registry is not.
        let manifest = format!(
            "[package]\nname = \"program\"\nedition = \"2024\"\n[workspace]\n\
             [profile.dev.package.\"*\"]\nincremental = false\n[dependencies]\n{}",
            self.dependencies
        );
        fs::create_dir_all(self.folder().join("src")).unwrap();
        fs::write(self.folder().join("Cargo.toml"), manifest).unwrap();
        fs::write(self.folder().join("src/main.rs"), source).unwrap();
    }

    fn cargo(&self, arguments: &[&str]) -> f64 {
        let start = Instant::now();
        let status = Command::new("cargo")
            .args(arguments)
            .arg("--quiet")
            .current_dir(self.folder())
            .env_remove("CARGO_TARGET_DIR")
            .status();
        assert!(status.unwrap().success());
        start.elapsed().as_secs_f64()
    }

    fn round(&self) -> [f64; 3] {
        self.write_program(1, 0);
        self.cargo(&["fetch"]);
        self.cargo(&["clean"]);
        let clean = self.cargo(&["build"]);
        self.write_program(50, 0);
        self.cargo(&["clean", "--package", "program"]);
        let build = self.cargo(&["build"]);
        self.write_program(50, 1);
        [clean, build, self.cargo(&["build"])]
    }
}

pub fn print(rounds: usize) {
    let libraries = [
        Library {
            name: "flatfile",
            dependencies: format!(
                "flatfile = {{ path = {:?} }}",
                concat!(env!("CARGO_MANIFEST_DIR"), "/../runtime")
            ),
            derive: "flatfile::FlatFile",
            copy: "use flatfile::FlatFile; let mut writer = T::writer(std::io::stdout()); \
                   for record in T::reader(std::io::stdin()) { writer.write(&record.unwrap()).unwrap(); } \
                   writer.finish().unwrap();",
        },
        Library {
            name: "csv",
            dependencies: "csv = \"1.4\"\nserde = { version = \"1\", features = [\"derive\"] }"
                .into(),
            derive: "serde::Serialize, serde::Deserialize",
            copy: "let mut writer = csv::Writer::from_writer(std::io::stdout()); \
                   for record in csv::Reader::from_reader(std::io::stdin()).deserialize::<T>() { writer.serialize(record.unwrap()).unwrap(); } \
                   writer.flush().unwrap();",
        },
    ];
    let seconds: Vec<_> = (0..rounds).map(|_| libraries.each_ref().map(Library::round)).collect();
    println!("| Debug build | flatfile | csv + serde | Ratio |\n|---|--:|--:|--:|");
    for (index, build) in
        ["one struct, with all dependencies", "50 structs of 20 fields", "the same after an edit"]
            .iter()
            .enumerate()
    {
        let of = |figure: fn(f64, f64) -> f64| {
            median(
                seconds.iter().map(|[ours, theirs]| figure(ours[index], theirs[index])).collect(),
            )
        };
        println!(
            "| {build} | {:.1} s | {:.1} s | {:.2}x |",
            of(|ours, _| ours),
            of(|_, theirs| theirs),
            of(|ours, theirs| ours / theirs)
        );
    }
}
