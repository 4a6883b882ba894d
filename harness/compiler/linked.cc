// The MLIR that nestfuzz is linked with, as a compiler.
#include "harness/case/printing.h"
#include "harness/case/script.h"
#include "harness/compiler/workspace.h"
#include "third_party/mlir_compat.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/JSON.h"

namespace nestfuzz {
namespace {

namespace json = llvm::json;
using Status = Compiled::Status;

/// Bytecode, unlike text, keeps every location and always reads back.
Compiled copyInto(mlir::MLIRContext &context, mlir::ModuleOp module) {
  return readCompiled(printWithLocations(module, Form::Bytecode), context);
}

Compiled runInFreshContext(mlir::ModuleOp module, const Recipe &recipe, const RunOptions &options) {
  Workspace fresh(Dialects::OnDemand);
  Compiled input = copyInto(*fresh.context, module);
  if (!input.module)
    return input;
  Compiled output = fresh.passes.run(*input.module, recipe, options.keepsInvalidText);
  if (!output.module)
    return output;
  process::SubjectScope scope(recipe.name());
  Compiled copy = copyInto(*module.getContext(), *output.module);
  copy.isIdentical = output.isIdentical;
  return copy;
}

Compiled runOne(Workspace &workspace, mlir::ModuleOp module, const Recipe &recipe,
                const RunOptions &options) {
  // A context can be given a library only once.
  if (options.fidelity == Fidelity::Exact || recipe.has(kPreloadPass))
    return runInFreshContext(module, recipe, options);
  Compiled output = workspace.passes.run(module, recipe, options.keepsInvalidText);
  if (options.fidelity == Fidelity::Loose || !output.module || output.isIdentical)
    return output;
  std::vector<llvm::StringRef> words;
  for (llvm::StringRef dialect : findAddedDialects(module, *output.module))
    if (!workspace.passes.asksFor(recipe, dialect))
      words.push_back(dialect);
  if (words.empty())
    return output;
  llvm::sort(words);
  for (const Step &step : recipe.steps)
    words.emplace_back(step.pass);
  // The same passes on the same dialects load the same.
  std::string loading = llvm::join(words, " ") + " " + llvm::join(listDialects(module), " ");
  if (workspace.sufficientLoadings.contains(loading))
    return output;
  output = runInFreshContext(module, recipe, options);
  if (output.module)
    workspace.sufficientLoadings.insert(loading);
  return output;
}

class LinkedCompiler : public Compiler {
public:
  llvm::StringRef tool() const override { return ""; }
  std::string version() const override { return compat::kMlirVersion; }
  std::string revision() const override { return compat::kMlirRevision; }
  bool isInProcess() const override { return true; }
  std::string anchorOf(llvm::StringRef pass) const override { return anchorOfPass(pass); }

  bool offers(llvm::StringRef pass, llvm::ArrayRef<PassOption> options) const override {
    // The passes are registered with the dialects.
    dialectRegistry();
    return mlir::succeeded(mlir::parsePassPipeline(
        Recipe{{{{"any"}, pass.str(), options.vec()}}}.text(), llvm::nulls()));
  }

  llvm::Expected<std::vector<Compiled>> run(Workspace &workspace,
                                            llvm::ArrayRef<mlir::ModuleOp> modules,
                                            const Recipe &recipe,
                                            const RunOptions &options) const override {
    std::vector<Compiled> outputs;
    for (mlir::ModuleOp module : modules)
      outputs.push_back(runOne(workspace, module, recipe, options));
    return outputs;
  }
};

/// One line of a child's output.
json::Value describe(const Compiled &output) {
  std::string bytecode = output.module ? printWithLocations(*output.module, Form::Bytecode) : "";
  return json::Object{{"status", static_cast<int>(output.status)},
                      {"message", json::fixUTF8(output.message)},
                      {"pass", output.pass},
                      {"stamp", output.stamp},
                      {"module", llvm::encodeBase64(bytecode)},
                      {"identical", output.isIdentical},
                      {"invalid", json::fixUTF8(output.invalidText)}};
}

Compiled read(const json::Object &line, mlir::MLIRContext &context) {
  auto status = static_cast<Status>(*line.getInteger("status"));
  if (status != Status::Done)
    return {.status = status,
            .message = line.getString("message")->str(),
            .pass = line.getString("pass")->str(),
            .stamp = static_cast<kernel::Stamp>(*line.getInteger("stamp")),
            .invalidText = line.getString("invalid")->str()};
  std::vector<char> bytecode;
  llvm::cantFail(llvm::decodeBase64(*line.getString("module"), bytecode));
  Compiled output = readCompiled({bytecode.data(), bytecode.size()}, context);
  output.isIdentical = *line.getBoolean("identical");
  return output;
}

class ForkedCompiler : public LinkedCompiler {
public:
  bool isInProcess() const override { return false; }

  llvm::Expected<std::vector<Compiled>> run(Workspace &workspace,
                                            llvm::ArrayRef<mlir::ModuleOp> modules,
                                            const Recipe &recipe,
                                            const RunOptions &options) const override {
    std::vector<Compiled> outputs;
    while (outputs.size() < modules.size()) {
      process::ChildResult child = process::runInChild(options.limits, [&](llvm::raw_ostream &out) {
        for (mlir::ModuleOp module : modules.drop_front(outputs.size()))
          (out << describe(runOne(workspace, module, recipe, options)) << "\n").flush();
      });
      // A death may leave half a line.
      for (llvm::StringRef line : llvm::split(child.output, '\n'))
        if (auto value = llvm::expectedToOptional(json::parse(line)))
          outputs.push_back(read(*value->getAsObject(), *workspace.context));
      if (child.death && outputs.size() < modules.size())
        outputs.push_back({.status = Status::Died, .death = *child.death});
    }
    return outputs;
  }
};

} // namespace

CompilerRef linkedCompiler() {
  static const CompilerRef compiler = std::make_shared<LinkedCompiler>();
  return compiler;
}

CompilerRef forkedCompiler() { return std::make_shared<ForkedCompiler>(); }

} // namespace nestfuzz
