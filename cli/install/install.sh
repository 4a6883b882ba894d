#!/usr/bin/env bash
# Installs the command, which carries its seeds and known findings inside it. Bazel starts this in
# the folder that holds the files to install.
set -euo pipefail

usage() {
  echo "usage: ./bazelw run //cli/install -- [--prefix DIR]    (default: /usr/local; honours DESTDIR)" >&2
  exit 2
}

case $#:${1:-} in
  0:) prefix=/usr/local ;;
  1:--prefix=?*) prefix=${1#*=} ;;
  2:--prefix) prefix=$2 ;;
  *) usage ;;
esac
[[ -n $prefix ]] || usage
# The shell leaves a tilde alone after `--prefix=`.
[[ $prefix != \~/* ]] || prefix=~/${prefix#*/}
prefix=${DESTDIR:-}$prefix
[[ $prefix == /* ]] || prefix=${BUILD_WORKING_DIRECTORY:-$PWD}/$prefix

install -D -m 755 nestfuzz "$prefix/bin/nestfuzz"
install -D -m 644 LICENSE "$prefix/share/doc/nestfuzz/LICENSE"
echo "installed $prefix/bin/nestfuzz"
