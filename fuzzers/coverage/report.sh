#!/usr/bin/env bash
# Replays a campaign's corpus, or any cases, and reports the lines of MLIR that they reach. Bazel
# starts this in the folder that holds the command.
set -euo pipefail

die() {
  echo "coverage: error: $*" >&2
  exit 2
}

nestfuzz=$PWD/nestfuzz
workspace=${BUILD_WORKSPACE_DIRECTORY:-}
[[ $# == [12] && -n $workspace ]] ||
  die "usage: ./bazelw run --config=coverage //fuzzers/coverage -- CASES_DIR [HTML_DIR]"
grep -q __llvm_covmap "$nestfuzz" || die "this needs --config=coverage"
# The binary names MLIR's sources from the execution root, which is above its own real folder.
execution_root=$(realpath "$nestfuzz")
execution_root=${execution_root%/bazel-out/*}
cd "$BUILD_WORKING_DIRECTORY"
[[ -d $1 ]] || die "$1 is not a folder"
cases=$1
[[ ! -f $1/stats.json ]] || cases=$1/corpus

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# replay SUBCOMMAND_AND_OPTIONS... -- FIND_TESTS...
replay() {
  local command=()
  while [[ $1 != -- ]]; do command+=("$1") && shift; done
  # Verdicts are no concern here, so the oracles get no budget.
  command+=(--max-steps=1 --solver-units=1 --timeout=1)
  find -H "$cases" -name '*.mlir' "${@:2}" -print0 |
    LLVM_PROFILE_FILE=$work/%cmlir.profraw.%p xargs -0 -r "$nestfuzz" "${command[@]}" >/dev/null || true
}

replay deps -- -path '*/dependence/*'
replay effects -- -path '*/effects/*'
replay check --oracle trace -- ! -path '*/dependence/*' ! -path '*/effects/*'
compgen -G "$work/*.profraw.*" >/dev/null || die "$cases has no .mlir file"
llvm-profdata-22 merge -o "$work/merged" "$work"/*.profraw.*

options=("$nestfuzz" -instr-profile="$work/merged" -path-equivalence="/proc/self/cwd,$execution_root"
  -ignore-filename-regex='external/mlir/')
llvm-cov-22 report "${options[@]}" -show-region-summary=false -show-branch-summary=false
if (($# == 2)); then
  llvm-cov-22 show "${options[@]}" -format=html -output-dir="$2"
  echo "wrote $2/index.html"
fi
