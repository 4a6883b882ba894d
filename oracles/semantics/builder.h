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

  /// With an `original` whose signature a pass has changed, the entry has that signature.
  llvm::Expected<kernel::Program> build(mlir::Operation *function,
                                        mlir::Operation *original = nullptr);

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
  /// Makes `id` stand for `value`.
  void bind(mlir::Value value, ValueId id);
  /// Refuses `op` unless its operands and results have types with a meaning.
  bool acceptsTypesOf(mlir::Operation *op);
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
  ValueId compute(ScalarOp op, llvm::ArrayRef<ValueId> operands, mlir::Type type,
                  kernel::Flags flags = 0);
  ValueId select(ValueId condition, ValueId then, ValueId otherwise, mlir::Type type);
  /// Lane k is lane `sources[k]` of `vector`.
  ValueId shuffle(ValueId vector, llvm::ArrayRef<int64_t> sources, mlir::Type type,
                  kernel::Flags flags = 0);
  ValueId undefined(mlir::Type type, kernel::Flags flags = 0);
  void emitAffine(AffineExpr expr, ValueId result);
  ValueId index(AffineExpr expr);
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
  void emitIf(ValueId condition, llvm::function_ref<void()> body);
  /// The value that one of the two gives.
  ValueId emitChoice(ValueId condition, mlir::Type type, llvm::function_ref<ValueId()> then,
                     llvm::function_ref<ValueId()> otherwise);
  /// Emits the ops of `source` here, and gives what its terminator passes on.
  ValueIds emitInline(mlir::Block &source, llvm::ArrayRef<ValueId> arguments = {});
  /// Applies the rule of `op`, which works on each element of tensors, to one element of each.
  ValueIds emitOnElements(mlir::Operation *op, llvm::ArrayRef<ValueId> elements);
  void addRegion(Instruction &instruction, mlir::Region &region);
  /// Adds a region of one block, which `body` fills and ends.
  void addRegion(Instruction &instruction, llvm::function_ref<void()> body);

  mlir::Operation *lookUp(mlir::Operation *from, mlir::SymbolRefAttr name);
  int64_t functionIndex(mlir::Operation *function);
  int64_t globalIndex(const void *global, llvm::function_ref<kernel::Global()> describe);
  void emitEvent(llvm::StringRef name, llvm::ArrayRef<ValueId> operands = {},
                 llvm::ArrayRef<ValueId> results = {});

  mlir::MLIRContext *context = nullptr;
  /// Whether it is a pass's output.
  bool isResult = false;
  /// By the data layout.
  uint8_t indexWidth = 64;
  /// The tensors whose buffer no other value shares.
  llvm::DenseSet<mlir::Value> unshared;
  /// What each `!async.value` will hold.
  llvm::DenseMap<mlir::Value, ValueId> payloads;
  /// The induction variables of the structured op that is being lowered.
  llvm::SmallVector<AffineExpr, 0> loopIndices;

private:
  uint32_t typeIndex(mlir::Type type);
  void lowerFunction(mlir::Operation *function);
  void lowerAdapter(mlir::Operation *function, mlir::Operation *original);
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
  llvm::SmallVector<const void *> globals;
  /// Hold the ops that `emitOnElements` makes.
  std::vector<std::unique_ptr<mlir::Block>> scratch;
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
  /// For a rule that counts on every type of its op having a meaning.
  void addTyped(llvm::StringRef name, void (*rule)(Builder &, mlir::Operation *));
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
void addAsyncRules(Rules &rules);
void addAtomicRules(Rules &rules);
void addBufferizationRules(Rules &rules);
void addContractionRules(Rules &rules);
void addControlRules(Rules &rules);
void addGatherRules(Rules &rules);
void addGpuRules(Rules &rules);
void addLaunchRules(Rules &rules);
void addLinalgRules(Rules &rules);
void addSoftmaxRules(Rules &rules);
void addLinearizationRules(Rules &rules);
void addMathRules(Rules &rules);
void addMemRefRules(Rules &rules);
void addOutsideRules(Rules &rules);
void addParallelRules(Rules &rules);
void addRelayoutRules(Rules &rules);
void addShuffleRules(Rules &rules);
void addTensorRules(Rules &rules);
void addVectorRules(Rules &rules);
void addViewRules(Rules &rules);

/// The lane operation that `op` is, if it is one.
std::optional<ScalarOp> scalarOpOf(mlir::Operation *op);
/// The overflow, exact and fast-math flags of `op`.
kernel::Flags flagsOf(mlir::Operation *op);
/// Empty for a scalar.
llvm::ArrayRef<int64_t> shapeOf(mlir::Value vector);
using Coordinates = llvm::SmallVector<int64_t, 4>;
/// The lane at `coordinates`, which may leave out trailing zeros.
int64_t laneAt(llvm::ArrayRef<int64_t> coordinates, llvm::ArrayRef<int64_t> shape);
/// `of(lane, coordinates)` for each lane of that shape.
llvm::SmallVector<int64_t> mapLanes(llvm::ArrayRef<int64_t> shape,
                                    llvm::function_ref<int64_t(int64_t, Coordinates &)> of);
/// A list of integers in either form that MLIR's versions keep; empty if `op` lacks it.
llvm::SmallVector<int64_t> integersOf(mlir::Operation *op, llvm::StringRef name);
/// The operands of `op` in that group of its `operandSegmentSizes`.
mlir::OperandRange segmentOf(mlir::Operation *op, size_t segment);
/// That of the `vector.mask` around `op`, if there is one.
mlir::Value enclosingMaskOf(mlir::Operation *op);
/// Returns false unless `op` is a structured linalg op.
bool lowerStructured(Builder &builder, mlir::Operation *op);
void lowerElementwise(Builder &builder, mlir::Operation *op);
void lowerTensorConstant(Builder &builder, mlir::Value result, mlir::Attribute contents);
/// Whether `function` takes and gives what `original` does, in the form that bufferization or
/// normalisation would give it.
bool isConverted(mlir::Operation *function, mlir::Operation *original);
/// Calls it with `arguments` of the original's types, and gives results of those.
ValueIds emitConvertedCall(Builder &builder, mlir::Operation *function, mlir::Operation *original,
                           llvm::ArrayRef<ValueId> arguments);
/// The bits of each lane of a number or a dense attribute; one entry if `keepSplat` and all agree.
std::optional<std::vector<uint64_t>> lanesOf(mlir::Attribute attribute, bool keepSplat = false);
/// Shared by memref.alloc, memref.alloca and gpu.alloc.
Instruction &emitAlloc(Builder &builder, mlir::Operation *op, mlir::ValueRange dynamicSizes,
                       mlir::ValueRange tokens = {});
/// Emits a VectorLoad or a VectorStore, without subscripts, along the last dimensions of `memref`.
/// With `mayOverrun`, lanes past the end, but for the first, are uninitialised rather than
/// undefined.
Instruction &emitContiguousAccess(Builder &builder, Opcode opcode, mlir::Value memref,
                                  mlir::Value vector, bool mayOverrun = false);
/// Emits a Describe.
AffineExpr fieldOf(Builder &builder, ValueId memref, kernel::Field field, int64_t dimension = 0);
inline AffineExpr fieldOf(Builder &builder, mlir::Value memref, kernel::Field field,
                          int64_t dimension = 0) {
  return fieldOf(builder, builder.value(memref), field, dimension);
}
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
