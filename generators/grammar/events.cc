// What the world sees of a function besides its results: prints, assertions and freed arguments.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

bool writePrint(Site &site) {
  if (site.rng.chance(0.25))
    site.make<vector::PrintOp>(StringRef(site.rng.pick({"yes", "no"})));
  else
    site.make<vector::PrintOp>(drawValue(site, drawElementType(site), 1));
  return true;
}

/// One that holds on most inputs, lest the rest of the program never run.
bool writeAssertion(Site &site) {
  if (site.scope.parallelDepth > 0 || !site.scope.pending.transfers.empty())
    return false;
  Value holds;
  if (site.hasUnsafeData() || isFloat(site.element) || site.rng.chance(0.4)) {
    holds = site.addArgument(site.builder.getI1Type());
  } else {
    Value value = drawValue(site, site.element, 0);
    holds = site.make<arith::CmpIOp>(arith::CmpIPredicate::ne, value,
                                     site.constant(site.element, site.rng.below(4)));
  }
  site.make<cf::AssertOp>(holds, "failed");
  return true;
}

} // namespace

void freeArgument(Site &site) {
  std::optional<Buffer> buffer = pickBuffer(site, [&](const Buffer &candidate) {
    return isa<BlockArgument>(candidate.value) && candidate.type().getLayout().isIdentity() &&
           site.mapped.empty();
  });
  auto release = [&] { site.make<memref::DeallocOp>(buffer->value); };
  if (buffer && site.rng.chance(0.5))
    site.within(openPlainIf(site), release);
  else if (buffer)
    release();
}

const Rules kEventRules = {
    {writePrint, Feature::Prints, 0.6, 1.6},
    {writeAssertion, Feature::Assertions, 0.8, 1.6},
};

} // namespace nestfuzz::generators
