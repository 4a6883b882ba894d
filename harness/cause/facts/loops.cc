// Facts about one loop: its bounds, and the values that it carries.
#include "harness/cause/facts/facts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;

mlir::LoopLikeOpInterface interfaceOf(const Loop &loop) {
  return llvm::cast<mlir::LoopLikeOpInterface>(loop.op);
}
bool carries(const Loop &loop) { return !interfaceOf(loop).getRegionIterArgs().empty(); }
mlir::Block &bodyOf(const Loop &loop) { return loop.op->getRegion(0).front(); }

Sites mayNotRun(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return !(loop.span.least >= 1); });
}

Sites neverRuns(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return loop.span.most < 1; });
}

Sites boundsMayCross(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return !(loop.span.least >= 0); });
}

Sites boundsCross(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return loop.span.most < 0; });
}

Sites severalSides(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return loop.hasSeveralSides(); });
}

Sites runsOnce(const Scene &scene, StringRef) {
  return loopsWhere(
      scene, [](const Loop &loop) { return loop.span.least >= 1 && loop.span.most <= loop.step; });
}

Sites fixedSpan(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return loop.span.least == loop.span.most; });
}

Sites hasStep(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return loop.step != 1; });
}

Sites hugeStep(const Scene &scene, StringRef) {
  return loopsWhere(scene, [&](const Loop &loop) {
    auto counted = llvm::dyn_cast<mlir::scf::ForOp>(loop.op);
    auto type = llvm::dyn_cast<mlir::IntegerType>(loop.variable.getType());
    return counted && type &&
           16 * scene.survey.sums.rangeOf(counted.getStep()).most >= std::exp2(type.getWidth() - 1);
  });
}

Sites symbolicBound(const Scene &scene, StringRef) {
  auto isUnknown = [&](mlir::Value operand) {
    Range range = scene.survey.sums.rangeOf(operand);
    return range.least != range.most;
  };
  return loopsWhere(scene, [&](const Loop &loop) {
    auto counted = llvm::dyn_cast<mlir::affine::AffineForOp>(loop.op);
    return (counted && llvm::any_of(counted.getControlOperands(), isUnknown)) ||
           !llvm::all_of(llvm::concat<const Sum>(loop.lower, loop.upper),
                         std::mem_fn(&Sum::isConstant));
  });
}

Sites negativeBound(const Scene &scene, StringRef) {
  return loopsWhere(scene, [&](const Loop &loop) {
    return llvm::any_of(llvm::concat<const Sum>(loop.lower, loop.upper), [&](const Sum &bound) {
      return !(scene.survey.sums.rangeOf(bound).least >= 0);
    });
  });
}

Sites severalDimensions(const Scene &scene, StringRef) {
  return loopsWhere(scene, [&](const Loop &loop) {
    return llvm::count_if(scene.survey.loops,
                          [&](const Loop &other) { return other.op == loop.op; }) > 1;
  });
}

Sites integerVariable(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return !loop.variable.getType().isIndex(); });
}

Sites nonPositiveFactor(const Scene &scene, StringRef) {
  const Survey &survey = scene.survey;
  return aroundEach(survey.ops, [&](const Placed &each) {
    return isNamed(each.op, "arith.muli") && survey.variationOf(each.op->getOperands()) &&
           llvm::any_of(each.op->getOperands(), [&](mlir::Value factor) {
             llvm::APInt constant;
             return survey.variationOf(factor) != survey.variationOf(each.op->getOperands()) &&
                    !(mlir::matchPattern(factor, mlir::m_ConstantInt(&constant)) &&
                      constant.isStrictlyPositive());
           });
  });
}

/// At the outer loop.
Sites effectBesideLoop(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    auto isLoop = [&](mlir::Operation &op) { return op.getName() == loop.op->getName(); };
    return llvm::any_of(bodyOf(loop), isLoop) &&
           llvm::count_if(bodyOf(loop).without_terminator(), [&](mlir::Operation &op) {
             return isLoop(op) || !mlir::isMemoryEffectFree(&op);
           }) > 1;
  });
}

/// At the outer loop.
Sites carriedValueCaptured(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    return llvm::any_of(interfaceOf(loop).getRegionIterArgs(), [&](mlir::Value carried) {
      return carried.isUsedOutsideOfBlock(&bodyOf(loop));
    });
  });
}

Sites raggedTrips(const Scene &scene, StringRef option) {
  return loopsWhere(scene, [&](const Loop &loop) {
    return llvm::any_of(llvm::split(optionOf(scene.step, option).value_or(""), ','),
                        [&](StringRef text) {
                          unsigned size = 0;
                          return llvm::to_integer(text, size) && size > 1 &&
                                 (loop.span.least != loop.span.most ||
                                  std::fmod(std::ceil(loop.span.most / loop.step), size) != 0);
                        });
  });
}

/// At the outer loop.
Sites innerBoundVaries(const Scene &scene, StringRef) {
  Sites sites = 0;
  for (const Loop &loop : scene.survey.loops)
    sites |= loop.boundsVary;
  return sites ? sites | kProgram : 0;
}

/// Null unless the body is one loop of the same kind.
mlir::Operation *onlyLoopIn(mlir::Operation *loop) {
  mlir::Block &body = loop->getRegion(0).front();
  mlir::Operation &first = body.front();
  return first.getName() == loop->getName() && first.getNextNode() == &body.back() ? &first
                                                                                   : nullptr;
}

/// At the outer loop.
Sites perfectNest(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return onlyLoopIn(loop.op) != nullptr; });
}

Sites shallowRoot(const Scene &scene, StringRef argument) {
  unsigned wanted = 0;
  llvm::to_integer(argument, wanted);
  return loopsWhere(scene, [&](const Loop &loop) {
    unsigned depth = 1;
    for (mlir::Operation *inner = loop.op; (inner = onlyLoopIn(inner));)
      ++depth;
    return loop.around == kProgram && depth < wanted;
  });
}

/// Around two loops, of which one may write a buffer that the other uses as `Use` says.
template <bool Access::*Use>
Sites loopsMeetInBuffer(const Scene &scene, StringRef) {
  return aroundPairs(scene.survey, [&](const Access &one, const Access &other) {
    Sites apart = (one.around ^ other.around) & scene.survey.loopSites;
    return one.writes && other.*Use && (one.around & apart) && (other.around & apart);
  });
}

Sites inLoop(const Scene &scene, StringRef) {
  Sites sites = 0;
  for (const Placed &each : scene.survey.ops)
    if (each.site && (each.around & scene.survey.loopSites))
      sites |= each.site | kProgram;
  return sites;
}

Sites holdsTwoLoops(const Scene &scene, StringRef) {
  Sites sites = 0;
  for (auto [index, earlier] : llvm::enumerate(scene.survey.loops))
    for (const Loop &later : llvm::drop_begin(scene.survey.loops, index + 1))
      if (later.op != earlier.op && !(later.around & earlier.site))
        sites |= earlier.around & later.around & scene.survey.loopSites;
  return sites ? sites | kProgram : 0;
}

Sites firstOp(const Scene &scene, StringRef) {
  return loopsWhere(
      scene, [](const Loop &loop) { return loop.around == kProgram && !loop.op->getPrevNode(); });
}

/// An `affine.for` around nothing but its like, scalar affine accesses and arithmetic, whose
/// iterations do not plainly store to one cell.
Sites plainLoop(const Scene &scene, StringRef) {
  const Survey &survey = scene.survey;
  Sites others = aroundEach(survey.ops, [](const Placed &each) {
    return (each.site && !isNamed(each.op, "affine.for")) || isNamed(each.op, "affine.vector_*");
  });
  others |= aroundEach(survey.otherEffects,
                       [](const Placed &each) { return !isNamed(each.op, "memref.dealloc"); });
  Sites unsure = loopsWhere(scene, [](const Loop &loop) { return !(loop.span.least >= 1); });
  for (const Placed &each : survey.ops)
    unsure |= isNamed(each.op, "affine.if") ? each.site : 0;
  return loopsWhere(scene, [&](const Loop &loop) {
    Sites following = loop.site;
    for (const Loop &inner : survey.loops)
      following |= inner.boundsVary & following ? inner.site : 0;
    auto collides = [&](const Access &access) {
      return access.writes && (access.around & loop.site) && !(access.varies & following) &&
             !(survey.homeOf(access.memref) & loop.site) && !(access.around & unsure & ~kProgram);
    };
    return loop.isAffineFor && !(loop.site & others) &&
           !(loop.span.least > loop.step && llvm::any_of(survey.accesses, collides));
  });
}

/// An op takes a loop's variable, an argument or an `affine.apply` other than in an affine map.
Sites variableAsData(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.ops, [&](const Placed &each) {
    auto isVariable = [](mlir::Value value) {
      mlir::Operation *maker = value.getDefiningOp();
      return value.getType().isIndex() && (!maker || isNamed(maker, "affine.apply"));
    };
    auto operands = each.op->getOperands();
    if (isNamed(each.op, "affine.store"))
      operands = operands.take_front();
    return !isNamed(each.op, "affine.load,affine.apply,affine.for") &&
           llvm::any_of(operands, isVariable);
  });
}

Sites carriesValue(const Scene &scene, StringRef) { return loopsWhere(scene, carries); }

Sites innerLoopCarries(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.loops, [&](const Loop &loop) {
    return carries(loop) && (loop.around & scene.survey.loopSites);
  });
}

Sites carriesIndex(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    return llvm::any_of(loop.op->getResultTypes(), [](mlir::Type type) { return type.isIndex(); });
  });
}

Sites carriesVector(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    return llvm::any_of(loop.op->getResultTypes(), llvm::IsaPred<mlir::VectorType>);
  });
}

Sites resultUsed(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) { return !loop.op->use_empty(); });
}

/// At the loop that uses it.
Sites usesLoopResult(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.ops, [&](const Placed &each) {
    return (each.around & scene.survey.loopSites) &&
           llvm::any_of(each.op->getOperands(), [](mlir::Value operand) {
             return operand.getDefiningOp<mlir::LoopLikeOpInterface>() != nullptr;
           });
  });
}

Sites yieldsArgument(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    return llvm::any_of(bodyOf(loop).back().getOpOperands(), [&](mlir::OpOperand &yielded) {
      auto argument = llvm::dyn_cast<mlir::BlockArgument>(yielded.get());
      return argument && argument.getOwner() == &bodyOf(loop) &&
             argument.getArgNumber() != yielded.getOperandNumber() + 1;
    });
  });
}

Sites yieldsOuterValue(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    return llvm::any_of(bodyOf(loop).back().getOperands(), [&](mlir::Value yielded) {
      return !loop.op->isAncestor(yielded.getParentBlock()->getParentOp());
    });
  });
}

Sites initialValueReused(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    return llvm::any_of(interfaceOf(loop).getInits(), [&](mlir::Value initial) {
      return llvm::count(loop.op->getOperands(), initial) > 1;
    });
  });
}

Sites surplusOperand(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    auto counted = llvm::dyn_cast<mlir::affine::AffineForOp>(loop.op);
    return counted && counted->getNumOperands() > counted.getLowerBoundMap().getNumInputs() +
                                                      counted.getUpperBoundMap().getNumInputs() +
                                                      counted->getNumResults();
  });
}

Sites boundsTakeOtherOperands(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    auto counted = llvm::dyn_cast<mlir::affine::AffineForOp>(loop.op);
    return counted && !counted.getLowerBoundOperands().empty() &&
           !llvm::equal(counted.getLowerBoundOperands(), counted.getUpperBoundOperands());
  });
}

/// At the loop whose values an op with a region, other than an affine one, uses from inside.
Sites regionCaptures(const Scene &scene, StringRef) {
  return loopsWhere(scene, [](const Loop &loop) {
    auto isCaptured = [&](mlir::Value value) {
      return llvm::any_of(value.getUsers(), [&](mlir::Operation *user) {
        while ((user = user->getParentOp()) && user != loop.op)
          if (!isNamed(user, "affine.for,affine.if"))
            return true;
        return false;
      });
    };
    return llvm::any_of(bodyOf(loop).getArguments(), isCaptured) ||
           llvm::any_of(bodyOf(loop), [&](mlir::Operation &op) {
             return llvm::any_of(op.getResults(), isCaptured);
           });
  });
}

} // namespace

llvm::ArrayRef<Fact> loopFacts() {
  static const Fact facts[] = {
      {"may-not-run", mayNotRun},
      {"never-runs", neverRuns},
      {"bounds-may-cross", boundsMayCross},
      {"bounds-cross", boundsCross},
      {"several-sides", severalSides},
      {"runs-once", runsOnce},
      {"fixed-span", fixedSpan},
      {"has-step", hasStep},
      {"huge-step", hugeStep},
      {"symbolic-bound", symbolicBound},
      {"negative-bound", negativeBound},
      {"several-dimensions", severalDimensions},
      {"integer-variable", integerVariable},
      {"non-positive-factor", nonPositiveFactor},
      {"effect-beside-loop", effectBesideLoop},
      {"carried-value-captured", carriedValueCaptured},
      {"ragged-trips", raggedTrips, Source::Program, true},
      {"inner-bound-varies", innerBoundVaries},
      {"perfect-nest", perfectNest},
      {"shallow-root", shallowRoot, Source::Program, true},
      {"loops-write-buffer", loopsMeetInBuffer<&Access::writes>},
      {"loop-feeds-loop", loopsMeetInBuffer<&Access::reads>},
      {"in-loop", inLoop},
      {"holds-two-loops", holdsTwoLoops},
      {"first-op", firstOp},
      {"plain-loop", plainLoop},
      {"variable-as-data", variableAsData},
      {"carries-value", carriesValue},
      {"carries-index", carriesIndex},
      {"carries-vector", carriesVector},
      {"inner-loop-carries", innerLoopCarries},
      {"result-used", resultUsed},
      {"uses-loop-result", usesLoopResult},
      {"yields-argument", yieldsArgument},
      {"yields-outer-value", yieldsOuterValue},
      {"initial-value-reused", initialValueReused},
      {"surplus-operand", surplusOperand},
      {"bounds-take-other-operands", boundsTakeOtherOperands},
      {"region-captures", regionCaptures},
  };
  return facts;
}

} // namespace nestfuzz::cause
