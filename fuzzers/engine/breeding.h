// The steps from a parent to an input, shared by the libFuzzer targets and by campaigns.
#pragma once

#include "fuzzers/targets/targets.h"
#include "generators/grammar/generator.h"

namespace nestfuzz::engine {

/// A program with the pipeline to run on it.
struct Specimen {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  CaseHeader header;
  /// The swarm that its new code was drawn from.
  generators::FeatureSet features;
};

/// A few mutations of a copy of `parent`, the first of them a splice if there is a `donor`. Nothing
/// if none applies. The header is left empty.
std::optional<Specimen> drawMutant(mlir::ModuleOp parent, mlir::ModuleOp donor,
                                   const generators::Policy &policy, generators::Rng &rng);

/// The same, or else a fresh program, as also without a parent.
Specimen breed(mlir::MLIRContext &context, mlir::ModuleOp parent, mlir::ModuleOp donor,
               const generators::Policy &policy, generators::Rng &rng);

/// The header that makes a program a case for `target`.
CaseHeader headerFor(const targets::Target &target, std::string pipeline);

/// The pipeline in `input`'s header if the target could have drawn it; else one that its text
/// picks.
std::string pipelineFor(const targets::Target &target, const Case &input);

std::string printCase(const Specimen &specimen);

} // namespace nestfuzz::engine
