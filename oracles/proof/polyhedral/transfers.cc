// Transfers that end before anything else happens, which are loops of loads and stores.
#include "oracles/proof/polyhedral/extractor.h"

namespace nestfuzz::polyhedral {

void Extractor::runCopy(const Instruction &instruction) {
  const View &source = viewOf(instruction.operands[0]);
  const View &destination = viewOf(instruction.operands[1]);
  if (source.buffer == destination.buffer ||
      storages[source.buffer].type->lanes != storages[destination.buffer].type->lanes)
    refuse(instruction);
  undefinedUnless(both(source.isValid, destination.isValid), "a promise");
  for (auto [from, to] : llvm::zip_equal(source.sizes, destination.sizes))
    undefinedUnless(scalar(kernel::ScalarOp::Eq, kTruth, {from, to}), "a size");
  PlaceId outer = here;
  Nodes at;
  for (NodeId size : source.sizes)
    at.push_back(enterLoop({{index(0)}, {size}}, kIndex, {}));
  store(destination, at, load(source, at));
  enter(outer);
}

/// All of the buffer behind `view`, as one row.
Extractor::View Extractor::rowMajor(const View &view) {
  const Storage &storage = storages[view.buffer];
  if (!storage.type->strides.empty() || storage.type->offset != 0)
    throw GiveUp{"a buffer with a layout is reshaped"};
  NodeId count = index(1);
  for (auto [dimension, size] : llvm::enumerate(storage.sizes)) {
    if (dimension > 0 && literalOf(size).value_or(0) < 1)
      throw GiveUp{"a buffer with dynamic rows is reshaped"};
    count = product(count, size);
  }
  return {view.buffer, {count}, index(0), {index(1)}, /*hasAxes=*/false, {}, /*isWhole=*/false};
}

void Extractor::runDma(const Instruction &start, const Instruction *wait) {
  if (!wait || wait->opcode != kernel::Opcode::DmaWait || wait->flags != 0 ||
      wait->operands[0] != start.operands[2] || isInParallel())
    refuse(start);
  kernel::Dma shape{start};
  const View &source = viewOf(start.operands[0]), &destination = viewOf(start.operands[1]);
  const View &tag = viewOf(start.operands[2]);
  const kernel::Type &from = typeOf(start.operands[0]), &to = typeOf(start.operands[1]);
  Nodes amounts = expressions(shape.amounts()), slot = expressions(shape.subscripts(2));
  Storage &tags = storages[tag.buffer];
  auto isPlain = [](const View &view) { return view.isWhole && view.isValid == kNone; };
  if (!isPlain(source) || !isPlain(destination) || !isPlain(tag) ||
      source.buffer == destination.buffer || from.scalar != to.scalar || from.lanes != to.lanes ||
      tags.isAccessed || tag.buffer < symbols.buffers.size() ||
      expressions(kernel::Dma{*wait}.subscripts(0)) != slot ||
      expressions(kernel::Dma{*wait}.amounts())[0] != amounts[0])
    refuse(start);
  tags.isTag = true;
  locate(tag, slot);
  awaited = wait;

  Formula count = decide(amounts[0], "the size of a DMA").value, zero = isl.constant(depth(), 0);
  undefinedIf(count < zero);
  int64_t stride = 1, perStride = 1;
  if (amounts.size() > 1) {
    stride = decideConstant(amounts[1], "the stride of a DMA");
    perStride = decideConstant(amounts[2], "the stride of a DMA");
    if (from.memorySpace == to.memorySpace || from.memorySpace == kernel::kDynamic ||
        to.memorySpace == kernel::kDynamic || perStride < 1 || stride < perStride)
      refuse(start);
    undefinedIf(zero < call(isl_pw_aff_mod_val, count, isl.integer(perStride)));
  }
  std::array<Nodes, 2> firsts = {expressions(shape.subscripts(0)),
                                 expressions(shape.subscripts(1))};
  for (NodeId subscript : llvm::concat<NodeId>(firsts[0], firsts[1]))
    decide(subscript, "a subscript");

  PlaceId outer = here;
  NodeId rows = affine(kernel::AffineKind::FloorDiv, amounts[0], index(perStride));
  NodeId row = enterLoop({{index(0)}, {rows}}, kIndex, {});
  NodeId column =
      perStride > 1 ? enterLoop({{index(0)}, {index(perStride)}}, kIndex, {}) : index(0);
  auto positionIn = [&](const View &view, const Nodes &first, bool isStrided) {
    NodeId position = sum(product(row, index(isStrided ? stride : perStride)), column);
    for (auto [subscript, size, step] : llvm::zip_equal(first, view.sizes, view.strides)) {
      checkedSubscript(subscript, size, kNone);
      position = sum(position, product(subscript, step));
    }
    return position;
  };
  bool gathers = from.memorySpace < to.memorySpace;
  View read = rowMajor(source), written = rowMajor(destination);
  Nodes lanes = load(read, positionIn(source, firsts[0], gathers));
  store(written, positionIn(destination, firsts[1], !gathers), lanes);
  enter(outer);
}

} // namespace nestfuzz::polyhedral
