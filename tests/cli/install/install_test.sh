#!/usr/bin/env bash
# The package and the install target both give a command that fuzzes away from the checkout.
set -euxo pipefail
cd "$TEST_SRCDIR/$TEST_WORKSPACE"
deb=$PWD/cli/install/nestfuzz.deb
prefix="$TEST_TMPDIR/a prefix"

cli/install/install --prefix "$prefix"
DESTDIR=$TEST_TMPDIR/staged cli/install/install --prefix=/opt/nestfuzz
test -x "$TEST_TMPDIR/staged/opt/nestfuzz/bin/nestfuzz"
if cli/install/install --prefix; then exit 1; fi

dpkg-deb --extract "$deb" "$TEST_TMPDIR/package"
depends=$(dpkg-deb --field "$deb" Depends)
[[ $depends == *libz3* && $depends == *libisl* && $depends == *libmlir* ]]
[[ $("$prefix/bin/nestfuzz" --version) == "nestfuzz $(dpkg-deb --field "$deb" Version), with MLIR "*" and Z3 "* ]]

cd "$TEST_TMPDIR"
for root in "$prefix" package/usr; do
  rm -rf out
  env -i "$root/bin/nestfuzz" fuzz --target licm --runs 50 --seed 1 --out out
  jq -e '.valid > 0' out/stats.json
done
