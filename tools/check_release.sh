#!/usr/bin/env bash
# Checks what a release promises and the tests do not show. It takes the commit at HEAD.
#
#     tools/check_release.sh features   each feature of flatfile builds alone
#     tools/check_release.sh packages   every crate packages, and runs from the packages
#     tools/check_release.sh git        every crate runs from a git URL
#
# To check a stated Rust version, run `packages` with that toolchain. Before Rust 1.94, set
# WITHOUT_INTEGRATIONS=1.
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$project/target/release-check}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Builds and runs a program whose dependencies come from where the function $1 says, then the command.
run_programs() {
    local source=$1 patches=$2
    shift 2
    mkdir -p "$work/user/src" && cd "$work/user"
    cp "$project/examples/data/POLICY.cpy" .
    cat >Cargo.toml <<END
[package]
name = "user"
edition = "2024"
[workspace]
[profile.dev]
debug = false
[dependencies]
flatfile = { $($source flatfile), features = ["copybook", "ebcdic-dbcs", "gzip", "jiff", "locales", "rayon", "time", "tokio", "zip"] }
END
    cat >src/main.rs <<'END'
#[flatfile::copybook("POLICY.cpy")]
#[flatfile(encoding = "ibm037", terminator = "")]
mod book {}

fn main() {
    assert_eq!(<book::Policy as flatfile::FlatFile>::LAYOUT.record_length(), Some(50));
END
    if [ -z "${WITHOUT_INTEGRATIONS:-}" ]; then
        echo "flatfile-datafusion = { $($source flatfile-datafusion), features = [\"ballista\"] }" >>Cargo.toml
        echo '    flatfile_datafusion::FlatFileTable::<book::Policy>::new(["."]).unwrap();' >>src/main.rs
        echo '    _ = flatfile_datafusion::FlatFileCodec::new().with::<book::Policy>();' >>src/main.rs
    fi
    echo '}' >>src/main.rs
    mkdir .cargo && echo "$patches" >.cargo/config.toml
    cargo run
    cargo install --debug --root "$work" --config "$work/user/.cargo/config.toml" "$@"
    printf 'id;price\n1;2,50\n' | "$work/bin/cargo-flatfile" flatfile suggest - | grep 'Decimal'
}

from_packages() { echo 'version = "*"'; }
from_git() { echo "git = \"file://$work/repository\""; }

case "${1:-}" in
features)
    for feature in copybook ebcdic-dbcs gzip jiff locales rayon rust_decimal time tokio zip __outline __sample; do
        cargo clippy -p flatfile --features "$feature" -- -D warnings
    done
    ;;
packages)
    # The crates need each other, and none need be in a registry yet.
    local_crates=()
    for crate in flatfile=runtime flatfile-dialect=runtime/dialect flatfile-macros=macros \
        flatfile-copybook=macros/copybook flatfile-arrow=integrations/arrow; do
        local_crates+=(--config "patch.crates-io.${crate%=*}.path=\"$work/repository/${crate#*=}\"")
    done
    git clone -q . "$work/repository" && cd "$work/repository"
    package=(cargo package --no-verify --exclude-lockfile --allow-dirty --target-dir "$work" "${local_crates[@]}")
    "${package[@]}" --workspace --exclude flatfile-workspace
    [ -n "${WITHOUT_INTEGRATIONS:-}" ] || (cd integrations && "${package[@]}" -p flatfile-arrow -p flatfile-datafusion)
    cd "$work" && rm -rf repository
    patches='[patch.crates-io]'
    for archive in package/*.crate; do
        tar -xf "$archive"
        folder=$(basename "$archive" .crate)
        grep -q 'Apache License' "$folder/LICENSE-APACHE" && grep -q 'Permission is hereby' "$folder/LICENSE-MIT" ||
            { echo "$folder lacks a licence" >&2 && exit 1; }
        [[ $folder == cargo-* ]] || patches+=$'\n'"${folder%-*} = { path = \"$work/$folder\" }"
    done
    run_programs from_packages "$patches" --path "$work"/cargo-flatfile-*
    ;;
git)
    git clone -q . "$work/repository"
    run_programs from_git "" --git "file://$work/repository" cargo-flatfile
    ;;
*)
    sed -n '2,9s/^# \?//p' "$project/tools/check_release.sh" >&2
    exit 2
    ;;
esac
