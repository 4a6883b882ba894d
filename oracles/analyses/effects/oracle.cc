#include "oracles/analyses/effects/oracle.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::effects {
namespace {

using interpreter::Access;
using interpreter::AccessKind;
using interpreter::Run;
using interpreter::StepId;
using kernel::Instruction;
using kernel::Opcode;

/// A traced step takes about a hundred bytes.
constexpr uint64_t kMaxTracedSteps = 1'000'000;

/// Nothing for the device's copy of a buffer, which no other op can see, nor for the interpreter's
/// own look at a returned memref, nor for the buffers that only an op's meaning needs.
std::optional<Effect> effectOf(const kernel::Program &program, const Run &run,
                               const Access &access) {
  if (access.kind == AccessKind::Complete)
    return Effect{Action::Synchronise};
  const Instruction &instruction = *run.trace.steps[access.step].instruction;
  Opcode opcode = instruction.opcode;
  if (opcode == Opcode::Yield || program.ops[instruction.op].isLoop ||
      run.allocations[access.allocation].isTensor ||
      run.allocations[access.allocation].origin == interpreter::Allocation::Origin::Device)
    return std::nullopt;
  static_assert(static_cast<int>(AccessKind::Free) == static_cast<int>(Action::Free));
  Effect effect{static_cast<Action>(access.kind)};
  if (opcode == Opcode::Alloc)
    effect.target = instruction.results[0];
  else if (opcode == Opcode::Copy || opcode == Opcode::DmaStart)
    effect.target = instruction.operands[effect.action == Action::Write ? 1 : 0];
  else if (opcode == Opcode::Fill || opcode == Opcode::Free || instruction.is(kernel::kAccess))
    effect.target = instruction.operands[0];
  return effect;
}

bool isTrap(const Run &run) {
  if (!run.fault || !run.fault->isUndefinedBehaviour() || run.fault->step == interpreter::kNoStep ||
      run.fault->kind == interpreter::FaultKind::Race)
    return false;
  return run.trace.steps[run.fault->step].instruction->is(kernel::kTraps);
}

bool allows(const Declaration &declaration, Effect effect) {
  if (effect.action == Action::Trap)
    return !declaration.isSpeculatable;
  Action needed = effect.action == Action::Synchronise ? Action::Write : effect.action;
  return !declaration.hasEffects || llvm::is_contained(declaration.effects, Effect{needed}) ||
         llvm::is_contained(declaration.effects, Effect{needed, effect.target});
}

llvm::StringRef describeMiss(Action action) {
  constexpr std::array kClauses = {
      "reads a buffer, but declares no read of it",
      "writes a buffer, but declares no write to it",
      "allocates a buffer, but does not declare it",
      "frees a buffer, but does not declare it",
      "waits for a transfer, but declares no effect that keeps accesses to its buffers behind it",
      "is declared speculatable, but is undefined here"};
  return kClauses[static_cast<size_t>(action)];
}

/// An op that blocks on its tokens before its own work does so by a rule of its whole dialect.
std::string signatureOf(llvm::StringRef op, const Instruction &instruction, Action action) {
  if (action == Action::Synchronise && !instruction.is(kernel::kWait))
    return op.split('.').first.lower() + ".blocking-op.synchronise";
  return op.lower() + "." + nameOf(action).str();
}

class DeclarationCheck {
public:
  DeclarationCheck(const kernel::Program &program, llvm::ArrayRef<Declaration> declarations)
      : observations(program.ops.size()), program(program), declarations(declarations) {}

  void examine(const kernel::Input &input, const Run &run) {
    for (auto [observation, count] : llvm::zip(observations, run.executions))
      observation.hasRun |= count > 0;
    std::pair<StepId, std::optional<Effect>> last;
    for (const Access &access : run.trace.accesses) {
      std::pair next(access.step, effectOf(program, run, access));
      if (next.second && std::exchange(last, next) != next)
        charge(input, run, access.step, *next.second);
    }
    if (isTrap(run))
      charge(input, run, run.fault->step, {Action::Trap});
  }

  std::vector<Observation> observations;
  /// One for each signature.
  std::vector<Verdict> findings;

private:
  /// The op that acted must allow for `effect`, and so must each op around it that does not just
  /// pass on the effects of its regions.
  void charge(const kernel::Input &input, const Run &run, StepId step, Effect effect) {
    kernel::OpId actor = run.trace.steps[step].instruction->op;
    for (; step != interpreter::kNoStep; step = run.trace.steps[step].parent) {
      const Instruction &instruction = *run.trace.steps[step].instruction;
      const Declaration &declaration = declarations[instruction.op];
      if (instruction.op != actor && declaration.isRecursive &&
          (effect.action != Action::Trap || !declaration.isSpeculatable))
        continue;
      if (instruction.op != actor && instruction.opcode == Opcode::Call)
        effect.target.reset();
      bool isAllowed = allows(declaration, effect);
      bool isNew = observations[instruction.op].effects.emplace(effect, isAllowed).second;
      if (isAllowed)
        continue;
      if (isNew)
        report(input, run, instruction, effect.action);
      return;
    }
  }

  void report(const kernel::Input &input, const Run &run, const Instruction &instruction,
              Action action) {
    const kernel::SourceOp &source = program.ops[instruction.op];
    std::string signature = signatureOf(source.name, instruction, action);
    if (llvm::any_of(findings, [&](const Verdict &old) { return old.signature == signature; }))
      return;
    Verdict &verdict = findings.emplace_back(Verdict::finding(
        FindingKind::MissedEffect, signature, (source.name + " " + describeMiss(action)).str()));
    if (action == Action::Trap)
      verdict.message += ": " + run.fault->message;
    verdict.blame = {.op = source.name.str(), .claim = nameOf(action).str()};
    verdict.place = {source.stamp};
    verdict.witness = describeInput(program, input);
    verdict.input = input;
  }

  const kernel::Program &program;
  llvm::ArrayRef<Declaration> declarations;
};

/// Runs that reach the same ops and end alike mostly show the same effects.
uint64_t hashOfPath(const Run &run) {
  llvm::hash_code hash = llvm::hash_value(run.fault ? run.fault->op : kernel::kNoOp);
  for (uint32_t count : run.executions)
    hash = llvm::hash_combine(hash, std::min(count, 2U));
  return static_cast<uint64_t>(hash) >> 1;
}

} // namespace

llvm::StringRef nameOf(Action action) {
  constexpr std::array kNames = {"read", "write", "allocate", "free", "synchronise", "trap"};
  return kNames[static_cast<size_t>(action)];
}

Judgement judge(const kernel::Program &program, llvm::ArrayRef<Declaration> declarations,
                const InputOptions &inputs, RunObserver observe) {
  interpreter::Interpreter engine(program);
  // An op is charged only with what would be held against a pass that moved it.
  interpreter::RunOptions traced{
      .role = interpreter::Role::Result,
      .limits = {std::min(inputs.limits.steps, kMaxTracedSteps), inputs.limits.cells},
      .trace = true};
  DeclarationCheck check(program, declarations);
  llvm::SmallDenseSet<uint64_t, 16> paths;
  InputSearch search =
      searchInputs(engine, inputs, [&](const kernel::Input &input, const Run &run) {
        if (observe)
          observe(run);
        if (paths.insert(hashOfPath(run)).second)
          check.examine(input, engine.run(input, traced));
        return true;
      });

  Verdict verdict = Verdict::ok(Strength::Tested);
  if (!check.findings.empty())
    verdict = check.findings.front();
  else if (search.definedRuns == 0)
    verdict = Verdict::inconclusive("no input had a defined run: " + search.fault->message);
  for (size_t next = 1; next < check.findings.size(); ++next)
    verdict.alsoSeen.push_back(check.findings[next].signature);
  verdict.tried = llvm::formatv(
      "{0}; {1} of {2} ops were watched", search.summary,
      llvm::count_if(check.observations, [](const Observation &seen) { return seen.hasRun; }),
      program.ops.size());
  return {std::move(verdict), std::move(check.observations)};
}

} // namespace nestfuzz::effects
