#!/usr/bin/env bash
# Fails if a library crate breaks a program written against the release in data/released/commit.
# It needs cargo-semver-checks on the PATH, in the version that .ci/lint installs. See docs/releases.md.
set -euo pipefail
cd "$(dirname "$0")/.."

crates=(puzzle hold proof turns solver)
released=$(cat data/released/commit)
work=$PWD/target/library

if ! git cat-file -e "$released^{commit}" 2>/dev/null; then
    echo "error: the released commit $released is not in this clone; run \`git fetch --unshallow\`" >&2
    exit 1
fi

# Describes the crates of the workspace $1 in $2/doc. Left to itself, cargo-semver-checks would ignore
# Cargo.lock, and build the libraries again for each crate. JSON is an unstable output of rustdoc.
describe() {
    RUSTC_BOOTSTRAP=1 \
        RUSTDOCFLAGS="-Z unstable-options --output-format json --document-private-items --document-hidden-items --cap-lints allow" \
        cargo doc --quiet --locked --no-deps --lib --manifest-path "$1/Cargo.toml" --target-dir "$2" \
        "${crates[@]/#/--package=tarstuff-}"
}

mkdir -p "$work/$released"
git archive "$released" | tar --extract --directory "$work/$released"
describe "$work/$released" "$work/$released/target"
describe . "$work/current"

status=0
for crate in "${crates[@]}"; do
    echo "tarstuff-$crate"
    # Whatever the version numbers say, only additions are allowed.
    cargo semver-checks --release-type minor \
        --baseline-rustdoc "$work/$released/target/doc/tarstuff_$crate.json" \
        --current-rustdoc "$work/current/doc/tarstuff_$crate.json" || status=1
done
exit $status
