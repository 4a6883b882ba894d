// What a checker keeps from one case to the next.
#pragma once

#include "harness/check/checker.h"
#include "harness/compiler/pass_runner.h"
#include "harness/compiler/registry.h"
#include "oracles/proof/smt/solver.h"

namespace nestfuzz {

/// All that lives and dies with one MLIRContext.
struct ContextState {
  std::unique_ptr<mlir::MLIRContext> context = subjects::createContext();
  subjects::PassRunner passes{*context};

  /// Replaces the locations in `module` by stamps that count its ops in pre-order from 0.
  void stamp(mlir::ModuleOp module);

private:
  std::vector<mlir::Location> stamps;
};

struct Checker::State {
  std::unique_ptr<ContextState> mlir = std::make_unique<ContextState>();
  smt::Solver solver;
};

} // namespace nestfuzz
