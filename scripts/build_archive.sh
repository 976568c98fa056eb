#!/usr/bin/env bash
# Builds release archives in target/archives: `linux`, `windows`, or by default both. See docs/systems.md.
# It runs on x86-64 Linux. The one for Windows needs mingw-w64 and zip.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p "${CARGO_TARGET_DIR:-target}/archives"
built=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
version=$(cargo pkgid --locked tarstuff | sed 's/.*[#@]//')

# A panic names its source file, which should not tell of the builder's folders.
flags=("--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$built=target")
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}")
export CARGO_ENCODED_RUSTFLAGS

need() {
    if ! command -v "$1" >/dev/null; then
        echo "error: $1 is missing; install $2" >&2
        exit 2
    fi
}

compile() {
    cargo build --locked --release --package tarstuff --target "$@"
}

# conda-forge has no standard library for this target, so its toolchain builds one from source.
compile_without_rustup() {
    need micromamba "it, or run \`rustup target add $1\`"
    local rust toolchain
    rust=$(rustc --version | cut -d ' ' -f 2)
    toolchain=$built/rust-$rust
    if [ ! -x "$toolchain/bin/cargo" ]; then
        micromamba create --quiet --yes --no-deps --prefix "$toolchain" --channel conda-forge \
            "rust=$rust" "rust-src=$rust" "rust-std-x86_64-unknown-linux-gnu=$rust"
    fi
    PATH=$toolchain/bin:$PATH RUSTC_BOOTSTRAP=1 compile "$1" -Zbuild-std
}

# Fills the folder $1 of the archives with the program $3 of the target $2, and all that goes with it.
gather() {
    local folder=$built/archives/$1
    rm -rf "$folder"
    mkdir "$folder"
    cp "$built/$2/release/$3" "$folder"
    # The samples keep their paths, so the manual's examples work in the unpacked folder.
    git ls-files -z README.md 'LICENSE-*' docs data/{audits,blobs,certificates,holds,play,rooms,suites,turns} |
        xargs -0 cp --parents --target-directory "$folder"
    python3 scripts/notices.py "$2" "$folder/licenses"
}

linux() {
    local target=x86_64-unknown-linux-gnu name=tarstuff-$version-linux-x86_64
    compile $target
    gather "$name" $target tarstuff
    tar --create --gzip --owner 0 --group 0 --numeric-owner --sort name --remove-files \
        --file "$built/archives/$name.tar.gz" --directory "$built/archives" "$name"
    echo "$built/archives/$name.tar.gz"
}

windows() {
    local target=x86_64-pc-windows-gnu name=tarstuff-$version-windows-x86_64
    need x86_64-w64-mingw32-gcc mingw-w64
    need zip zip
    if [ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target 2>/dev/null; then
        compile $target
    else
        compile_without_rustup $target
    fi
    gather "$name" $target tarstuff.exe
    rm -f "$built/archives/$name.zip"
    (cd "$built/archives" && zip --quiet --recurse-paths --move "$name.zip" "$name")
    echo "$built/archives/$name.zip"
}

[ $# -gt 0 ] || set -- linux windows
for system; do
    case $system in
    linux | windows) "$system" ;;
    *) echo "error: there is no archive for $system; say linux or windows" >&2 && exit 2 ;;
    esac
done
