// An instance's memrefs, and the elements that its sites touch.
#include "oracles/analyses/dependence/instance.h"

#include "oracles/proof/smt/operations.h"

#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::dependence {
namespace {

using kernel::Instruction;
using kernel::kDynamic;
using kernel::Opcode;
using kernel::ValueId;
using smt::Range;

constexpr size_t kMaxAlternatives = 16;

/// Whether different subscripts surely name different elements: each stride, from the smallest
/// up, must step over all that the smaller ones reach.
bool hasDistinctElements(const kernel::Type &type) {
  if (type.strides.size() == 1)
    return type.strides[0] != 0;
  if (llvm::all_of(llvm::ArrayRef(type.strides).drop_back(type.strides.empty() ? 0 : 1),
                   [](int64_t stride) { return stride == kDynamic; }))
    return type.strides.empty() || type.strides.back() != 0;
  llvm::SmallVector<std::pair<smt::Integer, smt::Integer>, 4> dimensions;
  for (auto [stride, size] : llvm::zip(type.strides, type.shape)) {
    if (stride == kDynamic)
      return false;
    dimensions.emplace_back(smt::magnitude(stride), size == kDynamic ? smt::kSizeRange.high : size);
  }
  llvm::sort(dimensions);
  smt::Integer reach = 0;
  for (auto [stride, size] : dimensions) {
    if (size > 1 && stride <= reach)
      return false;
    reach += stride * std::max<smt::Integer>(size - 1, 0);
  }
  return true;
}

} // namespace

Views Instance::views(ValueId memref) {
  if (isShared(nest.definitions[memref].scope))
    return first->views(memref);
  if (auto found = memrefs.find(memref); found != memrefs.end())
    return found->second;
  llvm::SaveAndRestore deeper(recursion, recursion + 1);
  return memrefs[memref] = computeViews(memref);
}

Views Instance::computeViews(ValueId memref) {
  auto [instruction, position, scope] = nest.definitions[memref];
  if (recursion > kMaxRecursion)
    return unmodelledViews(memref);
  if (nest.isArgument(memref))
    return {wholeBuffer(memref, universe.arguments[position])};
  Views result;
  if (auto alternatives = alternativesOf(memref)) {
    for (auto [when, source] : *alternatives) {
      for (View &view : views(source)) {
        view.when = terms.both(view.when, when);
        result.push_back(view);
      }
    }
    return result.size() > kMaxAlternatives ? unmodelledViews(memref) : result;
  }
  switch (instruction ? instruction->opcode : Opcode::Branch) {
  case Opcode::Alloc: {
    Term isDefined = Term::True;
    result = {wholeBuffer(memref, evaluate(kernel::Alloc{*instruction}.sizes(), isDefined))};
    result.front().when = isDefined;
    return result;
  }
  case Opcode::Global:
  case Opcode::Opaque:
    return {wholeBuffer(memref, unmodelledSizes(nest.typeOf(memref)))};
  case Opcode::Subview:
  case Opcode::Reinterpret:
  case Opcode::Cast:
    result = views(instruction->operands[0]);
    for (View &view : result)
      derive(view, *instruction);
    return result;
  case Opcode::Promise:
    result = views(instruction->operands[0]);
    for (View &view : result)
      view.when = terms.both(view.when, isKept(*instruction));
    return result;
  default:
    return unmodelledViews(memref);
  }
}

View Instance::wholeBuffer(ValueId memref, llvm::ArrayRef<Term> sizes) {
  const kernel::Type &type = nest.typeOf(memref);
  View view{.root = nest.rootsOf(memref).front(), .layout = smt::Layout::fresh(terms, type, sizes)};
  view.extent = view.layout.extent(terms);
  if (hasDistinctElements(type)) {
    view.axes.emplace();
    for (unsigned dimension = 0; dimension < sizes.size(); ++dimension)
      view.axes->push_back({terms.zero, terms.one, dimension});
  }
  return view;
}

void Instance::derive(View &view, const Instruction &instruction) {
  kernel::Derivation derivation{instruction};
  TermList values = evaluate(derivation.fields(), view.when);
  if (instruction.opcode == Opcode::Reinterpret) {
    view.layout = smt::Layout::reinterpreted(values);
    view.axes.reset();
  }
  if (instruction.opcode != Opcode::Subview) {
    view.when = terms.both(view.when, view.layout.fits(terms, nest.typeOf(instruction.results[0])));
    return;
  }
  size_t rank = view.layout.sizes.size();
  view.when = terms.both(view.when, view.layout.holdsSlice(terms, values));
  view.layout = view.layout.slice(terms, values, derivation.kept());
  if (!view.axes)
    return;
  for (auto &[origin, step, runs] : *view.axes) {
    if (!runs)
      continue;
    origin = terms.add(origin, terms.multiply(step, values[*runs]));
    step = terms.multiply(step, values[2 * rank + *runs]);
    const auto *kept = llvm::find(derivation.kept(), *runs);
    runs = kept == derivation.kept().end()
               ? std::nullopt
               : std::optional<unsigned>(kept - derivation.kept().begin());
  }
}

TermList Instance::unmodelledSizes(const kernel::Type &type) {
  TermList sizes;
  for (int64_t size : type.shape)
    sizes.push_back(size == kDynamic ? universe.unmodelled(Range::ofWidth(64))
                                     : terms.constant(size));
  return sizes;
}

Views Instance::unmodelledViews(ValueId memref) {
  const kernel::Type &type = nest.typeOf(memref);
  View view{.mayBeOld = true, .layout = smt::Layout::fresh(terms, type, unmodelledSizes(type))};
  view.extent = universe.unmodelled(Range::ofWidth(64));
  if (type.offset == kDynamic)
    view.layout.offset = universe.unmodelled(Range::ofWidth(64));
  for (auto [stride, claim] : llvm::zip(view.layout.strides, type.strides))
    if (claim == kDynamic)
      stride = universe.unmodelled(Range::ofWidth(64));
  llvm::ArrayRef<Root> roots = nest.rootsOf(memref);
  Term choice = universe.unmodelled({0, static_cast<smt::Integer>(roots.size())});
  Views result;
  for (auto [index, root] : llvm::enumerate(roots)) {
    view.when = terms.equal(choice, terms.constant(index));
    view.root = root;
    result.push_back(view);
  }
  return result;
}

/// Picks any lane of a vector access. Every lane that may not be padded must be in bounds.
void Instance::addLanes(const Site &site, Touch &touch) {
  kernel::Access access{*site.instruction};
  const kernel::Type &vector = nest.typeOf(access.value());
  for (size_t position = 0; position < vector.shape.size(); ++position) {
    int64_t dimension = access.dimensionOf(position);
    if (dimension < 0)
      continue;
    int64_t lastLane = vector.shape[position] - 1;
    Term start = touch.subscripts[dimension];
    touch.element[dimension] = terms.add(start, terms.variable("lane", {0, lastLane}));
    for (int64_t end : {int64_t{0}, lastLane})
      if (!access.pads(position, end))
        for (View &view : touch.views)
          view.when = terms.both(
              view.when, terms.indexes(terms.add(start, end), view.layout.sizes[dimension]));
  }
  if (access.mask())
    touch.happens = terms.both(touch.happens, terms.equal(universe.unmodelled({0, 1}), terms.one));
}

/// Picks any element of a transfer's source or destination.
void Instance::addFootprint(const Site &site, Touch &touch) {
  const Instruction &transfer = *site.instruction;
  for (int64_t size : nest.typeOf(site.memref()).shape) {
    smt::Integer last = size == kDynamic ? Range::ofWidth(64).high : std::max<int64_t>(size - 1, 0);
    touch.element.push_back(terms.variable("element", {0, last}));
  }
  if (transfer.opcode != Opcode::DmaStart)
    return;
  auto typeOf = [&](unsigned operand) -> const kernel::Type & {
    return nest.typeOf(transfer.operands[operand]);
  };
  kernel::Dma dma{transfer};
  std::array<TermList, 3> subscripts;
  for (auto [operand, values] : llvm::enumerate(subscripts))
    values = evaluate(dma.subscripts(operand), touch.happens);
  const TermList &start = subscripts[site.operand];
  TermList amounts = evaluate(dma.amounts(), touch.happens);
  Term distance = terms.variable("moved", {0, Range::ofWidth(64).high});
  touch.happens = terms.both(touch.happens, terms.less(distance, amounts[0]));
  int64_t space = typeOf(site.operand).memorySpace;
  int64_t otherSpace = typeOf(1 - site.operand).memorySpace;
  if (amounts.size() == 3 && (space == otherSpace || std::min(space, otherSpace) == kDynamic))
    distance = universe.unmodelled(Range::ofWidth(64));
  else if (amounts.size() == 3 && space < otherSpace)
    distance = terms.add(terms.multiply(terms.floorDiv(distance, amounts[2]), amounts[1]),
                         terms.mod(distance, amounts[2]));
  for (View &view : touch.views) {
    Term position = terms.add(view.layout.positionOf(terms, start), distance);
    Term isMoved = terms.equal(view.layout.positionOf(terms, touch.element), position);
    view.when = terms.both(view.when, terms.both(view.layout.holds(terms, start), isMoved));
  }
}

const Touch &Instance::touch(const Site &site) {
  auto [entry, isNew] = touches.try_emplace(&site);
  Touch &touch = entry->second;
  if (!isNew)
    return touch;
  touch.happens = runs(site.scope);
  touch.views = views(site.memref());
  kernel::Access access{*site.instruction};
  if (site.isTransfer())
    addFootprint(site, touch);
  else
    touch.element = touch.subscripts = evaluate(access.subscripts(), touch.happens);
  if (access.isVector())
    addLanes(site, touch);
  for (View &view : touch.views) {
    view.when = terms.both(view.when, view.layout.holds(terms, touch.element));
    if (!view.axes)
      view.when = terms.both(
          view.when, terms.indexes(view.layout.addressOf(terms, touch.element), view.extent));
  }
  return touch;
}

} // namespace nestfuzz::dependence
