#!/usr/bin/env bash
# Fuzzes the parsers, ten minutes each: scripts/fuzz.sh [SECONDS [TARGET...]]. It needs cargo-fuzz and Python.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-600}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || targets=(room solution hold demo certificate checkpoint)

corpus=fuzz/corpus
mkdir -p $corpus/{room,solution,hold,demo,certificate,checkpoint}
cp data/rooms/small.room data/audits/*.room data/frozen/*.room crates/puzzle/tests/*.room $corpus/room
for file in data/play/*.jsonl data/suites/turns.jsonl; do head -n 1 "$file" >"$corpus/room/${file##*/}"; done
sed '/^---/q' data/turns/mothers.room >$corpus/room/mother
printf '1,0+switch:tar-mud+0,1 (2, 1) bomb:7,0' >$corpus/solution/cuts
printf 'poke:3,0 provoke:0,0/1,0' >$corpus/solution/blobs
printf '66wq5 1234789' >$corpus/solution/keys
cp data/certificates/*.json data/blobs/*.json data/frozen/certificate-2/*.json $corpus/certificate
cp data/frozen/batch-1/checkpoints/* data/frozen/learning-3/*.checkpoint $corpus/checkpoint
python3 - data/holds/*.hold data/holds/*.demo <<'PYTHON'
import pathlib, sys, zlib
for file in map(pathlib.Path, sys.argv[1:]):
    packed, folder = file.read_bytes(), pathlib.Path("fuzz/corpus", file.suffix[1:])
    plain = packed if packed[0] == 0x1F else bytes(byte ^ 0xFF for byte in packed)
    (folder / file.name).write_bytes(packed)
    (folder / f"{file.name}.xml").write_bytes(zlib.decompress(plain, 47))
PYTHON

# The parsers have no unsafe code, so they need no sanitizer, and so no nightly compiler.
for target in "${targets[@]}"; do
  cargo fuzz run --sanitizer none --debug-assertions --codegen-units 16 "$target" -- \
    -max_total_time="$seconds" -timeout=20 -max_len=65536 -rss_limit_mb=2048 -print_final_stats=1
done
