// Facts about where values come from and where they go.
#include "harness/cause/facts/facts.h"

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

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

/// Whether something that is computed from a result of `op` is inserted where `view` was taken.
bool isPutBack(Operation *view, Operation *op) {
  using Slice = mlir::OffsetSizeAndStrideOpInterface;
  auto slice = llvm::dyn_cast<Slice>(view);
  return flowsInto(op, [&](Operation *user) {
    return isNamed(user, "tensor.parallel_insert_slice") &&
           user->getOperand(1) == view->getOperand(0) &&
           (!slice || slice.isSameAs(llvm::cast<Slice>(user), mlir::isEqualConstantIntOrValue));
  });
}

constexpr StringRef kTensorViews =
    "tensor.extract_slice,tensor.cast,tensor.expand_shape,tensor.collapse_shape";

Sites writesSharedOutput(const Scene &scene, StringRef) {
  return opsWhere(scene, "*", [](Operation *op) {
    return !isNamed(op, kTensorViews) &&
           !isNamed(op, "tensor.extract,tensor.dim,tensor.parallel_insert_slice") &&
           llvm::any_of(op->getOperands(), [&](Value operand) {
             Operation *view = nullptr;
             while (operand.getDefiningOp() && isNamed(operand.getDefiningOp(), kTensorViews)) {
               view = operand.getDefiningOp();
               operand = view->getOperand(0);
             }
             return isSharedOutput(operand) && (!view || !isPutBack(view, op));
           });
  });
}

Sites insertsSharedOutput(const Scene &scene, StringRef) {
  return opsWhere(scene, "tensor.parallel_insert_slice",
                  [](Operation *op) { return isSharedOutput(op->getOperand(0)); });
}

Sites tensorLeavesBlock(const Scene &scene, StringRef) {
  return opsWhere(scene, "*", [](Operation *op) {
    llvm::SetVector<Value> sources(op->operand_begin(), op->operand_end());
    for (size_t index = 0; index < sources.size(); ++index) {
      Value source = sources[index];
      if (!llvm::isa<mlir::TensorType>(source.getType()))
        continue;
      Operation *maker = source.getDefiningOp();
      if (!maker && !source.getParentBlock()->findAncestorOpInBlock(*op) &&
          source.getParentRegion()->findAncestorOpInRegion(*op))
        return true;
      if (maker && (isNamed(maker, kTensorViews) || isNamed(maker, "tensor.reshape")))
        sources.insert(maker->getOperand(0));
      for (Value standIn : standInsFor(source))
        sources.insert(standIn);
    }
    return false;
  });
}

bool isRead(Value tensor) {
  return llvm::any_of(tensor.getUses(), [](mlir::OpOperand &use) {
    Operation *user = use.getOwner();
    if (isNamed(user, kTensorViews) || isNamed(user, "arith.select"))
      return isRead(user->getResult(0));
    if (auto structured = llvm::dyn_cast<mlir::linalg::LinalgOp>(user))
      return structured.payloadUsesValueFromOperand(&use);
    return !isNamed(user, "tensor.dim");
  });
}

Sites unreadWrite(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) {
    return llvm::any_of(op->getResults(), [](Value result) {
      return llvm::isa<mlir::TensorType>(result.getType()) && !isRead(result);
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
      {"inserts-shared-output", insertsSharedOutput},
      {"tensor-leaves-block", tensorLeavesBlock},
      {"unread-write", unreadWrite, Source::Program, true},
  };
  return facts;
}

} // namespace nestfuzz::cause
