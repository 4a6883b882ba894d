// Edits that remove ops, or the uses that keep them alive.
#include "harness/case/script.h"
#include "harness/reduce/edits.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace nestfuzz::triage {
namespace {

using mlir::Operation;
using mlir::Value;

constexpr size_t kMaxSubstitutes = 3;
constexpr size_t kMaxOpsForPairs = 24;
/// From here on a run goes even if it is used, or a long chain would go link by link.
constexpr size_t kLongRun = 32;

bool isTerminator(Operation *op) { return op->hasTrait<mlir::OpTrait::IsTerminator>(); }

bool isHollow(Operation *op) {
  return llvm::all_of(op->getRegions(), [](mlir::Region &region) {
    return llvm::all_of(region.getOps(), [](Operation &inner) { return isTerminator(&inner); });
  });
}

bool isTag(Value buffer) {
  return llvm::any_of(buffer.getUsers(), [](Operation *user) {
    return user->getName().getStringRef().ends_with(".dma_wait");
  });
}

/// Most users of a memref take any shape and layout. A tag that also held data would invite doubt.
bool canStandFor(Value substitute, Value value) {
  auto from = mlir::dyn_cast<mlir::MemRefType>(value.getType());
  auto to = mlir::dyn_cast<mlir::MemRefType>(substitute.getType());
  if (!from || !to)
    return value.getType() == substitute.getType();
  return from.getRank() == to.getRank() && from.getElementType() == to.getElementType() &&
         isTag(value) == isTag(substitute);
}

/// The values that `op` could use, in the order of their definitions.
llvm::SmallVector<Value> valuesVisibleAt(Operation *op) {
  Operation *parent = op->getParentOp();
  if (!parent)
    return {};
  llvm::SmallVector<Value> values;
  if (!parent->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
    values = valuesVisibleAt(parent);
  llvm::append_range(values, op->getBlock()->getArguments());
  for (Operation &earlier : llvm::make_range(op->getBlock()->begin(), op->getIterator()))
    llvm::append_range(values, earlier.getResults());
  return values;
}

/// Only earlier values stand for `value`, so that edits never go round in circles.
llvm::SmallVector<Value> substitutesFor(Value value, Operation *at) {
  llvm::SmallVector<Value> substitutes;
  for (Value visible : valuesVisibleAt(at)) {
    if (visible == value || substitutes.size() == kMaxSubstitutes)
      break;
    if (canStandFor(visible, value))
      substitutes.push_back(visible);
  }
  return substitutes;
}

/// Gives the users of `op` earlier values. Returns whether none is left.
bool cutUses(Operation *op) {
  for (Value result : op->getResults())
    if (!result.use_empty())
      for (Value substitute : substitutesFor(result, op))
        result.replaceAllUsesWith(substitute);
  return op->use_empty();
}

/// Null outside a function, which the verifier refuses.
Value addArgument(Operation *inside, mlir::Type type) {
  auto function = inside->getParentOfType<mlir::FunctionOpInterface>();
  if (!function || isScript(*function))
    return nullptr;
  (void)function.insertArgument(function.getNumArguments(), type, {},
                                mlir::UnknownLoc::get(type.getContext()));
  return function.getArguments().back();
}

void eraseWithUsers(Operation *op);

void eraseUsers(Value value) {
  while (!value.use_empty()) {
    mlir::OpOperand &use = *value.use_begin();
    if (isTerminator(use.getOwner()))
      use.set(addArgument(use.getOwner(), value.getType()));
    else
      eraseWithUsers(use.getOwner());
  }
}

void eraseWithUsers(Operation *op) {
  llvm::for_each(op->getResults(), eraseUsers);
  op->erase();
}

/// Others follow from a map or a region, or are a queue that several acc ops must agree on.
bool mayBeOptional(mlir::OpOperand &operand) {
  llvm::StringRef dialect = operand.getOwner()->getName().getDialectNamespace();
  return dialect != "affine" && operand.getOwner()->getNumRegions() == 0 &&
         (dialect != "acc" || mlir::isa<mlir::MemRefType>(operand.get().getType()));
}

void dropOperand(Operation *op, unsigned position) {
  constexpr llvm::StringLiteral kSegments = "operandSegmentSizes";
  op->eraseOperand(position);
  auto segments = op->getAttrOfType<mlir::DenseI32ArrayAttr>(kSegments);
  if (!segments)
    return;
  llvm::SmallVector<int32_t> sizes(segments.asArrayRef());
  int32_t *size = sizes.begin();
  for (auto rest = static_cast<int32_t>(position); rest >= *size; ++size)
    rest -= *size;
  --*size;
  op->setAttr(kSegments, mlir::DenseI32ArrayAttr::get(op->getContext(), sizes));
}

} // namespace

bool isImplied(Operation *op) {
  Operation *parent = op->getParentOp();
  return parent && parent->getName().getDialectNamespace() == "linalg" &&
         !llvm::is_contained({"generic", "map", "reduce"}, parent->getName().stripDialect());
}

std::vector<Operation *> opsLastFirst(mlir::ModuleOp module) {
  std::vector<Operation *> ops;
  module.getBody()->walk<mlir::WalkOrder::PreOrder>([&](Operation *op) {
    if (!isTerminator(op) && !isImplied(op))
      ops.push_back(op);
  });
  std::ranges::reverse(ops);
  return ops;
}

Edits eraseRunsOfOps(mlir::ModuleOp module) {
  Edits edits;
  auto ops = std::make_shared<std::vector<Operation *>>(opsLastFirst(module));
  for (size_t length = ops->size() / 2; length > 2; length /= 2)
    for (size_t start = 0; start < ops->size(); start += length)
      edits.emplace_back([=] {
        for (Operation *op : llvm::ArrayRef(*ops).drop_front(start).take_front(length))
          if (isHollow(op) && (length >= kLongRun ? cutUses(op) : op->use_empty()))
            op->erase();
      });
  return edits;
}

Edits eraseOps(mlir::ModuleOp module) {
  Edits edits;
  // A whole region goes before its parts are tried.
  module.getBody()->walk<mlir::WalkOrder::PreOrder, mlir::ReverseIterator>([&](Operation *op) {
    if (!isTerminator(op) && op->use_empty())
      edits.emplace_back([=] { op->erase(); });
  });
  return edits;
}

Edits eraseUsersOfValues(mlir::ModuleOp module) {
  Edits edits;
  for (Operation *op : opsLastFirst(module)) {
    if (!op->use_empty())
      edits.emplace_back([=] { eraseWithUsers(op); });
    if (auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(op))
      for (Value argument : function.getArguments())
        if (!llvm::all_of(argument.getUsers(), isTerminator))
          edits.emplace_back([=] { eraseUsers(argument); });
  }
  return edits;
}

/// Such as a transfer and its wait, of which neither can go alone.
Edits erasePairsOfOps(mlir::ModuleOp module) {
  std::vector<Operation *> ops = opsLastFirst(module);
  llvm::erase_if(ops, [](Operation *op) { return op->getNumResults() > 0 || !isHollow(op); });
  Edits edits;
  if (ops.size() <= kMaxOpsForPairs)
    for (auto [index, later] : llvm::enumerate(ops))
      for (Operation *earlier : llvm::drop_begin(ops, index + 1))
        edits.emplace_back([=] {
          later->erase();
          earlier->erase();
        });
  return edits;
}

Edits bypassOps(mlir::ModuleOp module) {
  Edits edits;
  for (Operation *op : opsLastFirst(module)) {
    for (Value result : op->getResults()) {
      if (result.use_empty())
        continue;
      auto replaceBy = [=](Value substitute) mutable {
        result.replaceAllUsesWith(substitute);
        if (op->use_empty())
          op->erase();
      };
      llvm::SmallVector<Value> substitutes(llvm::make_filter_range(
          op->getOperands(), [&](Value operand) { return canStandFor(operand, result); }));
      llvm::append_range(substitutes, substitutesFor(result, op));
      for (Value substitute : substitutes)
        edits.emplace_back([=]() mutable { replaceBy(substitute); });
      // A constant says more to a reader than an argument, and a token cannot be passed in.
      if (!op->hasTrait<mlir::OpTrait::ConstantLike>() &&
          (result.getType().isIntOrIndexOrFloat() || mlir::isa<mlir::ShapedType>(result.getType())))
        edits.emplace_back([=]() mutable { replaceBy(addArgument(op, result.getType())); });
    }
  }
  return edits;
}

Edits rewireOperands(mlir::ModuleOp module) {
  Edits edits;
  module.walk([&](mlir::FunctionOpInterface function) {
    for (mlir::BlockArgument argument : function.getArguments())
      for (Value earlier : function.getArguments().take_front(argument.getArgNumber()))
        if (!argument.use_empty() && canStandFor(earlier, argument))
          edits.emplace_back([=]() mutable { argument.replaceAllUsesWith(earlier); });
  });
  module.walk([&](Operation *op) {
    for (mlir::OpOperand &use : op->getOpOperands()) {
      llvm::SmallVector<Value> substitutes = substitutesFor(use.get(), op);
      if (Operation *definition = use.get().getDefiningOp())
        for (Value operand : definition->getOperands())
          if (canStandFor(operand, use.get()))
            substitutes.push_back(operand);
      for (Value substitute : substitutes)
        edits.emplace_back([&use, substitute] { use.set(substitute); });
    }
  });
  return edits;
}

Edits dropOperandsAndAttributes(mlir::ModuleOp module) {
  Edits edits;
  module.walk([&](Operation *op) {
    for (mlir::OpOperand &operand : op->getOpOperands())
      if (mayBeOptional(operand))
        edits.emplace_back(
            [op, position = operand.getOperandNumber()] { dropOperand(op, position); });
    for (mlir::NamedAttribute attribute : op->getDiscardableAttrs())
      edits.emplace_back([=] { op->removeDiscardableAttr(attribute.getName()); });
  });
  return edits;
}

} // namespace nestfuzz::triage
