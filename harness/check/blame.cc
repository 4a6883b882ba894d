#include "harness/check/blame.h"

#include "harness/case/functions.h"
#include "harness/check/judge.h"
#include "harness/check/signatures.h"
#include "oracles/semantics/lower.h"

namespace nestfuzz {
namespace {

mlir::Operation *findFunction(mlir::ModuleOp module, llvm::StringRef name) {
  for (const FunctionEntry &function : listFunctions(module))
    if (function.name == name)
      return function.op;
  return nullptr;
}

kernel::Stamp originOf(kernel::Stamp stamp, llvm::ArrayRef<kernel::Stamp> origins) {
  return stamp < origins.size() ? origins[stamp] : kernel::kNoStamp;
}

} // namespace

std::optional<Verdict> blamePass(ContextState &state, mlir::ModuleOp unit, llvm::StringRef name,
                                 const Pipeline &pipeline, const kernel::Input &input,
                                 const CheckOptions &options) {
  mlir::OwningOpRef<mlir::ModuleOp> current = unit.clone();
  std::vector<kernel::Stamp> origins;
  for (const subjects::PipelineStep &step : pipeline.steps) {
    // Earlier passes have cloned ops, and the evidence needs each to have a stamp of its own.
    std::vector<kernel::Stamp> earlier = std::exchange(origins, {});
    current->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      kernel::Stamp stamp = semantics::stampOf(op->getLoc());
      origins.push_back(earlier.empty() ? stamp : originOf(stamp, earlier));
    });
    state.stamp(*current);

    auto next =
        llvm::expectedToOptional(transform(state, *current, {step.pipeline, {step}}, options));
    if (!next || next->failure)
      return std::nullopt;
    mlir::Operation *before = findFunction(*current, name);
    mlir::Operation *after = findFunction(*next->module, name);
    if (!before || !after)
      return std::nullopt;
    std::optional<Verdict> finding =
        next->isIdentical ? std::nullopt : compareOn(before, after, input, options.inputs.limits);
    if (finding) {
      finding->place.stamp = originOf(finding->place.stamp, origins);
      for (Note &note : finding->notes)
        note.place.stamp = originOf(note.place.stamp, origins);
      if (pipeline.steps.size() > 1)
        finding->notes.push_back({{}, "the pass at fault is " + step.pipeline});
      attributeToPass(step.pass, *finding);
      return finding;
    }
    current = std::move(next->module);
  }
  return std::nullopt;
}

} // namespace nestfuzz
