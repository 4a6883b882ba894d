// nestfuzz effects: each op's declared memory effects beside the observed ones.
#include "cli/tables.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::cli {
namespace {

namespace json = llvm::json;

/// Such as `read operand 1`.
Columns formatEffects(const json::Array &effects) {
  Columns texts;
  for (const json::Value &value : effects) {
    const json::Object &effect = *value.getAsObject();
    std::string &text = texts.emplace_back(*effect.getString("effect"));
    for (std::string place : {"operand", "result"})
      if (std::optional<int64_t> position = effect.getInteger(place))
        text += " " + place + " " + std::to_string(*position);
    if (effect.getBoolean("missed") == true)
      text += " (!)";
  }
  return texts;
}

void printEffects(const json::Array &rows) {
  std::vector<Columns> table = {{"op", "declared", "observed", "assessment"}};
  auto join = [](const Columns &texts) { return texts.empty() ? "none" : llvm::join(texts, ", "); };
  for (const json::Value &value : rows) {
    const json::Object &row = *value.getAsObject();
    const json::Array *effects = row.getArray("declared");
    Columns declared = effects ? formatEffects(*effects) : Columns{"unknown"};
    for (const char *property : {"recursive", "speculatable"})
      if (*row.getBoolean(property))
        declared.emplace_back(property);
    table.push_back({formatOp(row), join(declared), join(formatEffects(*row.getArray("observed"))),
                     row.getString("assessment")->str()});
  }
  printAligned(table);
}

} // namespace

llvm::Expected<ExitCode> runEffects(Command &command) {
  return tabulateFiles(command, Subject::Effects, {"effects", printEffects});
}

} // namespace nestfuzz::cli
