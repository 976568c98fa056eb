#!/usr/bin/env bash
# Reruns the comparison in docs/performance.md. It takes about 40 minutes, on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked
python3 -m venv target/peers
target/peers/bin/pip install --quiet --disable-pip-version-check --requirement scripts/requirements-compare.txt
mkdir -p target/compare
python3 scripts/generate_rooms.py --seed 1231 >target/compare/fresh.room
target/peers/bin/python scripts/compare.py target/release/tarstuff data/suites/medium.room target/compare/fresh.room "$@"
