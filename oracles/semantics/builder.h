// What the file for each dialect uses to say what its ops mean.
#pragma once

#include "oracles/semantics/lower.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace nestfuzz::semantics {

using kernel::AffineExpr;
using kernel::AffineKind;
using kernel::Instruction;
using kernel::Opcode;
using kernel::ScalarOp;
using kernel::ValueId;
using ValueIds = llvm::SmallVector<ValueId, 4>;

inline AffineExpr operator+(AffineExpr lhs, const AffineExpr &rhs) {
  return AffineExpr::binary(AffineKind::Add, std::move(lhs), rhs);
}
inline AffineExpr operator*(AffineExpr lhs, const AffineExpr &rhs) {
  return AffineExpr::binary(AffineKind::Mul, std::move(lhs), rhs);
}
inline AffineExpr operator-(AffineExpr lhs, const AffineExpr &rhs) {
  return std::move(lhs) + rhs * AffineExpr::constant(-1);
}

/// A conjunction of affine conditions.
struct Constraints {
  void addZero(AffineExpr expr) { all.emplace_back(std::move(expr), true); }
  void addNotNegative(AffineExpr expr) { all.emplace_back(std::move(expr), false); }
  void addLess(const AffineExpr &lhs, AffineExpr rhs) {
    addNotNegative(std::move(rhs) - lhs + AffineExpr::constant(-1));
  }

  /// Each with whether it is an equality.
  llvm::SmallVector<std::pair<AffineExpr, bool>, 2> all;
};

class Builder {
public:
  Builder(mlir::SymbolTableCollection &symbols, std::vector<mlir::Operation *> *sourceOps,
          ValueIdMap *sourceValues);

  llvm::Expected<kernel::Program> build(mlir::Operation *function);

  /// Records that the current op has no meaning here. Lowering stops after that op.
  void unsupported(const llvm::Twine &what);
  bool hasFailed() const { return !failure.empty(); }
  /// Refuses an inherent attribute that attributes.h does not accept.
  void checkAttributes(mlir::Operation *op);
  /// Adds to `Program::declarations`.
  void declare(const std::string &subject, llvm::StringRef text);
  /// The same, but returns false if something else has been said of `subject`.
  bool declareOnce(const std::string &subject, const std::string &text) {
    return program.declarations.try_emplace(subject, text).first->second == text;
  }

  ValueId value(mlir::Value value);
  ValueIds values(mlir::ValueRange range);
  ValueId temporary(mlir::Type type);
  kernel::Type typeOf(mlir::Type type) { return program.types[typeIndex(type)]; }

  AffineExpr expr(mlir::OpFoldResult operand);
  AffineExpr expr(mlir::AffineExpr expr, unsigned dimensions, mlir::ValueRange operands);
  void addExprs(Instruction &instruction, mlir::ValueRange range);
  void addExprs(Instruction &instruction, llvm::ArrayRef<mlir::OpFoldResult> operands);
  void addExprs(Instruction &instruction, mlir::AffineMap map, mlir::ValueRange operands);

  /// Appends an instruction. The reference lasts until the next one in this block.
  Instruction &emit(Opcode opcode, llvm::ArrayRef<ValueId> operands = {},
                    llvm::ArrayRef<ValueId> results = {});
  /// The same, with the operands and the results of `op`.
  Instruction &emitLike(Opcode opcode, mlir::Operation *op);
  void emitScalar(ScalarOp op, llvm::ArrayRef<ValueId> operands, ValueId result,
                  kernel::Flags flags = 0);
  void emitAffine(AffineExpr expr, ValueId result);
  ValueId emitConstant(mlir::Type type, llvm::ArrayRef<int64_t> lanes);
  /// Gives an i1.
  ValueId emitTest(const Constraints &constraints);
  /// Makes the run undefined unless `constraints` hold.
  void emitAssumption(const Constraints &constraints);
  /// `result` is the value that `compute` defines, or poison unless `promise` holds.
  void emitPromised(const Constraints &promise, mlir::Value result,
                    llvm::function_ref<void(ValueId)> compute);
  /// Emits what `body` does under `condition`, which may be null for always.
  void emitIf(mlir::Value condition, llvm::function_ref<void()> body);
  void addRegion(Instruction &instruction, mlir::Region &region);
  /// Adds a region of one block, which `body` fills and ends.
  void addRegion(Instruction &instruction, llvm::function_ref<void()> body);

  mlir::Operation *lookUp(mlir::Operation *from, mlir::SymbolRefAttr name);
  int64_t functionIndex(mlir::Operation *function);
  int64_t globalIndex(mlir::Operation *global, llvm::function_ref<kernel::Global()> describe);
  void emitEvent(llvm::StringRef name, llvm::ArrayRef<ValueId> operands = {},
                 llvm::ArrayRef<ValueId> results = {});

  mlir::MLIRContext *context = nullptr;
  /// By the data layout.
  uint8_t indexWidth = 64;

private:
  uint32_t typeIndex(mlir::Type type);
  void lowerFunction(mlir::Operation *function);
  void lowerRegion(mlir::Region &source, kernel::Region &region);
  void lowerOp(mlir::Operation *op);
  void checkOpaqueTypes(mlir::Operation *op);

  mlir::SymbolTableCollection &symbols;
  std::vector<mlir::Operation *> *sourceOps;
  ValueIdMap *sourceValues;
  kernel::Program program;
  kernel::Block *block = nullptr;
  kernel::OpId currentOp = kernel::kNoOp;
  std::string failure;
  bool hasOpaqueType = false;
  llvm::SmallDenseMap<mlir::Value, ValueId, 128> valueIds;
  llvm::SmallDenseMap<mlir::Type, uint32_t, 16> typeIds;
  llvm::SmallVector<mlir::Operation *> functions;
  llvm::SmallDenseMap<mlir::Operation *, int64_t> functionIds;
  llvm::SmallVector<mlir::Operation *> globals;
};

/// The meaning of each op, by name.
struct Rules {
  using Rule = std::function<void(Builder &, mlir::Operation *)>;

  template <typename Op>
  void add(void (*rule)(Builder &, Op)) {
    byName[Op::getOperationName()] = [rule](Builder &builder, mlir::Operation *op) {
      rule(builder, mlir::cast<Op>(op));
    };
  }
  /// For ops whose operands and results are exactly those of `opcode`.
  void add(llvm::StringRef name, Opcode opcode, kernel::Flags flags = 0);
  /// For ops that do nothing.
  void ignore(llvm::StringRef name);

  llvm::StringMap<Rule> byName;
};

const Rules &allRules();
void addAccRules(Rules &rules);
void addAffineRules(Rules &rules);
void addArithRules(Rules &rules);
void addControlRules(Rules &rules);
void addGpuRules(Rules &rules);
void addLinearizationRules(Rules &rules);
void addMathRules(Rules &rules);
void addMemRefRules(Rules &rules);
void addOutsideRules(Rules &rules);
void addParallelRules(Rules &rules);
void addShuffleRules(Rules &rules);
void addVectorRules(Rules &rules);
void addViewRules(Rules &rules);

/// The lane operation that `op` is, if it is one.
std::optional<ScalarOp> scalarOpOf(mlir::Operation *op);
/// The overflow, exact and fast-math flags of `op`.
kernel::Flags flagsOf(mlir::Operation *op);
/// Empty for a scalar.
llvm::ArrayRef<int64_t> shapeOf(mlir::Value vector);
/// The bits of each lane of a number or a dense attribute; one entry if `keepSplat` and all agree.
std::optional<std::vector<uint64_t>> lanesOf(mlir::Attribute attribute, bool keepSplat = false);
/// Shared by memref.alloc, memref.alloca and gpu.alloc.
Instruction &emitAlloc(Builder &builder, mlir::Operation *op, mlir::ValueRange dynamicSizes,
                       mlir::ValueRange tokens = {});
/// Emits a VectorLoad or a VectorStore, without subscripts, along the last dimensions of `memref`.
/// With `mayOverrun`, lanes past the end are uninitialised rather than undefined.
Instruction &emitContiguousAccess(Builder &builder, Opcode opcode, mlir::Value memref,
                                  mlir::Value vector, bool mayOverrun = false);
/// Emits a Describe.
AffineExpr fieldOf(Builder &builder, mlir::Value memref, kernel::Field field,
                   int64_t dimension = 0);
/// Makes the run undefined unless that element has the alignment that `access` claims, if any.
void assumeAligned(Builder &builder, mlir::Operation *access, mlir::Value memref,
                   mlir::ValueRange subscripts);
/// Emits an event that is given the operands of `op` and every global that another module can
/// write.
void emitOpaqueCall(Builder &builder, mlir::Operation *op, llvm::StringRef name,
                    llvm::ArrayRef<ValueId> results);
void lowerUnregistered(Builder &builder, mlir::Operation *op);
/// Returns false if the user has given `op` no meaning.
bool lowerByMeaning(Builder &builder, mlir::Operation *op);
/// The name, the properties and the attributes.
std::string describeWithAttributes(mlir::Operation *op);
/// Declares the attributes of arguments and results that a function or a call has.
void declareSignature(Builder &builder, mlir::Operation *op, llvm::StringRef symbol);

} // namespace nestfuzz::semantics
