#include "harness/case/printing.h"

#include "harness/case/functions.h"

#include "mlir/Bytecode/BytecodeWriter.h"

namespace nestfuzz {
namespace {

std::string print(mlir::ModuleOp module, const mlir::OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (!module->getAttrs().empty() || module.getName() || hasStrayOps(module)) {
    module->print(out, flags);
    return llvm::StringRef(text).rtrim().str() + "\n";
  }
  // Each op in its own scope, which spells out maps that would be aliases.
  for (mlir::Operation &op : module.getOps()) {
    op.print(out, mlir::OpPrintingFlags(flags).useLocalScope());
    out << "\n";
  }
  return text;
}

} // namespace

std::string printProgram(mlir::ModuleOp module) {
  return print(module, mlir::OpPrintingFlags().assumeVerified());
}

std::string printInvalidProgram(mlir::ModuleOp module) {
  return print(module, mlir::OpPrintingFlags().printGenericOpForm());
}

llvm::StringRef nameOf(Form form) {
  constexpr std::array kNames = {"custom", "generic", "bytecode"};
  return kNames[static_cast<size_t>(form)];
}

std::string printWithLocations(mlir::ModuleOp module, Form form) {
  std::string text;
  llvm::raw_string_ostream out(text);
  mlir::OpPrintingFlags flags;
  flags.enableDebugInfo().assumeVerified().printGenericOpForm(form == Form::Generic);
  if (form != Form::Bytecode)
    module->print(out, flags);
  else if (mlir::failed(mlir::writeBytecodeToFile(module, out)))
    return "the bytecode writer failed";
  return text;
}

} // namespace nestfuzz
