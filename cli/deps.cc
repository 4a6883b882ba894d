// nestfuzz deps: MLIR's answer beside the truth, for every pair of accesses at every depth.
#include "cli/tables.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::cli {
namespace {

namespace json = llvm::json;

/// Such as `dependent [1, 1][-3, +inf]`.
std::string formatClaim(const json::Object *claim) {
  if (!claim)
    return "-";
  std::string text = claim->getString("answer")->str();
  const json::Array *distances = claim->getArray("distances");
  if (!distances)
    return text;
  auto formatEnd = [](const json::Value &end, const char *open) {
    return end.getAsInteger() ? std::to_string(*end.getAsInteger()) : open;
  };
  text += " ";
  for (const json::Value &range : *distances)
    text += llvm::formatv("[{0}, {1}]", formatEnd(range.getAsArray()->front(), "-inf"),
                          formatEnd(range.getAsArray()->back(), "+inf"));
  return text;
}

void printDependences(const json::Array &rows) {
  std::vector<Columns> pairs = {{"source", "destination", "depth", "MLIR", "truth", "assessment"}};
  std::vector<Columns> loops = {{"loop called parallel", "assessment"}};
  for (const json::Value &value : rows) {
    const json::Object &row = *value.getAsObject();
    std::string assessment = row.getString("assessment")->str();
    if (const json::Object *loop = row.getObject("parallel_loop")) {
      loops.push_back({formatOp(*loop), assessment});
      continue;
    }
    auto formatSide = [&](llvm::StringRef key) {
      const json::Object &side = *row.getObject(key);
      // A transfer both reads and writes, and has no number.
      return formatOp(side) +
             (side.get("number") ? "" : " (" + side.getString("access")->str() + ")");
    };
    pairs.push_back({formatSide("source"), formatSide("destination"),
                     std::to_string(*row.getInteger("depth")), formatClaim(row.getObject("mlir")),
                     formatClaim(row.getObject("truth")), assessment});
  }
  for (const std::vector<Columns> &table : {pairs, loops})
    if (table.size() > 1)
      printAligned(table);
}

} // namespace

llvm::Expected<ExitCode> runDeps(Command &command) {
  return tabulateFiles(command, Subject::Dependence, {"dependences", printDependences});
}

} // namespace nestfuzz::cli
