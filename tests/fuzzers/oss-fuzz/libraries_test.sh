#!/usr/bin/env bash
# The archives of mlir_libraries.txt, in Debian's build, must define all that the fuzz targets take
# from LLVM and MLIR, and all that this needs in turn.
set -euo pipefail

library=fuzzers/libfuzzer/libnestfuzz.so
folder=$(dirname "$(realpath "$(ldd "$library" | awk '/libMLIR/ { print $3 }')")")

# Debian builds with these, and build_mlir.sh without.
only_debian=(MLIRPDLDialect MLIRPDLInterpDialect MLIRPDLToPDLInterp MLIRRewritePDL)
mapfile -t names <fuzzers/oss-fuzz/mlir_libraries.txt
archives=()
for name in "${names[@]}" "${only_debian[@]}"; do
  # The list serves several versions.
  [[ ! -f $folder/lib$name.a ]] || archives+=("$folder/lib$name.a")
done

nm --dynamic --undefined-only --without-symbol-versions "$library" |
  awk 'BEGIN { print ".data\n.globl main\nmain:" } $1 == "U" && /4mlir|4llvm/ { print ".quad " $2 }' \
    >"$TEST_TMPDIR/needs.s"
(($(wc -l <"$TEST_TMPDIR/needs.s") > 100))
clang++-22 -fuse-ld=lld -Wl,--gc-sections -o "$TEST_TMPDIR/needs" "$TEST_TMPDIR/needs.s" \
  "${archives[@]}" -l:libz.so.1 -l:libzstd.so.1
