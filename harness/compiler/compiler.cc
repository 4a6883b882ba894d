#include "harness/case/first_error.h"
#include "harness/compiler/compiled.h"

#include "mlir/Parser/Parser.h"

namespace nestfuzz {
namespace {

using llvm::StringRef;

struct Renaming {
  StringRef pass;
  /// One without a value keeps the value that it is given.
  PassOption newer, older;
};

const Renaming kRenamings[] = {
    {"affine-loop-fusion", {"compute-tolerance"}, {"fusion-compute-tolerance"}},
    {"affine-loop-fusion", {"fast-mem-space"}, {"fusion-fast-mem-space"}},
    {"affine-loop-fusion", {"local-buf-threshold"}, {"fusion-local-buf-threshold"}},
    {"affine-loop-fusion", {"maximal"}, {"fusion-maximal"}},
    {"affine-loop-unroll", {"unroll-factor", "-1"}, {"unroll-full", "true"}},
};

bool isSpelling(const PassOption &spelling, const PassOption &option) {
  return option.name == spelling.name &&
         (spelling.value.empty() ||
          spelling.value == (option.value.empty() ? "true" : option.value));
}

PassOption withValueOf(const PassOption &option, const PassOption &spelling) {
  return {spelling.name, spelling.value.empty() ? option.value : spelling.value};
}

llvm::SmallPtrSet<mlir::Dialect *, 16> dialectsIn(mlir::ModuleOp module) {
  llvm::SmallPtrSet<mlir::Dialect *, 16> dialects;
  module->walk([&](mlir::Operation *op) { dialects.insert(op->getDialect()); });
  return dialects;
}

} // namespace

std::vector<PassOption> Compiler::respell(StringRef pass, std::vector<PassOption> options) const {
  for (const Renaming &renaming : kRenamings) {
    for (PassOption &option : options) {
      if (pass != renaming.pass ||
          (!isSpelling(renaming.newer, option) && !isSpelling(renaming.older, option)))
        continue;
      // The older first, since a release without the newer may still have an option of its name.
      PassOption older = withValueOf(option, renaming.older);
      option = offers(pass, older) ? older : withValueOf(option, renaming.newer);
    }
  }
  return options;
}

Recipe Compiler::respell(Recipe recipe) const {
  for (Step &step : recipe.steps)
    step.options = respell(step.pass, std::move(step.options));
  return recipe;
}

Compiled readCompiled(StringRef output, mlir::MLIRContext &context) {
  FirstError error(&context);
  mlir::ParserConfig config(&context, /*verifyAfterParse=*/false);
  if (auto module = mlir::parseSourceString<mlir::ModuleOp>(output, config))
    return {.module = std::move(module)};
  return {Compiled::Status::Unreadable, error.message};
}

llvm::SmallVector<StringRef> listDialects(mlir::ModuleOp module) {
  llvm::SmallVector<StringRef> names;
  for (mlir::Dialect *dialect : dialectsIn(module))
    if (dialect)
      names.push_back(dialect->getNamespace());
  llvm::sort(names);
  return names;
}

llvm::SmallVector<StringRef> findAddedDialects(mlir::ModuleOp before, mlir::ModuleOp after) {
  auto old = dialectsIn(before);
  llvm::SmallVector<StringRef> added;
  for (mlir::Dialect *dialect : dialectsIn(after))
    if (dialect && !old.contains(dialect))
      added.push_back(dialect->getNamespace());
  return added;
}

} // namespace nestfuzz
