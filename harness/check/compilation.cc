#include "harness/check/compilation.h"

#include "harness/case/script.h"

namespace nestfuzz {

Compilation Compilation::ofTested(Workspace &workspace, const Recipe &recipe,
                                  const CheckOptions &options) {
  return {workspace,
          *options.compiler,
          recipe,
          {options.processLimits, options.fidelity, options.keepAfterText}};
}

Compilation Compilation::ofBaseline(Workspace &workspace, const Recipe &recipe,
                                    const CheckOptions &options) {
  // So that a program near a limit in both is no regression.
  process::Limits half = options.processLimits;
  half.seconds /= 2;
  half.megabytes -= half.megabytes / 2;
  return {workspace,
          *options.baseline,
          options.baseline->respell(recipe),
          {half, options.fidelity, options.keepAfterText}};
}

llvm::Expected<Compiled> Compilation::runOne(mlir::ModuleOp module) const {
  auto outputs = run(module);
  if (!outputs)
    return outputs.takeError();
  return std::move(outputs->front());
}

llvm::Expected<std::vector<Compiled>>
Compilation::run(llvm::ArrayRef<mlir::ModuleOp> modules) const {
  if (!recipe.has(kInterpreterPass))
    return compiler.run(workspace, modules, recipe, options);
  // A pass that crashes in this process leaves no chance to look back, so the short scripts go
  // first.
  std::vector<Compiled> results(modules.size());
  auto open = llvm::to_vector(llvm::seq(modules.size()));
  for (size_t count = 1; !open.empty(); ++count) {
    std::vector<mlir::OwningOpRef<mlir::ModuleOp>> shortened;
    auto inputs = llvm::map_to_vector(open, [&](size_t index) {
      return count < listTransforms(modules[index]).size()
                 ? *shortened.emplace_back(withTransforms(modules[index], count))
                 : modules[index];
    });
    auto outputs = compiler.run(workspace, inputs, recipe, options);
    if (!outputs)
      return outputs.takeError();
    for (auto [index, input, output] : llvm::zip(std::exchange(open, {}), inputs, *outputs)) {
      if (output.module && input != modules[index]) {
        open.push_back(index);
        continue;
      }
      output.pass = culpritOf(output.pass, recipe, input);
      output.death.subject = culpritOf(output.death.subject, recipe, input);
      results[index] = std::move(output);
    }
  }
  return results;
}

} // namespace nestfuzz
