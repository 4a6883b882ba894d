// Loads and stores, and the bounds that they must keep.
#include "oracles/proof/polyhedral/extractor.h"

#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::polyhedral {

using Kind = Node::Kind;
using kernel::AffineKind;

Map Extractor::cellsAt(BufferId buffer, llvm::ArrayRef<Formula> subscripts) {
  Map cells =
      projected(identityOn(isl.universe(depth())), depth(), model.buffers[buffer].outerCoordinates);
  for (const Formula &subscript : subscripts)
    cells = call(isl_map_flat_range_product, cells, call(isl_map_from_pw_aff, subscript));
  return call(isl_map_intersect_domain, cells, place().domain);
}

NodeId Extractor::loadAt(BufferId buffer, const Map &cells) {
  model.accesses.push_back({buffer, here, cells, kNone, current});
  return add({Kind::Load,
              model.nodes[model.buffers[buffer].initial].type,
              here,
              {std::ssize(model.accesses) - 1}});
}

void Extractor::storeAt(BufferId buffer, const Map &cells, NodeId value) {
  // A variable is read only under the guard that it was made under, or else heeds guards itself.
  if (place().guard != kNone && !model.buffers[buffer].isVariable)
    value = select(place().guard, value, loadAt(buffer, cells));
  model.buffers[buffer].stores.push_back(model.accesses.size());
  model.accesses.push_back({buffer, here, cells, value, current});
}

NodeId Extractor::finalContents(BufferId buffer, unsigned dimensions) {
  model.places.push_back({isl.universe(dimensions)});
  llvm::SaveAndRestore<PlaceId> atEnd(here, model.places.size() - 1);
  return loadAt(buffer, identityOn(place().domain));
}

Formula Extractor::checkedSubscript(NodeId subscript, NodeId size, uint32_t bound) {
  Formula value = decide(subscript, "a subscript").value;
  if (!checkedSubscripts.emplace(here, subscript, size).second)
    return value;
  for (uint32_t end : {0, 1}) {
    if (Hazard *hazard = undefinedIf(end == 0 ? value < isl.constant(depth(), 0)
                                              : decide(size, "a size").value <= value)) {
      hazard->access = model.accesses.size();
      hazard->bound = bound == kNone ? kNone : 2 * bound + end;
    }
  }
  return value;
}

/// Gives the buffer's subscripts.
llvm::SmallVector<Formula> Extractor::locate(const View &view, llvm::ArrayRef<NodeId> subscripts) {
  const Storage &storage = storages[view.buffer];
  if (storage.isDead)
    throw GiveUp{"memory is used after its end"};
  undefinedUnless(view.isValid, "a promise");
  bool isOuter = view.isWhole && view.buffer < symbols.buffers.size();
  llvm::SmallVector<Formula> cell;
  for (auto [dimension, subscript, size] : llvm::enumerate(subscripts, view.sizes))
    cell.push_back(
        checkedSubscript(subscript, size, isOuter ? view.buffer * kMaxRank + dimension : kNone));
  if (view.isWhole)
    return cell;

  Nodes inBuffer;
  if (view.hasAxes) {
    for (const View::Axis &axis : view.axes)
      inBuffer.push_back(axis.from == kNone
                             ? axis.origin
                             : sum(axis.origin, product(subscripts[axis.from], axis.step)));
  } else {
    NodeId position = view.offset;
    for (auto [subscript, stride] : llvm::zip_equal(subscripts, view.strides))
      position = sum(position, product(subscript, stride));
    if (position != kNone && !model.nodes[position].cannotWrap())
      throw GiveUp{"an address may wrap around"};
    inBuffer.resize(storage.sizes.size());
    for (size_t dimension = inBuffer.size(); dimension-- > 1;) {
      inBuffer[dimension] = affine(AffineKind::Mod, position, storage.sizes[dimension]);
      position = affine(AffineKind::FloorDiv, position, storage.sizes[dimension]);
    }
    if (!inBuffer.empty())
      inBuffer[0] = position;
    checkedSubscript(position, inBuffer.empty() ? index(1) : storage.sizes[0], kNone);
  }
  cell.clear();
  for (NodeId subscript : inBuffer)
    cell.push_back(call(isl_pw_aff_gist, decide(subscript, "a subscript").value, place().domain));
  return cell;
}

llvm::SmallVector<Map, 1> Extractor::lanesAt(const View &view, llvm::ArrayRef<NodeId> subscripts) {
  Storage &storage = storages[view.buffer];
  if (storage.isTag)
    throw GiveUp{"a tag is accessed"};
  storage.isAccessed = true;
  llvm::SmallVector<Formula> cell = locate(view, subscripts);
  if (storage.type->lanes == 1)
    return {cellsAt(view.buffer, cell)};
  llvm::SmallVector<Map, 1> lanes;
  for (cell.emplace_back(); lanes.size() < storage.type->lanes;) {
    cell.back() = isl.constant(depth(), std::ssize(lanes));
    lanes.push_back(cellsAt(view.buffer, cell));
  }
  return lanes;
}

Nodes Extractor::load(const View &view, llvm::ArrayRef<NodeId> subscripts) {
  Nodes lanes;
  for (const Map &cells : lanesAt(view, subscripts))
    lanes.push_back(loadAt(view.buffer, cells));
  return lanes;
}

void Extractor::store(const View &view, llvm::ArrayRef<NodeId> subscripts,
                      llvm::ArrayRef<NodeId> lanes) {
  if (storages[view.buffer].isConstant)
    throw GiveUp{"a constant global is written"};
  for (auto [cells, lane] : llvm::zip_equal(lanesAt(view, subscripts), lanes))
    storeAt(view.buffer, cells, lane);
}

void Extractor::runVectorAccess(const Instruction &instruction) {
  kernel::Access access{instruction};
  const View &view = viewOf(access.memref());
  const kernel::Type &type = typeOf(access.value());
  if (storages[view.buffer].type->lanes > 1)
    refuse(instruction);
  undefinedUnless(view.isValid, "a promise");
  Nodes first = expressions(access.subscripts());
  for (NodeId subscript : first)
    decide(subscript, "a subscript");
  Value loaded;
  for (uint32_t lane = 0; lane < type.lanes; ++lane) {
    Nodes at = first;
    NodeId isEnabled = access.mask() ? frame[*access.mask()].lanes[lane] : kNone;
    int64_t rest = lane;
    for (size_t axis = type.shape.size(); axis-- > 0; rest /= type.shape[axis]) {
      int64_t dimension = access.dimensionOf(axis);
      if (dimension < 0)
        continue;
      at[dimension] = sum(at[dimension], index(rest % type.shape[axis]));
      if (!model.nodes[at[dimension]].cannotWrap())
        refuse(instruction);
      if (access.pads(axis, rest % type.shape[axis]))
        isEnabled = both(isEnabled, scalar(kernel::ScalarOp::LtS, kTruth,
                                           {at[dimension], view.sizes[dimension]}));
    }
    auto arm = [&](bool isThen) -> Values {
      if (!access.isStore())
        return {{isThen ? load(view, at) : frame[access.padding()].lanes}};
      if (isThen)
        store(view, at, frame[access.value()].lanes[lane]);
      return {};
    };
    for (const Value &value : isEnabled == kNone ? arm(true) : branch(isEnabled, arm))
      loaded.lanes.push_back(value.lanes[0]);
  }
  if (!access.isStore())
    frame[access.value()] = std::move(loaded);
}

} // namespace nestfuzz::polyhedral
