// Facts about the types, masks and indexing maps of one op.
#include "harness/cause/facts/facts.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;
using mlir::AffineExpr;
using mlir::AffineMap;
using mlir::Operation;

/// How many ops in a row a fact expects to fold.
constexpr unsigned kDeepest = 4;

Sites opsWhere(const Scene &scene, StringRef names, llvm::function_ref<bool(Operation *)> holds) {
  Sites sites = 0;
  for (const Placed &each : scene.survey.ops)
    if (isNamed(each.op, names) && holds(each.op))
      sites |= each.around | each.site;
  return sites;
}

Sites withType(const Scene &scene, StringRef names, llvm::function_ref<bool(mlir::Type)> holds) {
  return opsWhere(scene, names, [&](Operation *op) {
    return llvm::any_of(op->getOperandTypes(), holds) || llvm::any_of(op->getResultTypes(), holds);
  });
}

Sites attribute(const Scene &scene, StringRef name) {
  return opsWhere(scene, "*", [&](Operation *op) {
    auto flag = op->getAttrOfType<mlir::BoolAttr>(name);
    return flag ? flag.getValue() : op->hasAttr(name);
  });
}

Sites onBuffer(const Scene &scene, StringRef names) {
  return withType(scene, names, llvm::IsaPred<mlir::MemRefType>);
}

Sites onTensor(const Scene &scene, StringRef names) {
  return withType(scene, names, llvm::IsaPred<mlir::TensorType>);
}

Sites dynamicShape(const Scene &scene, StringRef names) {
  return withType(scene, names, [](mlir::Type type) {
    auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
    return shaped && !shaped.hasStaticShape();
  });
}

Sites unitDimension(const Scene &scene, StringRef names) {
  return withType(scene, names, [](mlir::Type type) {
    auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
    return shaped && shaped.hasRank() && llvm::is_contained(shaped.getShape(), 1);
  });
}

Sites rankReducing(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) {
    if (auto transfer = op->getAttrOfType<mlir::AffineMapAttr>("permutation_map"))
      return transfer.getValue().getNumResults() < transfer.getValue().getNumDims();
    auto sizes = op->getAttrOfType<mlir::DenseI64ArrayAttr>("static_sizes");
    auto isLower = [&](mlir::Type type) {
      auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
      return shaped && shaped.hasRank() && shaped.getRank() < sizes.size();
    };
    return sizes && (llvm::any_of(op->getOperandTypes(), isLower) ||
                     llvm::any_of(op->getResultTypes(), isLower));
  });
}

Sites rankZero(const Scene &scene, StringRef names) {
  return withType(scene, names, [](mlir::Type type) {
    auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
    return shaped && shaped.hasRank() && shaped.getRank() == 0;
  });
}

Sites matrix(const Scene &scene, StringRef names) {
  return withType(scene, names, [](mlir::Type type) {
    auto vector = llvm::dyn_cast<mlir::VectorType>(type);
    return vector && vector.getRank() > 1;
  });
}

Sites takesIndex(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) {
    return llvm::any_of(op->getOperandTypes(), [](mlir::Type type) { return type.isIndex(); });
  });
}

Sites cellsHold(const Scene &scene, StringRef kind) {
  return withType(scene, "*", [&](mlir::Type type) {
    auto buffer = llvm::dyn_cast<mlir::MemRefType>(type);
    return buffer && (kind == "index" ? buffer.getElementType().isIndex()
                                      : llvm::isa<mlir::MemRefType>(buffer.getElementType()));
  });
}

Sites masked(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) {
    return isNamed(op->getParentOp(), "vector.mask") ||
           llvm::any_of(op->getOperandTypes(), [](mlir::Type type) {
             return llvm::isa<mlir::VectorType>(type) &&
                    mlir::getElementTypeOrSelf(type).isInteger(1);
           });
  });
}

Sites repeatedOperand(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) {
    return llvm::any_of(op->getOperands(), [&](mlir::Value operand) {
      return llvm::isa<mlir::ShapedType>(operand.getType()) &&
             llvm::count(op->getOperands(), operand) > 1;
    });
  });
}

Sites readingCallee(const Scene &scene, StringRef) {
  return opsWhere(scene, "func.func", [&](Operation *function) {
    return function->getRegion(0).hasOneBlock() && function->hasAttr("sym_visibility") &&
           llvm::none_of(scene.survey.accesses, [&](const Access &access) {
             return access.writes && !isNamed(access.op, "func.call") &&
                    function->isAncestor(access.op);
           });
  });
}

bool mayFoldToConstant(mlir::Value value, unsigned depth) {
  Operation *maker = value.getDefiningOp();
  if (!maker || depth == 0)
    return false;
  auto takesConstant = [&](Operation &op) {
    return llvm::any_of(op.getOperands(), [&](mlir::Value operand) {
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
    return llvm::any_of(op->getOperands(), [](mlir::Value operand) {
      return llvm::isa<mlir::TensorType>(operand.getType()) && mayFoldToConstant(operand, kDeepest);
    });
  });
}

Sites unusedResult(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) {
    return llvm::any_of(op->getResults(), [](mlir::Value result) { return result.use_empty(); });
  });
}

Sites severalResults(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) { return op->getNumResults() > 1; });
}

Sites twice(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [&](Operation *op) {
    return llvm::any_of(*op->getBlock(), [&](Operation &other) {
      return &other != op && other.getName() == op->getName();
    });
  });
}

/// Whether the op that gives `value` may fold away and leave `operand` in its place.
bool mayFoldTo(mlir::Value value, mlir::Value operand) {
  Operation *op = value.getDefiningOp();
  auto isNeutral = [](mlir::Value each) {
    llvm::APInt constant;
    return mlir::matchPattern(each, mlir::m_ConstantInt(&constant)) &&
           (constant.ule(1) || constant.isAllOnes());
  };
  return isNamed(op, "tensor.cast,memref.cast") ||
         (isNamed(op, "arith.*") && op->getNumOperands() > 1 &&
          operand.getType() == value.getType() &&
          (llvm::any_of(op->getOperands(), isNeutral) || llvm::all_equal(op->getOperands())));
}

bool comesFrom(mlir::Value value, StringRef makers, unsigned depth) {
  Operation *maker = value.getDefiningOp();
  if (!maker || depth == 0)
    return false;
  return isNamed(maker, makers) || llvm::any_of(maker->getOperands(), [&](mlir::Value operand) {
           return mayFoldTo(value, operand) && comesFrom(operand, makers, depth - 1);
         });
}

/// The argument is `MAKERS>USERS`.
Sites feeds(const Scene &scene, StringRef argument) {
  auto [makers, users] = argument.split('>');
  return opsWhere(scene, users, [makers = makers](Operation *op) {
    return llvm::any_of(op->getOperands(),
                        [&](mlir::Value operand) { return comesFrom(operand, makers, kDeepest); });
  });
}

/// Whether an op that satisfies `isGoal` takes something that is computed from a result of `op`.
bool flowsInto(Operation *op, llvm::function_ref<bool(Operation *)> isGoal) {
  llvm::SetVector<Operation *> reached(op->user_begin(), op->user_end());
  for (size_t index = 0; index < reached.size(); ++index) {
    Operation *next = reached[index];
    if (isGoal(next))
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

Sites withMap(const Scene &scene, llvm::function_ref<bool(AffineMap)> holds) {
  return opsWhere(scene, "linalg.*,vector.*", [&](Operation *op) {
    if (auto map = op->getAttrOfType<mlir::AffineMapAttr>("permutation_map"))
      return holds(map.getValue());
    auto maps = op->getAttrOfType<mlir::ArrayAttr>("indexing_maps");
    return maps && llvm::any_of(maps.getAsValueRange<mlir::AffineMapAttr>(), holds);
  });
}

Sites compoundMap(const Scene &scene, StringRef) {
  return withMap(scene, [](AffineMap map) { return !map.isProjectedPermutation(); }) |
         opsWhere(scene, "linalg.conv*,linalg.depthwise*,linalg.pooling*",
                  [](Operation *) { return true; });
}

bool isPositiveSum(AffineExpr expr) {
  auto binary = llvm::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
  if (!binary)
    return llvm::isa<mlir::AffineDimExpr>(expr);
  auto factor = llvm::dyn_cast<mlir::AffineConstantExpr>(binary.getRHS());
  return isPositiveSum(binary.getLHS()) &&
         (expr.getKind() == mlir::AffineExprKind::Mul
              ? factor && factor.getValue() > 0
              : expr.getKind() == mlir::AffineExprKind::Add && isPositiveSum(binary.getRHS()));
}

Sites nonlinearMap(const Scene &scene, StringRef) {
  return withMap(scene, [](AffineMap map) {
    return llvm::any_of(map.getResults(),
                        [](AffineExpr expr) { return expr != 0 && !isPositiveSum(expr); });
  });
}

Sites permutedMap(const Scene &scene, StringRef) {
  return withMap(scene, [](AffineMap map) {
    llvm::SmallVector<unsigned> positions;
    for (AffineExpr expr : map.getResults())
      if (auto dimension = llvm::dyn_cast<mlir::AffineDimExpr>(expr))
        positions.push_back(dimension.getPosition());
    return !llvm::is_sorted(positions);
  });
}

Sites paddedTransfer(const Scene &scene, StringRef) {
  return opsWhere(scene, "vector.transfer_*", [](Operation *op) {
    auto inBounds = op->getAttrOfType<mlir::ArrayAttr>("in_bounds");
    return !inBounds || llvm::is_contained(inBounds, mlir::BoolAttr::get(op->getContext(), false));
  });
}

Sites gappedMap(const Scene &scene, StringRef) {
  return opsWhere(scene, "vector.transfer_*", [](Operation *op) {
    llvm::SmallVector<unsigned> order;
    return !op->getAttrOfType<mlir::AffineMapAttr>("permutation_map")
                .getValue()
                .isPermutationOfMinorIdentityWithBroadcasting(order);
  });
}

/// A plain product reads its factors as (m, k) and (k, n).
Sites transposedFactor(const Scene &scene, StringRef) {
  return opsWhere(scene, "linalg.generic", [](Operation *op) {
    auto maps = llvm::to_vector(
        op->getAttrOfType<mlir::ArrayAttr>("indexing_maps").getAsValueRange<mlir::AffineMapAttr>());
    auto endsInReduction = [&](AffineMap map) {
      return map.getNumResults() > 0 &&
             !llvm::is_contained(maps.back().getResults(), map.getResults().back());
    };
    return maps.size() == 3 && (endsInReduction(maps[1]) || !endsInReduction(maps[0]));
  });
}

Sites readsOutput(const Scene &scene, StringRef) {
  return opsWhere(scene, "linalg.generic", [](Operation *op) {
    auto last = llvm::cast<mlir::AffineMapAttr>(
        op->getAttrOfType<mlir::ArrayAttr>("indexing_maps").getValue().back());
    return last.getValue().isPermutation() &&
           llvm::any_of(op->getRegion(0).getArguments().take_back(op->getNumResults()),
                        [](mlir::Value output) { return !output.use_empty(); });
  });
}

bool isSharedOutput(mlir::Value value) {
  auto argument = llvm::dyn_cast<mlir::BlockArgument>(value);
  return argument && llvm::isa<mlir::TensorType>(value.getType()) &&
         isNamed(argument.getOwner()->getParentOp(), "scf.forall");
}

/// Whether an insertion into `output` takes something that is computed from a result of `op`.
bool isInsertedInto(mlir::Value output, Operation *op) {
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
           llvm::any_of(op->getOperands(), [&](mlir::Value operand) {
             mlir::Value whole = operand;
             while (whole.getDefiningOp() && isNamed(whole.getDefiningOp(), kTensorViews))
               whole = whole.getDefiningOp()->getOperand(0);
             return isSharedOutput(whole) && (whole == operand || !isInsertedInto(whole, op));
           });
  });
}

Sites computedOperand(const Scene &scene, StringRef) {
  return opsWhere(scene, "affine.*", [](Operation *op) {
    return llvm::any_of(op->getOperands(), [](mlir::Value operand) {
      Operation *maker = operand.getDefiningOp();
      return operand.getType().isIndex() && maker && !isNamed(maker, "arith.constant");
    });
  });
}

} // namespace

llvm::ArrayRef<Fact> operandFacts() {
  static const Fact facts[] = {
      {"attribute", attribute, Source::Program, true},
      {"on-buffer", onBuffer, Source::Program, true},
      {"on-tensor", onTensor, Source::Program, true},
      {"dynamic-shape", dynamicShape, Source::Program, true},
      {"unit-dimension", unitDimension, Source::Program, true},
      {"rank-reducing", rankReducing, Source::Program, true},
      {"constant-tensor", constantTensor, Source::Program, true},
      {"unused-result", unusedResult, Source::Program, true},
      {"several-results", severalResults, Source::Program, true},
      {"twice", twice, Source::Program, true},
      {"rank-zero", rankZero, Source::Program, true},
      {"matrix", matrix, Source::Program, true},
      {"takes-index", takesIndex, Source::Program, true},
      {"cells-hold", cellsHold, Source::Program, true},
      {"masked", masked, Source::Program, true},
      {"repeated-operand", repeatedOperand, Source::Program, true},
      {"reading-callee", readingCallee},
      {"feeds", feeds, Source::Program, true},
      {"reaches", reaches, Source::Program, true},
      {"compound-map", compoundMap},
      {"nonlinear-map", nonlinearMap},
      {"permuted-map", permutedMap},
      {"padded-transfer", paddedTransfer},
      {"gapped-map", gappedMap},
      {"transposed-factor", transposedFactor},
      {"reads-output", readsOutput},
      {"writes-shared-output", writesSharedOutput},
      {"computed-operand", computedOperand},
  };
  return facts;
}

} // namespace nestfuzz::cause
