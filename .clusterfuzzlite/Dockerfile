FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04

COPY . $SRC/nestfuzz
WORKDIR $SRC/nestfuzz
RUN fuzzers/oss-fuzz/prepare_image.sh
COPY fuzzers/oss-fuzz/build.sh $SRC/
