#include "harness/compiler/workspace.h"

#include "oracles/semantics/lower.h"

namespace nestfuzz {

void Workspace::stamp(mlir::ModuleOp module) {
  kernel::Stamp next = 0;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (stamps.size() == next)
      stamps.push_back(semantics::stampLocation(context.get(), next));
    op->setLoc(stamps[next++]);
  });
}

} // namespace nestfuzz
