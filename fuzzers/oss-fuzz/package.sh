#!/usr/bin/env bash
# Fills $OUT with small executables around one library, which holds nestfuzz and MLIR. Run it from
# the top of the checkout, with OSS-Fuzz's $CXX, $CXXFLAGS and $LIB_FUZZING_ENGINE.
#
# usage: package.sh LIBRARY NAME_fuzzer...
set -euo pipefail

library=$1
read -ra cxx_flags <<<"$CXXFLAGS"
read -ra engine_flags <<<"$LIB_FUZZING_ENGINE"

# Only $OUT is shipped, so the solvers come along.
mapfile -t solvers < <(ldd "$library" | awk '/libz3|libisl|libgmp/ { print $3 }')
install -D -m 644 -t "$OUT/lib" "$library" "${solvers[@]}"

for name in "${@:2}"; do
  target=${name%_fuzzer}
  # Unlike the newer tag, the old one also serves the libraries' own needs.
  "$CXX" "${cxx_flags[@]}" -std=c++20 -I. -DNESTFUZZ_TARGET="\"${target//_/-}\"" \
    fuzzers/libfuzzer/target.cc -o "$OUT/$name" "${engine_flags[@]}" -L"$OUT/lib" -lnestfuzz \
    -Wl,--disable-new-dtags,-rpath,\$ORIGIN/lib
  rm -f "$OUT/${name}_seed_corpus.zip"
  zip -qj "$OUT/${name}_seed_corpus.zip" corpus/seeds/*.mlir
  cp fuzzers/oss-fuzz/fuzzer.options "$OUT/$name.options"
done
