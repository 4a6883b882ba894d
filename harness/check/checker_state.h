// What a checker keeps from one case to the next.
#pragma once

#include "harness/check/checker.h"
#include "harness/compiler/workspace.h"
#include "oracles/proof/smt/solver.h"

namespace nestfuzz {

struct Checker::State {
  std::unique_ptr<Workspace> workspace = std::make_unique<Workspace>();
  smt::Solver solver;
};

} // namespace nestfuzz
