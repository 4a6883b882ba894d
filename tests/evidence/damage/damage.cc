#include "tests/evidence/damage/damage.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/OpenACC/OpenACC.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace nestfuzz::evidence {
namespace {

using generators::Rng;

/// The op to damage.
struct Spot {
  /// All that may be damaged, in the order of the text.
  ArrayRef<Operation *> ops;
  size_t position;
  Rng &rng;
  Operation *op = ops[position];

  bool isStatement() const {
    return !op->hasTrait<OpTrait::IsTerminator>() && !isa<SymbolOpInterface>(op);
  }
};

/// A value of `type` other than `except` that is defined before `op`; null if there is none.
Value pickVisible(Operation *op, Type type, Value except, Rng &rng) {
  SmallVector<Value> values;
  auto addUpTo = [&](Block &block, Operation *end) {
    llvm::append_range(values, block.getArguments());
    for (Operation &earlier : llvm::make_range(block.begin(), end->getIterator()))
      llvm::append_range(values, earlier.getResults());
  };
  for (; !isa<FunctionOpInterface>(op); op = op->getParentOp()) {
    addUpTo(*op->getBlock(), op);
    if (Block &entry = op->getParentRegion()->front(); &entry != op->getBlock())
      addUpTo(entry, &entry.back());
  }
  llvm::erase_if(values, [&](Value value) { return value.getType() != type || value == except; });
  return values.empty() ? nullptr : rng.pick(values);
}

bool replaceOperand(const Spot &spot) {
  if (spot.op->getNumOperands() == 0)
    return false;
  OpOperand &operand = spot.op->getOpOperand(spot.rng.below(spot.op->getNumOperands()));
  Value other = pickVisible(spot.op, operand.get().getType(), operand.get(), spot.rng);
  if (other)
    operand.set(other);
  return bool(other);
}

bool swapOperands(const Spot &spot) {
  unsigned count = spot.op->getNumOperands();
  if (count < 2)
    return false;
  OpOperand &a = spot.op->getOpOperand(spot.rng.below(count));
  OpOperand &b = spot.op->getOpOperand(spot.rng.below(count));
  Value first = a.get(), second = b.get();
  if (first == second || first.getType() != second.getType())
    return false;
  a.set(second);
  b.set(first);
  return true;
}

/// Makes a scalar operand a constant, or off by one.
bool offsetOperand(const Spot &spot) {
  if (spot.op->getNumOperands() == 0)
    return false;
  OpOperand &operand = spot.op->getOpOperand(spot.rng.below(spot.op->getNumOperands()));
  Type type = operand.get().getType();
  if (!type.isSignlessIntOrIndexOrFloat())
    return false;
  OpBuilder builder(spot.op);
  Location location = spot.op->getLoc();
  bool isOffset = spot.rng.chance(0.5);
  Value value = builder.create<arith::ConstantOp>(location, isOffset || spot.rng.chance(0.5)
                                                                ? builder.getOneAttr(type)
                                                                : builder.getZeroAttr(type));
  if (isOffset && isa<FloatType>(type))
    value = builder.create<arith::AddFOp>(location, operand.get(), value);
  else if (isOffset)
    value = spot.rng.chance(0.5)
                ? builder.create<arith::AddIOp>(location, operand.get(), value).getResult()
                : builder.create<arith::SubIOp>(location, operand.get(), value).getResult();
  operand.set(value);
  return true;
}

/// Changes, drops or adds one.
bool changeAttribute(const Spot &spot) {
  Operation *op = spot.op;
  SmallVector<StringAttr> names(op->getName().getAttributeNames());
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    names.push_back(attribute.getName());
  // The rest of a symbol is its interface, and no verifier expects wrong counts of operands.
  llvm::erase_if(names, [&](StringRef name) {
    return isa<SymbolOpInterface>(op) ? name != "initial_value" : name.ends_with("SegmentSizes");
  });
  if (names.empty())
    return false;
  StringAttr name = spot.rng.pick(names);
  Builder builder(op->getContext());
  Attribute old = op->getAttr(name);
  if (isa_and_present<UnitAttr>(old))
    op->removeAttr(name);
  else if (!old)
    op->setAttr(name,
                spot.rng.pick<Attribute>({builder.getUnitAttr(), builder.getI64IntegerAttr(64)}));
  else if (Attribute other = disturb(old, op, spot.rng))
    op->setAttr(name, other);
  return op->getAttr(name) != old;
}

/// By another op of its dialect with the same attributes, or by any other elementwise op.
bool replaceOp(const Spot &spot) {
  Operation *op = spot.op;
  ArrayRef<StringAttr> names = op->getName().getAttributeNames();
  if (!spot.isStatement() || op->getNumRegions() > 0 || (names.empty() && op->getNumResults() == 0))
    return false;
  SmallVector<OperationName> others;
  for (RegisteredOperationName other : op->getContext()->getRegisteredOperations()) {
    bool areElementwise =
        op->hasTrait<OpTrait::Elementwise>() && other.hasTrait<OpTrait::Elementwise>();
    // Which other dialects are loaded depends on what ran before.
    bool isNear =
        other.getDialectNamespace() == op->getName().getDialectNamespace() ||
        (areElementwise && llvm::is_contained({"arith", "math"}, other.getDialectNamespace()));
    if (other != op->getName() && isNear && (areElementwise || other.getAttributeNames() == names))
      others.push_back(other);
  }
  for (size_t attempt = 0; attempt < std::min<size_t>(others.size(), 20); ++attempt) {
    OperationState state(op->getLoc(), spot.rng.pick(others), op->getOperands(),
                         op->getResultTypes());
    for (StringAttr name : state.name.getAttributeNames())
      if (Attribute value = op->getAttr(name))
        state.addAttribute(name, value);
    Operation *other = OpBuilder(op).create(state);
    if (succeeded(verify(other, /*verifyRecursively=*/false))) {
      op->replaceAllUsesWith(other);
      op->erase();
      return true;
    }
    other->erase();
  }
  return false;
}

bool eraseOp(const Spot &spot) {
  if (!spot.isStatement())
    return false;
  SmallVector<Value> substitutes;
  for (Value result : spot.op->getResults()) {
    auto operands = spot.op->getOperands();
    auto own = llvm::find_if(operands, [&](Value v) { return v.getType() == result.getType(); });
    substitutes.push_back(
        own != operands.end() ? *own : pickVisible(spot.op, result.getType(), {}, spot.rng));
    if (!substitutes.back() && !result.use_empty())
      return false;
  }
  for (auto [result, substitute] : llvm::zip(spot.op->getResults(), substitutes))
    if (substitute)
      result.replaceAllUsesWith(substitute);
  spot.op->erase();
  return true;
}

/// Whether it may matter where and how often the op runs.
bool mayHaveEffects(const Spot &spot) {
  return spot.isStatement() &&
         (spot.op->use_empty() || spot.op->getNumRegions() > 0 || isa<CallOpInterface>(spot.op) ||
          llvm::any_of(spot.op->getOperandTypes(), llvm::IsaPred<MemRefType>));
}

/// An op nearby that `spot` can be put before; null if the one drawn is none.
Operation *pickPlace(const Spot &spot) {
  size_t position = spot.position + spot.rng.between(-10, 14);
  if (position >= spot.ops.size() || spot.op->isAncestor(spot.ops[position]) ||
      spot.ops[position]->getParentOfType<FunctionOpInterface>() !=
          spot.op->getParentOfType<FunctionOpInterface>())
    return nullptr;
  return spot.ops[position];
}

bool duplicateOp(const Spot &spot) {
  Operation *place = spot.rng.chance(0.5) ? spot.op->getNextNode() : pickPlace(spot);
  return place && mayHaveEffects(spot) && OpBuilder(place).clone(*spot.op);
}

bool moveOp(const Spot &spot) {
  Operation *place = pickPlace(spot);
  if (!place || !mayHaveEffects(spot))
    return false;
  spot.op->moveBefore(place);
  return true;
}

bool swapArms(const Spot &spot) {
  Operation *op = spot.op;
  if (op->getNumSuccessors() == 2) {
    Block *first = op->getSuccessor(0);
    op->setSuccessor(op->getSuccessor(1), 0);
    op->setSuccessor(first, 1);
  } else if (op->getNumRegions() == 2) {
    Region first;
    first.takeBody(op->getRegion(0));
    op->getRegion(0).takeBody(op->getRegion(1));
    op->getRegion(1).takeBody(first);
  }
  return op->getNumSuccessors() == 2 || op->getNumRegions() == 2;
}

/// OpenACC's verifiers take for granted that an op defines each data operand, and the lowering of
/// `affine.parallel` that each reduction has a neutral element.
bool killsMlir(ModuleOp module) {
  bool kills = false;
  module.walk([&](Operation *op) {
    kills |= llvm::any_of(acc::getDataOperands(op), llvm::IsaPred<BlockArgument>);
    if (auto loop = dyn_cast<affine::AffineParallelOp>(op))
      for (const APInt &kind : loop.getReductions().getAsValueRange<IntegerAttr>())
        kills |= kind == static_cast<uint64_t>(arith::AtomicRMWKind::assign);
  });
  return kills;
}

struct Kind {
  const char *name;
  bool (*apply)(const Spot &);
};

// One that seldom verifies, or has many places to go to, is listed more than once.
constexpr Kind kKinds[] = {{"operand", replaceOperand},
                           {"operand", replaceOperand},
                           {"swap", swapOperands},
                           {"offset", offsetOperand},
                           {"attribute", changeAttribute},
                           {"attribute", changeAttribute},
                           {"attribute", changeAttribute},
                           {"replacement", replaceOp},
                           {"erasure", eraseOp},
                           {"duplicate", duplicateOp},
                           {"move", moveOp},
                           {"move", moveOp},
                           {"arms", swapArms}};

} // namespace

std::string damage(ModuleOp module, Rng &rng) {
  std::vector<Operation *> ops;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isa<ModuleOp, FunctionOpInterface>(op))
      ops.push_back(op);
  });
  Kind kind = rng.pick(kKinds);
  for (int attempt = 0; attempt < 8; ++attempt) {
    Spot spot{ops, rng.below(ops.size()), rng};
    StringRef name = spot.op->getName().getStringRef();
    if (kind.apply(spot))
      return killsMlir(module) ? "" : (kind.name + (" of " + name)).str();
  }
  return "";
}

} // namespace nestfuzz::evidence
