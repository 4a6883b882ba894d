#include "cli/run_output.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::cli {
namespace {

namespace json = llvm::json;
using interpreter::AccessKind;
using interpreter::Allocation;

constexpr size_t kPrintedValues = 32;
constexpr size_t kDescribedCells = 1 << 16;

json::Value describeValue(kernel::ScalarType scalar, llvm::ArrayRef<interpreter::Lane> lanes,
                          bool isBuffer) {
  if (!isBuffer && lanes.size() == 1)
    return describeLane(scalar, lanes.front());
  json::Array values;
  for (const interpreter::Lane &lane : lanes.take_front(kDescribedCells))
    values.push_back(describeLane(scalar, lane));
  if (lanes.size() > kDescribedCells)
    values.push_back("...");
  return values;
}

json::Array describeValues(llvm::ArrayRef<interpreter::Observed> values) {
  json::Array described;
  for (const interpreter::Observed &value : values)
    described.push_back(describeValue(value.scalar, value.lanes, !value.sizes.empty()));
  return described;
}

void printValue(llvm::raw_ostream &out, const json::Value &value) {
  const json::Array *values = value.getAsArray();
  if (!values) {
    out << value.getAsString().value_or("");
    return;
  }
  out << "[";
  llvm::interleaveComma(llvm::ArrayRef(values->data(), values->size()).take_front(kPrintedValues),
                        out, [&](const json::Value &each) { printValue(out, each); });
  out << (values->size() > kPrintedValues ? ", ...]" : "]");
}

} // namespace

void describeTrace(Execution execution, llvm::ArrayRef<Place> places,
                   llvm::function_ref<void(json::Object)> take) {
  constexpr std::array kKinds = {"read", "write", "alloc", "free", "complete"};
  const interpreter::Trace &trace = execution.run.trace;
  auto opOf = [&](interpreter::StepId step) -> const auto & {
    return execution.program.ops[trace.steps[step].instruction->op];
  };
  // The ops of a meaning in `--ops` have no place in the file.
  auto lineOf = [&](interpreter::StepId step) {
    return opOf(step).stamp < places.size() ? places[opOf(step).stamp].line : 0;
  };
  for (const interpreter::Access &access : trace.accesses) {
    json::Object entry{{"kind", kKinds[static_cast<size_t>(access.kind)]},
                       {"op", opOf(access.step).name},
                       {"line", lineOf(access.step)}};
    if (access.allocation != interpreter::kNoAllocation)
      entry["cell"] = describeCell(execution, access.allocation, access.cell);
    if (access.kind <= AccessKind::Write && access.cell >= 0)
      entry["value"] =
          describeLane(execution.run.allocations[access.allocation].scalar, access.value);
    if (access.kind == AccessKind::Complete)
      entry["started_at_line"] = lineOf(access.source);
    if (access.isAsync)
      entry["async"] = true;
    take(std::move(entry));
  }
}

void printAccess(llvm::raw_ostream &out, const json::Object &access) {
  out << llvm::formatv("  line {0,-4} {1,-18} {2,-8} {3}", *access.getInteger("line"),
                       *access.getString("op"), *access.getString("kind"),
                       access.getString("cell").value_or(""));
  if (auto value = access.getString("value"))
    out << " = " << *value;
  if (auto line = access.getInteger("started_at_line"))
    out << "the transfer from line " << *line;
  out << (access.get("async") ? " (pending)\n" : "\n");
}

json::Object describeRun(Execution execution) {
  const interpreter::Run &run = execution.run;
  json::Array memory, events;
  for (auto [id, allocation] : llvm::enumerate(run.allocations))
    if (allocation.origin <= Allocation::Origin::Global && !run.fault)
      memory.push_back(
          json::Object{{"buffer", describeCell(execution, id, -1)},
                       {"cells", describeValue(allocation.scalar, allocation.cells, true)}});
  for (const interpreter::Event &event : run.events)
    events.push_back(json::Object{{"name", execution.program.eventNames[event.name]},
                                  {"operands", describeValues(event.operands)}});
  return json::Object{{"results", describeValues(run.results)},
                      {"memory", std::move(memory)},
                      {"events", std::move(events)},
                      {"steps", run.steps}};
}

void printRun(llvm::raw_ostream &out, const json::Object &run) {
  auto printLine = [&](const llvm::Twine &label, const json::Value &value) {
    out << "  " << label << ": ";
    printValue(out, value);
    out << "\n";
  };
  for (const json::Value &event : *run.getArray("events"))
    printLine("event " + *event.getAsObject()->getString("name"),
              *event.getAsObject()->get("operands"));
  for (auto [index, result] : llvm::enumerate(*run.getArray("results")))
    printLine("result " + llvm::Twine(index), result);
  for (const json::Value &buffer : *run.getArray("memory"))
    printLine(*buffer.getAsObject()->getString("buffer"), *buffer.getAsObject()->get("cells"));
}

} // namespace nestfuzz::cli
