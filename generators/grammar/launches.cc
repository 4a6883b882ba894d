// `gpu.launch`, whose threads pass values to each other between barriers.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Writes a kernel in which each thread stores only to its own cell of each row.
class Kernel {
public:
  Kernel(Site &site, gpu::LaunchOp launch, Value output, int64_t threads)
      : site(site), thread(launch.getThreadIds().x), threads(threads) {
    rows.push_back({output, launch.getBlockIds().x});
    for (Value memory : launch.getWorkgroupAttributions()) {
      rows.push_back({memory});
      put(rows.back(), convert(site, thread, site.element));
    }
  }

  void write(int64_t steps, bool mayNest) {
    for (; steps > 0; --steps) {
      if (site.rng.chance(0.45))
        barrier();
      if (mayNest && site.rng.chance(0.25))
        writeNested();
      else
        put(pickRow(), drawUpdate(site, get(pickRow())));
    }
  }

  /// Brings what is in workgroup memory to light.
  void finish() {
    for (Row &row : llvm::drop_begin(rows)) {
      Value old = get(rows[0]);
      put(rows[0], combine(site, old, get(row)));
    }
  }

private:
  struct Row {
    Value memref, block;
    /// Since the last barrier.
    bool isWritten = false, isReadAcross = false;
  };

  Row &pickRow() { return rows[site.rng.below(rows.size())]; }

  static SmallVector<Value, 2> subscriptsOf(const Row &row, Value cell) {
    return row.block ? SmallVector<Value, 2>{row.block, cell} : SmallVector<Value, 2>{cell};
  }

  void barrier() {
    site.make<gpu::BarrierOp>();
    for (Row &row : rows)
      row.isWritten = row.isReadAcross = false;
  }

  Value get(Row &row) {
    Value cell = thread;
    if (site.rng.chance(0.6)) {
      if (row.isWritten)
        barrier();
      row.isReadAcross = true;
      cell = site.rng.chance(0.3) ? site.index(site.rng.below(threads))
                                  : site.make<arith::SubIOp>(site.index(threads - 1), thread);
    }
    return site.make<memref::LoadOp>(row.memref, subscriptsOf(row, cell));
  }

  void put(Row &row, Value value) {
    if (row.isReadAcross)
      barrier();
    row.isWritten = true;
    site.make<memref::StoreOp>(value, row.memref, subscriptsOf(row, thread));
  }

  /// All threads take the same path, which may run the body any number of times.
  void writeNested() {
    Block *body =
        site.rng.chance(0.6)
            ? site.open<scf::ForOp>(site.index(0), drawBoundedSymbol(site, {0, 3}), site.index(1))
                  .getBody()
            : site.open<scf::IfOp>(TypeRange(), site.addArgument(site.builder.getI1Type()), false)
                  .thenBlock();
    SmallVector<Row, 3> before = rows;
    site.within(body, [&] {
      write(site.rng.between(1, 2), /*mayNest=*/false);
      if (isa<scf::ForOp>(body->getParentOp()))
        barrier();
    });
    for (auto [row, old] : llvm::zip(rows, before)) {
      row.isWritten |= old.isWritten;
      row.isReadAcross |= old.isReadAcross;
    }
  }

  Site &site;
  Value thread;
  int64_t threads;
  SmallVector<Row, 3> rows;
};

bool writeLaunch(Site &site) {
  if (site.scope.parallelDepth > 0 || site.scope.iterations() > 4)
    return false;
  int64_t blocks = site.rng.between(1, 2), threads = site.rng.between(2, 4);
  Buffer output = addBuffer(site, memrefType({blocks, threads}, site.element));
  auto space = gpu::AddressSpaceAttr::get(site.builder.getContext(), gpu::AddressSpace::Workgroup);
  Value one = site.index(1);
  auto launch =
      site.open<gpu::LaunchOp>(site.index(blocks), one, one, site.index(threads), one, one);
  for (int64_t count = site.rng.between(0, 2); count > 0; --count)
    launch.addWorkgroupAttribution(MemRefType::get({threads}, site.element, AffineMap(), space),
                                   site.location);
  Block *body = &launch.getBody().front();
  OpBuilder::atBlockEnd(body).create<gpu::TerminatorOp>(site.location);
  site.scope.forget(output.roots);
  site.within(body, [&] {
    llvm::erase_if(site.scope.buffers, [&](const Buffer &buffer) { return buffer.block == body; });
    Kernel kernel(site, launch, output.value, threads);
    kernel.write(site.rng.between(1, 4), /*mayNest=*/true);
    kernel.finish();
  });
  site.scope.buffers.push_back(output);
  return true;
}

} // namespace

const Rules kLaunchRules = {{writeLaunch, Feature::Launches, 6, 0.5, 4}};

} // namespace nestfuzz::generators
