// Runs closed programs through MLIR's own lowering and JIT.
#pragma once

#include "tests/evidence/jit/sandbox.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <map>

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace nestfuzz::evidence {

/// The bits of each cell of a buffer.
struct Cells {
  unsigned width = 0;
  std::vector<uint64_t> bits;
};

Cells initialCellsOf(mlir::Operation *global);

struct Argument {
  /// One, if it is a scalar.
  Cells cells;
  /// For a memref: its offset, sizes and strides.
  std::vector<int64_t> layout;
};

/// What a call starts from, or what it leaves.
struct State {
  std::vector<Argument> arguments;
  /// At the start, a global that is not listed holds its initial value.
  std::map<std::string, Cells> globals;
  End end = End::Returned;
};

/// Versions of one closed program, compiled together, which costs far less than each alone.
class Jit {
public:
  /// The versions must agree in the types of their arguments and of their globals.
  explicit Jit(std::vector<mlir::OwningOpRef<mlir::ModuleOp>> programs);
  ~Jit();

  /// False if MLIR could not lower it.
  bool has(size_t version) const { return versions[version].entry != nullptr; }
  /// Call it in a `process::Child`, which has a stack for signals.
  State run(size_t version, const State &start);

private:
  struct Version {
    void (*entry)(void **) = nullptr;
    /// The initial values that differ from those in `globals`.
    std::map<std::string, Cells> ownGlobals;
  };
  struct Global {
    char *data;
    Cells initial;
  };

  void adopt(mlir::ModuleOp program, mlir::ModuleOp all);
  void compile(mlir::ModuleOp all);

  Sandbox sandbox;
  std::vector<Version> versions;
  /// In the sandbox, and shared by all versions.
  std::map<std::string, Global> globals;
  std::unique_ptr<mlir::ExecutionEngine> engine;
};

/// Registers what the tool does: all of MLIR's dialects and passes.
void registerAllOfMlir();

} // namespace nestfuzz::evidence
