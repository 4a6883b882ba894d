#include "fuzzers/engine/feedback.h"

namespace nestfuzz::engine {
namespace {

enum class Family : uint8_t { Nesting, Form, Change, Creation, Neighbour, Body, Trips, Skipped };

/// A repeated load, say, matters to a pass in a way that depends on how near the other one is.
enum class Nearness : uint8_t { SameLoop, SameNest, Apart };

Nearness nearnessOf(const OpFacts &one, const OpFacts &other) {
  if (one.loop == other.loop)
    return Nearness::SameLoop;
  return one.nest == other.nest ? Nearness::SameNest : Nearness::Apart;
}

} // namespace

template <typename... Parts>
void FeatureCollector::add(Parts... parts) {
  uint64_t hash = 0;
  ((hash = kernel::mix(hash, static_cast<uint64_t>(parts))), ...);
  features.push_back(hash % kSemanticFeatures);
}

void FeatureCollector::addContents() {
  for (const OpFacts &op : facts) {
    if (op.hasEffect || op.shape != 0)
      add(Family::Nesting, op.name, op.parentName);
    add(Family::Form, op.name, op.shape);
  }
}

/// The ops that share a buffer with the op `id`, or that it may have to wait for.
void FeatureCollector::addNeighbours(kernel::OpId id) {
  constexpr size_t kReach = 64;
  const OpFacts &op = facts[id];
  for (size_t at = id - std::min<size_t>(id, kReach); at < std::min(facts.size(), id + kReach);
       ++at) {
    const OpFacts &other = facts[at];
    bool isRelated = (op.buffers & other.buffers) != 0 || (!other.buffers && op.loop == other.loop);
    if (at != id && other.hasEffect && isRelated)
      add(Family::Neighbour, op.name, op.fate, other.name, nearnessOf(op, other));
  }
}

void FeatureCollector::addChanges(const kernel::Program &after) {
  std::vector<OpFacts> afterFacts = describeOps(after);
  for (kernel::OpId id : followOps(*program, facts, after, afterFacts))
    add(Family::Creation, afterFacts[id].name, afterFacts[id].shape);
  for (auto [id, op] : llvm::enumerate(facts)) {
    if (op.loop != kernel::kNoOp && facts[op.loop].fate != Fate::Kept && op.hasEffect)
      add(Family::Body, facts[op.loop].fate, op.name);
    if (op.fate == Fate::Kept)
      continue;
    add(Family::Change, op.name, op.fate, op.shape);
    if (op.hasEffect)
      addNeighbours(id);
  }
}

void FeatureCollector::onPrograms(const kernel::Program &before, const kernel::Program *after) {
  program = &before;
  facts = describeOps(before);
  wasRun = wasDefined = false;
  addContents();
  if (after)
    addChanges(*after);
}

void FeatureCollector::onRun(const kernel::Program &before, const interpreter::Run &run) {
  wasRun = true;
  if (run.fault)
    return;
  wasDefined = true;
  for (auto [id, op] : llvm::enumerate(facts)) {
    uint32_t executions = run.executions[id];
    if (executions == 0 && op.hasEffect)
      add(Family::Skipped, op.name, op.fate);
    else if (executions > 0 && before.ops[id].isLoop)
      add(Family::Trips, op.name, op.fate, op.depth, std::min(run.trips[id] / executions, 3U));
  }
}

void FeatureCollector::onVerdict(const Verdict &verdict) {
  // No oracle runs a program that the pass left alone, and an undefined one must not breed.
  if (program && !wasRun && verdict.outcome == Outcome::Ok) {
    InputOptions inputs = optionsForFuzzing({}).inputs;
    inputs.definedRuns = 1;
    searchInputs(interpreter::Interpreter(*program), inputs,
                 [&](const kernel::Input &, const interpreter::Run &run) {
                   onRun(*program, run);
                   return true;
                 });
  }
  isValid |= verdict.isFinding() || (verdict.outcome == Outcome::Ok && wasDefined);
  program = nullptr;
  wasDefined = false;
}

CheckOptions optionsForFuzzing(CheckOptions options) {
  if (options.oracles == Oracles::All)
    options.oracles = Oracles::Trace;
  options.inputs.definedRuns = 4;
  options.inputs.attempts = 16;
  options.inputs.limits.steps = std::min<uint64_t>(options.inputs.limits.steps, 40'000);
  options.inputs.limits.cells = std::min<uint64_t>(options.inputs.limits.cells, 200'000);
  options.solverUnits = std::min<uint64_t>(options.solverUnits, 1'000'000);
  return options;
}

} // namespace nestfuzz::engine
