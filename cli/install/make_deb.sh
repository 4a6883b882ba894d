#!/usr/bin/env bash
# usage: make_deb.sh CONTROL NESTFUZZ LICENSE OUTPUT
# Completes CONTROL with the version that the command prints and the libraries that it links.
set -euo pipefail
umask 022

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/debian/nestfuzz
install -D -m 755 "$2" "$tree/usr/bin/nestfuzz"
install -D -m 644 "$3" "$tree/usr/share/doc/nestfuzz/copyright"
mkdir "$tree/DEBIAN"

[[ $("$2" --version) =~ ^nestfuzz\ ([0-9.]+),\ with\ MLIR\ ([0-9]+) ]]
version=${BASH_REMATCH[1]}
# The command finds libLLVM through a link that belongs to the -dev package, which it does not need.
dpkg-query --control-show "libllvm${BASH_REMATCH[2]}" shlibs >"$work/debian/shlibs.local"
size=$(du -sk --apparent-size "$tree/usr" | cut -f1)
# dpkg-shlibdeps expects to stand in a source package.
touch "$work/debian/control"
depends=$(cd "$work" && dpkg-shlibdeps --warnings=0 -O "$tree/usr/bin/nestfuzz")
cat "$1" - >"$tree/DEBIAN/control" <<END
Version: $version
Architecture: $(dpkg --print-architecture)
Installed-Size: $size
Depends: ${depends#shlibs:Depends=}
END
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-946684800} \
  dpkg-deb --root-owner-group -Zgzip --build "$tree" "$4" >/dev/null
