#!/usr/bin/env bash
# Runs the tests `behaviour` and `paths` on vector code that an x86-64 machine does not take itself.
#
#     tools/test_other_targets.sh portable   the code for targets with no vector path
#     tools/test_other_targets.sh sse2       x86-64 without AVX2
#     tools/test_other_targets.sh neon       aarch64, under qemu
#
# Further arguments go to the tests. neon is slow, and needs Debian's qemu-user-static and
# gcc-aarch64-linux-gnu and Rust's standard library for aarch64-unknown-linux-gnu.
set -euo pipefail
cd "$(dirname "$0")/.."

target=() skipped=()
case "${1:-}" in
portable | sse2)
    export RUSTFLAGS="--cfg flatfile_$1" CARGO_TARGET_DIR=target/$1
    cargo build --examples
    ;;
neon)
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64-static -L /usr/aarch64-linux-gnu"
    target=(--target aarch64-unknown-linux-gnu)
    # Tests that start another program would need that to run under qemu too.
    skipped=(--skip example --skip nightly --skip spreadsheet:: --skip killed --skip a_full_disk)
    ;;
*)
    sed -n '2,9s/^# \?//p' "$0" >&2
    exit 2
    ;;
esac
shift

exec cargo test --no-fail-fast --test behaviour --test paths "${target[@]}" -- "${skipped[@]}" "$@"
