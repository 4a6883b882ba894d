// The kernel: the small SSA program form that the interpreter and the Z3 encoders both run.
#pragma once

#include "oracles/kernel/affine.h"
#include "oracles/kernel/opcode.h"
#include "oracles/kernel/scalar_op.h"
#include "oracles/kernel/types.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <string>
#include <vector>

namespace nestfuzz::kernel {

/// Indexes `Program::ops`.
using OpId = uint32_t;
inline constexpr OpId kNoOp = ~OpId{0};

/// Names an op of the input file, before and after a pass.
using Stamp = uint32_t;
inline constexpr Stamp kNoStamp = ~Stamp{0};

/// An MLIR op, which became any number of instructions.
struct SourceOp {
  /// Lives as long as the MLIR context.
  llvm::StringRef name;
  /// Clones share a stamp, and ops that a pass makes often borrow one.
  Stamp stamp = kNoStamp;
  /// The op whose region holds this one; kNoOp at the top of a function.
  OpId parent = kNoOp;
  bool isLoop = false;
};

struct Instruction;

struct Block {
  llvm::SmallVector<ValueId, 4> arguments;
  /// The last is a Yield, Branch or CondBranch.
  std::vector<Instruction> instructions;
};

/// Entered at its first block.
struct Region {
  std::vector<Block> blocks;
};

/// How a Parallel folds one of its results.
struct Reduction {
  ScalarOp op;
  Flags flags = 0;
};

/// `Opcode` says what each field holds, and typed.h reads them by name.
struct Instruction {
  Opcode opcode;
  ScalarOp scalarOp = ScalarOp::Add;
  Flags flags = 0;
  OpId op = kNoOp;
  llvm::SmallVector<ValueId, 3> operands;
  llvm::SmallVector<ValueId, 1> results;
  llvm::SmallVector<AffineExpr, 0> exprs;
  llvm::SmallVector<int64_t, 2> ints;
  llvm::SmallVector<Reduction, 0> reductions;
  std::vector<Region> regions;

  bool has(Flag flag) const { return (flags & flag) != 0; }
  bool is(Trait trait) const { return (traitsOf(opcode) & trait) != 0; }
};

struct Function {
  std::string name;
  /// Indexes `Program::types`, for each value.
  std::vector<uint32_t> valueTypes;
  llvm::SmallVector<uint32_t, 2> resultTypes;
  Region body;

  llvm::ArrayRef<ValueId> arguments() const { return body.blocks.front().arguments; }
};

struct Global {
  std::string name;
  Type type;
  /// Its initial value, if it has one; one entry stands for all.
  std::vector<uint64_t> initialCells;
  /// It is undefined to write it.
  bool isConstant = false;
  /// Nothing can write it, so it holds its initial value. Otherwise its contents are an input.
  bool keepsInitialValue = false;
  /// In bytes; 0 if none is asked for.
  uint64_t alignment = 0;

  bool operator==(const Global &) const = default;
};

/// One function under test, first in `functions`, with all that it reaches.
struct Program {
  std::vector<Type> types;
  std::vector<Function> functions;
  std::vector<Global> globals;
  std::vector<std::string> eventNames;
  /// In walk order within each function.
  std::vector<SourceOp> ops;
  /// What the program says of a function or a global beyond its type, such as the attributes of
  /// arguments, by symbol. It has no meaning here, so two programs must say it alike.
  std::map<std::string, std::string> declarations;

  const Function &entry() const { return functions.front(); }
  const Type &typeOf(const Function &function, ValueId value) const {
    return types[function.valueTypes[value]];
  }
};

/// Visits the instructions of `region` in pre-order.
void walk(const Region &region, llvm::function_ref<void(const Instruction &)> visit);

/// The arguments of the entry function whose value reaches a size, a bound or a subscript. They
/// come in from [-2^31, 2^31).
std::vector<bool> findSizeArguments(const Program &program);

} // namespace nestfuzz::kernel
