// The transfers that are in flight at a point of a program.
#pragma once

#include "mlir/IR/Operation.h"

#include <optional>

namespace nestfuzz::generators {

/// A set of allocations, one bit each. Two buffers may overlap only if their sets meet.
using Roots = uint64_t;

enum class Use : uint8_t { Read, Write };
enum class Engine : uint8_t { Dma, Gpu, Acc };

struct Transfer {
  mlir::Operation *start;
  Engine engine;
  /// What a wait names: the tag's memref, the token, or the queue (null for the default queue).
  mlir::Value handle;
  Roots reads = 0;
  Roots writes = 0;
  /// The block that must wait for it.
  mlir::Block *block = nullptr;
  /// A nested block has waited for it, which holds only until that block ends.
  mlir::Block *finishedIn = nullptr;
  /// The program had it before this edit, and so has its wait already.
  bool foreign = false;

  bool conflictsWith(Roots read, Roots written) const {
    return !finishedIn && ((writes & read) || ((reads | writes) & written));
  }
};

class Pending {
public:
  /// Notes what `op` starts or waits for.
  void learn(mlir::Operation *op, llvm::function_ref<Roots(mlir::Value)> rootsOf);
  void enter(mlir::Block *block);
  void leave(mlir::Block *block);

  /// Whether `use` of `roots` would race. Transfers of `follows` do not count.
  bool blocks(Roots roots, Use use, std::optional<Engine> follows = {}) const;

  llvm::SmallVector<Transfer, 4> transfers;

private:
  void learnDma(mlir::Operation *op, llvm::function_ref<Roots(mlir::Value)> rootsOf);
  void learnGpu(mlir::Operation *op, llvm::function_ref<Roots(mlir::Value)> rootsOf);
  void learnAcc(mlir::Operation *op, llvm::function_ref<Roots(mlir::Value)> rootsOf);
  void finishToken(mlir::Value token, mlir::Block *block);
};

/// Whether two OpenACC queues are surely one.
bool isSameQueue(mlir::Value a, mlir::Value b);

} // namespace nestfuzz::generators
