#!/usr/bin/env bash
# Adds to OSS-Fuzz's base-builder image all that build.sh needs from the network. Both Dockerfiles
# run it from the top of the checkout.
set -euo pipefail

apt-get update
apt-get install -y --no-install-recommends bazel-rules-cc bazel-skylib libisl-dev libz3-dev \
  ninja-build zip
git clone --depth 1 --branch release/22.x https://github.com/llvm/llvm-project "$SRC/llvm-project"
# The image's `bazel` is Bazelisk, which downloads the pinned version on first use.
bazel --version
