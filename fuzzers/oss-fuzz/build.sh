#!/usr/bin/env bash
# The build script for OSS-Fuzz and ClusterFuzzLite; run it from the top of the checkout.
# docs/oss-fuzz.md lists its settings. A second run continues where the first one stopped.
set -euo pipefail

# The sanitizers and libc++ need an MLIR that was built with the same flags.
export MLIR_PREFIX=$WORK/mlir
fuzzers/oss-fuzz/build_mlir.sh "${MLIR_SRC:-$SRC/llvm-project}" "$WORK" "$MLIR_PREFIX"

read -ra cxx_flags <<<"$CXXFLAGS"
read -ra engine_flags <<<"$LIB_FUZZING_ENGINE"
options=(
  --config=oss-fuzz
  --jobs="${JOBS:-auto}"
  --repo_env=CC="$CC"
  # Bazel learns the standard library's include path from these.
  --repo_env=BAZEL_CXXOPTS="-std=c++20$(printf ':%s' "${cxx_flags[@]}" | grep -o ':-stdlib=[^:]*' || true)"
  "${cxx_flags[@]/#/--copt=}"
  "${cxx_flags[@]/#/--linkopt=}"
  "${engine_flags[@]/#/--linkopt=}"
  # Our code is sanitized, but only MLIR's counts as coverage.
  --copt=-fno-sanitize=fuzzer-no-link --copt=-fno-profile-instr-generate --copt=-fno-coverage-mapping
)

export NESTFUZZ_NO_INSTALL=1
labels=$(./bazelw query "filter('${FUZZ_TARGETS:-.*}_fuzzer\$', kind(cc_binary, //fuzzers:all))")
mapfile -t targets <<<"$labels"
./bazelw build "${options[@]}" "${targets[@]}"

rm -f "$WORK/seeds.zip"
(cd corpus/seeds && zip -qr "$WORK/seeds.zip" . -i '*.mlir')
for name in "${targets[@]#*:}"; do
  install "bazel-bin/fuzzers/$name" "$OUT/"
  cp "$WORK/seeds.zip" "$OUT/${name}_seed_corpus.zip"
  cp fuzzers/oss-fuzz/fuzzer.options "$OUT/$name.options"
done

# Only $OUT is shipped, and the targets look for Z3 in its lib/.
z3=$(ldd "bazel-bin/fuzzers/$name" | awk '/libz3/ { print $3 }')
install -D -m 644 -t "$OUT/lib" "$z3"
