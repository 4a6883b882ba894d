// Facts about the pass's output, and about the original's run on the witness.
#include "harness/cause/facts/facts.h"

#include "oracles/interpreter/run.h"
#include "oracles/semantics/lower.h"

#include "mlir/IR/SymbolTable.h"

namespace nestfuzz::cause {
namespace {

using interpreter::kNoStep;
using interpreter::StepId;
using interpreter::Trace;
using llvm::StringRef;

constexpr uint64_t kMostSteps = 400'000;

/// A run that cannot be had, or not to its end, rules nothing out.
Sites runShows(const Scene &scene,
               llvm::function_ref<bool(const kernel::Program &, const Trace &)> holds) {
  if (!scene.finding)
    return kProgram;
  const Verdict &finding = *scene.finding;
  auto function = llvm::find_if(scene.survey.ops, [&](const Placed &each) {
    auto name = each.op->getAttrOfType<mlir::StringAttr>(mlir::SymbolTable::getSymbolAttrName());
    return name && name == finding.function;
  });
  if (!finding.input || function == scene.survey.ops.end())
    return kProgram;
  auto program = llvm::expectedToOptional(semantics::lower(function->op));
  if (!program || program->entry().arguments().size() != finding.input->arguments.size())
    return kProgram;
  interpreter::Run run = interpreter::Interpreter(*program).run(
      *finding.input, {.limits = {.steps = kMostSteps}, .trace = true});
  return run.fault || holds(*program, run.trace) ? kProgram : 0;
}

Sites ranEmptyLoop(const Scene &scene, StringRef) {
  return runShows(scene, [](const kernel::Program &program, const Trace &trace) {
    for (auto [id, step] : llvm::enumerate(trace.steps))
      if (program.ops[step.instruction->op].isLoop && !step.instruction->regions.empty() &&
          (id + 1 == trace.steps.size() || trace.steps[id + 1].parent != id))
        return true;
    return false;
  });
}

/// Whether `later` runs in a later iteration of some loop than `earlier`, yet further up in its
/// body: in an earlier iteration of an inner loop, or above it with an inner loop to either.
bool goesBackwards(const Trace &trace, StepId earlier, StepId later) {
  auto from = trace.iterationsOf(earlier), to = trace.iterationsOf(later);
  auto valueOf = [&](StepId step) { return static_cast<int64_t>(trace.steps[step].value.bits); };
  bool isCarried = false;
  for (auto [one, other] : llvm::zip(from, to)) {
    if (trace.steps[one].instruction != trace.steps[other].instruction)
      break;
    if (isCarried && valueOf(other) < valueOf(one))
      return true;
    isCarried |= one != other;
  }
  return isCarried && trace.steps[later].instruction->op < trace.steps[earlier].instruction->op;
}

Sites ranBackwardDependence(const Scene &scene, StringRef) {
  return runShows(scene, [](const kernel::Program &, const Trace &trace) {
    llvm::DenseMap<std::pair<uint32_t, int64_t>, llvm::SmallVector<StepId, 2>> readers;
    for (const interpreter::Access &access : trace.accesses) {
      if (access.kind > interpreter::AccessKind::Write)
        continue;
      if (access.source != kNoStep && goesBackwards(trace, access.source, access.step))
        return true;
      auto &earlier = readers[{access.allocation, access.cell}];
      if (access.kind == interpreter::AccessKind::Read) {
        earlier.push_back(access.step);
        continue;
      }
      if (llvm::any_of(earlier,
                       [&](StepId read) { return goesBackwards(trace, read, access.step); }))
        return true;
      earlier.clear();
    }
    return false;
  });
}

Sites ranUninitialisedRead(const Scene &scene, StringRef) {
  return runShows(scene, [](const kernel::Program &, const Trace &trace) {
    return llvm::any_of(trace.accesses, [](const interpreter::Access &access) {
      return access.kind == interpreter::AccessKind::Read && !access.value.isDefined();
    });
  });
}

Sites ranIntoPoison(const Scene &scene, StringRef names) {
  return runShows(scene, [&](const kernel::Program &program, const Trace &trace) {
    return llvm::any_of(trace.steps, [&](const interpreter::Step &step) {
      return (step.value.taint & interpreter::Lane::kPoison) &&
             llvm::is_contained(llvm::split(names, ','), program.ops[step.instruction->op].name);
    });
  });
}

/// The oracles of the analyses name a finding by what its witness has to be like.
Sites witness(const Scene &scene, StringRef names) {
  StringRef name = StringRef(scene.finding->signature).split('.').second;
  return llvm::is_contained(llvm::split(names, ','), name) ? kProgram : 0;
}

Sites newBuffer(const Scene &scene, StringRef) {
  auto allocates = [](mlir::Operation *op) { return isNamed(op, "memref.alloc,memref.alloca"); };
  mlir::Operation *output = scene.output();
  if (!output)
    return kProgram;
  llvm::DenseSet<mlir::Location> old;
  for (const Placed &each : scene.survey.ops)
    if (allocates(each.op))
      old.insert(each.op->getLoc());
  bool isFound = false;
  output->walk(
      [&](mlir::Operation *op) { isFound |= allocates(op) && !old.contains(op->getLoc()); });
  return isFound ? kProgram : 0;
}

} // namespace

llvm::ArrayRef<Fact> runFacts() {
  static const Fact facts[] = {
      {"ran-empty-loop", ranEmptyLoop, Source::Witness},
      {"ran-backward-dependence", ranBackwardDependence, Source::Witness},
      {"ran-uninitialised-read", ranUninitialisedRead, Source::Witness},
      {"ran-into-poison", ranIntoPoison, Source::Witness, true},
      {"witness", witness, Source::Witness, true},
      {"new-buffer", newBuffer, Source::Output},
  };
  return facts;
}

} // namespace nestfuzz::cause
