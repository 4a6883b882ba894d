#include "harness/case/source.h"

#include "harness/case/diagnostics.h"
#include "harness/case/first_error.h"
#include "harness/process/child.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz {
namespace {

using llvm::StringRef;

bool isBytecode(StringRef text) { return mlir::isBytecode({text, ""}); }

/// Whether brackets nest more deeply than `limit`, which MLIR's recursive parser does not check.
bool nestsDeeperThan(StringRef text, unsigned limit) {
  unsigned depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    char character = text[at];
    if (character == '/' && text.substr(at).starts_with("//")) {
      at = std::min(text.find('\n', at), text.size());
    } else if (character == '"') {
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
        at += text[at] == '\\' ? 1 : 0;
    } else if (character == '{' || character == '(' || character == '[') {
      if (++depth > limit)
        return true;
    } else if ((character == '}' || character == ')' || character == ']') && depth > 0) {
      --depth;
    }
  }
  return false;
}

class ChunkParser {
public:
  ChunkParser(mlir::MLIRContext &context, const Case &input, const Chunk &chunk)
      : context(context), input(input), chunk(chunk), error(&context),
        hasOwnLocations(chunk.text.contains("loc(")) {
    source.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(chunk.text, input.path), {});
  }

  llvm::Expected<ParsedChunk> parse() {
    mlir::ParserConfig config(&context, /*verifyAfterParse=*/false, &resources);
    mlir::Block block;
    if (mlir::failed(isBytecode(chunk.text)
                         ? mlir::parseSourceFile(source, &block, config)
                         : mlir::parseAsmSourceFile(source, &block, config,
                                                    hasOwnLocations ? &state : nullptr)))
      return llvm::createStringError(describeError());
    ParsedChunk parsed{mlir::detail::constructContainerOpForParserIfNecessary<mlir::ModuleOp>(
        &block, &context, mlir::UnknownLoc::get(&context))};
    if (!parsed.module)
      return llvm::createStringError(describeError());
    if (mlir::failed(mlir::verify(*parsed.module)))
      parsed.complaint = describeError();
    parsed.module->walk<mlir::WalkOrder::PreOrder>(
        [&](mlir::Operation *op) { parsed.places.push_back(placeOf(op)); });
    return parsed;
  }

  ParseFailure failure() {
    Place place = error.location ? placeOf(*error.location) : Place{};
    llvm::SMLoc at =
        place.line == 0
            ? llvm::SMLoc()
            : source.FindLocForLineAndColumn(1, place.line - chunk.linesBefore, place.column);
    if (!at.isValid())
      return {std::nullopt, error.message};
    return {at.getPointer() - source.getMemoryBuffer(1)->getBufferStart(), error.message};
  }

private:
  Place placeOf(mlir::Location location) const {
    auto place = mlir::dyn_cast<mlir::FileLineColLoc>(location);
    if (!place || place.getFilename() != input.path || place.getLine() == 0)
      return {};
    return {.line = place.getLine() + chunk.linesBefore, .column = place.getColumn()};
  }

  Place placeOf(mlir::Operation *op) const {
    if (!hasOwnLocations)
      return placeOf(op->getLoc());
    const auto *definition = state.getOpDef(op);
    if (!definition)
      return {};
    auto [line, column] = source.getLineAndColumn(definition->loc.Start);
    return {.line = line + chunk.linesBefore, .column = column};
  }

  std::string describeError() const {
    return DiagnosticPrinter(input).format(error.location ? placeOf(*error.location) : Place{},
                                           llvm::SourceMgr::DK_Error, error.message);
  }

  mlir::MLIRContext &context;
  const Case &input;
  const Chunk &chunk;
  FirstError error;
  /// The ops' locations then point into another file, and only the parser knows their places.
  bool hasOwnLocations;
  llvm::SourceMgr source;
  mlir::AsmParserState state;
  /// Takes a reproducer block, which MLIR would warn of.
  mlir::FallbackAsmResourceMap resources;
};

} // namespace

std::vector<Chunk> splitAtMarkers(StringRef text) {
  constexpr StringRef kMarker = "// -----";
  if (isBytecode(text) || !text.contains(kMarker))
    return {{text}};
  std::vector<Chunk> chunks = {{text}};
  unsigned lines = 0;
  for (StringRef rest = text, line; !rest.empty();) {
    std::tie(line, rest) = rest.split('\n');
    ++lines;
    if (line.trim() != kMarker)
      continue;
    chunks.back().text = chunks.back().text.take_front(line.data() - chunks.back().text.data());
    chunks.push_back({rest, lines});
  }
  return chunks;
}

std::vector<Chunk> splitChunks(mlir::MLIRContext &context, const Case &input, unsigned maxNesting) {
  std::vector<Chunk> parts = splitAtMarkers(input.text);
  auto isValid = [&](const Chunk &chunk) {
    auto parsed = llvm::expectedToOptional(parseChunk(context, input, chunk, maxNesting));
    return parsed && parsed->complaint.empty();
  };
  if (parts.size() > 1 && !llvm::all_of(parts, isValid) && isValid({input.text}))
    return {{input.text}};
  return parts;
}

llvm::Expected<ParsedChunk> parseChunk(mlir::MLIRContext &context, const Case &input,
                                       const Chunk &chunk, unsigned maxNesting,
                                       ParseFailure *failure) {
  if (llvm::hasUTF16ByteOrderMark({chunk.text.data(), chunk.text.size()}))
    return fileError(input.path, "the file is in UTF-16, and MLIR reads UTF-8");
  if (!isBytecode(chunk.text) && nestsDeeperThan(chunk.text, maxNesting))
    return fileError(input.path,
                     llvm::formatv("brackets nest more than {0} deep (--max-nesting)", maxNesting));
  process::SubjectScope scope("parser");
  ChunkParser parser(context, input, chunk);
  llvm::Expected<ParsedChunk> parsed = parser.parse();
  if (!parsed && failure)
    *failure = parser.failure();
  return parsed;
}

} // namespace nestfuzz
