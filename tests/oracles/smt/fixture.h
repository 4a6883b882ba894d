// Parsed and generated programs, for the tests of the oracles.
#pragma once

#include "fuzzers/targets/targets.h"
#include "generators/mutation/mutator.h"
#include "harness/check/checker.h"
#include "oracles/semantics/lower.h"
#include "tests/samples.h"

#include <gtest/gtest.h>

namespace nestfuzz {

class OracleTest : public testing::Test {
protected:
  using Module = mlir::OwningOpRef<mlir::ModuleOp>;

  Module parse(llvm::StringRef text) { return orExit(checker.parse(text)); }

  /// The function `@f`.
  kernel::Program lower(mlir::ModuleOp module) {
    sourceOps.clear();
    return orExit(semantics::lower(module.lookupSymbol("f"), nullptr, &sourceOps));
  }

  /// Takes turns among the targets' policies.
  static const generators::Policy &policyFor(uint64_t seed) {
    return targets::allTargets()[seed % targets::allTargets().size()].policy;
  }

  /// A changed copy of `module`, or a plain one if the mutation failed.
  static Module mutant(mlir::ModuleOp module, const generators::Policy &policy,
                       generators::Rng &rng) {
    Module copy = module.clone();
    return generators::mutate(*copy, policy, rng) ? std::move(copy) : Module(module.clone());
  }

  llvm::ExitOnError orExit;
  Checker checker;
  /// Of the last `lower`.
  std::vector<mlir::Operation *> sourceOps;
};

} // namespace nestfuzz
