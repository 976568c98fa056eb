#!/usr/bin/env bash
# Runs clippy on the workspace as it is for Windows, tests included. It compiles no C and links nothing.
# The standard library comes from rustup, or else from conda-forge through micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
target=x86_64-pc-windows-msvc

if [ ! -d "$(rustc --print target-libdir --target $target)" ] && ! rustup target add $target 2>/dev/null; then
    # conda-forge repacks Rust's own builds, so its library suits any rustc of the same version.
    version=$(rustc --version | cut -d ' ' -f 2)
    sysroot=$PWD/target/windows-std-$version
    if [ ! -d "$sysroot/lib/rustlib/$target" ]; then
        micromamba create --quiet --yes --no-deps --prefix "$sysroot" --channel conda-forge "rust-std-$target=$version"
    fi
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot=$sysroot"
fi

export CC_x86_64_pc_windows_msvc=true
export AR_x86_64_pc_windows_msvc=$PWD/scripts/windows/empty_library.sh
cargo clippy --locked --workspace --all-targets --target $target -- --deny warnings
