#!/usr/bin/env bash
# Installs the committed program outside the checkout, from git and from its packages. Each must solve a
# room and serve its page. A third, without the service, must build with no C compiler and solve a room.
# Arguments go to `cargo install`; --debug makes it much quicker.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target/install}
cd "$work"

solve_a_room() {
  printf 'TTT\nTTT\n' | "$1" solve - --json | grep -q '"status":"optimal","value":1'
}

try_out() {
  solve_a_room "$1"
  "$1" serve --listen 127.0.0.1:0 >said 2>&1 &
  server=$!
  for _ in {1..300}; do grep -q '^Listening' said && break || sleep 0.1; done
  curl --silent --show-error --fail "$(sed -n 's/^Listening on //p' said)/" --output page.html
  grep -qi '<title>tarstuff' page.html
  kill "$server" && wait "$server"
  server=
  echo "$1 solves a room and serves its page"
}

cargo install --locked --git "file://$root" --root from-git "$@" tarstuff
try_out from-git/bin/tarstuff

CC=false cargo install --locked --git "file://$root" --root small --no-default-features "$@" tarstuff
solve_a_room small/bin/tarstuff
echo "small/bin/tarstuff solves a room"

# The packages name each other by version, so the unpacked ones stand in for a registry.
cargo package --manifest-path "$root/Cargo.toml" --locked --workspace --exclude tarstuff-benches --exclude tarstuff-testing --no-verify
patches=()
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
  tar -xzf "$package"
  folder=$(basename "$package" .crate)
  [ "${folder%-*}" = tarstuff ] && program=$folder || patches+=(--config "patch.crates-io.${folder%-*}.path='$work/$folder'")
done
cargo update --manifest-path "$program/Cargo.toml" "${patches[@]}" --workspace
cargo install --locked --path "$program" --root from-packages "${patches[@]}" "$@"
try_out from-packages/bin/tarstuff
