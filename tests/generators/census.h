// What a program contains and what a pass does to it.
#pragma once

#include "mlir/IR/BuiltinOps.h"

#include <set>
#include <string>

namespace nestfuzz::generators {

/// Adds the name of each op in `module`, and `NAME/FORM` for each of its notable forms.
void addForms(mlir::ModuleOp module, std::set<std::string> &forms);

/// Whether affine LICM takes an op that has regions or a memref operand out of a loop.
bool licmMovesMemoryOrRegionOp(mlir::ModuleOp module);

} // namespace nestfuzz::generators
