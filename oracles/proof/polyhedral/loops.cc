// Counted loops, sequential and parallel.
#include "oracles/proof/polyhedral/extractor.h"

namespace nestfuzz::polyhedral {
namespace {

constexpr unsigned kMaxDepth = 16;

} // namespace

NodeId Extractor::enterLoop(const Range &range, kernel::ScalarType type, Loop loop) {
  unsigned outer = depth();
  if (outer == kMaxDepth)
    throw GiveUp{"loops nest deeper than " + std::to_string(kMaxDepth)};
  auto boundOf = [&](NodeId bound) { return lifted(decide(bound, "a bound").value, outer + 1); };
  Formula coordinate = isl.coordinate(outer + 1, outer), start;
  Set domain = lifted(place().domain, outer + 1);
  double lowest = 0, highest = HUGE_VAL;
  for (NodeId lower : range.lower) {
    start = start ? call(isl_pw_aff_max, start, boundOf(lower)) : boundOf(lower);
    lowest = std::max(lowest, magnitudeOf(lower));
  }
  // Counting the iterations saves isl a division.
  bool counts = range.step > 1 && isLinear(start);
  Integer step = isl.integer(range.step);
  loop.variable = counts ? start + coordinate * step : coordinate;
  if (!isLinear(start))
    loop.start = start;
  for (NodeId lower : range.lower)
    domain = domain & (boundOf(lower) <= loop.variable);
  for (NodeId upper : range.upper) {
    domain = domain & (loop.variable < boundOf(upper));
    highest = std::min(highest, magnitudeOf(upper));
  }
  if (range.step > 1 && !counts)
    domain = domain & call(isl_pw_aff_zero_set, call(isl_pw_aff_mod_val, coordinate - start, step));

  Place body{coalesced(symbols.withoutNegativeSizes(domain)), place().loops, place().guard};
  body.loops.push_back(model.loops.size());
  model.loops.push_back(std::move(loop));
  model.places.push_back(std::move(body));
  enter(model.places.size() - 1);
  Node variable{.kind = Node::Kind::Variable,
                .type = type,
                .label = {place().loops.back()},
                .magnitude = std::max({lowest, highest, 1.0})};
  if (type.width < 64 && (type.width == 1 || variable.magnitude > std::ldexp(1.0, type.width - 1)))
    throw GiveUp{"an induction variable is narrower than its bounds"};
  model.mayOverflow |= range.step > 1 && highest + static_cast<double>(range.step) >
                                             std::ldexp(1.0, std::min(type.width - 1, 62));
  return add(variable);
}

void Extractor::runLoop(const Instruction &instruction) {
  kernel::Loop shape{instruction};
  bool isParallel = instruction.opcode == kernel::Opcode::Parallel;
  llvm::SmallVector<Range, 2> ranges;
  for (unsigned dimension = 0; dimension < shape.dimensions(); ++dimension) {
    kernel::LoopBounds bounds = shape.bounds(dimension);
    Range &range = ranges.emplace_back(Range{expressions(bounds.lower), expressions(bounds.upper),
                                             decideConstant(expression(bounds.step), "a step")});
    if (range.step < 1)
      throw GiveUp{"a step is not positive"};
    // The bounds of all dimensions count, even if one is empty.
    if (dimension > 0)
      for (NodeId bound : llvm::concat<NodeId>(range.lower, range.upper))
        decide(bound, "a bound");
  }
  Values initial = valuesOf(instruction.operands);
  Variables carried = declare(initial);
  assign(carried, initial);

  PlaceId outer = here;
  if (isParallel)
    mark("parallel loop");
  Values arguments;
  if (Nodes extents = ranges.empty() ? Nodes() : findExtents(instruction, ranges[0]);
      !extents.empty()) {
    arguments.push_back({{enterNest(extents)}});
    ranges.clear();
  }
  for (auto [dimension, range] : llvm::enumerate(ranges))
    arguments.push_back(
        {{enterLoop(range, typeOf(shape.induction(dimension)).scalar,
                    {&instruction, static_cast<unsigned>(dimension), isParallel})}});
  if (isParallel)
    mark("iteration");
  else
    arguments.append(read(carried));
  Values yielded = runScoped(instruction.regions[0], arguments);
  if (isParallel)
    for (auto [item, total, reduction] :
         llvm::zip_equal(yielded, read(carried), instruction.reductions))
      for (auto [lane, sum] : llvm::zip_equal(item.lanes, total.lanes))
        lane = fold(reduction, sum, lane);
  assign(carried, yielded);
  enter(outer);
  if (isParallel)
    mark("end of parallel loop");
  bind(instruction.results, read(carried));
}

} // namespace nestfuzz::polyhedral
