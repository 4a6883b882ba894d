// Views, which turn their subscripts into those of a buffer.
#include "oracles/proof/polyhedral/extractor.h"

namespace nestfuzz::polyhedral {

using kernel::kDynamic;

Extractor::View Extractor::subview(const Instruction &instruction) {
  kernel::Derivation shape{instruction};
  const View &source = viewOf(shape.source());
  Nodes fields = expressions(shape.fields());
  size_t rank = source.sizes.size();
  llvm::ArrayRef<NodeId> offsets = llvm::ArrayRef(fields).take_front(rank),
                         sizes = llvm::ArrayRef(fields).slice(rank, rank),
                         steps = llvm::ArrayRef(fields).take_back(rank);
  auto valueOf = [&](NodeId node) { return withoutPoison(node, "a slice").value; };
  // A slice of a view that is poison is poison too, wherever it lies.
  Set isChecked = source.isValid == kNone ? isl.universe(depth())
                                          : withoutPoison(source.isValid, "a promise").holds;
  Formula zero = isl.constant(depth(), 0);
  Set hasElements = isChecked, leaves;
  View view = source;
  for (size_t dimension = 0; dimension < rank; ++dimension) {
    Formula size = valueOf(sizes[dimension]), first = valueOf(offsets[dimension]);
    Formula last = first + (size - isl.constant(depth(), 1)) *
                               isl.integer(decideConstant(steps[dimension], "a slice's stride"));
    Formula end = valueOf(source.sizes[dimension]);
    undefinedIf((size < zero) & isChecked);
    valueOf(steps[dimension]);
    hasElements = hasElements & (zero < size);
    leaves = either(leaves, (first < zero) | (last < zero) | (end <= first) | (end <= last));
    if (!llvm::is_contained(shape.kept(), static_cast<int64_t>(dimension)) &&
        literalOf(sizes[dimension]) != 1)
      refuse(instruction);
    view.offset = sum(view.offset, product(offsets[dimension], source.strides[dimension]));
  }
  if (leaves)
    undefinedIf(leaves & hasElements);

  view.isWhole = false;
  view.sizes.clear();
  view.strides.clear();
  for (int64_t dimension : shape.kept()) {
    view.sizes.push_back(sizes[dimension]);
    view.strides.push_back(product(steps[dimension], source.strides[dimension]));
  }
  for (View::Axis &axis : view.axes) {
    if (axis.from == kNone)
      continue;
    const int64_t *kept = llvm::find(shape.kept(), axis.from);
    axis = {sum(axis.origin, product(offsets[axis.from], axis.step)),
            product(steps[axis.from], axis.step),
            kept == shape.kept().end() ? kNone
                                       : static_cast<uint32_t>(kept - shape.kept().begin())};
  }
  return view;
}

Extractor::View Extractor::reinterpreted(const Instruction &instruction) {
  kernel::Derivation shape{instruction};
  const View &source = viewOf(shape.source());
  const kernel::Type &type = typeOf(instruction.results[0]);
  const kernel::Type &whole = *storages[source.buffer].type;
  if (type.scalar != whole.scalar || type.lanes != whole.lanes)
    refuse(instruction);
  View view = rowMajor(source);
  Nodes fields = expressions(shape.fields());
  view.offset = fields[0];
  view.sizes.assign(fields.begin() + 1, fields.begin() + 1 + type.shape.size());
  view.strides.assign(fields.end() - type.shape.size(), fields.end());
  for (NodeId field : fields) {
    withoutPoison(field, "a view");
    model.mayOverflow |= !model.nodes[field].cannotWrap();
  }
  view.isValid = source.isValid;
  for (NodeId size : view.sizes)
    if (literalOf(size).value_or(-1) < 0)
      view.isValid = both(view.isValid, scalar(kernel::ScalarOp::GeS, kTruth, {size, index(0)}));
  return claimed(std::move(view), type, /*checksLayout=*/true);
}

/// The sizes that `type` claims may be false. Its layout must be true on its face.
Extractor::View Extractor::claimed(View view, const kernel::Type &type, bool checksLayout) {
  auto require = [&](NodeId claim, NodeId field) {
    if (checksLayout && claim != field)
      throw GiveUp{"a type claims a layout that may be false"};
  };
  if (type.offset != kDynamic)
    require(index(type.offset), view.offset);
  NodeId dense = index(1);
  for (size_t dimension = view.sizes.size(); dimension-- > 0;) {
    if (type.strides.empty() || type.strides[dimension] != kDynamic)
      require(type.strides.empty() ? dense : index(type.strides[dimension]),
              view.strides[dimension]);
    NodeId &size = view.sizes[dimension];
    dense = product(dense, size);
    if (type.shape[dimension] != kDynamic && literalOf(size) != type.shape[dimension])
      view.isValid = both(
          view.isValid, scalar(kernel::ScalarOp::Eq, kTruth, {size, index(type.shape[dimension])}));
  }
  return view;
}

Extractor::View Extractor::cast(const Instruction &instruction) {
  kernel::ValueId source = kernel::Derivation{instruction}.source();
  const kernel::Type &from = typeOf(source), &to = typeOf(instruction.results[0]);
  if (from.scalar != to.scalar || from.lanes != to.lanes || from.shape.size() != to.shape.size())
    refuse(instruction);
  const View &view = viewOf(source);
  const kernel::Type &whole = *storages[view.buffer].type;
  return claimed(view, to,
                 !view.isWhole || whole.strides != to.strides || whole.offset != to.offset);
}

std::optional<NodeId> Extractor::describe(const Instruction &instruction) {
  kernel::Describe shape{instruction};
  const std::optional<View> &view = frame[shape.memref()].view;
  if (!view)
    return std::nullopt;
  NodeId field = kNone;
  std::optional<int64_t> dimension = literalOf(expression(shape.dimension()));
  if (!dimension)
    return std::nullopt;
  if (shape.field() == kernel::Field::Offset) {
    field = view->offset;
  } else if (shape.field() == kernel::Field::Address) {
    if (view->buffer < symbols.buffers.size() && !symbols.buffers[view->buffer].global)
      field = addPure({.kind = Node::Kind::Address,
                       .type = kIndex,
                       .label = {view->buffer},
                       .magnitude = 0x1p61});
  } else if (shape.field() == kernel::Field::Size || shape.field() == kernel::Field::Stride) {
    const Nodes &fields = shape.field() == kernel::Field::Size ? view->sizes : view->strides;
    if (dimension >= 0 && dimension < std::ssize(fields))
      field = fields[*dimension];
  }
  // The interpreter's products of sizes wrap around, where the model's are exact.
  if (field == kNone || (shape.field() != kernel::Field::Size && !model.nodes[field].cannotWrap()))
    return std::nullopt;
  return view->isValid == kNone ? field : select(view->isValid, field, poison(kIndex));
}

} // namespace nestfuzz::polyhedral
