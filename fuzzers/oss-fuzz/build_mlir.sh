#!/usr/bin/env bash
# Builds the MLIR libraries that the fuzz targets link, with assertions and with the compiler and
# flags in $CC, $CXX, $CFLAGS and $CXXFLAGS. A second run continues where the first one stopped.
#
# usage: build_mlir.sh LLVM_PROJECT_DIR WORK_DIR PREFIX
#   TABLEGEN_DIR  a folder with llvm-tblgen, llvm-min-tblgen and mlir-tblgen of the same LLVM
#                 version; without it they are built, with no sanitizer
#   JOBS          parallel compilations; default: one per core
set -euo pipefail

source_dir=$1
work=$2
prefix=$3
jobs=${JOBS:-$(nproc)}

# configure BUILD_DIR CMAKE_OPTION...
configure() {
  [[ -f $1/build.ninja ]] || cmake -G Ninja -S "$source_dir/llvm" -B "$1" \
    -DCMAKE_BUILD_TYPE=Release -DLLVM_ENABLE_PROJECTS=mlir \
    -DLLVM_TARGETS_TO_BUILD= -DLLVM_APPEND_VC_REV=OFF \
    -DLLVM_INCLUDE_{TESTS,EXAMPLES,BENCHMARKS,DOCS}=OFF \
    -DLLVM_ENABLE_{WARNINGS,ZLIB,ZSTD,LIBXML2,LIBEDIT,LIBPFM,BINDINGS}=OFF "${@:2}"
}

if [[ -z ${TABLEGEN_DIR:-} ]]; then
  CFLAGS='' CXXFLAGS='' configure "$work/tablegen"
  ninja -C "$work/tablegen" -j "$jobs" llvm-tblgen llvm-min-tblgen mlir-tblgen \
    mlir-linalg-ods-yaml-gen mlir-pdll
  TABLEGEN_DIR=$work/tablegen/bin
fi

# CMAKE_OPTIMIZE_DEPENDENCIES keeps an archive from building all that it declares it needs, most of
# which the linker would drop; mlir_libraries.txt names the rest. No fuzzed pass uses PDL.
build=$work/llvm
configure "$build" -DCMAKE_{C,CXX}_FLAGS_RELEASE= -DCMAKE_OPTIMIZE_DEPENDENCIES=ON \
  -DLLVM_ENABLE_{ASSERTIONS,RTTI}=ON -DMLIR_ENABLE_PDL_IN_PATTERNMATCH=OFF \
  -DLLVM_NATIVE_TOOL_DIR="$TABLEGEN_DIR"

# The list serves several LLVM versions, so take those of its names that this one has.
mapfile -t libraries < <(ninja -C "$build" -t targets all | cut -d: -f1 |
  grep -Fx -f "$(dirname "$0")/mlir_libraries.txt")
ninja -C "$build" -j "$jobs" "${libraries[@]}"

for component in llvm-headers mlir-headers; do
  cmake --install "$build" --prefix "$prefix" --component "$component" >/dev/null
done
mkdir -p "$prefix/lib"
for library in "${libraries[@]}"; do
  ln -sf "$build/lib/lib$library.a" "$prefix/lib/"
done
