// `async.execute`, and the ways to wait for it.
#include "generators/grammar/grammar.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Gives the op, whose task owns `buffer` and may yield a value.
Operation *writeTask(Site &site, const Buffer &buffer, ValueRange follows) {
  bool yields = site.rng.chance(0.3);
  Operation *task = site.open(
      "async.execute [$0] $1 { async.yield }",
      {Piece(follows), yields ? llvm::formatv("-> !async.value<{0}>", site.element).str() : ""});
  site.within(&task->getRegion(0).front(), [&] {
    site.scope.shares.push_back({buffer.value, buffer.roots, {}, site.scope.parallelDepth});
    site.hot = buffer.roots;
    if (site.tries(Feature::Gpu, 0.7))
      site.write("gpu.memcpy $0, $1 : #0, #1", {buffer.value, site.addArgument(buffer.type())});
    writeStatements(site);
    SmallVector<Value, 1> yielded;
    if (yields)
      yielded.push_back(drawValue(site, site.element, 1));
    finishBlock(site);
    site.block()->back().setOperands(yielded);
  });
  return task;
}

bool writeTasks(Site &site) {
  if (site.scope.parallelDepth > 0 || site.scope.iterations() > 8 ||
      !site.scope.pending.transfers.empty())
    return false;
  Buffer first = drawDense(site, Use::Write);
  SmallVector<Operation *, 2> tasks = {writeTask(site, first, {})};
  if (site.rng.chance(0.35)) {
    tasks.push_back(writeTask(site, first, tasks[0]->getResult(0)));
  } else if (site.rng.chance(0.5)) {
    // A task beside the first must not even read its buffer.
    Buffer second = addBuffer(site, first.type());
    auto visible = site.scope.buffers;
    site.scope.forget(first.roots);
    tasks.push_back(writeTask(site, second, {}));
    site.scope.buffers = visible;
  }
  Value group = site.rng.chance(0.4)
                    ? site.open("async.create_group $0 : !async.group", {site.index(tasks.size())})
                          ->getResult(0)
                    : nullptr;
  for (Operation *task : tasks)
    site.open(group ? "async.add_to_group $0, $1 : #0" : "async.await $0 : #0",
              {task->getResult(0), group});
  if (group)
    site.write("async.await_all $0", {group});
  for (Operation *task : tasks)
    for (Value promised : task->getResults().drop_front())
      site.close(site.open("async.await $0 : #0", {promised}));
  return true;
}

} // namespace

const Rules kTaskRules = {{writeTasks, Feature::Tasks, 5, 1, 6}};

} // namespace nestfuzz::generators
