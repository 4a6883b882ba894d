#!/usr/bin/env bash
# What package.sh puts in $OUT must fuzz after it has been moved, as OSS-Fuzz moves it.
set -euo pipefail

for file in Dockerfile build.sh; do
  grep -q 'http://www.apache.org/licenses/LICENSE-2.0' "fuzzers/oss-fuzz/$file"
done

OUT=$TEST_TMPDIR/out CXX=clang++-22 CXXFLAGS=-O1 LIB_FUZZING_ENGINE=-fsanitize=fuzzer \
  fuzzers/oss-fuzz/package.sh fuzzers/libfuzzer/libnestfuzz.so licm_fuzzer unroll_jam_fuzzer
cd "$TEST_TMPDIR"
mv out moved

for name in licm_fuzzer unroll_jam_fuzzer; do
  libraries=$(ldd "moved/$name")
  grep -q 'libz3.*/moved/lib/' <<<"$libraries"
  [[ -s moved/${name}_seed_corpus.zip && -s moved/$name.options ]]
  # Inputs are kept only if libFuzzer sees the library's mutator and its counters.
  mkdir "$name"
  "moved/$name" -runs=50 -seed=1 "$name"
  (($(grep -rl func.func "$name" | wc -l) > 5))
done
grep -rq affine-loop-unroll-jam unroll_jam_fuzzer
