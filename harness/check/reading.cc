#include "harness/check/reading.h"

#include "harness/case/diagnostics.h"
#include "harness/case/first_error.h"
#include "harness/case/functions.h"
#include "harness/case/unread.h"
#include "harness/compiler/workspace.h"

#include "mlir/IR/Verifier.h"

namespace nestfuzz {
namespace {

/// Another release has ops in MLIR's own dialects that this one lacks, such as `tensor.pack`.
bool verifiesButForOtherOps(mlir::ModuleOp module) {
  struct Opener : mlir::Dialect {
    using Dialect::allowUnknownOperations;
  };
  llvm::SmallVector<mlir::Dialect *> closed;
  for (mlir::Dialect *dialect : module.getContext()->getLoadedDialects())
    if (!dialect->allowsUnknownOperations())
      (closed.emplace_back(dialect)->*&Opener::allowUnknownOperations)(true);
  bool verifies = mlir::succeeded(mlir::verify(module));
  for (mlir::Dialect *dialect : closed)
    (dialect->*&Opener::allowUnknownOperations)(false);
  return verifies;
}

std::optional<ParsedChunk> parseTranslation(mlir::MLIRContext &context, llvm::StringRef text,
                                            unsigned linesBefore) {
  process::SubjectScope scope("parser");
  ParsedChunk parsed{readCompiled(text, context).module};
  FirstError quiet(&context);
  if (!parsed.module || !verifiesButForOtherOps(*parsed.module))
    return std::nullopt;
  parsed.module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    Place &place = parsed.places.emplace_back();
    if (auto at = mlir::dyn_cast<mlir::FileLineColLoc>(op->getLoc());
        at && at.getFilename() == "<stdin>" && at.getLine() > 0)
      place = {.line = at.getLine() + linesBefore, .column = at.getColumn()};
  });
  return parsed;
}

constexpr char kProgram = '+', kError = '!';

void printPieces(mlir::ModuleOp module, Pieces pieces, const Case &input, llvm::raw_ostream &out) {
  if (pieces == Pieces::Parts) {
    out << kProgram << printProgram(module) << '\0';
    return;
  }
  mlir::SymbolTableCollection symbols;
  for (const FunctionEntry &function : listFunctions(module)) {
    if (std::optional<std::string> why = findUnread(function.op, symbols))
      out << kError << llvm::toString(fileError(input.path, "@" + function.name + ": " + *why))
          << '\0';
    else
      out << kProgram << printProgram(*Extract(module, function, symbols).module) << '\0';
  }
}

} // namespace

llvm::Expected<ParsedChunk> readChunk(Workspace &workspace, const Case &input, const Chunk &chunk,
                                      const CheckOptions &options) {
  mlir::MLIRContext &context = *workspace.context;
  ParseFailure failure;
  llvm::Expected<ParsedChunk> parsed =
      parseChunk(context, input, chunk, options.maxNesting, &failure);
  if (!parsed && failure.offset) {
    llvm::consumeError(parsed.takeError());
    std::optional<std::string> text =
        options.compiler->translate(chunk.text, options.processLimits);
    if (auto whole = text ? parseTranslation(context, *text, chunk.linesBefore) : std::nullopt)
      return std::move(*whole);
    parsed = parseAroundFailures(context, input, chunk, options.maxNesting,
                                 [&](const auto &each) { return text || isForeignSyntax(each); });
  }
  // Verifiers differ between versions, and only the tested one's counts.
  if (!parsed || parsed->complaint.empty() ||
      options.compiler->translate(chunk.text, options.processLimits))
    return parsed;
  return llvm::createStringError(parsed->complaint);
}

Reprinted reprint(Checker &checker, const Case &input, const CheckOptions &options, Pieces pieces) {
  process::ChildResult child = process::runInChild(options.processLimits, [&](auto &out) {
    for (const Chunk &chunk : splitChunks(checker.context(), input, options.maxNesting)) {
      auto parsed = readChunk(checker.workspace(), input, chunk, options);
      if (parsed)
        printPieces(*parsed->module, pieces, input, out);
      else if (std::string error = llvm::toString(parsed.takeError()); !chunk.expectsError())
        out << kError << error << '\0';
      out.flush();
    }
  });
  Reprinted all;
  for (llvm::StringRef rest = child.output; rest.contains('\0'); rest = rest.split('\0').second)
    (rest.front() == kProgram ? all.programs : all.errors)
        .push_back(rest.split('\0').first.drop_front().str());
  if (child.death)
    all.errors.push_back(
        llvm::toString(fileError(input.path, "MLIR dies on it: " + child.death->detail)));
  return all;
}

} // namespace nestfuzz
