// Inputs as users read and write them.
#include "oracles/refinement/inputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz {
namespace {

namespace json = llvm::json;

std::optional<uint64_t> parseLane(kernel::ScalarType type, llvm::StringRef text) {
  if (type.isFloat()) {
    double value = 0;
    return llvm::to_float(text, value) ? std::optional(kernel::fromDouble(type, value))
                                       : std::nullopt;
  }
  if (type.width == 1 && (text == "true" || text == "false"))
    return text == "true" ? 1 : 0;
  uint64_t bits = 0;
  int64_t value = 0;
  unsigned radix = text.consume_front("0x") ? 16 : 10;
  if (!text.getAsInteger(radix, bits))
    return bits <= type.mask() ? std::optional(bits) : std::nullopt;
  if (text.getAsInteger(radix, value) || type.toSigned(value) != value)
    return std::nullopt;
  return static_cast<uint64_t>(value) & type.mask();
}

json::Object describeCells(kernel::ScalarType type, const std::map<int64_t, uint64_t> &cells) {
  json::Object described;
  for (auto [position, bits] : cells)
    described[std::to_string(position)] = kernel::formatLane(type, bits);
  return described;
}

} // namespace

llvm::Expected<std::vector<uint64_t>> parseArguments(const kernel::Program &program,
                                                     llvm::ArrayRef<std::string> texts) {
  std::vector<uint64_t> values;
  for (kernel::ValueId argument : program.entry().arguments()) {
    const kernel::Type &type = program.typeOf(program.entry(), argument);
    if (!type.isScalar() || values.size() == texts.size())
      continue;
    std::optional<uint64_t> bits = parseLane(type.scalar, texts[values.size()]);
    if (!bits)
      return llvm::createStringError(llvm::formatv(
          "'{0}' is not a {1}-bit {2}, as scalar argument {3} of @{4} must be",
          texts[values.size()], unsigned{type.scalar.width},
          type.scalar.isFloat() ? "float" : "integer", values.size(), program.entry().name));
    values.push_back(*bits);
  }
  if (values.size() < texts.size())
    return llvm::createStringError(
        llvm::formatv("{0} values given, but @{1} has {2} scalar arguments", texts.size(),
                      program.entry().name, values.size()));
  return values;
}

std::vector<std::string> formatArguments(const kernel::Program &program,
                                         const kernel::Input &input) {
  std::vector<std::string> texts;
  for (auto [argument, given] : llvm::zip(program.entry().arguments(), input.arguments)) {
    const kernel::Type &type = program.typeOf(program.entry(), argument);
    if (type.isScalar())
      texts.push_back(kernel::formatLane(type.scalar, given.lanes.empty() ? 0 : given.lanes[0]));
  }
  return texts;
}

json::Object describeInput(const kernel::Program &program, const kernel::Input &input) {
  constexpr std::array kFills = {"small", "tiny", "wide", "extreme"};
  json::Object shapes, layouts, cells;
  for (auto [position, argument, given] :
       llvm::enumerate(program.entry().arguments(), input.arguments)) {
    const kernel::Type &type = program.typeOf(program.entry(), argument);
    std::string name = "%arg" + std::to_string(position);
    if (llvm::is_contained(type.shape, kernel::kDynamic))
      shapes[name] = given.sizes;
    if (!given.layout.empty())
      layouts[name] = json::Object{{"offset", given.layout.front()},
                                   {"strides", json::Array(llvm::drop_begin(given.layout))}};
    if (!given.cells.empty())
      cells[name] = describeCells(type.scalar, given.cells);
  }
  for (const kernel::Global &global : program.globals)
    if (auto given = input.globalCells.find(global.name); given != input.globalCells.end())
      cells["@" + global.name] = describeCells(global.type.scalar, given->second);
  json::Object described{{"args", formatArguments(program, input)},
                         {"fill", kFills[static_cast<size_t>(input.fill)]},
                         {"seed", input.seed}};
  if (!shapes.empty())
    described["shapes"] = std::move(shapes);
  if (!layouts.empty())
    described["layouts"] = std::move(layouts);
  if (input.alignment != 0)
    described["alignment"] = input.alignment;
  if (!cells.empty())
    described["cells"] = std::move(cells);
  for (const kernel::Global &global : program.globals)
    if (auto said = input.startsInitialised.find(global.name);
        said != input.startsInitialised.end() && said->second && !global.keepsInitialValue)
      described["first_call"] = true;
  if (input.eventsWrite)
    described["events_write"] = true;
  return described;
}

} // namespace nestfuzz
