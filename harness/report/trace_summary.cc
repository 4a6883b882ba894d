// Turns two traced runs into rows for a reader, and marks where they part.
#include "harness/report/replay.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

namespace nestfuzz::triage {
namespace {

using interpreter::Access;
using interpreter::AccessKind;
using interpreter::Allocation;
using interpreter::Lane;
using interpreter::StepId;

constexpr size_t kListedLanes = 4;
constexpr size_t kListedInputLanes = 16;
/// Rows kept at each end, and on each side of a divergence.
constexpr size_t kContextRows = 7;

std::string listLanes(kernel::ScalarType type, llvm::ArrayRef<Lane> lanes, size_t limit) {
  auto describe = [&](const Lane &lane) { return describeLane(type, lane); };
  return llvm::join(llvm::map_range(lanes.take_front(limit), describe), ", ") +
         (lanes.size() > limit ? ", …" : "");
}

std::vector<std::string> describeInputs(const Replay &replay) {
  const kernel::Program &program = replay.before->program;
  std::vector<std::string> inputs;
  auto addBuffer = [&](const std::string &name, const Allocation &buffer) {
    inputs.push_back(llvm::formatv(
        "{0} = [{1}]{2}", name, listLanes(buffer.scalar, buffer.cells, kListedInputLanes),
        buffer.sizes.size() <= 1 && buffer.cells.size() <= kListedInputLanes
            ? ""
            : llvm::formatv(", of shape [{0}]", llvm::iterator_range(buffer.sizes)).str()));
  };
  const Allocation *buffer = replay.initialBuffers.data();
  for (auto [position, argument] : llvm::enumerate(program.entry().arguments())) {
    const kernel::Type &type = program.typeOf(program.entry(), argument);
    std::string name = "%arg" + std::to_string(position);
    const std::vector<uint64_t> &bits = replay.input.arguments[position].lanes;
    std::vector<Lane> lanes(bits.begin(), bits.end());
    if (type.kind == kernel::TypeKind::MemRef)
      addBuffer(name, *buffer++);
    else if (type.kind == kernel::TypeKind::Lanes)
      inputs.push_back(name + " = " + listLanes(type.scalar, lanes, kListedInputLanes));
  }
  for (const kernel::Global &global : program.globals)
    addBuffer("@" + global.name, *buffer++);
  return inputs;
}

class RowMaker {
public:
  explicit RowMaker(const ReplayedSide &side) : side(side), trace(side.run.trace) {}

  /// A row for each step that touches memory, is an event, or is in `divergent`.
  std::vector<TraceRow> makeRows(const std::set<StepId> &divergent) {
    std::vector<TraceRow> rows;
    for (auto [id, step] : llvm::enumerate(trace.steps)) {
      bool diverges = divergent.contains(id);
      if (step.accessCount == 0 && step.instruction->opcode != kernel::Opcode::Opaque && !diverges)
        continue;
      TraceRow &row = rows.emplace_back(describeStep(id));
      row.diverges = diverges;
      row.line = side.lines[step.instruction->op];
      auto induction = [&](StepId iteration) {
        return std::to_string(static_cast<int64_t>(trace.steps[iteration].value.bits));
      };
      row.iteration = llvm::join(llvm::map_range(trace.iterationsOf(id), induction), ", ");
    }
    return rows;
  }

private:
  std::string describeCells(llvm::ArrayRef<Access> accesses) const {
    std::string first = describeCell(side.execution(), accesses[0].allocation, accesses[0].cell);
    if (accesses.size() == 1)
      return first;
    return llvm::formatv("{0} (+{1})", first, accesses.size() - 1);
  }

  TraceRow describeStep(StepId id) {
    TraceRow row;
    std::map<AccessKind, std::vector<Access>> byKind;
    for (const Access &access : trace.accessesOf(id)) {
      if (access.kind == AccessKind::Complete)
        row.completes.push_back(transfers.lookup(access.source));
      else
        byKind[access.kind].push_back(access);
      if (access.isAsync && row.starts.empty())
        row.starts = {transfers.try_emplace(id, transfers.size()).first->second};
    }
    const kernel::Instruction &instruction = *trace.steps[id].instruction;
    row.action = side.program.ops[instruction.op].name;
    if (byKind.empty())
      return row;
    // An allocation or a free says more than the writes that it counts as.
    const std::vector<Access> &main = byKind.rbegin()->second;
    row.action += " ";
    if (main[0].kind == AccessKind::Write && byKind.contains(AccessKind::Read))
      row.action += describeCells(byKind[AccessKind::Read]) + " → ";
    row.action += describeCells(main);
    if (main[0].kind <= AccessKind::Write) {
      std::vector<Lane> lanes;
      for (const Access &access : llvm::ArrayRef(main).take_front(kListedLanes + 1))
        lanes.push_back(access.value);
      row.value = listLanes(side.run.allocations[main[0].allocation].scalar, lanes, kListedLanes);
    }
    return row;
  }

  const ReplayedSide &side;
  const interpreter::Trace &trace;
  llvm::DenseMap<StepId, int64_t> transfers;
};

/// The last step that touched the cell and that `accepts` takes.
void addLastAccess(const ReplayedSide &side, interpreter::AllocationId allocation, int64_t cell,
                   llvm::function_ref<bool(const Access &)> accepts, std::set<StepId> &steps) {
  for (const Access &access : llvm::reverse(side.run.trace.accesses)) {
    if (access.allocation == allocation && (access.cell == cell || access.cell < 0) &&
        accepts(access)) {
      steps.insert(access.step);
      return;
    }
  }
}

/// The first read of `after` that sees in a cell a value which `before` never reads there.
void addFirstForeignRead(const ReplayedSide &before, const ReplayedSide &after,
                         std::set<StepId> &steps) {
  std::map<std::string, std::set<uint64_t>> seen;
  auto isRead = [](const Access &access) { return access.kind == AccessKind::Read; };
  for (const Access &read : llvm::make_filter_range(before.run.trace.accesses, isRead))
    seen[describeCell(before.execution(), read.allocation, read.cell)].insert(read.value.bits);
  for (const Access &read : llvm::make_filter_range(after.run.trace.accesses, isRead)) {
    auto values = seen.find(describeCell(after.execution(), read.allocation, read.cell));
    if (values != seen.end() && !values->second.contains(read.value.bits)) {
      steps.insert(read.step);
      return;
    }
  }
}

/// Keeps the ends and what lies around a divergence. A row that stands for others starts and
/// completes their transfers.
std::vector<TraceRow> abridge(llvm::ArrayRef<TraceRow> rows) {
  auto isKept = [&](size_t index) {
    size_t from = index - std::min(index, kContextRows);
    return index < kContextRows || index + kContextRows >= rows.size() ||
           llvm::any_of(
               rows.drop_front(from).take_front(index - from + kContextRows + 1),
               [](const TraceRow &row) { return row.diverges; });
  };
  std::vector<TraceRow> kept;
  for (size_t index = 0; index < rows.size();) {
    size_t end = index;
    while (!isKept(end))
      ++end;
    if (end - index < 3) {
      kept.push_back(rows[index++]);
      continue;
    }
    TraceRow &gap = kept.emplace_back(llvm::formatv("… {0} more", end - index).str());
    for (; index < end; ++index) {
      llvm::append_range(gap.starts, rows[index].starts);
      for (int64_t transfer : rows[index].completes)
        if (std::erase(gap.starts, transfer) == 0)
          gap.completes.push_back(transfer);
    }
  }
  return kept;
}

} // namespace

Traces summariseTraces(const Replay &replay, const Verdict &verdict) {
  std::set<StepId> olds, nows;
  TraceRow oldEnd{"returns"}, nowEnd{"returns"};
  const ReplayedSide &before = *replay.before;
  if (replay.fault) {
    const interpreter::Fault &fault = *replay.fault;
    const interpreter::Trace &trace = replay.after->run.trace;
    nows.insert(fault.step);
    addLastAccess(
        *replay.after, fault.allocation, fault.cell,
        [&](const Access &access) {
          return trace.steps[access.step].instruction->op == fault.other;
        },
        nows);
    nowEnd = {.action = nameOf(verdict.kind).str() + ": " + fault.message, .diverges = true};
  } else if (!replay.differences.empty()) {
    const Difference &difference = replay.differences.front();
    auto isWrite = [](const Access &access) { return access.kind == AccessKind::Write; };
    olds.insert(difference.beforeStep);
    nows.insert(difference.afterStep);
    addLastAccess(before, difference.beforeAllocation, difference.cell, isWrite, olds);
    addLastAccess(*replay.after, difference.afterAllocation, difference.cell, isWrite, nows);
    addFirstForeignRead(before, *replay.after, nows);
    nowEnd = {.action = difference.what, .diverges = true};
    if (difference.kind < Difference::Kind::Shape) {
      nowEnd.action.insert(0, "in the end, ");
      oldEnd = nowEnd;
      oldEnd.value = describeLane(difference.scalar, difference.before);
      nowEnd.value = describeLane(difference.scalar, difference.after);
    }
  }
  auto rowsOf = [](const ReplayedSide &side, const std::set<StepId> &divergent,
                   const TraceRow &end) {
    std::vector<TraceRow> rows = RowMaker(side).makeRows(divergent);
    rows.push_back(end);
    return abridge(rows);
  };
  Traces traces{describeInputs(replay)};
  if (before.run.fault)
    oldEnd.action = "stops: " + before.run.fault->message;
  traces.before = rowsOf(before, olds, oldEnd);
  if (replay.after)
    traces.after = rowsOf(*replay.after, nows, nowEnd);
  return traces;
}

} // namespace nestfuzz::triage
