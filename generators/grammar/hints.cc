// Ops and attributes that only tell the compiler something about a buffer.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

bool writePrefetch(Site &site) {
  std::optional<Access> access = drawAccess(site, Use::Read, site.element);
  if (!access || access->subscripts.empty())
    return false;
  BoundMap bound = site.bind(access->subscripts);
  bool isWrite = site.rng.chance(0.3);
  site.make<affine::AffinePrefetchOp>(access->buffer.value, bound.map,
                                      ArrayRef<Value>(bound.operands), isWrite,
                                      unsigned(site.rng.below(4)), /*isDataCache=*/true);
  return true;
}

/// Assumes of a local buffer no more than its allocation grants.
bool writeAssumedAlignment(Site &site) {
  std::optional<Buffer> buffer = pickBuffer(site, [&](const Buffer &candidate) {
    return isa_and_present<memref::AllocOp, memref::AllocaOp>(candidate.value.getDefiningOp()) &&
           candidate.isDense() && site.scope.pinsOf(candidate).empty();
  });
  if (!buffer)
    return false;
  buffer->value.getDefiningOp()->setAttr("alignment", site.builder.getI64IntegerAttr(64));
  OperationState state(site.location, memref::AssumeAlignmentOp::getOperationName());
  state.addOperands(buffer->value);
  state.addAttribute("alignment", site.builder.getI32IntegerAttr(site.rng.pick({8, 16, 64})));
  if (!state.name.hasTrait<OpTrait::ZeroResults>())
    state.addTypes(buffer->type());
  site.make(state);
  site.hot = buffer->roots;
  return writeStore(site);
}

} // namespace

void setIfKnown(Operation *op, StringRef name, Attribute value) {
  if (llvm::is_contained(op->getName().getAttributeNames(), name))
    op->setAttr(name, value);
}

void drawAlignment(Site &site, Operation *op) {
  if (!site.tries(Feature::Alignment, 0.6))
    return;
  int64_t bytes = site.rng.pick({16, 64});
  if (isa<memref::LoadOp, memref::StoreOp>(op)) {
    auto buffer = cast<MemRefType>(op->getOperand(isa<memref::StoreOp>(op)).getType());
    // The oracles know addresses only in strided layouts.
    if (!isa<StridedLayoutAttr>(buffer.getLayout()) && !buffer.getLayout().isIdentity())
      return;
    Type type = buffer.getElementType();
    bytes = type.isIndex() ? 8 : type.getIntOrFloatBitWidth() / 8;
  }
  setIfKnown(op, "alignment", site.builder.getI64IntegerAttr(bytes));
}

const Rules kHintRules = {
    {writePrefetch, Feature::Prefetch, 0.2, 1.2},
    {writeAssumedAlignment, Feature::Alignment, 3, 1.5, 2},
};

} // namespace nestfuzz::generators
