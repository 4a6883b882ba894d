// Proof by induction, for programs whose loops correspond one to one.
//
// Take two loops with the same bounds, and as their state the carried values and the buffers from
// outside that they write. If the states are equal on entry, and any one iteration takes equal
// states to equal states, they are equal afterwards. So both programs run one iteration on the same
// unknown state, and go on from another. A state that may differ is a fault of the result.
#include "oracles/proof/equivalence/encoder.h"

#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::equivalence {
namespace {

constexpr GiveUp kMismatch{"the loops do not correspond"};

std::string nameIn(size_t summary, const llvm::Twine &part) {
  return ("loop" + llvm::Twine(summary) + "." + part).str();
}

Contents unknownContents(Problem &problem, const std::string &name, unsigned width,
                         bool isOriginal) {
  return Contents([&terms = problem.terms, isOriginal, bits = problem.function(name, width),
                   taint = problem.function(name + ".taint", 1)](Term address) {
    auto has = [&](Term kind) {
      return smt::truthOfLane(terms, terms.apply(taint, address, kind));
    };
    return Lane{terms.apply(bits, address, terms.zero), isOriginal ? has(terms.zero) : Term::False,
                has(terms.one)};
  });
}

} // namespace

size_t Encoder::openSummary(const Instruction &loop, llvm::ArrayRef<Trips> trips) {
  TermList shape = {guard};
  auto addNumber = [&](auto number) {
    shape.push_back(terms.constant(static_cast<Integer>(number)));
  };
  addNumber(loop.opcode);
  addNumber(trips.size());
  for (const Trips &dimension : trips) {
    addNumber(dimension.uppers.size());
    shape.append({dimension.lower, dimension.step});
    shape.append(dimension.uppers);
  }
  for (auto [op, flags] : loop.reductions) {
    addNumber(op);
    addNumber(flags);
  }
  for (ValueId result : loop.results) {
    const kernel::Type &type = typeOf(result);
    if (type.kind != kernel::TypeKind::Lanes)
      throw GiveUp{"a loop carries a memref or a token"};
    addNumber(type.lanes);
    addNumber(type.scalar.kind);
    addNumber(type.scalar.width);
  }
  size_t index = summaryCount++;
  if (isOriginal()) {
    LoopSummary &summary = behaviour.summaries.emplace_back(LoopSummary{shape});
    problem.spend(behaviour.buffers.size());
    if (auto names = written.find(&loop); names != written.end())
      for (const Buffer &buffer : behaviour.buffers)
        if (names->second.contains(buffer.name))
          summary.written.insert(buffer.name);
  }
  if (original && (index >= original->summaries.size() || summaryAt(index).shape != shape))
    throw GiveUp(kMismatch);
  return index;
}

Buffer &Encoder::bufferCalled(const std::string &name) {
  auto named = [&](const Buffer &buffer) { return buffer.name == name; };
  auto found = llvm::find_if(behaviour.buffers, named);
  if (found == behaviour.buffers.end())
    throw GiveUp(kMismatch);
  return *found;
}

void Encoder::matchState(size_t index, LoopState LoopSummary::*moment, const Values &carried) {
  LoopState state;
  for (const Value &value : carried)
    state.carried.append(value.lanes);
  for (const std::string &name : summaryAt(index).written)
    state.buffers.push_back(bufferCalled(name).contents);
  if (isOriginal()) {
    behaviour.summaries[index].*moment = std::move(state);
    return;
  }
  Comparison comparison(problem);
  comparison.compareExactly(summaryAt(index).*moment, state, guard);
  failOnAny(comparison.differences);
}

/// Buffers are forgotten even where the guard is false, so they must be equal there too.
void Encoder::failOnAny(llvm::ArrayRef<Term> differences) {
  llvm::SaveAndRestore everywhere(guard, Term::True);
  for (Term difference : differences)
    fail(difference);
  if (guard == Term::False)
    throw GiveUp(kMismatch);
}

Values Encoder::forgetState(size_t index, const char *moment, llvm::ArrayRef<ValueId> carried) {
  for (const std::string &name : summaryAt(index).written) {
    Buffer &buffer = bufferCalled(name);
    buffer.contents =
        unknownContents(problem, nameIn(index, moment + name), buffer.scalar.width, isOriginal());
  }
  Values values;
  for (auto [position, id] : llvm::enumerate(carried)) {
    const kernel::Type &type = typeOf(id);
    Contents unknown = unknownContents(problem, nameIn(index, moment + llvm::Twine(position)),
                                       type.scalar.width, isOriginal());
    Value &value = values.emplace_back();
    for (uint32_t lane = 0; lane < type.lanes; ++lane)
      value.lanes.push_back(unknown.read(problem, terms.constant(lane)));
  }
  return values;
}

void Encoder::runAnyIteration(const Instruction &loop, llvm::ArrayRef<Trips> trips, size_t index) {
  kernel::Loop shape{loop};
  for (auto [dimension, range] : llvm::enumerate(trips)) {
    Term span = terms.subtract(smt::leastOf(terms, range.uppers), range.lower);
    Term lastTrip = terms.max(terms.floorDiv(terms.add(span, -1), range.step), terms.zero);
    Term trip = problem.variable(nameIn(index, "trip" + llvm::Twine(dimension)),
                                 {0, std::clamp<Integer>(range.most - 1, 0, INT64_MAX)});
    lanes(shape.induction(dimension)) = {
        {terms.add(range.lower, terms.multiply(terms.min(trip, lastTrip), range.step))}};
  }
  bind(shape.carried(), forgetState(index, "in.", shape.carried()));
  Yielded yielded = runScope(loop.regions[0]);
  if (!yielded)
    throw GiveUp{"every iteration of a loop is undefined"};
  matchState(index, &LoopSummary::afterIteration, *yielded);
}

void Encoder::summarise(const Instruction &loop, llvm::ArrayRef<Trips> trips) {
  size_t index = openSummary(loop, trips);
  matchState(index, &LoopSummary::entry, valuesOf(loop.operands));
  Surroundings before{ordering.pending(), queues, mappings};
  std::vector<Event> events = std::exchange(behaviour.events, {});
  Term eventsBefore = std::exchange(eventCount, terms.zero);
  Term wasAlive = behaviour.isAlive;
  Term runs = Term::True;
  for (const Trips &dimension : trips)
    runs = terms.both(runs, includes(dimension, dimension.lower));

  openSummaries.push_back({loop, index, static_cast<BufferId>(behaviour.buffers.size())});
  if (loop.opcode == Opcode::Parallel) {
    ordering.enterParallel();
    ordering.beginIteration();
  }
  under(runs, [&] { runAnyIteration(loop, trips, index); });
  if (loop.opcode == Opcode::Parallel)
    ordering.leaveParallel();
  openSummaries.pop_back();
  requireRestored(before);

  std::swap(events, behaviour.events);
  eventCount = eventsBefore;
  // An assertion that fails in only one program is a difference in the events.
  Term isAlive = std::exchange(behaviour.isAlive, wasAlive);
  if (!events.empty())
    addEvent({nameIn(index, "events")});
  if (isOriginal()) {
    behaviour.summaries[index].events = std::move(events);
  } else {
    Comparison comparison(problem);
    comparison.compare(summaryAt(index).events, events);
    failOnAny(comparison.differences);
  }
  // It may fail in any other iteration too.
  if (isAlive != wasAlive)
    behaviour.isAlive = terms.both(
        isAlive, terms.equal(problem.variable(nameIn(index, "ends"), {0, 1}), terms.one));
  bind(loop.results, forgetState(index, "out.", loop.results));
}

/// Transfers and device copies are no part of the state, so an iteration must leave none behind.
void Encoder::requireRestored(const Surroundings &before) {
  for (auto [transfer, isPending] : Transfers(ordering.pending())) {
    if (before.pending.contains(transfer))
      continue;
    fail(isPending, Fault::Unsupported);
    ordering.complete(transfer, Term::True);
  }
  for (; mappings.size() > before.mappings.size(); mappings.pop_back())
    fail(mappings.back().isHeld(), Fault::Unsupported);
  if (ordering.pending() != before.pending || mappings != before.mappings ||
      (!before.pending.empty() && queues != before.queues))
    throw GiveUp{"a loop waits for a transfer, or holds a mapping, from outside it"};
}

/// The iterations of a parallel loop do not race in the result if each touches no more than it
/// does in the original.
void Encoder::noteForSummaries(BufferId buffer, Term address, bool isWrite) {
  const std::string &name = behaviour.buffers[buffer].name;
  for (auto [loop, index, firstLocal] : openSummaries) {
    if (buffer >= firstLocal)
      continue;
    bool isState = summaryAt(index).written.contains(name);
    if (isWrite && !isState && isOriginal())
      written[&loop].insert(name);
    else if (isWrite && !isState)
      throw GiveUp(kMismatch);
    if (!isState || loop.opcode != Opcode::Parallel)
      continue;
    if (isOriginal())
      behaviour.summaries[index].accesses.emplace(guard, name, address, isWrite,
                                                  ordering.isInEvent);
    else if (!summaryAt(index).accesses.contains(
                 {guard, name, address, isWrite, ordering.isInEvent}))
      throw GiveUp(kMismatch);
  }
}

} // namespace nestfuzz::equivalence
