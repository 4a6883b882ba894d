// Runs a kernel program on one input, with bounds, lifetime, initialisation and race checks.
#pragma once

#include "oracles/interpreter/trace.h"
#include "oracles/kernel/input.h"
#include "oracles/kernel/program.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace nestfuzz::interpreter {

enum class FaultKind : uint8_t {
  // The program is undefined on this input.
  OutOfBounds,
  Lifetime,
  Race,
  Undefined,
  /// A loop came back to a state that it had been in.
  Endless,
  /// An assertion failed. The events until then are what the program does.
  Abort,
  // The run says nothing.
  Overflow,
  Unsupported,
  Limit,
};

struct Fault {
  FaultKind kind;
  /// A clause, such as "index 4 is outside dimension 0 of size 4".
  std::string message;
  kernel::OpId op = kernel::kNoOp;
  /// The other party: the racing op, or the free before a use.
  kernel::OpId other = kernel::kNoOp;
  /// The cell concerned, if there is one.
  AllocationId allocation = kNoAllocation;
  int64_t cell = -1;
  /// For an index past the end of a dimension: which, and the size that would have held it.
  int dimension = -1;
  int64_t neededSize = 0;
  /// For a size that does not fit another: by how much.
  int64_t misfit = 0;
  /// In a traced run, the step of `op`.
  StepId step = kNoStep;

  bool isUndefinedBehaviour() const { return kind <= FaultKind::Undefined; }
};

struct Allocation {
  enum class Origin : uint8_t { Argument, Global, Heap, Stack, Device, Event };
  Origin origin;
  /// The argument's position, the index in `Program::globals`, or the op that allocated.
  uint32_t source;
  kernel::ScalarType scalar;
  uint32_t lanesPerElement = 1;
  llvm::SmallVector<int64_t, 3> sizes;
  /// Empty once freed.
  std::vector<Lane> cells;
  llvm::SmallVector<int64_t, 3> strides;
  int64_t offset = 0;
  /// The op that freed it, if one did.
  kernel::OpId freedBy = kernel::kNoOp;
  bool isTensor = false;
};

/// A returned value, or an operand of an event: a memref counts by its sizes and contents.
struct Observed {
  kernel::ScalarType scalar;
  llvm::SmallVector<int64_t, 3> sizes;
  std::vector<Lane> lanes;
  /// Where the value came from, in a traced run.
  StepId step = kNoStep;
  /// What a memref is a view of.
  AllocationId allocation = kNoAllocation;
};

struct Event {
  /// Indexes `Program::eventNames`.
  uint32_t name;
  kernel::OpId op;
  bool inParallel;
  std::vector<Observed> operands;
  StepId step = kNoStep;
  /// The same in every program.
  uint64_t nameHash = 0;
  /// A hash of its name and operands, and what decides the values that it gives and writes. Both
  /// are 0 if there are no such values.
  uint64_t identity = 0, digest = 0;
  /// The event before it happened in another iteration of a parallel loop.
  bool isUnordered = false;
};

struct Run {
  std::optional<Fault> fault;
  std::vector<Observed> results;
  /// Memref arguments in order, then globals, then what the run allocated.
  std::vector<Allocation> allocations;
  std::vector<Event> events;
  /// Racing reads and false views, which gave poison; `Lane::cause` indexes this.
  std::vector<Fault> deferredFaults;
  /// Whether a value that passes may round differently decided a branch or an address.
  bool decidesOnReorderable = false;
  /// Whether some decision was so close that rounding could have turned it.
  bool dependsOnRounding = false;
  /// Whether events in different parallel iterations were given the same cell.
  bool eventsShareCells = false;
  /// Whether an event was given uninitialised memory, presumably to fill it.
  bool lendsUninitialised = false;
  /// Whether its values may depend on an order that the program leaves open: of iterations, which
  /// `RunOptions::isReversed` can test, or of tasks.
  bool hasOpenLoopOrder = false, hasOpenTaskOrder = false;
  uint64_t steps = 0;
  /// For each op, how many of its instructions ran; for a loop, `trips` counts its iterations in
  /// all.
  std::vector<uint32_t> executions;
  std::vector<uint32_t> trips;
  /// Filled if `RunOptions::trace`.
  Trace trace;
};

/// The original is undefined as soon as it races or lets an uninitialised value decide anything.
/// In the result of a pass a racing read only yields poison, and uninitialised memory is just
/// the bits that the input gives it.
enum class Role : uint8_t { Original, Result };

struct Limits {
  uint64_t steps = 20'000'000;
  /// Cells alive at once.
  uint64_t cells = 32'000'000;
};

struct RunOptions {
  Role role = Role::Original;
  Limits limits;
  bool trace = false;
  /// For a result: the original's run on this input. Events that match its events act as they did.
  const Run *original = nullptr;
  /// Runs the iterations of unordered and parallel loops from the last to the first.
  bool isReversed = false;
};

/// Gives `allocation` the contents that `global` starts with.
void fillGlobal(const kernel::Global &global, const kernel::Input &input, Allocation &allocation);

struct Layout;

/// A program prepared for many runs. `program` must outlive it.
class Interpreter {
public:
  explicit Interpreter(const kernel::Program &program);
  ~Interpreter();

  Run run(const kernel::Input &input, const RunOptions &options = {}) const;

  const kernel::Program &program;

private:
  std::unique_ptr<Layout> layout;
};

} // namespace nestfuzz::interpreter
