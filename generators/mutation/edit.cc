#include "generators/mutation/edit.h"

#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// The symbols that ops in `root` call or load.
SmallVector<StringAttr, 2> symbolsUsedIn(Operation *root) {
  SmallVector<StringAttr, 2> names;
  root->walk([&](Operation *op) {
    if (auto call = dyn_cast<func::CallOp>(op))
      names.push_back(call.getCalleeAttr().getAttr());
    else if (auto get = dyn_cast<memref::GetGlobalOp>(op))
      names.push_back(get.getNameAttr().getAttr());
  });
  return names;
}

/// Whether `op` is only there for its results.
bool onlyComputes(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  if (op->getNumResults() > 0 && llvm::all_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
    return true;
  return op->getNumResults() > 0 && op->getNumRegions() == 0 &&
         (dialect == "arith" || dialect == "affine" || dialect == "vector" || dialect == "tensor" ||
          (dialect == "memref" && !isa<memref::AtomicRMWOp>(op)));
}

void eraseUnusedOps(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block))) {
    for (Region &region : op.getRegions())
      if (region.hasOneBlock())
        eraseUnusedOps(region.front());
    if (op.use_empty() && onlyComputes(&op))
      op.erase();
  }
}

void eraseUnusedSymbols(Operation *module) {
  SmallVector<StringAttr, 2> used = symbolsUsedIn(module);
  for (Operation &op : llvm::make_early_inc_range(module->getRegion(0).front())) {
    auto function = dyn_cast<func::FuncOp>(op);
    if ((isa<memref::GlobalOp>(op) || (function && function.isPrivate())) &&
        !llvm::is_contained(used, SymbolTable::getSymbolName(&op)))
      op.erase();
  }
}

/// Finds or makes, at a site, a substitute for each value that a foreign statement uses.
class Transplant {
public:
  Transplant(Site &site, const Scope &origin) : site(site), origin(origin) {}

  Operation *copy(Operation *op) {
    SetVector<Value> used;
    used.insert(op->operand_begin(), op->operand_end());
    getUsedValuesDefinedAbove(op->getRegions(), used);
    for (Value value : used) {
      if (mapping.contains(value))
        continue;
      Value substitute = --fuel > 0 ? substituteFor(value) : nullptr;
      if (!substitute)
        return nullptr;
      mapping.map(value, substitute);
    }
    if (!copySymbols(op))
      return nullptr;
    Operation *clone = site.builder.clone(*op, mapping);
    site.scope.learn(clone);
    return clone;
  }

private:
  Value substituteFor(Value value) {
    if (site.scope.isVisible(value))
      return value;
    Operation *op = value.getDefiningOp();
    if (auto constant = dyn_cast_if_present<arith::ConstantOp>(op))
      return site.constant(constant.getValue());
    if (isa<MemRefType>(value.getType()))
      if (Value buffer = findBuffer(value))
        return buffer;
    if (op && op->getNumRegions() == 0 && !isa<memref::AllocOp, memref::AllocaOp>(op))
      return copyDefinition(value);
    if (op &&
        llvm::any_of(value.getUsers(), llvm::IsaPred<affine::AffineDmaWaitOp, memref::DmaWaitOp>))
      return copyDefinition(value);
    if (value.getType().isIndex())
      return findIndex(origin.rangeOf(value));
    if (isElementType(value.getType()))
      return drawValue(site, value.getType(), 0);
    bool canBeArgument = isa<MemRefType>(value.getType()) || value.getType().isInteger(1);
    return canBeArgument ? site.addArgument(value.getType()) : nullptr;
  }

  /// A symbol stays one only if it is defined at the top again.
  Value copyDefinition(Value value) {
    auto define = [&]() -> Value {
      return copy(value.getDefiningOp()) ? mapping.lookup(value) : nullptr;
    };
    bool isSymbol =
        value.getType().isIndex() && isa<func::FuncOp>(value.getParentBlock()->getParentOp());
    return isSymbol ? site.atTop(define) : define();
  }

  Value findIndex(Range range) {
    if (!range.isBounded())
      return drawRawSymbol(site);
    const Index *index = pickWeighted(site.rng, site.scope.indices, [&](const Index &candidate) {
      return candidate.role == Role::Dimension && range.contains(candidate.range);
    });
    return index ? index->value : site.index(site.rng.between(range.low, range.high));
  }

  /// One of the same type, or at least as large if it is only loaded from and stored to.
  Value findBuffer(Value value) {
    auto type = cast<MemRefType>(value.getType());
    if (!type.hasStaticShape() ||
        !llvm::any_of(origin.buffers, [&](const Buffer &buffer) { return buffer.value == value; }))
      return nullptr;
    bool anyShape =
        llvm::all_of(value.getUsers(), llvm::IsaPred<affine::AffineLoadOp, affine::AffineStoreOp>);
    std::optional<Buffer> buffer = pickBuffer(site, [&](const Buffer &candidate) {
      bool isLarger = candidate.element() == type.getElementType() &&
                      llvm::all_of_zip(candidate.extents(), type.getShape(), std::greater_equal());
      return (anyShape ? isLarger : candidate.type() == type) &&
             (anyShape || !(candidate.roots & taken)) && site.scope.allows(candidate, Use::Write);
    });
    if (!buffer)
      return nullptr;
    taken |= buffer->roots;
    return buffer->value;
  }

  /// Fails if the module has another thing of the same name.
  bool copySymbols(Operation *op) {
    Operation *from = op->getParentOfType<ModuleOp>(), *to = site.function->getParentOp();
    for (StringAttr name : from == to ? SmallVector<StringAttr, 2>() : symbolsUsedIn(op)) {
      Operation *symbol = SymbolTable::lookupSymbolIn(from, name);
      if (Operation *known = SymbolTable::lookupSymbolIn(to, name)) {
        if (known->getAttrDictionary() != symbol->getAttrDictionary())
          return false;
        continue;
      }
      to->getRegion(0).front().push_back(symbol->clone());
      if (!copySymbols(symbol))
        return false;
    }
    return true;
  }

  Site &site;
  const Scope &origin;
  IRMapping mapping;
  Roots taken = 0;
  int fuel = 64;
};

} // namespace

Edit::Edit(Operation *function, const Policy &policy, Rng &rng)
    : function(function), policy(policy), rng(rng), features(policy.drawFeatures(rng)) {
  Block &body = function->getRegion(0).front();
  collect(body);
  auto afterConstants = llvm::find_if_not(points, llvm::IsaPred<arith::ConstantOp>);
  points.erase(points.begin(), afterConstants);

  SmallVector<int64_t> extents;
  for (Operation *op : points)
    if (auto loop = dyn_cast<affine::AffineForOp>(op); loop && loop.hasConstantUpperBound())
      extents.push_back(std::clamp<int64_t>(loop.getConstantUpperBound(), 3, 8));
  if (!extents.empty())
    extent = rng.pick(extents);
}

void Edit::collect(Block &block) {
  for (Operation &op : block) {
    points.push_back(&op);
    if (isa<affine::AffineForOp, affine::AffineParallelOp, affine::AffineIfOp, scf::ForOp,
            scf::IfOp, scf::ExecuteRegionOp, memref::AllocaScopeOp>(op))
      for (Region &region : op.getRegions())
        if (region.hasOneBlock())
          collect(region.front());
  }
}

Operation *Edit::pick(function_ref<double(Operation *)> weightOf) {
  Operation **op = pickWeighted(rng, points, weightOf);
  return op ? *op : nullptr;
}

Site &Edit::siteBefore(Operation *point) {
  site = std::make_unique<Site>(point, policy, features, rng, extent);
  site->opsLeft = rng.between(3, 12);
  return *site;
}

void Edit::finish() {
  site.reset();
  auto op = cast<func::FuncOp>(function);
  Block &body = op.front();
  eraseUnusedOps(body);
  if (features[static_cast<size_t>(Feature::LeadingNest)])
    leadWithNest(function);
  body.eraseArguments([](BlockArgument argument) { return argument.use_empty(); });
  op.removeArgAttrsAttr();
  op.setPublic();
  op.setFunctionType(
      FunctionType::get(op.getContext(), body.getArgumentTypes(), op.getResultTypes()));
  if (!llvm::hasSingleElement(*function->getBlock()))
    eraseUnusedSymbols(function->getParentOp());
}

Operation *pickFunction(Operation *module, Rng &rng) {
  SmallVector<func::FuncOp, 2> functions(module->getRegion(0).getOps<func::FuncOp>());
  SmallVector<StringAttr, 2> called = symbolsUsedIn(module);
  func::FuncOp *chosen = pickWeighted(rng, functions, [&](func::FuncOp function) {
    return !function.isExternal() && !llvm::is_contained(called, function.getSymNameAttr());
  });
  return chosen ? chosen->getOperation() : nullptr;
}

bool isStatement(Operation *op) {
  return op->use_empty() && op != &op->getBlock()->back() && !onlyComputes(op);
}

bool transplant(Site &site, Operation *statement, const Scope &origin) {
  return Transplant(site, origin).copy(statement);
}

} // namespace nestfuzz::generators
