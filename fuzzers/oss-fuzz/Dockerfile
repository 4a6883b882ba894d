# Copyright 2026 The nestfuzz Authors
#
# Licensed under the Apache License, Version 2.0, with the LLVM Exceptions; see LICENSE.
# The License is at http://www.apache.org/licenses/LICENSE-2.0
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04

# A maintainer sets this to main_repo of project.yaml.
ARG NESTFUZZ_REPO
RUN git clone --depth 1 "${NESTFUZZ_REPO:?set NESTFUZZ_REPO in the Dockerfile}" "$SRC/nestfuzz"
WORKDIR $SRC/nestfuzz
RUN fuzzers/oss-fuzz/prepare_image.sh
COPY build.sh $SRC/
