// Facts about affine expressions, seen through `affine.apply`, and about the arithmetic of views.
#include "harness/cause/facts/facts.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;

/// A pass may bring any two expressions together, so these have no place but the program.
template <typename Predicate>
Sites anyAtom(const Scene &scene, Predicate holds) {
  return llvm::any_of(scene.survey.sums.atoms, holds) ? kProgram : 0;
}

template <typename Predicate>
bool hasAtom(const Scene &scene, const Sum &sum, Predicate holds) {
  return llvm::any_of(sum.terms,
                      [&](Sum::Term term) { return holds(scene.survey.sums.atoms[term.atom]); });
}

bool dividesBySymbol(const Atom &atom) { return atom.divisions > 0 && !atom.right.isConstant(); }

Sites division(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.formulas,
                    [&](const Formula &each) { return scene.survey.sums.divisionsOf(each.sum); });
}

/// How deeply divisions by no literal are nested in `expr`, whatever its operands turn out to be.
unsigned depthOfSymbolicDivisions(mlir::AffineExpr expr) {
  auto binary = llvm::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
  if (!binary)
    return 0;
  return std::max(depthOfSymbolicDivisions(binary.getLHS()),
                  depthOfSymbolicDivisions(binary.getRHS())) +
         (expr.getKind() > mlir::AffineExprKind::Mul &&
          !llvm::isa<mlir::AffineConstantExpr>(binary.getRHS()));
}

Sites divisionBySymbol(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.formulas,
                    [](const Formula &each) { return depthOfSymbolicDivisions(each.expr) > 0; });
}

Sites badDivisor(const Scene &scene, StringRef) {
  return anyAtom(scene, [&](const Atom &atom) {
    return (atom.isQuotient() || atom.isRemainder()) &&
           !(scene.survey.sums.rangeOf(atom.right).least > 0);
  });
}

Sites semiAffine(const Scene &scene, StringRef names) {
  return aroundEach(scene.survey.formulas, [&](const Formula &formula) {
    auto isSemiAffine = [](const Atom &atom) { return !atom.right.isConstant(); };
    return isNamed(formula.op, names) &&
           (!formula.expr.isPureAffine() || hasAtom(scene, formula.sum, isSemiAffine));
  });
}

Sites remainder(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.formulas, [](const Formula &each) {
    bool isFound = false;
    each.expr.walk(
        [&](mlir::AffineExpr part) { isFound |= part.getKind() == mlir::AffineExprKind::Mod; });
    return isFound;
  });
}

Sites remainderWraps(const Scene &scene, StringRef) {
  return anyAtom(scene, [&](const Atom &atom) {
    if (!atom.isRemainder() || !atom.right.isConstant() || !atom.varies)
      return false;
    auto [least, most] = scene.survey.sums.rangeOf(atom.left);
    double divisor = atom.right.constant;
    // A range takes no account of steps.
    Sites stepped = loopsWhere(scene, [](const Loop &loop) { return loop.step != 1; }) & ~kProgram;
    // Nor of where an inner division starts.
    bool isNested = llvm::any_of(
        atom.left.terms, [&](Sum::Term term) { return !scene.survey.sums.atoms[term.atom].value; });
    return std::isfinite(least) &&
           (std::fmod(least, divisor) != 0 || (atom.varies & stepped) || isNested) &&
           std::floor(least / divisor) != std::floor(most / divisor);
  });
}

Sites dividesRemainder(const Scene &scene, StringRef) {
  return anyAtom(scene, [&](const Atom &atom) {
    return atom.isQuotient() && hasAtom(scene, atom.left, [&](const Atom &inner) {
             return inner.isRemainder() && inner.right == atom.right;
           });
  });
}

Sites dividesTwiceBySymbol(const Scene &scene, StringRef) {
  if (llvm::any_of(scene.survey.formulas,
                   [](const Formula &each) { return depthOfSymbolicDivisions(each.expr) > 1; }))
    return kProgram;
  return anyAtom(scene, [&](const Atom &atom) {
    return atom.isQuotient() && dividesBySymbol(atom) && hasAtom(scene, atom.left, dividesBySymbol);
  });
}

Sites symbolUsedTwoWays(const Scene &scene, StringRef) {
  return anyAtom(scene, [&](const Atom &one) {
    return !one.isProduct() && dividesBySymbol(one) && anyAtom(scene, [&](const Atom &other) {
      return other.kind != one.kind &&
             (other.right == one.right || (other.isProduct() && other.left == one.right));
    });
  });
}

Sites roundsDown(const Scene &scene, StringRef) {
  auto hasRoundedTerm = [&](const Sum &sum) {
    return llvm::any_of(sum.terms, [&](Sum::Term term) {
      const Atom &atom = scene.survey.sums.atoms[term.atom];
      return atom.kind == mlir::AffineExprKind::FloorDiv && atom.right == Sum{term.factor};
    });
  };
  return aroundEach(scene.survey.formulas,
                    [&](const Formula &formula) { return hasRoundedTerm(formula.sum); }) |
         anyAtom(scene, [&](const Atom &atom) {
           return hasRoundedTerm(atom.left) || hasRoundedTerm(atom.right);
         });
}

Sites minOrMax(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.loops, std::mem_fn(&Loop::hasSeveralSides)) |
         aroundEach(scene.survey.ops,
                    [](const Placed &each) { return isNamed(each.op, "affine.min,affine.max"); });
}

/// How hard a formula makes it to eliminate variables.
unsigned knotsOf(const Survey &survey, const Sum &sum) {
  bool isScaled = llvm::any_of(sum.terms, [](Sum::Term term) { return term.factor != 1; });
  bool isSkewed = sum.terms.size() > (isScaled ? 1 : 2);
  return std::min(survey.sums.divisionsOf(sum), 100U) + isSkewed;
}

/// As written: MLIR does not fold constant operands into a set.
unsigned divisionsIn(mlir::AffineExpr expr) {
  unsigned count = 0;
  expr.walk([&](mlir::AffineExpr part) {
    count += llvm::isa<mlir::AffineBinaryOpExpr>(part) &&
             part.getKind() != mlir::AffineExprKind::Add &&
             part.getKind() != mlir::AffineExprKind::Mul;
  });
  return count;
}

/// Counts in an access's subscripts, and in the bounds and conditions around it.
Sites knots(const Scene &scene, StringRef argument) {
  const Survey &survey = scene.survey;
  unsigned least = 0;
  llvm::to_integer(argument, least);
  return aroundEach(survey.accesses, [&](const Access &access) {
    unsigned count = 0;
    for (const Formula &formula : survey.formulas)
      if (formula.op == access.op || (formula.site & access.around))
        count += std::max(knotsOf(survey, formula.sum), divisionsIn(formula.expr));
    for (const Loop &loop : survey.loops) {
      if (!(loop.site & access.around))
        continue;
      // Steps from a bound that varies are a division to MLIR.
      count += loop.step != 1 && !llvm::all_of(loop.lower, std::mem_fn(&Sum::isConstant));
      // Eliminating its variable pairs each lower side with each upper one.
      count += loop.lower.size() * loop.upper.size() > 2;
    }
    return count >= least;
  });
}

template <typename Predicate>
Sites subviewsWhere(const Scene &scene, Predicate holds) {
  return aroundEach(scene.survey.ops, [&](const Placed &each) {
    auto subview = llvm::dyn_cast<mlir::memref::SubViewOp>(each.op);
    return subview && holds(subview);
  });
}

bool dropsDimension(mlir::memref::SubViewOp subview) {
  return subview.getType().getRank() < subview.getSourceType().getRank();
}

Sites stridedSlice(const Scene &scene, StringRef) {
  return subviewsWhere(scene, [](mlir::memref::SubViewOp subview) {
    return dropsDimension(subview) &&
           llvm::any_of(subview.getStaticStrides(), [](int64_t stride) { return stride != 1; });
  });
}

Sites dynamicSlice(const Scene &scene, StringRef) {
  return subviewsWhere(scene, [](mlir::memref::SubViewOp subview) {
    return dropsDimension(subview) && !subview.getSizes().empty();
  });
}

Sites negativeExtent(const Scene &scene, StringRef names) {
  auto isNegative = [&](mlir::Value value) { return scene.survey.sums.rangeOf(value).most < 0; };
  return opsWhere(scene, names, [&](mlir::Operation *op) {
    auto view = llvm::dyn_cast<mlir::OffsetSizeAndStrideOpInterface>(op);
    return view && (llvm::any_of(view.getOffsets(), isNegative) ||
                    llvm::any_of(view.getSizes(), isNegative));
  });
}

} // namespace

llvm::ArrayRef<Fact> formulaFacts() {
  static const Fact facts[] = {
      {"division", division},
      {"division-by-symbol", divisionBySymbol},
      {"bad-divisor", badDivisor},
      {"semi-affine", semiAffine, Source::Program, true},
      {"remainder", remainder},
      {"remainder-wraps", remainderWraps},
      {"divides-remainder", dividesRemainder},
      {"divides-twice-by-symbol", dividesTwiceBySymbol},
      {"symbol-used-two-ways", symbolUsedTwoWays},
      {"rounds-down", roundsDown},
      {"min-or-max", minOrMax},
      {"knots", knots, Source::Program, true},
      {"strided-slice", stridedSlice},
      {"dynamic-slice", dynamicSlice},
      {"negative-extent", negativeExtent, Source::Program, true},
  };
  return facts;
}

} // namespace nestfuzz::cause
