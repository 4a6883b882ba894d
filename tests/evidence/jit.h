// Runs a generated program through MLIR's own lowering and JIT.
#pragma once

#include "oracles/kernel/input.h"
#include "oracles/kernel/program.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace mlir {
class ExecutionEngine;
class ModuleOp;
} // namespace mlir

namespace nestfuzz::evidence {

/// Replaces DMAs, gpu ops and acc ops, which have no lowering to the host, by copies at their
/// start.
void lowerTransfersToCopies(mlir::ModuleOp module);

using Lanes = std::vector<uint64_t>;

struct Outputs {
  Lanes results;
  /// By argument; empty for a scalar.
  std::vector<Lanes> arguments;
  /// As in `Program::globals`; empty for a constant.
  std::vector<Lanes> globals;
};

class CompiledProgram {
public:
  /// `program` is the kernel of `@f`, and gives only its types. `module` is used up.
  static llvm::Expected<CompiledProgram> compile(mlir::ModuleOp module,
                                                 const kernel::Program &program);

  /// `input` must give every cell, and the program must be defined on it.
  Outputs run(const kernel::Input &input) const;

  const kernel::Program &program;
  std::shared_ptr<mlir::ExecutionEngine> engine;
};

} // namespace nestfuzz::evidence
