#include "oracles/interpreter/machine.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::interpreter {

bool Machine::dmaCells(View view, llvm::ArrayRef<int64_t> first, DmaShape shape, Cells &cells) {
  if (!decide(view.handle()))
    return false;
  if (shape.count == 0)
    return true;
  int64_t start = 0;
  for (auto [dimension, subscript] : llvm::enumerate(first)) {
    if (subscript < 0 || subscript >= view.size(dimension))
      return failIndex(view, dimension, subscript);
    start = addProduct(subscript, start, view.size(dimension));
  }
  int64_t width = run.allocations[view.allocation()].lanesPerElement;
  int64_t elements = view.elementCount();
  for (int64_t moved = 0; moved < shape.count; ++moved) {
    int64_t distance = addProduct(moved % shape.perStride, moved / shape.perStride, shape.stride);
    int64_t position = addProduct(start, distance, 1);
    if (position < 0 || position >= elements) {
      failAt(FaultKind::OutOfBounds,
             llvm::formatv("the transfer reaches element {0} of {1}", position, elements),
             {view.allocation(), -1});
      if (view.rank > 0 && position > 0) {
        run.fault->dimension = 0;
        run.fault->neededSize = view.size(0) + 1;
      }
      return false;
    }
    int64_t element = view.elementAt(position);
    if (element != addProduct(view.elementAt(start), distance, 1))
      return fail(FaultKind::Unsupported, "a DMA's storage order and logical order disagree");
    if (!spend(width))
      return false;
    for (int64_t lane = 0; lane < width; ++lane)
      cells.push_back({view.allocation(), addProduct(lane, element, width)});
  }
  return true;
}

bool Machine::useTag(View view, kernel::Exprs subscripts, Cell &tag) {
  int64_t element = 0;
  if (!locate(view, subscripts, element))
    return false;
  tag = {view.allocation(),
         addProduct(0, element, run.allocations[view.allocation()].lanesPerElement)};
  if (!holds(tag))
    return failCell(tag);
  if (ordering.isUnordered(std::exchange(tags[tag.key()].lastUse, now)))
    return fail(FaultKind::Unsupported, "parallel iterations share a DMA tag");
  // A tag's contents are opaque, so nothing may be held against them.
  if (options.role == Role::Original)
    spreadTaint(run.allocations[tag.allocation].cells[tag.position], {0, Lane::kUninitialised});
  return true;
}

bool Machine::runDmaStart(const Instruction &instruction) {
  View source = view(instruction.operands[0]);
  View destination = view(instruction.operands[1]);
  View tagView = view(instruction.operands[2]);
  const kernel::Type &from = typeOf(instruction.operands[0]);
  const kernel::Type &to = typeOf(instruction.operands[1]);
  if (from.scalar != to.scalar || from.lanes != to.lanes)
    return fail(FaultKind::Unsupported, "a DMA changes the element type");
  kernel::Dma dma{instruction};
  Indices sourceFirst, destinationFirst, numbers;
  Cell tag{};
  if (!indices(dma.subscripts(0), sourceFirst) || !indices(dma.subscripts(1), destinationFirst) ||
      !useTag(tagView, dma.subscripts(2), tag) || !indices(dma.amounts(), numbers))
    return false;
  if (numbers[0] < 0)
    return fail(FaultKind::Undefined, "it moves a negative number of elements");
  DmaShape gather{numbers[0], 1, 1};
  DmaShape scatter = gather;
  if (numbers.size() > 1) {
    if (from.memorySpace == to.memorySpace || from.memorySpace == kernel::kDynamic ||
        to.memorySpace == kernel::kDynamic)
      return fail(FaultKind::Unsupported, "a strided DMA has no slower memory space");
    if (numbers[2] < 1 || numbers[0] % numbers[2] != 0)
      return fail(FaultKind::Undefined, "its elements do not make whole strides");
    (from.memorySpace < to.memorySpace ? gather : scatter) = {numbers[0], numbers[1], numbers[2]};
  }
  if (scatter.count > scatter.perStride && scatter.stride < scatter.perStride &&
      scatter.stride > -scatter.perStride)
    return fail(FaultKind::Undefined, "its strides write an element twice");
  if (tags[tag.key()].isPending)
    return fail(FaultKind::Unsupported, "two DMAs are pending on one tag");
  Cells read, written;
  Transfers transfer;
  if (!dmaCells(source, sourceFirst, gather, read) ||
      !dmaCells(destination, destinationFirst, scatter, written) ||
      !perform(instruction, transfer, [&] { return copyCells(read, written); }))
    return false;
  tags[tag.key()] = {true, transfer, numbers[0], now};
  return true;
}

bool Machine::runDmaWait(const Instruction &instruction) {
  kernel::Dma dma{instruction};
  Cell cell{};
  int64_t count = 0;
  if (!useTag(view(instruction.operands[0]), dma.subscripts(0), cell) ||
      !index(dma.amounts().front(), count))
    return false;
  Tag &tag = tags[cell.key()];
  if (!std::exchange(tag.isPending, false))
    return fail(FaultKind::Undefined, "it waits on a tag with nothing pending");
  if (tag.count != count)
    return fail(FaultKind::Undefined,
                llvm::formatv("it waits for {0} elements of a transfer of {1}", count, tag.count));
  return await(tag.transfer);
}

} // namespace nestfuzz::interpreter
