#!/usr/bin/env bash
# Copyright 2026 The nestfuzz Authors
#
# Licensed under the Apache License, Version 2.0, with the LLVM Exceptions; see LICENSE.
# The License is at http://www.apache.org/licenses/LICENSE-2.0
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# The build script for OSS-Fuzz and ClusterFuzzLite; run it from the top of the checkout.
# docs/oss-fuzz.md lists its settings. A second run continues where the first one stopped.
set -euo pipefail

# The sanitizers and libc++ need an MLIR that was built with the same flags.
export MLIR_PREFIX=$WORK/mlir
fuzzers/oss-fuzz/build_mlir.sh "${MLIR_SRC:-$SRC/llvm-project}" "$WORK" "$MLIR_PREFIX"

read -ra cxx_flags <<<"$CXXFLAGS"
options=(
  --config=oss-fuzz
  --jobs="${JOBS:-auto}"
  --repo_env=CC="$CC"
  # Bazel learns the standard library's include path from these.
  --repo_env=BAZEL_CXXOPTS="-std=c++20$(printf ':%s' "${cxx_flags[@]}" | grep -o ':-stdlib=[^:]*' || true)"
  "${cxx_flags[@]/#/--copt=}"
  "${cxx_flags[@]/#/--linkopt=}"
  # Our code is sanitized, but only MLIR's counts as coverage.
  --copt=-fno-sanitize=fuzzer-no-link --copt=-fno-profile-instr-generate --copt=-fno-coverage-mapping
)

export NESTFUZZ_NO_INSTALL=1
labels=$(./bazelw query "filter('${FUZZ_TARGETS:-.*}_fuzzer\$', kind(cc_binary, //fuzzers:all))")
mapfile -t targets <<<"$labels"
./bazelw build "${options[@]}" //fuzzers/libfuzzer:libnestfuzz.so
fuzzers/oss-fuzz/package.sh bazel-bin/fuzzers/libfuzzer/libnestfuzz.so "${targets[@]#*:}"
