// Regions, calls and branches.
#include "oracles/proof/polyhedral/extractor.h"

#include "llvm/Support/SaveAndRestore.h"

namespace nestfuzz::polyhedral {
namespace {

using Kind = Node::Kind;
using kernel::Opcode;

constexpr unsigned kMaxNesting = 32;

} // namespace

void Extractor::enter(PlaceId place) {
  if (newWorld != kNone)
    storeAt(world, cellsAt(world, {}), std::exchange(newWorld, kNone));
  here = place;
}

/// Gives its terminator.
const kernel::Instruction &Extractor::runBlock(const kernel::Block &block) {
  for (const Instruction &instruction : block.instructions) {
    if (instruction.is(kernel::kTerminator))
      return instruction;
    run(instruction, &instruction == &block.instructions.back() ? nullptr : &instruction + 1);
  }
  throw GiveUp{"a block has no terminator"};
}

Extractor::Values Extractor::runRegion(const kernel::Region &region, const Values &arguments) {
  if (region.blocks.empty())
    return {};
  if (nesting == kMaxNesting)
    throw GiveUp{"regions and calls nest deeper than " + std::to_string(kMaxNesting)};
  llvm::SaveAndRestore deeper(nesting, nesting + 1);
  bind(region.blocks.front().arguments, arguments);
  if (region.blocks.size() > 1)
    return runBlocks(region);
  const Instruction &terminator = runBlock(region.blocks.front());
  if (terminator.opcode != Opcode::Yield)
    refuse(terminator);
  return valuesOf(terminator.operands);
}

/// Only forward branches on affine conditions.
Extractor::Values Extractor::runBlocks(const kernel::Region &region) {
  struct Target {
    Set reached;
    std::optional<Variables> arguments;
  };
  // The last stands for the region's end.
  std::vector<Target> targets(region.blocks.size() + 1);
  PlaceId outer = here;
  auto leaveFor = [&](Target &target, kernel::ValueIds arguments) {
    Values values = valuesOf(arguments);
    if (!target.arguments)
      target.arguments = declare(values);
    assign(*target.arguments, values);
    target.reached = either(target.reached, place().domain);
  };
  for (auto [position, block] : llvm::enumerate(region.blocks)) {
    if (position > 0) {
      if (!targets[position].reached)
        continue;
      enter(outer);
      enter(narrowed(targets[position].reached));
      bind(block.arguments, read(*targets[position].arguments));
    }
    const Instruction &terminator = runBlock(block);
    if (terminator.opcode == Opcode::Yield) {
      leaveFor(targets.back(), terminator.operands);
      continue;
    }
    kernel::Jump jump{terminator};
    PlaceId source = here;
    Set holds = jump.isConditional() ? decide(only(jump.condition()), "a branch").holds : Set();
    for (bool isFirst : {true, false}) {
      if (!isFirst && !holds)
        break;
      if (jump.target(isFirst) <= position)
        refuse(terminator);
      if (holds)
        enter(narrowed(isFirst ? holds : outside(holds)));
      leaveFor(targets[jump.target(isFirst)], jump.arguments(isFirst));
      enter(source);
    }
  }
  enter(outer);
  return read(*targets.back().arguments);
}

/// Stack memory dies at the end. Where it would in truth live on, a later use loses the proof.
Extractor::Values Extractor::runScoped(const kernel::Region &region, const Values &arguments) {
  size_t alive = stack.size();
  Values results = runRegion(region, arguments);
  for (; stack.size() > alive; stack.pop_back())
    storages[stack.back()].isDead = true;
  return results;
}

void Extractor::runCall(const Instruction &call) {
  const kernel::Function &callee = program.functions[kernel::Reference{call}.index()];
  Values values = valuesOf(call.operands);
  mark("call");
  {
    llvm::SaveAndRestore inFunction(function, &callee);
    llvm::SaveAndRestore inFrame(frame, std::vector<Value>(callee.valueTypes.size()));
    values = runScoped(callee.body, values);
  }
  mark("end of call");
  bind(call.results, values);
}

Extractor::Values Extractor::branch(NodeId condition, llvm::function_ref<Values(bool)> arm) {
  PlaceId outer = here;
  std::optional<Form> form = forms.at(condition, here);
  if (form) {
    undefinedIf(form->poison);
  } else {
    condition = add({Kind::Branch, kTruth, here, {}, {condition, guard()}});
    trap(condition);
  }
  auto runArm = [&](bool isThen) {
    if (form) {
      enter(narrowed(isThen ? form->holds : outside(form->holds)));
    } else {
      NodeId holds = isThen
                         ? condition
                         : scalar(kernel::ScalarOp::Xor, kTruth, {condition, constant(kTruth, 1)});
      if (place().guard != kNone)
        holds = select(place().guard, holds, constant(kTruth, 0));
      model.places.push_back({place().domain, place().loops, holds});
      enter(model.places.size() - 1);
    }
    Values values = arm(isThen);
    enter(outer);
    return values;
  };
  Values chosen = runArm(true);
  Values others = runArm(false);
  for (auto [value, other] : llvm::zip_equal(chosen, others)) {
    if (value.lanes.empty())
      throw GiveUp{"a branch chooses a memref"};
    value.view.reset();
    for (auto [lane, otherLane] : llvm::zip_equal(value.lanes, other.lanes))
      lane = select(condition, lane, otherLane);
  }
  return chosen;
}

Extractor::Variables Extractor::declare(const Values &like) {
  Variables variables;
  for (const Value &value : like) {
    if (value.lanes.empty())
      throw GiveUp{"a loop or a branch carries a memref"};
    variables.emplace_back();
    for (NodeId lane : value.lanes)
      variables.back().push_back(
          addVariable(addPure({Kind::Uninitialised, model.nodes[lane].type})));
  }
  return variables;
}

void Extractor::assign(const Variables &variables, const Values &values) {
  for (auto [lanes, value] : llvm::zip_equal(variables, values))
    for (auto [variable, lane] : llvm::zip_equal(lanes, value.lanes))
      storeAt(variable, cellsAt(variable, {}), lane);
}

Extractor::Values Extractor::read(const Variables &variables) {
  Values values;
  for (const auto &lanes : variables) {
    values.emplace_back();
    for (BufferId variable : lanes)
      values.back().lanes.push_back(loadAt(variable, cellsAt(variable, {})));
  }
  return values;
}

} // namespace nestfuzz::polyhedral
