// Facts about where values come from and where they go.
#include "harness/cause/facts/facts.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"

#include "llvm/ADT/SetVector.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;
using mlir::Operation;
using mlir::Value;

/// How many ops in a row a fact expects to fold.
constexpr unsigned kDeepest = 4;

bool mayFoldToConstant(Value value, unsigned depth) {
  Operation *maker = value.getDefiningOp();
  if (!maker || depth == 0)
    return false;
  auto takesConstant = [&](Operation &op) {
    return llvm::any_of(op.getOperands(), [&](Value operand) {
      return llvm::isa<mlir::TensorType, mlir::VectorType>(operand.getType()) &&
             mayFoldToConstant(operand, depth - 1);
    });
  };
  return isNamed(maker, "arith.constant,tensor.splat,tensor.from_elements,tensor.generate") ||
         // Their operands may turn out to be the same.
         isNamed(maker, "arith.xori,arith.subi,arith.cmpi") || takesConstant(*maker) ||
         llvm::any_of(maker->getRegions(), [&](mlir::Region &region) {
           return !region.empty() && !region.back().empty() && takesConstant(region.back().back());
         });
}

Sites constantTensor(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) {
    return llvm::any_of(op->getOperands(), [](Value operand) {
      return llvm::isa<mlir::TensorType>(operand.getType()) && mayFoldToConstant(operand, kDeepest);
    });
  });
}

bool isNeutral(Value value) {
  llvm::APInt constant;
  return mlir::matchPattern(value, mlir::m_ConstantInt(&constant)) &&
         (constant.ule(1) || constant.isAllOnes());
}

/// What may take the place of `value` if the op that gives it folds away.
llvm::SmallVector<Value> standInsFor(Value value) {
  Operation *op = value.getDefiningOp();
  if (op && isNamed(op, "tensor.cast,memref.cast"))
    return {op->getOperand(0)};
  llvm::SmallVector<Value> values;
  if (!op) {
    llvm::append_range(values, value.getParentBlock()->getParentOp()->getOperands());
  } else if (isNamed(op, "scf.*,affine.for,affine.if,memref.alloca_scope")) {
    llvm::append_range(values, op->getOperands());
    for (mlir::Region &region : op->getRegions())
      if (!region.empty())
        llvm::append_range(values, region.back().back().getOperands());
  } else if (isNamed(op, "arith.select") ||
             (isNamed(op, "arith.*") && op->getNumOperands() == 2 &&
              (llvm::any_of(op->getOperands(), isNeutral) || llvm::all_equal(op->getOperands())))) {
    llvm::append_range(values, op->getOperands());
  }
  llvm::erase_if(values, [&](Value each) { return each.getType() != value.getType(); });
  return values;
}

bool comesFrom(Value value, StringRef makers, unsigned folds) {
  llvm::SmallSetVector<Value, 4> sources;
  sources.insert(value);
  for (size_t index = 0; folds > 0; --folds)
    for (size_t end = sources.size(); index < end; ++index)
      for (Value standIn : standInsFor(sources[index]))
        sources.insert(standIn);
  return llvm::any_of(sources, [&](Value source) {
    return source.getDefiningOp() && isNamed(source.getDefiningOp(), makers);
  });
}

/// The argument is `MAKERS>USERS`.
template <unsigned Folds>
Sites feeds(const Scene &scene, StringRef argument) {
  auto [makers, users] = argument.split('>');
  return opsWhere(scene, users, [makers = makers](Operation *op) {
    return llvm::any_of(op->getOperands(),
                        [&](Value operand) { return comesFrom(operand, makers, Folds); });
  });
}

/// Whether an op that satisfies `isGoal` takes something that is computed from a result of `op`.
bool flowsInto(Operation *op, llvm::function_ref<bool(Operation *)> isGoal) {
  llvm::SetVector<Operation *> reached;
  reached.insert(op);
  for (size_t index = 0; index < reached.size(); ++index) {
    Operation *next = reached[index];
    if (next != op && isGoal(next))
      return true;
    if (next->hasTrait<mlir::OpTrait::IsTerminator>())
      reached.insert(next->getParentOp());
    reached.insert(next->user_begin(), next->user_end());
  }
  return false;
}

/// The argument is `MAKERS>USERS`.
Sites reaches(const Scene &scene, StringRef argument) {
  auto [makers, users] = argument.split('>');
  return opsWhere(scene, makers, [users = users](Operation *op) {
    return flowsInto(op, [&](Operation *user) { return isNamed(user, users); });
  });
}

bool isSharedOutput(Value value) {
  auto argument = llvm::dyn_cast<mlir::BlockArgument>(value);
  return argument && llvm::isa<mlir::TensorType>(value.getType()) &&
         isNamed(argument.getOwner()->getParentOp(), "scf.forall");
}

/// Whether an insertion into `output` takes something that is computed from a result of `op`.
bool isInsertedInto(Value output, Operation *op) {
  return flowsInto(op, [&](Operation *user) {
    return isNamed(user, "tensor.parallel_insert_slice") && user->getOperand(1) == output;
  });
}

constexpr StringRef kTensorViews =
    "tensor.extract_slice,tensor.cast,tensor.expand_shape,tensor.collapse_shape";

Sites writesSharedOutput(const Scene &scene, StringRef) {
  return opsWhere(scene, "*", [](Operation *op) {
    return !isNamed(op, kTensorViews) &&
           !isNamed(op, "tensor.extract,tensor.dim,tensor.parallel_insert_slice") &&
           llvm::any_of(op->getOperands(), [&](Value operand) {
             Value whole = operand;
             while (whole.getDefiningOp() && isNamed(whole.getDefiningOp(), kTensorViews))
               whole = whole.getDefiningOp()->getOperand(0);
             return isSharedOutput(whole) && (whole == operand || !isInsertedInto(whole, op));
           });
  });
}

} // namespace

llvm::ArrayRef<Fact> flowFacts() {
  static const Fact facts[] = {
      {"constant-tensor", constantTensor, Source::Program, true},
      {"feeds", feeds<0>, Source::Program, true},
      {"may-feed", feeds<kDeepest>, Source::Program, true},
      {"reaches", reaches, Source::Program, true},
      {"writes-shared-output", writesSharedOutput},
  };
  return facts;
}

} // namespace nestfuzz::cause
