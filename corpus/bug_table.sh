#!/usr/bin/env bash
# Prints docs/bugs.md, with its last part made anew from the headers of corpus/known.
# usage, from the root: corpus/bug_table.sh >new.md
set -euo pipefail
export LC_ALL=C

sed '/^## The bugs$/q' docs/bugs.md
awk '
function dialectOf(signature) {
  if (signature ~ /gpu|^async/) return "async and gpu"
  if (signature ~ /^(affine|dependence)/ || file ~ /\/(affine|simplify)_/) return "affine"
  if (signature ~ /^(scf|transform-loop)/) return "scf"
  if (signature ~ /vector/ || file ~ /multi_reduction/) return "vector"
  if (signature ~ /linalg|^transform-structured|subset/ || hasTensor) return "linalg and tensor"
  if (signature ~ /buffer|memref|mem2reg|strided|allocation/) return "memref and bufferization"
  return "arith and generic passes"
}
function finish(    name, cause, link, dialect) {
  if (file == "" || field["affects"] !~ /22/) return
  name = file
  gsub(/^.*\/|\.mlir$/, "", name)
  cause = text
  if (field["caveat"] != "") {
    cause = cause " **Caveat:** " field["caveat"]
    disputed++
  } else {
    plain++
    wrong += field["expect"] !~ /invalid-ir|crash|hang|out-of-memory|missed|distance/
    shown += field["shown by"] != ""
  }
  link = field["upstream"]
  if (sub(/^llvm\/llvm-project#/, "", link)) link = "[#" link "](https://github.com/llvm/llvm-project/issues/" link ")"
  gsub(/ /, ", ", field["affects"])
  dialect = dialectOf(field["signature"])
  rows[dialect] = rows[dialect] sprintf("| [%s](../%s) | %s |%s | %s | %s | %s |\n", name, file, field["expect"],
    cause, field["affects"], field["shown by"] != "" ? "yes" : "", link)
}
FNR == 1 { finish(); file = FILENAME; text = ""; hasTensor = 0; split("", field) }
/tensor</ { hasTensor = 1 }
match($0, /^\/\/ (pipeline|subject|args|expect|signature|trigger|upstream|caveat|shown by|affects): /) {
  field[substr($0, 4, RLENGTH - 5)] = substr($0, RLENGTH + 1)
  next
}
/^\/\// && !("expect" in field) { text = text substr($0, 3) }
END {
  finish()
  printf "\nThere are %d without a caveat, of which %d give wrong code and `mlir-runner` has shown %d, and %d with one.\n",
    plain, wrong, shown, disputed
  count = split("affine;scf;vector;memref and bufferization;linalg and tensor;async and gpu;arith and generic passes", order, ";")
  for (k = 1; k <= count; ++k)
    printf "\n### %s\n\n| Case | Kind | Cause | MLIR | Runner | Upstream |\n|---|---|---|---|---|---|\n%s", order[k], rows[order[k]]
}' corpus/known/*.mlir
