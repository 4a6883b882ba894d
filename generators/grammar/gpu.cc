// gpu transfers and the tokens that order them.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using Tokens = SmallVector<Value, 2>;

Type tokenType(Site &site) { return gpu::AsyncTokenType::get(site.builder.getContext()); }

Value pickToken(Site &site) {
  const Value *token = pickWeighted(site.rng, site.scope.values, [](Value value) {
    return isa<gpu::AsyncTokenType>(value.getType());
  });
  return token ? *token : nullptr;
}

/// The tokens that an op must follow to use these buffers, and perhaps one that it need not.
Tokens drawDependencies(Site &site, Roots read, Roots written) {
  Tokens tokens;
  for (const Transfer &transfer : site.scope.pending.transfers)
    if (transfer.engine == Engine::Gpu && transfer.conflictsWith(read, written))
      tokens.push_back(transfer.handle);
  if (Value extra = site.rng.chance(tokens.empty() ? 0.6 : 0.15) ? pickToken(site) : nullptr)
    tokens.push_back(extra);
  if (tokens.size() > 1 && site.rng.chance(0.4))
    return {site.make<gpu::WaitOp>(tokenType(site), tokens).getAsyncToken()};
  return tokens;
}

Type drawResultType(Site &site) {
  return !site.tries(Feature::BlockingGpu, 1) && site.rng.chance(0.8) ? tokenType(site) : Type();
}

Buffer allocate(Site &site, MemRefType type) {
  Tokens tokens = drawDependencies(site, 0, 0);
  Value buffer = site.make<gpu::AllocOp>(type, drawResultType(site), tokens, ValueRange(),
                                         ValueRange(), /*hostShared=*/false)
                     .getMemref();
  site.owned.push_back(buffer);
  return *site.scope.findBuffer(buffer);
}

Starter planGpu(Site &site) {
  Buffer source = drawDense(site, Use::Read, Engine::Gpu);
  Buffer target = site.rng.chance(0.35) ? allocate(site, source.type())
                                        : drawPartner(site, source, Use::Write, Engine::Gpu);
  Type result = drawResultType(site);
  if (site.rng.chance(0.25)) {
    Value value = drawValue(site, target.element(), 0);
    return [=, &site] {
      site.make<gpu::MemsetOp>(result, drawDependencies(site, 0, target.roots), target.value,
                               value);
    };
  }
  return [=, &site] {
    site.make<gpu::MemcpyOp>(result, drawDependencies(site, source.roots, target.roots),
                             target.value, source.value);
  };
}

bool writeGpu(Site &site) {
  return writeTransfer(site, [&] { return planGpu(site); });
}

bool writeGpuJoin(Site &site) {
  if (site.scope.parallelDepth > 0)
    return false;
  Tokens tokens;
  for (int count = site.rng.below(3); count > 0; --count)
    if (Value token = pickToken(site))
      tokens.push_back(token);
  site.make<gpu::WaitOp>(drawResultType(site), tokens);
  return true;
}

} // namespace

void waitForGpu(Site &site, const Transfer &transfer) {
  Tokens tokens = {transfer.handle};
  if (Value extra = site.rng.chance(0.15) ? pickToken(site) : nullptr)
    tokens.insert(tokens.begin() + site.rng.below(2), extra);
  if (site.rng.chance(0.12))
    tokens = {site.make<gpu::WaitOp>(tokenType(site), tokens).getAsyncToken()};
  site.make<gpu::WaitOp>(Type(), tokens);
}

void freeOnGpu(Site &site, const Buffer &buffer) {
  Tokens tokens = drawDependencies(site, 0, buffer.roots);
  site.make<gpu::DeallocOp>(drawResultType(site), tokens, buffer.value);
}

const Rules kGpuRules = {
    {writeGpu, Feature::Gpu, 3, 1.6, 2},
    {writeGpuJoin, Feature::Gpu, 0.6, 0.3},
};

} // namespace nestfuzz::generators
