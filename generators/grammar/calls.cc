// Calls, to functions with a body and to opaque ones.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Buffers that a callee may read and write, apart from each other.
SmallVector<Value, 4> drawBufferOperands(Site &site, int count) {
  SmallVector<Value, 4> operands;
  Roots taken = 0;
  for (; count > 0; --count) {
    std::optional<Buffer> buffer = pickWhole(site, Use::Write, [&](const Buffer &candidate) {
      return candidate.type().hasStaticShape() && candidate.isStrided() &&
             !(candidate.roots & taken) && site.scope.allows(candidate, Use::Read);
    });
    if (!buffer)
      break;
    taken |= buffer->roots;
    operands.push_back(buffer->value);
  }
  if (taken)
    site.hot = taken;
  return operands;
}

/// Without what would reach past the callee's arguments or depend on their values.
FeatureSet calleeFeatures(FeatureSet features) {
  for (Feature feature :
       {Feature::Calls, Feature::Globals, Feature::RawSymbols, Feature::Acc, Feature::DynamicShapes,
        Feature::Division, Feature::ReturnedBuffers, Feature::FreedArguments})
    features.reset(static_cast<size_t>(feature));
  return features;
}

Value drawOperand(Site &site, Type type) {
  if (isa<MemRefType>(type))
    return site.addArgument(type);
  if (site.tries(Feature::SharedCallees, 0.5))
    return site.constant(type, site.rng.between(1, 3));
  if (type.isInteger(1))
    return drawPredicate(site);
  if (type.isIndex())
    return site.depth() > 0 ? site.rng.pick(site.scope.loops).variable : drawRawSymbol(site);
  // The callee may branch on it.
  return site.hasUnsafeData() ? site.constant(type, 3) : drawValue(site, type, 0);
}

func::FuncOp declare(Site &site, FunctionType type) {
  for (auto known : site.function->getBlock()->getOps<func::FuncOp>())
    if (known.isExternal() && known.getFunctionType() == type)
      return known;
  auto function =
      OpBuilder(site.function).create<func::FuncOp>(site.location, freshName(site, "event"), type);
  function.setPrivate();
  return function;
}

bool writeCall(Site &site) {
  if (site.scope.parallelDepth > 0 || site.scope.iterations() > 16)
    return false;
  SmallVector<Value, 4> operands = drawBufferOperands(site, site.rng.between(1, 2));
  OpBuilder after(site.builder.getContext());
  after.setInsertionPointAfter(site.function);
  Operation *exit = addFunction(after, freshName(site, "callee"), ValueRange(operands));
  Policy shallow = site.policy;
  shallow.maxDepth = 1;
  Site inner(exit, shallow, calleeFeatures(site.features), site.rng, site.extent());
  int budget = inner.opsLeft = site.rng.between(2, 6);
  writeFunctionBody(inner);
  site.opsLeft -= budget - inner.opsLeft;

  auto callee = cast<func::FuncOp>(inner.function);
  callee.setPrivate();
  for (int calls = 1 + site.tries(Feature::SharedCallees, 0.5); calls > 0; --calls) {
    SmallVector<Value, 4> all = operands;
    for (Type type : callee.getArgumentTypes().drop_front(operands.size()))
      all.push_back(drawOperand(site, type));
    site.close(site.open<func::CallOp>(callee, all));
  }
  return true;
}

bool writeOpaqueCall(Site &site) {
  SmallVector<Value, 4> operands = drawBufferOperands(site, site.rng.below(2));
  if (operands.empty() || site.rng.chance(0.3))
    operands.push_back(drawValue(site, site.element, 0));
  SmallVector<Type, 1> results(site.rng.below(2), site.element);
  if (site.builder.getContext()->allowsUnregisteredDialects() && site.rng.chance(0.25)) {
    Operation *event = site.make(OperationState(site.location, "opaque.event", operands, results));
    llvm::append_range(site.loose, event->getResults());
    return true;
  }
  FunctionType type = site.builder.getFunctionType(ValueRange(operands), results);
  site.close(site.open<func::CallOp>(declare(site, type), operands));
  return true;
}

bool writeFillingCall(Site &site) {
  MemRefType type = memrefType(site.rng.between(1, site.extent()), site.element);
  Value buffer = site.rng.chance(0.5) ? site.make<memref::AllocaOp>(type).getResult()
                                      : site.owned.emplace_back(site.make<memref::AllocOp>(type));
  site.make<func::CallOp>(declare(site, site.builder.getFunctionType(type, {})), buffer);
  Buffer filled = *site.scope.findBuffer(buffer);
  site.hot = filled.roots;
  return keep(site,
              load(site, {filled, drawSubscriptsIn(site, filled, site.element)}, site.element));
}

} // namespace

Operation *addFunction(OpBuilder point, StringRef name, TypeRange inputs) {
  Location location = point.getUnknownLoc();
  auto function = point.create<func::FuncOp>(location, name, point.getFunctionType(inputs, {}));
  return OpBuilder::atBlockEnd(function.addEntryBlock()).create<func::ReturnOp>(location);
}

std::string freshName(Site &site, StringRef stem) {
  for (unsigned number = 0;; ++number) {
    std::string name = (stem + Twine(number)).str();
    if (!SymbolTable::lookupSymbolIn(site.function->getParentOp(), name))
      return name;
  }
}

const Rules kCallRules = {
    {writeCall, Feature::Calls, 1, 1.3, 6},
    {writeOpaqueCall, Feature::OpaqueCalls, 0.6, 1.6},
    {writeFillingCall, Feature::FillingCalls, 1.5, 1.2, 3},
};

} // namespace nestfuzz::generators
