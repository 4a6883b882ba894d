// The rules of the grammar. Each writes at a Site and keeps the program defined there.
//
// A `write...` rule adds a statement, and returns false, having added nothing that matters, if it
// does not apply. A `draw...` rule gives a part of one.
#pragma once

#include "generators/core/site.h"

#include <functional>

namespace nestfuzz::generators {

/// A statement, and how often it is written.
struct Rule {
  bool (*write)(Site &);
  std::optional<Feature> feature;
  /// Weights outside all loops, and inside one.
  double outside, inside;
  /// The ops that must be left for it to be tried.
  int needs = 0;
};

/// Each file ends with the list of its statements.
using Rules = std::initializer_list<Rule>;
extern const Rules kAccessRules, kLoopRules, kChainRules, kOtherLoopRules, kBranchRules,
    kBlockRules, kRegionRules, kFormulaRules, kLinearizationRules, kHintRules, kBufferRules,
    kViewRules, kDmaRules, kGpuRules, kAccRules, kTransferRules, kCallRules, kEventRules,
    kCountedLoopRules, kParallelLoopRules, kLifetimeRules, kRangeRules, kVectorRules, kTaskRules,
    kLaunchRules;

// ---- formulas.cc: affine expressions -----------------------------------------------------------

/// By floordiv, ceildiv or mod, which counts against the site's divisions.
mlir::AffineExpr divide(Site &site, mlir::AffineExpr dividend, mlir::AffineExpr divisor);
/// An index argument, which may have any value.
mlir::Value drawRawSymbol(Site &site);
/// A symbol that lies in `range` whatever the arguments are.
mlir::Value drawBoundedSymbol(Site &site, Range range);
/// A variable of bounded range that is defined within at most `depth` loops; null if none is.
mlir::Value drawVariable(Site &site, unsigned depth);
/// A formula of bounded range: `lead`, perhaps scaled, divided or added to other variables.
mlir::AffineExpr drawFormula(Site &site, mlir::Value lead, unsigned depth);
/// `formula` plus a constant such that it lies in [0, `room`); null if it is too wide.
mlir::AffineExpr shiftInto(Site &site, mlir::AffineExpr formula, int64_t room);
/// A formula in [0, `room[k]`) for each k.
Exprs drawSubscripts(Site &site, llvm::ArrayRef<int64_t> room, bool invariant = false);
/// An index in [0, `room`), also from values that affine ops do not accept.
mlir::Value drawPlainSubscript(Site &site, mlir::AffineExpr otherwise, int64_t room);
/// An index of any value, from nested formulas that share their parts.
mlir::Value drawWildIndex(Site &site);

// ---- bounds.cc: the domains of loops and branches ----------------------------------------------

struct Bounds {
  Exprs lower, upper;
  int64_t step = 1;
  /// Only an access that leaves its buffer keeps the trip count small.
  bool isRaw = false;
};
Bounds drawBounds(Site &site, bool mayBeRaw = false);
Bounds drawConstantBounds(Site &site);

struct Condition {
  Exprs constraints;
  llvm::SmallVector<bool, 3> isEquality;
};
Condition drawCondition(Site &site);

// ---- values.cc: arithmetic ---------------------------------------------------------------------

mlir::Type drawElementType(Site &site);
/// A scalar or a vector, computed with up to `height` levels of ops.
mlir::Value drawValue(Site &site, mlir::Type type, unsigned height = 2);
/// An i1 that is safe to branch on.
mlir::Value drawPredicate(Site &site);
/// A binary op on two values of one type.
mlir::Value combine(Site &site, mlir::Value a, mlir::Value b);
/// `accumulator` combined with a new value, mostly by an op that a reduction could use.
mlir::Value drawUpdate(Site &site, mlir::Value accumulator);
mlir::Value compare(Site &site, mlir::Value a, mlir::Value b);
bool isFloat(mlir::Type type);

// ---- numerics.cc: conversions, flags and the rarer ops -----------------------------------------

mlir::Value convert(Site &site, mlir::Value value, mlir::Type type);
/// Perhaps gives the op that made `value` some of the flags that it can have. Returns `value`.
mlir::Value withFlags(Site &site, mlir::Value value);
/// A scalar from a math op, an op on bits or a vector reduction; null if none is drawn.
mlir::Value drawNumeric(Site &site, mlir::Type type, unsigned height);

// ---- hints.cc ----------------------------------------------------------------------------------

/// Sets an attribute, if `op` has one of that name in this version of MLIR.
void setIfKnown(mlir::Operation *op, llvm::StringRef name, mlir::Attribute value);
/// Perhaps aligns an allocation or a global, or says that an access has its element's alignment.
void drawAlignment(Site &site, mlir::Operation *op);

// ---- accesses.cc: loads and stores -------------------------------------------------------------

struct Access {
  Buffer buffer;
  Exprs subscripts;
};
/// Where a scalar or a vector of `type` may be read or written.
std::optional<Access> drawAccess(Site &site, Use use, mlir::Type type);
/// An earlier access again, or its neighbour.
std::optional<Access> drawEcho(Site &site, Use use, mlir::Type type, bool ofEarlierNest);
/// Subscripts in `buffer` for a scalar or a vector of `type`.
Exprs drawSubscriptsIn(Site &site, const Buffer &buffer, mlir::Type type, bool invariant = false);
bool canHold(Site &site, const Buffer &buffer, mlir::Type type);
mlir::Value load(Site &site, const Access &access, mlir::Type type);
void store(Site &site, const Access &access, mlir::Value value);
/// Stores `value` somewhere, if anything may be written.
bool keep(Site &site, mlir::Value value);
/// Loads with `variable` as a subscript, so that the run is undefined unless it stays small.
void anchor(Site &site, mlir::Value variable);
bool writeStore(Site &site);

// ---- buffers.cc: where memory comes from -------------------------------------------------------

using BufferFilter = llvm::function_ref<bool(const Buffer &)>;
std::optional<Buffer> pickBuffer(Site &site, BufferFilter accepts);
/// As `pickBuffer`, among those that allow `use` of all their cells and are cheap to go over.
std::optional<Buffer> pickWhole(Site &site, Use use, BufferFilter accepts,
                                std::optional<Engine> follows = {});
/// A dense buffer for `use` of all its cells: an existing one, or a new argument.
Buffer drawDense(Site &site, Use use, std::optional<Engine> follows = {});
/// A dense buffer shaped like `other` and apart from it.
Buffer drawPartner(Site &site, const Buffer &other, Use use, std::optional<Engine> follows = {});
Buffer addBuffer(Site &site, mlir::MemRefType type);
/// A new argument with at least `rank` dimensions, each of at least `extent`.
Buffer addBuffer(Site &site, mlir::Type element, unsigned rank = 0, int64_t extent = 1);
mlir::MemRefType memrefType(llvm::ArrayRef<int64_t> shape, mlir::Type element, unsigned space = 0);
/// Stores to every cell of `buffer`, whose sizes are `sizes`, in a nest of loops.
void fill(Site &site, mlir::Value buffer, llvm::ArrayRef<mlir::AffineExpr> sizes,
          Exprs subscripts = {});
void deallocate(Site &site, mlir::Value buffer);

// ---- loops.cc, other_loops.cc and branches.cc --------------------------------------------------

/// The body of a new, empty loop or branch.
mlir::Block *openLoop(Site &site, const Bounds &bounds, mlir::ValueRange initial = {});
mlir::Block *openPlainLoop(Site &site, mlir::ValueRange initial = {});
mlir::Block *openAffineIf(Site &site, const Condition &condition, mlir::TypeRange results = {},
                          bool hasElse = false);
mlir::Block *openPlainIf(Site &site, mlir::TypeRange results = {}, bool hasElse = false);
void setBounds(Site &site, mlir::Operation *loop, const Bounds &bounds);
void setCondition(Site &site, mlir::Operation *branch, const Condition &condition);

/// Gives each iteration of the loops over `variables` cells of its own in some of `writable`.
void shareBuffers(Site &site, llvm::ArrayRef<Buffer> writable, mlir::ValueRange variables);
llvm::SmallVector<Buffer, 4> listWritable(Site &site);

enum class When : uint8_t { First, Last };
/// Whether code here can be made to run exactly once each time that `outer` runs.
bool canRunOnce(Site &site, mlir::Block *outer);
/// Runs `write` under a guard for the first or last iteration of the loops inside `outer`.
void runOnce(Site &site, mlir::Block *outer, When when, llvm::function_ref<void()> write);

/// If only constants precede the first nest of `function`, moves them into it and after it.
void leadWithNest(mlir::Operation *function);

/// Writes an `affine.for` that may carry values. `writeBody` comes before their updates.
void writeCarryingLoop(Site &site, const Bounds &bounds, llvm::function_ref<void()> writeBody);

/// Fills the current block, which yields values of the types `results`.
void writeArm(Site &site, mlir::TypeRange results);
bool writeLoops(Site &site, bool isAffine);
bool writeNest(Site &site);
bool writePlainNest(Site &site);
bool writePlainIf(Site &site);

// ---- dma.cc, gpu.cc, acc.cc and transfers.cc ---------------------------------------------------

/// Starts a transfer. It can be called again once that is over, for one with the same handle.
using Starter = std::function<void()>;
/// Starts what `plan` gives, and waits for it now, later or in each iteration of a new loop.
bool writeTransfer(Site &site, llvm::function_ref<Starter()> plan);
/// These may leave the transfer pending, if called in a nested block that may not run.
void waitForDma(Site &site, const Transfer &transfer);
void waitForGpu(Site &site, const Transfer &transfer);
void waitForAcc(Site &site, const Transfer &transfer);
void freeOnGpu(Site &site, const Buffer &buffer);

/// Waits for all that this edit started in the current block.
void drain(Site &site);

// ---- calls.cc ----------------------------------------------------------------------------------

/// A `func.func` before `point` that only returns. Gives its `func.return`.
mlir::Operation *addFunction(mlir::OpBuilder point, llvm::StringRef name, mlir::TypeRange inputs);
/// `stem` and a number, such that the site's module has no symbol of that name.
std::string freshName(Site &site, llvm::StringRef stem);

// ---- events.cc ---------------------------------------------------------------------------------

/// Frees an argument, perhaps under a condition. Nothing may follow but the return.
void freeArgument(Site &site);

// ---- blocks.cc ---------------------------------------------------------------------------------

/// Turns each `scf.if` and `scf.for` at the top of a finished `function` into blocks and branches.
void splitIntoBlocks(mlir::Operation *function);

// ---- constants.cc ------------------------------------------------------------------------------

/// Puts most constants of a finished `function` just before their users, as front ends do.
void localizeConstants(mlir::Operation *function, Rng &rng);

// ---- far_bounds.cc -----------------------------------------------------------------------------

/// Adds a large number to the bounds of one `affine.for` of a finished `function`, and takes it off
/// again wherever the loop's variable is used.
void moveLoopFarOut(mlir::Operation *function, Rng &rng);

// ---- large_nests.cc ----------------------------------------------------------------------------

/// Gives an empty function its arguments and body, before its `exit`.
void writeLargeNests(mlir::Operation *exit, Rng &rng);

// ---- tensors.cc, structured_ops.cc, tensor_views.cc and tensor_loops.cc ------------------------

// All dynamic sizes of a function are equal.
using Shape = llvm::SmallVector<int64_t, 3>;

/// A way to compute a tensor from others of up to `height` levels; it gives null if it cannot.
struct TensorRule {
  mlir::Value (*draw)(Site &, mlir::RankedTensorType, unsigned height);
  std::optional<Feature> feature;
  double weight;
};
using TensorRules = std::initializer_list<TensorRule>;
extern const TensorRules kStructuredRules, kTensorViewRules, kTensorLoopRules;

int64_t drawTensorSize(Site &site);
/// A static size as a number, and the dynamic one as a value.
mlir::OpFoldResult sizeFor(Site &site, int64_t size);
mlir::Value drawTensor(Site &site, mlir::RankedTensorType type, unsigned height);
mlir::Value drawTensor(Site &site, llvm::ArrayRef<int64_t> shape, unsigned height);
/// For an op that overwrites all of it.
mlir::Value drawDestination(Site &site, llvm::ArrayRef<int64_t> shape);
mlir::Value drawScalar(Site &site);
/// A subscript for each dimension of `shape`.
llvm::SmallVector<mlir::Value, 3> drawPosition(Site &site, llvm::ArrayRef<int64_t> shape);
void writeTensorFunction(Site &site);
/// Makes each structured op of a finished `function` work on copies of its tensors in new buffers.
void moveOntoBuffers(mlir::Operation *function);

// ---- scripts.cc --------------------------------------------------------------------------------

/// Replaces the transform script of `module`, and its tags, by a new one of that kind. Returns
/// false if no op suits it.
bool drawScript(mlir::ModuleOp module, llvm::StringRef kind, Rng &rng);

// ---- statements.cc -----------------------------------------------------------------------------

void writeStatement(Site &site);
/// A few statements, at least one.
void writeStatements(Site &site);
/// Ends what the current block began: transfers, loose results and some allocations.
void finishBlock(Site &site);
/// Fills an empty function until `opsLeft` is spent, and returns its loose results.
void writeFunctionBody(Site &site);

} // namespace nestfuzz::generators
