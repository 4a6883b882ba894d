// Facts about an `affine.dma_start` into faster memory in the body of an `affine.for`. They hold at
// that loop.
#include "harness/cause/facts/facts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace nestfuzz::cause {
namespace {

using llvm::StringRef;
using mlir::affine::AffineDmaStartOp;

/// `AffineDmaStartOp` would ask for the number of a memory space that may have none.
int64_t speedOf(mlir::Value memref) {
  auto space = llvm::dyn_cast_or_null<mlir::IntegerAttr>(
      llvm::cast<mlir::MemRefType>(memref.getType()).getMemorySpace());
  return space ? space.getValue().getSExtValue() : 0;
}

bool stages(mlir::Operation &op) {
  auto start = llvm::dyn_cast<AffineDmaStartOp>(op);
  return start && speedOf(start.getDstMemRef()) > speedOf(start.getSrcMemRef());
}

/// Pipelining one transfer of an inner loop copies its others into the body of the outer one.
llvm::SmallVector<AffineDmaStartOp> stagingsOf(mlir::Operation *loop) {
  llvm::SmallVector<AffineDmaStartOp> stagings;
  for (mlir::Operation &op : loop->getRegion(0).front()) {
    if (stages(op))
      stagings.push_back(llvm::cast<AffineDmaStartOp>(op));
    else if (llvm::isa<mlir::affine::AffineForOp>(op))
      if (auto inner = stagingsOf(&op); inner.size() > 1)
        llvm::append_range(stagings, inner);
  }
  return stagings;
}

Sites stagingsWhere(const Scene &scene,
                    llvm::function_ref<bool(AffineDmaStartOp, const Loop &)> holds) {
  return loopsWhere(scene, [&](const Loop &loop) {
    return loop.isAffineFor && llvm::any_of(stagingsOf(loop.op), [&](AffineDmaStartOp start) {
             return holds(start, loop);
           });
  });
}

const Access &accessOf(const Scene &scene, AffineDmaStartOp start, mlir::Value memref) {
  return *llvm::find_if(scene.survey.accesses, [&](const Access &each) {
    return each.op == start && each.memref == memref;
  });
}

/// Whether some other op in `loop` may reach the buffer of `start`'s operand `memref`.
bool isShared(const Scene &scene, AffineDmaStartOp start, mlir::Value memref, const Loop &loop,
              llvm::function_ref<bool(const Access &other, bool isEarlier)> holds) {
  const Access &own = accessOf(scene, start, memref);
  return llvm::any_of(scene.survey.accesses, [&](const Access &other) {
    return other.op != start && (other.around & loop.site) && other.mayMeet(own) &&
           holds(other, &other < &own);
  });
}

bool changes(const Access &access) {
  auto start = llvm::dyn_cast<AffineDmaStartOp>(access.op);
  return access.writes && (!start || start.getDstMemRef() == access.memref);
}

Sites staging(const Scene &scene, StringRef) {
  return stagingsWhere(scene, [](const auto &...) { return true; });
}

Sites stagesIntoForeignBuffer(const Scene &scene, StringRef) {
  return stagingsWhere(scene, [](AffineDmaStartOp start, const Loop &) {
    mlir::Operation *maker = start.getDstMemRef().getDefiningOp();
    return !maker || !isNamed(maker, "memref.alloc,memref.alloca");
  });
}

Sites stagedSourceWritten(const Scene &scene, StringRef) {
  return stagingsWhere(scene, [&](AffineDmaStartOp start, const Loop &loop) {
    return isShared(scene, start, start.getSrcMemRef(), loop,
                    [](const Access &other, bool) { return changes(other); });
  });
}

Sites stagedBufferUsedEarlier(const Scene &scene, StringRef) {
  return stagingsWhere(scene, [&](AffineDmaStartOp start, const Loop &loop) {
    // The transfer that the pass moves out of an inner loop is pipelined in the outer one.
    Loop nest = loop;
    nest.site |= loop.around & scene.survey.loopSites;
    return isShared(scene, start, start.getDstMemRef(), nest,
                    [](const Access &, bool isEarlier) { return isEarlier; });
  });
}

Sites stagedTagUsedEarlier(const Scene &scene, StringRef) {
  return stagingsWhere(scene, [&](AffineDmaStartOp start, const Loop &loop) {
    return isShared(scene, start, start.getTagMemRef(), loop,
                    [](const Access &, bool isEarlier) { return isEarlier; });
  });
}

Sites stagedTagUnbalanced(const Scene &scene, StringRef) {
  return stagingsWhere(scene, [&](AffineDmaStartOp start, const Loop &loop) {
    const Access &tag = accessOf(scene, start, start.getTagMemRef());
    auto count = [&](StringRef name) {
      return llvm::count_if(scene.survey.accesses, [&](const Access &each) {
        return (each.around & loop.site) && each.mayMeet(tag) && isNamed(each.op, name);
      });
    };
    return count("affine.dma_start") != count("affine.dma_wait");
  });
}

Sites awaitsOuterTransfer(const Scene &scene, StringRef) {
  return stagingsWhere(scene, [&](AffineDmaStartOp, const Loop &loop) {
    return llvm::any_of(scene.survey.ops, [&](const Placed &each) {
      auto outer = llvm::dyn_cast<AffineDmaStartOp>(each.op);
      return outer && !(each.around & loop.site) &&
             isShared(scene, outer, outer.getTagMemRef(), loop, [](const Access &other, bool) {
               return isNamed(other.op, "affine.dma_wait");
             });
    });
  });
}

Sites stagesPart(const Scene &scene, StringRef) {
  return stagingsWhere(scene, [&](AffineDmaStartOp start, const Loop &loop) {
    mlir::MemRefType type = start.getDstMemRefType();
    bool fillsAll = type.hasStaticShape() &&
                    mlir::isConstantIntValue(start.getNumElements(), type.getNumElements());
    auto writes = [](const Access &other, bool) {
      return changes(other) && !isNamed(other.op, "memref.dealloc");
    };
    return (!fillsAll && isShared(scene, start, start.getDstMemRef(), loop, writes)) ||
           (scene.survey.variationOf(start.getDstIndices()) & (loop.site | loop.around) &
            ~kProgram) ||
           (scene.survey.variationOf(start.getNumElements()) & loop.site);
  });
}

Sites stagingsShareBuffer(const Scene &scene, StringRef) {
  return stagingsWhere(scene, [&](AffineDmaStartOp start, const Loop &loop) {
    auto isStaging = [](const Access &other, bool) { return stages(*other.op); };
    // One of an inner loop may be copied into this one twice.
    return start->getParentOp() != loop.op ||
           isShared(scene, start, start.getDstMemRef(), loop, isStaging) ||
           isShared(scene, start, start.getTagMemRef(), loop, isStaging);
  });
}

} // namespace

llvm::ArrayRef<Fact> transferFacts() {
  static const Fact facts[] = {
      {"staging", staging},
      {"stages-into-foreign-buffer", stagesIntoForeignBuffer},
      {"staged-source-written", stagedSourceWritten},
      {"staged-buffer-used-earlier", stagedBufferUsedEarlier},
      {"staged-tag-used-earlier", stagedTagUsedEarlier},
      {"staged-tag-unbalanced", stagedTagUnbalanced},
      {"awaits-outer-transfer", awaitsOuterTransfer},
      {"stages-part", stagesPart},
      {"stagings-share-buffer", stagingsShareBuffer},
  };
  return facts;
}

} // namespace nestfuzz::cause
