"""The table of fuzz targets. One row makes a target, its binary, its pipelines and its bias."""

load(":affine.bzl", "AFFINE_TARGETS")
load(":loop_stack.bzl", "ASYNC_TARGETS", "BUFFER_TARGETS", "GENERIC_TARGETS", "GPU_TARGETS", "SCF_TARGETS", "SCRIPT_TARGETS", "VECTOR_TARGETS")
load(":rows.bzl", "group")
load(":tensors.bzl", "LINALG_SCRIPT_TARGETS", "LINALG_TARGETS", "TENSOR_TARGETS")

TARGETS = (
    group("affine", AFFINE_TARGETS) +
    group("scf", SCF_TARGETS) +
    group("buffers", BUFFER_TARGETS) +
    group("generic", GENERIC_TARGETS) +
    group("vector", VECTOR_TARGETS) +
    group("async", ASYNC_TARGETS) +
    group("gpu", GPU_TARGETS) +
    group("transform", SCRIPT_TARGETS + LINALG_SCRIPT_TARGETS) +
    group("tensor", TENSOR_TARGETS) +
    group("linalg", LINALG_TARGETS)
)
