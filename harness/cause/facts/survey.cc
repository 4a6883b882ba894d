#include "harness/cause/facts/survey.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace nestfuzz::cause {
namespace {

namespace affine = mlir::affine;

constexpr uint64_t kGlobals = 1, kAnyBuffer = ~uint64_t{0};

bool isBuffer(mlir::Value value) { return llvm::isa<mlir::BaseMemRefType>(value.getType()); }

} // namespace

bool isNamed(mlir::Operation *op, llvm::StringRef names) {
  llvm::StringRef name = op->getName().getStringRef();
  for (llvm::StringRef each; !names.empty();) {
    std::tie(each, names) = names.split(',');
    if (each.consume_back("*") ? name.starts_with(each) : name == each)
      return true;
  }
  return false;
}

Survey::Survey(mlir::Operation *program) {
  for (mlir::Region &region : program->getRegions())
    for (mlir::Operation &op : region.getOps())
      visit(&op, kProgram);
}

Sites Survey::nextSite() { return Sites{2} << siteCount++ % 63; }
uint64_t Survey::nextBuffer() { return uint64_t{2} << bufferCount++ % 63; }

Sites Survey::variationOf(mlir::ValueRange values) const {
  Sites varies = 0;
  for (mlir::Value value : values)
    varies |= variationOf(value);
  return varies;
}

void Survey::visit(mlir::Operation *op, Sites around) {
  bool isSite = op->getNumRegions() > 0 && !op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>();
  Placed placed{op, around, isSite ? nextSite() : 0};
  ops.push_back(placed);
  if (llvm::isa<mlir::LoopLikeOpInterface>(op))
    loopSites |= placed.site;
  if (auto branch = llvm::dyn_cast<affine::AffineIfOp>(op)) {
    mlir::IntegerSet set = branch.getIntegerSet();
    noteFormulas(placed, set.getConstraints(), op->getOperands(), set.getNumDims());
  }
  noteResults(placed);
  noteLoops(placed);
  noteAccesses(placed);
  for (mlir::Region &region : op->getRegions()) {
    bool isElse = llvm::isa<affine::AffineIfOp>(op) && region.getRegionNumber() == 1;
    Sites elseSite = isElse && !region.empty() ? nextSite() : 0;
    elseSites |= elseSite;
    for (mlir::Block &block : region) {
      noteArguments(placed, block);
      Sites stretch = 0;
      for (mlir::Operation &inner : block) {
        if (isSite || llvm::isa<affine::AffineForOp>(inner) || !inner.getNextNode())
          stretch = 0;
        else if (!stretch && llvm::isa<affine::AffineLoadOp, affine::AffineStoreOp>(inner))
          stretchSites |= stretch = nextSite();
        visit(&inner, around | placed.site | elseSite | stretch);
      }
    }
  }
}

void Survey::noteArguments(const Placed &placed, mlir::Block &block) {
  auto function = llvm::dyn_cast<mlir::FunctionOpInterface>(placed.op);
  // A caller may pass one buffer twice, or a global.
  auto isPassedTwice = [&](const Access &one) {
    return llvm::isa<mlir::CallOpInterface>(one.op) &&
           llvm::any_of(accesses, [&](const Access &other) {
             return &other != &one && other.op == one.op && other.mayMeet(one);
           });
  };
  bool areApart = function && block.isEntryBlock() && llvm::none_of(accesses, isPassedTwice);
  for (mlir::Value argument : block.getArguments()) {
    variation.try_emplace(argument, placed.site & loopSites);
    if (isBuffer(argument)) {
      buffersOf[argument] = areApart ? nextBuffer() : kAnyBuffer;
      homes[argument] = placed.around | placed.site;
    }
  }
}

void Survey::noteResults(const Placed &placed) {
  mlir::Operation *op = placed.op;
  if (op->getNumResults() == 0)
    return;
  bool isFunctionOfOperands = op->getNumRegions() == 0 && mlir::isMemoryEffectFree(op);
  Sites varies = isFunctionOfOperands ? variationOf(op->getOperands()) : placed.around & loopSites;
  uint64_t buffers = 0;
  for (mlir::Value operand : op->getOperands())
    buffers |= buffersOf.lookup(operand);
  if (op->getNumRegions() > 0 ||
      llvm::isa<mlir::CallOpInterface, mlir::memref::LoadOp, affine::AffineLoadOp>(op))
    buffers = kAnyBuffer;
  else if (llvm::isa<mlir::memref::GetGlobalOp>(op))
    buffers = kGlobals;

  Range range;
  if (llvm::isa<affine::AffineMinOp, affine::AffineMaxOp>(op)) {
    bool isMin = llvm::isa<affine::AffineMinOp>(op);
    auto pick = [&](double one, double other) { return isMin == (one < other) ? one : other; };
    range.least = range.most = isMin ? INFINITY : -INFINITY;
    auto map = op->getAttrOfType<mlir::AffineMapAttr>("map").getValue();
    for (const Sum &side : noteMap(placed, map, op->getOperands()))
      range = {pick(range.least, sums.rangeOf(side).least),
               pick(range.most, sums.rangeOf(side).most)};
  } else if (llvm::isa<mlir::memref::DimOp>(op)) {
    range.least = 0;
  }

  for (mlir::Value result : op->getResults()) {
    variation[result] = varies;
    llvm::APInt constant;
    if (isBuffer(result)) {
      buffersOf[result] = buffers ? buffers : nextBuffer();
      homes[result] = placed.around;
    } else if (auto apply = llvm::dyn_cast<affine::AffineApplyOp>(op))
      sums.define(result, noteMap(placed, apply.getAffineMap(), op->getOperands()).front());
    else if (result.getType().isIntOrIndex() &&
             mlir::matchPattern(op, mlir::m_ConstantInt(&constant)) && constant.getBitWidth() <= 64)
      sums.define(result, {constant.getSExtValue()});
    else if (auto add = llvm::dyn_cast<mlir::arith::AddIOp>(op); add && add.hasNoSignedWrap())
      sums.define(result, sums.of(add.getLhs()).plus(sums.of(add.getRhs())));
    else if (result.getType().isIndex())
      sums.defineUnknown(result, range, varies, placed.around);
  }
}

void Survey::noteLoops(const Placed &placed) {
  auto boundsOf = [&](mlir::AffineMap map, mlir::ValueRange operands) {
    return llvm::SmallVector<Sum, 1>(noteMap(placed, map, operands));
  };
  if (auto loop = llvm::dyn_cast<affine::AffineForOp>(placed.op)) {
    addLoop({placed,
             loop.getInductionVar(),
             boundsOf(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
             boundsOf(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
             loop.getStepAsInt(),
             {},
             variationOf(loop.getControlOperands()),
             /*isAffineFor=*/true});
  } else if (auto loop = llvm::dyn_cast<affine::AffineParallelOp>(placed.op)) {
    for (auto [dimension, step] : llvm::enumerate(loop.getSteps()))
      addLoop({placed,
               loop.getIVs()[dimension],
               boundsOf(loop.getLowerBoundMap(dimension), loop.getLowerBoundsOperands()),
               boundsOf(loop.getUpperBoundMap(dimension), loop.getUpperBoundsOperands()),
               step,
               {},
               variationOf(loop->getOperands())});
  } else if (auto loop = llvm::dyn_cast<mlir::scf::ForOp>(placed.op)) {
    auto boundOf = [&](mlir::Value bound) {
      llvm::APInt constant;
      return loop->hasAttr("unsignedCmp") &&
                     mlir::matchPattern(bound, mlir::m_ConstantInt(&constant)) &&
                     constant.isIntN(63)
                 ? Sum{static_cast<int64_t>(constant.getZExtValue())}
                 : sums.of(bound);
    };
    Sum step = sums.of(loop.getStep());
    addLoop({placed,
             loop.getInductionVar(),
             {boundOf(loop.getLowerBound())},
             {boundOf(loop.getUpperBound())},
             step.isConstant() ? step.constant : 0,
             {},
             variationOf(loop->getOperands().take_front(loop.getNumControlOperands()))});
  } else if (llvm::isa<mlir::scf::ParallelOp, mlir::scf::ForallOp>(placed.op)) {
    auto band = llvm::cast<mlir::LoopLikeOpInterface>(placed.op);
    auto sumOf = [&](mlir::OpFoldResult bound) {
      auto value = llvm::dyn_cast<mlir::Value>(bound);
      return value ? sums.of(value) : Sum{*mlir::getConstantIntValue(bound)};
    };
    auto variables = *band.getLoopInductionVars();
    auto lower = *band.getLoopLowerBounds(), upper = *band.getLoopUpperBounds(),
         steps = *band.getLoopSteps();
    for (auto [dimension, variable] : llvm::enumerate(variables))
      addLoop({placed,
               variable,
               {sumOf(lower[dimension])},
               {sumOf(upper[dimension])},
               mlir::getConstantIntValue(steps[dimension]).value_or(0),
               {},
               variationOf(band->getOperands())});
  }
}

void Survey::addLoop(Loop loop) {
  Range values;
  Sites home = 0;
  loop.span.least = INFINITY;
  for (const Sum &lower : loop.lower) {
    values.least = std::max(values.least, sums.rangeOf(lower).least);
    for (const Sum &upper : loop.upper) {
      values.most = std::min(values.most, sums.rangeOf(upper).most - 1);
      home |= sums.homeOf(lower) | sums.homeOf(upper);
      Range span = sums.rangeOf(upper.plus(lower, -1));
      loop.span = {std::min(loop.span.least, span.least), std::min(loop.span.most, span.most)};
    }
  }
  variation[loop.variable] = loop.site;
  sums.defineUnknown(loop.variable, values, loop.site, home);
  loops.push_back(std::move(loop));
}

void Survey::noteAccesses(const Placed &placed) {
  mlir::Operation *op = placed.op;
  auto noteAffine = [&](auto access, mlir::Value value, bool writes) {
    mlir::Value memref = access.getMemRef();
    accesses.push_back({placed, memref, buffersOf.lookup(memref), !writes, writes,
                        /*isAffine=*/true, value.getType(),
                        noteMap(placed, access.getAffineMap(), access.getMapOperands()),
                        variationOf(access.getMapOperands())});
  };
  if (auto load = llvm::dyn_cast<affine::AffineReadOpInterface>(op))
    return noteAffine(load, load.getValue(), false);
  if (auto store = llvm::dyn_cast<affine::AffineWriteOpInterface>(op))
    return noteAffine(store, store.getValueToStore(), true);
  if (llvm::isa<mlir::memref::AllocOp, mlir::memref::AllocaOp, mlir::memref::GlobalOp>(op))
    return;

  bool hasEffect = op->getNumRegions() == 0 && !op->hasTrait<mlir::OpTrait::IsTerminator>() &&
                   !mlir::isMemoryEffectFree(op);
  if (hasEffect)
    otherEffects.push_back(placed);
  if (auto start = llvm::dyn_cast<affine::AffineDmaStartOp>(op)) {
    noteMap(placed, start.getSrcMap(), start.getSrcIndices());
    noteMap(placed, start.getDstMap(), start.getDstIndices());
  }
  bool onlyReads = isNamed(op, "memref.load,vector.load,vector.transfer_read");
  for (mlir::Value operand : op->getOperands())
    if (isBuffer(operand))
      accesses.push_back(
          {placed, operand, buffersOf.lookup(operand), hasEffect, hasEffect && !onlyReads});
  if (llvm::isa<mlir::CallOpInterface>(op) || !op->isRegistered())
    accesses.push_back({placed, nullptr, kGlobals, true, true});
}

llvm::SmallVector<Sum, 2> Survey::noteFormulas(const Placed &placed,
                                               llvm::ArrayRef<mlir::AffineExpr> exprs,
                                               mlir::ValueRange operands, unsigned dimensions) {
  llvm::SmallVector<Sum, 2> results;
  for (mlir::AffineExpr expr : exprs)
    formulas.push_back({placed, expr, results.emplace_back(sums.of(expr, operands, dimensions))});
  return results;
}

llvm::SmallVector<Sum, 2> Survey::noteMap(const Placed &placed, mlir::AffineMap map,
                                          mlir::ValueRange operands) {
  return noteFormulas(placed, map.getResults(), operands, map.getNumDims());
}

const Loop *Survey::loopOf(Sum::Term term) const {
  mlir::Value value = sums.atoms[term.atom].value;
  auto loop = llvm::find_if(loops, [&](const Loop &each) { return each.variable == value; });
  return loop == loops.end() ? nullptr : &*loop;
}

std::optional<Box> Survey::boxOf(const Access &access, Sites within) const {
  Sites unexplained = access.around & within & ~stretchSites & ~kProgram;
  Box box;
  for (const Sum &subscript : access.subscripts) {
    auto &[least, most] = box.emplace_back(subscript, subscript);
    for (Sum::Term term : subscript.terms) {
      if (!(sums.atoms[term.atom].varies & within))
        continue;
      const Loop *loop = loopOf(term);
      if (!loop || !(loop->site & unexplained) || least != most || term.factor != 1 ||
          loop->step != 1 || loop->lower.size() + loop->upper.size() > 2 ||
          (loop->boundsVary & within))
        return std::nullopt;
      unexplained &= ~loop->site;
      Sum rest = subscript.plus({.terms = {term}}, -1);
      least = rest.plus(loop->lower.front());
      most = rest.plus(loop->upper.front()).plus({-1});
    }
  }
  // A loop that surely runs only repeats the access.
  for (const Loop &loop : loops)
    if (loop.isAffineFor && loop.span.least >= 1)
      unexplained &= ~loop.site;
  return unexplained ? std::nullopt : std::optional(box);
}

} // namespace nestfuzz::cause
