// When transfers are waited for: at once, later, in a nested block, or in the next iteration.
#include "generators/grammar/grammar.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

void waitFor(Site &site, Transfer transfer) {
  if (transfer.engine == Engine::Dma)
    waitForDma(site, transfer);
  else if (transfer.engine == Engine::Gpu)
    waitForGpu(site, transfer);
  else
    waitForAcc(site, transfer);
  if (Roots roots = transfer.writes ? transfer.writes : transfer.reads)
    site.hot = roots | (site.rng.chance(0.3) ? transfer.reads : 0);
}

/// Mostly reads what the last wait delivered, or writes what it released.
void useTransferred(Site &site) {
  Use use = site.rng.chance(0.7) ? Use::Read : Use::Write;
  std::optional<Buffer> buffer = pickBuffer(site, [&](const Buffer &candidate) {
    return (candidate.roots & site.hot) && site.scope.allows(candidate, use);
  });
  if (!buffer || site.rng.chance(0.25))
    return;
  Access access{*buffer, drawSubscriptsIn(site, *buffer, buffer->element())};
  if (use == Use::Read)
    keep(site, load(site, access, buffer->element()));
  else
    store(site, access, drawValue(site, buffer->element(), 0));
}

/// A loop in which each iteration waits for the one pending transfer, works, and starts it again.
void writeRelay(Site &site, const Starter &restart) {
  auto &transfers = site.scope.pending.transfers;
  Engine engine = transfers[0].engine;
  SmallVector<Value, 1> token(engine == Engine::Gpu, transfers[0].handle);
  Block *body = openLoop(site, drawBounds(site), token);
  site.within(body, [&] {
    llvm::SaveAndRestore holds(site.holdsOuter, true);
    llvm::SaveAndRestore<decltype(site.spareTags)> tagsStayOutside(site.spareTags, {});
    transfers[0].block = body;
    waitFor(site, transfers[0]);
    site.spareTags.clear();
    useTransferred(site);
    writeStatements(site);
    finishBlock(site);
    restart();
    if (engine == Engine::Gpu)
      body->back().setOperands(transfers.back().handle);
    // Whatever else the start left pending precedes this transfer and ends with it.
    transfers.erase(transfers.begin(), transfers.end() - 1);
  });
  site.close(body->getParentOp());
}

bool writeWait(Site &site) {
  const Transfer *transfer =
      pickWeighted(site.rng, site.scope.pending.transfers, [&](const Transfer &candidate) {
        return !candidate.foreign && !candidate.finishedIn && site.scope.parallelDepth == 0 &&
               (candidate.engine != Engine::Dma || canRunOnce(site, candidate.block));
      });
  if (!transfer)
    return false;
  waitFor(site, *transfer);
  useTransferred(site);
  return true;
}

} // namespace

bool writeTransfer(Site &site, function_ref<Starter()> plan) {
  if (site.scope.parallelDepth > 0)
    return false;
  auto &transfers = site.scope.pending.transfers;
  Starter start = plan();
  bool isAlone = transfers.empty();
  start();
  if (!site.tries(Feature::LateWaits, 0.75)) {
    drain(site);
    useTransferred(site);
  } else if (isAlone && transfers.size() == 1 && site.depth() < site.policy.maxDepth &&
             site.rng.chance(0.2)) {
    writeRelay(site, start);
  }
  return true;
}

void drain(Site &site) {
  auto &transfers = site.scope.pending.transfers;
  auto isDue = [&](const Transfer &t) { return !t.foreign && t.block == site.block(); };
  // The latest first, since its token may stand for the earlier ones.
  for (auto due = llvm::find_if(llvm::reverse(transfers), isDue); due != transfers.rend();
       due = llvm::find_if(llvm::reverse(transfers), isDue))
    waitFor(site, *due);
}

const Rules kTransferRules = {{writeWait, Feature::LateWaits, 0.8, 6, INT_MIN}};

} // namespace nestfuzz::generators
