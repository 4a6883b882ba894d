// Ops that only tell the compiler something about a buffer.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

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

} // namespace

const Rules kHintRules = {{writePrefetch, Feature::Prefetch, 0.2, 1.2}};

} // namespace nestfuzz::generators
