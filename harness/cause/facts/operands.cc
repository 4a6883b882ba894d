// Facts about the types, masks and indexing maps of one op.
#include "harness/cause/facts/facts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;
using mlir::AffineExpr;
using mlir::AffineMap;
using mlir::Operation;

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

Sites variableIndex(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) {
    return llvm::any_of(op->getOperands(), [](mlir::Value operand) {
      return operand.getType().isIndex() && !mlir::matchPattern(operand, mlir::m_Constant());
    });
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
    if (!buffer)
      return false;
    mlir::Type cell = buffer.getElementType();
    return kind == "index"    ? cell.isIndex()
           : kind == "memref" ? llvm::isa<mlir::MemRefType>(cell)
                              : !cell.isIntOrIndexOrFloat();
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

Sites hugeIndex(const Scene &scene, StringRef) {
  return opsWhere(scene, "arith.constant", [](Operation *op) {
    auto value = op->getAttrOfType<mlir::IntegerAttr>("value");
    return value && value.getType().isIndex() && !value.getValue().isSignedIntN(62);
  });
}

template <bool SignedOnly>
Sites overflowFlag(const Scene &scene, StringRef names) {
  return opsWhere(scene, names, [](Operation *op) {
    auto flagged = llvm::dyn_cast<mlir::arith::ArithIntegerOverflowFlagsInterface>(op);
    return flagged && (flagged.hasNoSignedWrap() || (!SignedOnly && flagged.hasNoUnsignedWrap()));
  });
}

/// Whether `value`, in the body of `op`, is 0 when all the inputs that are reduced are.
bool vanishes(mlir::linalg::LinalgOp op, mlir::Value value) {
  Operation *maker = value.getDefiningOp();
  if (!maker) {
    auto argument = llvm::cast<mlir::BlockArgument>(value);
    if (argument.getOwner() != op.getBlock() || argument.getArgNumber() >= op.getNumDpsInputs())
      return false;
    AffineMap map = op.getIndexingMapsArray()[argument.getArgNumber()];
    llvm::SmallVector<unsigned> reduced;
    op.getReductionDims(reduced);
    return llvm::all_of(reduced, [&](unsigned loop) { return map.isFunctionOfDim(loop); });
  }
  return isNamed(maker, "arith.muli,arith.mulf,arith.andi,arith.ext*,arith.trunc*,arith.*itofp") &&
         llvm::any_of(maker->getOperands(),
                      [&](mlir::Value factor) { return vanishes(op, factor); });
}

Sites zerosAlterReduction(const Scene &scene, StringRef) {
  return opsWhere(scene, "linalg.*", [](Operation *op) {
    auto structured = llvm::dyn_cast<mlir::linalg::LinalgOp>(op);
    if (!structured || structured.getNumReductionLoops() == 0)
      return false;
    for (auto [yielded, sum] : llvm::zip(structured.getBlock()->getTerminator()->getOperands(),
                                         structured.getRegionOutputArgs())) {
      Operation *step = yielded.getDefiningOp();
      if (!step || !isNamed(step, "arith.addi,arith.addf,arith.ori,arith.xori,arith.maxui") ||
          !llvm::is_contained(step->getOperands(), sum) ||
          !vanishes(structured, step->getOperand(step->getOperand(0) == sum)))
        return true;
    }
    return false;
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
      {"several-results", severalResults, Source::Program, true},
      {"twice", twice, Source::Program, true},
      {"rank-zero", rankZero, Source::Program, true},
      {"matrix", matrix, Source::Program, true},
      {"variable-index", variableIndex, Source::Program, true},
      {"takes-index", takesIndex, Source::Program, true},
      {"cells-hold", cellsHold, Source::Program, true},
      {"masked", masked, Source::Program, true},
      {"repeated-operand", repeatedOperand, Source::Program, true},
      {"no-signed-wrap", overflowFlag<true>, Source::Program, true},
      {"no-wrap", overflowFlag<false>, Source::Program, true},
      {"zeros-alter-reduction", zerosAlterReduction},
      {"huge-index", hugeIndex},
      {"compound-map", compoundMap},
      {"nonlinear-map", nonlinearMap},
      {"permuted-map", permutedMap},
      {"padded-transfer", paddedTransfer},
      {"gapped-map", gappedMap},
      {"transposed-factor", transposedFactor},
      {"reads-output", readsOutput},
      {"computed-operand", computedOperand},
  };
  return facts;
}

} // namespace nestfuzz::cause
