// Facts about one access, or about two that may meet in a buffer.
#include "harness/cause/facts/facts.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/BuiltinTypes.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;

template <typename Predicate>
Sites affineAccessesWhere(const Scene &scene, Predicate holds) {
  return aroundEach(scene.survey.accesses,
                    [&](const Access &access) { return access.isAffine && holds(access); });
}

Sites variationOf(const Survey &survey, const Access &access) {
  Sites varies = 0;
  for (const Sum &subscript : access.subscripts)
    varies |= survey.sums.variationOf(subscript);
  return varies;
}

/// The loops around an access that its subscripts do not follow.
Sites ignoredLoops(const Scene &scene, bool onlyStores) {
  Sites sites = 0;
  for (const Access &access : scene.survey.accesses)
    if (access.isAffine && (access.writes || !onlyStores))
      sites |= access.around & scene.survey.loopSites & ~variationOf(scene.survey, access);
  return sites ? sites | kProgram : 0;
}

Sites invariantAccess(const Scene &scene, StringRef) { return ignoredLoops(scene, false); }
Sites invariantStore(const Scene &scene, StringRef) { return ignoredLoops(scene, true); }

Sites accessInElse(const Scene &scene, StringRef) {
  return affineAccessesWhere(
      scene, [&](const Access &access) { return access.around & scene.survey.elseSites; });
}

Sites guardedAccess(const Scene &scene, StringRef) {
  return affineAccessesWhere(scene, [&](const Access &access) {
    return access.around & ~(scene.survey.loopSites | scene.survey.stretchSites | kProgram);
  });
}

Sites accessBesideLoop(const Scene &scene, StringRef) {
  return affineAccessesWhere(scene, [&](const Access &access) {
    Sites loops = access.around & scene.survey.loopSites;
    return loops && llvm::any_of(scene.survey.loops, [&](const Loop &loop) {
             return (loop.around & loops) == loops && !(access.around & loop.site);
           });
  });
}

Sites scaledSubscript(const Scene &scene, StringRef) {
  const Survey &survey = scene.survey;
  Sites sites = 0;
  for (const Access &access : survey.accesses)
    for (const Sum &subscript : access.subscripts)
      for (Sum::Term term : subscript.terms)
        if (term.factor != 1 || !survey.loopOf(term))
          sites |= survey.sums.atoms[term.atom].varies;
  return sites ? sites | kProgram : 0;
}

Sites coupledSubscript(const Scene &scene, StringRef) {
  return affineAccessesWhere(scene, [&](const Access &access) {
    return llvm::popcount(access.varies) > 1 &&
           llvm::any_of(access.subscripts, [&](const Sum &subscript) {
             return llvm::popcount(scene.survey.sums.variationOf(subscript)) > 1;
           });
  });
}

Sites computedSubscript(const Scene &scene, StringRef) {
  return affineAccessesWhere(scene, [](const Access &access) {
    return llvm::any_of(access.op->getOperands().drop_front(access.writes ? 2 : 1),
                        [](mlir::Value operand) { return operand.getDefiningOp(); });
  });
}

Sites mayLeaveBuffer(const Scene &scene, StringRef) {
  return affineAccessesWhere(scene, [&](const Access &access) {
    auto type = llvm::cast<mlir::MemRefType>(access.memref.getType());
    return llvm::any_of(llvm::zip(access.subscripts, type.getShape()), [&](auto dimension) {
      auto [least, most] = scene.survey.sums.rangeOf(std::get<0>(dimension));
      return !(least >= 0 && most < std::get<1>(dimension));
    });
  });
}

/// The cells that `access` touches in its whole nest, if they fill a box of a constant size.
std::optional<Box> fixedBoxOf(const Survey &survey, const Access &access) {
  std::optional<Box> box = survey.boxOf(access, access.around);
  bool isFixed = box && llvm::all_of(*box, [&](const auto &side) {
                   return side.second.plus(side.first, -1).isConstant() &&
                          !survey.sums.divisionsOf(side.first);
                 });
  return isFixed ? box : std::nullopt;
}

Sites sparseStoresWhere(const Scene &scene, bool onlyIfUnread) {
  const Survey &survey = scene.survey;
  return affineAccessesWhere(scene, [&](const Access &store) {
    if (!store.writes)
      return false;
    std::optional<Box> box = fixedBoxOf(survey, store);
    bool isSparse = !box;
    for (const Access &other : survey.accesses) {
      if (other.memref != store.memref || !(other.around & store.around & ~kProgram))
        continue;
      if (onlyIfUnread && isNamed(other.op, "affine.load"))
        return false;
      isSparse = isSparse || (other.isAffine && other.writes && fixedBoxOf(survey, other) != box);
    }
    return isSparse;
  });
}

Sites sparseStores(const Scene &scene, StringRef) { return sparseStoresWhere(scene, false); }
Sites sparseOutput(const Scene &scene, StringRef) { return sparseStoresWhere(scene, true); }

Sites sparseAccesses(const Scene &scene, StringRef) {
  const Survey &survey = scene.survey;
  return affineAccessesWhere(scene, [&](const Access &access) {
    std::optional<Box> box = fixedBoxOf(survey, access);
    return !box || llvm::any_of(survey.accesses, [&](const Access &other) {
      return other.isAffine && other.memref == access.memref &&
             (other.around & access.around & ~kProgram) && fixedBoxOf(survey, other) != box;
    });
  });
}

Sites dynamicRows(const Scene &scene, StringRef) {
  return affineAccessesWhere(scene, [](const Access &access) {
    llvm::ArrayRef<int64_t> shape =
        llvm::cast<mlir::MemRefType>(access.memref.getType()).getShape();
    return !shape.empty() && llvm::any_of(shape.drop_front(), mlir::ShapedType::isDynamic);
  });
}

Sites rank(const Scene &scene, StringRef argument) {
  size_t least = 0;
  llvm::to_integer(argument, least);
  return affineAccessesWhere(
      scene, [&](const Access &access) { return access.subscripts.size() >= least; });
}

Sites laidOutBuffer(const Scene &scene, StringRef) {
  auto hasLayout = [](mlir::Type type) {
    auto memref = llvm::dyn_cast<mlir::MemRefType>(type);
    return memref && !memref.getLayout().isIdentity();
  };
  return aroundEach(scene.survey.ops, [&](const Placed &each) {
    return llvm::any_of(each.op->getOperandTypes(), hasLayout);
  });
}

Sites definedInside(const Scene &scene, StringRef) {
  const Survey &survey = scene.survey;
  return affineAccessesWhere(scene, [&](const Access &access) {
    Sites home = survey.homeOf(access.memref);
    for (const Sum &subscript : access.subscripts)
      home |= survey.sums.homeOf(subscript);
    for (const Formula &formula : survey.formulas)
      if (formula.site & access.around)
        home |= survey.sums.homeOf(formula.sum);
    return home & access.around & ~kProgram;
  });
}

Sites aliasedWrite(const Scene &scene, StringRef) {
  return aroundPairs(scene.survey, [](const Access &one, const Access &other) {
    return one.writes && other.touches() && one.memref && other.memref &&
           one.memref != other.memref;
  });
}

bool movesInLoop(const Survey &survey, mlir::Value memref) {
  mlir::Operation *maker = memref.getDefiningOp();
  return survey.variationOf(memref) && !(maker && isNamed(maker, "memref.alloc*"));
}

Sites movingView(const Scene &scene, StringRef) {
  return affineAccessesWhere(
      scene, [&](const Access &access) { return movesInLoop(scene.survey, access.memref); });
}

/// A dimension whose size is not static counts as two cells long.
bool overlapsItself(mlir::Value memref) {
  llvm::SmallVector<std::pair<int64_t, int64_t>> dimensions;
  if (auto view = memref.getDefiningOp<mlir::memref::ReinterpretCastOp>()) {
    for (auto [stride, size] : llvm::zip(view.getMixedStrides(), view.getMixedSizes()))
      if (std::optional<int64_t> step = mlir::getConstantIntValue(stride))
        dimensions.emplace_back(std::abs(*step), mlir::getConstantIntValue(size).value_or(2) - 1);
  } else if (auto type = llvm::dyn_cast<mlir::MemRefType>(memref.getType())) {
    if (auto layout = llvm::dyn_cast<mlir::StridedLayoutAttr>(type.getLayout()))
      for (auto [step, size] : llvm::zip(layout.getStrides(), type.getShape()))
        if (!mlir::ShapedType::isDynamic(step))
          dimensions.emplace_back(std::abs(step), mlir::ShapedType::isDynamic(size) ? 1 : size - 1);
  }
  llvm::sort(dimensions);
  double reach = 0;
  for (auto [step, last] : dimensions) {
    if (last > 0 && step <= reach)
      return true;
    reach += static_cast<double>(step) * last;
  }
  return false;
}

Sites overlappingView(const Scene &scene, StringRef) {
  return affineAccessesWhere(scene, [](const Access &access) {
    mlir::Value memref = access.memref;
    while (auto view = memref.getDefiningOp<mlir::ViewLikeOpInterface>()) {
      if (llvm::isa<mlir::memref::ReinterpretCastOp>(*view))
        break;
      memref = view.getViewSource();
    }
    return access.writes && overlapsItself(memref);
  });
}

Sites otherUser(const Scene &scene, StringRef names) {
  return aroundPairs(scene.survey, [&](const Access &one, const Access &other) {
    return one.isAffine && !other.isAffine && (one.writes || other.writes) &&
           isNamed(other.op, names);
  });
}

Sites otherEffect(const Scene &scene, StringRef) {
  return aroundEach(scene.survey.otherEffects, [](const Placed &) { return true; });
}

Sites updatesBuffer(const Scene &scene, StringRef) {
  return aroundPairs(scene.survey, [](const Access &one, const Access &other) {
    return one.reads && other.writes;
  });
}

Sites wideAccess(const Scene &scene, StringRef) {
  return affineAccessesWhere(
      scene, [](const Access &access) { return isNamed(access.op, "affine.vector_*"); });
}

Sites narrowerStore(const Scene &scene, StringRef) {
  return aroundPairs(scene.survey, [](const Access &one, const Access &other) {
    return &one < &other && one.isAffine && other.isAffine && one.writes && other.writes &&
           one.valueType != other.valueType && one.subscripts == other.subscripts;
  });
}

Sites wideOverlap(const Scene &scene, StringRef) {
  return aroundPairs(scene.survey, [&](const Access &one, const Access &other) {
    return one.isAffine && other.isAffine && (one.writes || other.writes) &&
           isNamed(one.op, "affine.vector_*") && one.subscripts != other.subscripts;
  });
}

Sites loadedThrice(const Scene &scene, StringRef) {
  return affineAccessesWhere(scene, [&](const Access &load) {
    return load.reads && llvm::count_if(scene.survey.accesses, [&](const Access &other) {
                           return other.isAffine && other.reads && other.memref == load.memref &&
                                  other.subscripts == load.subscripts;
                         }) >= 3;
  });
}

Sites crowdedBlock(const Scene &scene, StringRef argument) {
  size_t least = 0;
  llvm::to_integer(argument, least);
  llvm::DenseMap<mlir::Block *, llvm::DenseSet<mlir::Operation *>> accessors;
  for (const Access &access : scene.survey.accesses)
    for (mlir::Operation *op = access.op; op && op->getBlock(); op = op->getParentOp())
      if (accessors[op->getBlock()].insert(op).second && accessors[op->getBlock()].size() >= least)
        return kProgram;
  return 0;
}

/// The loops in whose different iterations two accesses, one a write, may touch one cell.
Sites carriedDependence(const Scene &scene, StringRef) {
  const Survey &survey = scene.survey;
  auto keepsApart = [&](const Access &one, const Access &other) {
    Sites apart = 0;
    if (one.isAffine && other.isAffine && one.memref == other.memref &&
        !isNamed(one.op, "affine.vector_*") && !isNamed(other.op, "affine.vector_*"))
      for (auto [left, right] : llvm::zip(one.subscripts, other.subscripts))
        if (left == right && left.terms.size() == 1)
          if (const Loop *loop = survey.loopOf(left.terms.front()))
            apart |= loop->site;
    return apart && movesInLoop(survey, one.memref) ? apart & ~survey.variationOf(one.memref)
                                                    : apart;
  };
  Sites sites = 0;
  for (const Access &one : survey.accesses)
    for (const Access &other : survey.accesses)
      if (one.writes && other.touches() && one.mayMeet(other))
        sites |= one.around & other.around & survey.loopSites & ~keepsApart(one, other);
  return sites ? sites | kProgram : 0;
}

} // namespace

llvm::ArrayRef<Fact> accessFacts() {
  static const Fact facts[] = {
      {"invariant-access", invariantAccess},
      {"invariant-store", invariantStore},
      {"access-in-else", accessInElse},
      {"guarded-access", guardedAccess},
      {"access-beside-loop", accessBesideLoop},
      {"scaled-subscript", scaledSubscript},
      {"coupled-subscript", coupledSubscript},
      {"computed-subscript", computedSubscript},
      {"may-leave-buffer", mayLeaveBuffer},
      {"sparse-output", sparseOutput},
      {"sparse-stores", sparseStores},
      {"sparse-accesses", sparseAccesses},
      {"dynamic-rows", dynamicRows},
      {"rank", rank, Source::Program, true},
      {"laid-out-buffer", laidOutBuffer},
      {"defined-inside", definedInside},
      {"aliased-write", aliasedWrite},
      {"moving-view", movingView},
      {"overlapping-view", overlappingView},
      {"other-user", otherUser, Source::Program, true},
      {"other-effect", otherEffect},
      {"updates-buffer", updatesBuffer},
      {"wide-access", wideAccess},
      {"wide-overlap", wideOverlap},
      {"narrower-store", narrowerStore},
      {"loaded-thrice", loadedThrice},
      {"crowded-block", crowdedBlock, Source::Program, true},
      {"carried-dependence", carriedDependence},
  };
  return facts;
}

} // namespace nestfuzz::cause
