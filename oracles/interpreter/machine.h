// The state of one run. Every method that returns bool returns false once the run has a fault.
#pragma once

#include "oracles/interpreter/lane.h"
#include "oracles/interpreter/ordering.h"
#include "oracles/interpreter/partners.h"
#include "oracles/interpreter/shortcuts.h"
#include "oracles/interpreter/view.h"
#include "oracles/kernel/typed.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Compiler.h"

#include <map>

namespace nestfuzz::interpreter {

using kernel::Instruction;
using kernel::Opcode;
using kernel::ValueId;

/// Where a value lives in its function's frame.
struct Slot {
  uint32_t offset;
  uint32_t size;
  kernel::ScalarType scalar;
};

struct Layout {
  struct Frame {
    std::vector<Slot> slots;
    uint64_t size = 0;
  };
  std::vector<Frame> frames;
  /// These two are filled for loop bodies as runs need them.
  mutable llvm::DenseMap<const kernel::Block *, std::unique_ptr<Shortcuts>> shortcuts;
  mutable llvm::DenseMap<const kernel::Block *, uint64_t> leastSteps;
};

using Indices = llvm::SmallVector<int64_t, 8>;

class Machine {
public:
  Machine(const kernel::Program &program, const Layout &layout, const kernel::Input &input,
          const RunOptions &options, RacingReads &racingReads);

  Run execute();

private:
  // ---- run.cc: set-up, faults, values ----
  bool bindInputs();
  bool finish(const Instruction &terminator);
  bool fail(FaultKind kind, const llvm::Twine &message, kernel::OpId other = kernel::kNoOp);
  bool failAt(FaultKind kind, const llvm::Twine &message, Cell cell,
              kernel::OpId other = kernel::kNoOp);
  bool failSteps();
  /// For a size or another number that is `misfit` away from what it should be.
  bool failMisfit(const llvm::Twine &message, int64_t misfit);
  /// Keeps `fault` for when its poison is used, and gives the `Lane::cause`.
  uint16_t defer(Fault fault);
  /// Checks a tainted lane that is about to choose a path or an address.
  bool decideTainted(const Lane &lane);
  bool evaluateTree(const kernel::AffineExpr &expr, Lane &result);

  bool spend(uint64_t steps) {
    run.steps += steps;
    return LLVM_LIKELY(run.steps <= stepLimit) || failSteps();
  }
  bool decide(const Lane &lane) { return LLVM_LIKELY(lane.taint == 0) || decideTainted(lane); }
  Lane *lanes(ValueId value) const { return frame + slots[value].offset; }
  View view(ValueId value) const { return {lanes(value), slots[value].size / 2 - 1}; }
  const kernel::Type &typeOf(ValueId value) const { return program.typeOf(*function, value); }

  bool evaluate(const kernel::AffineExpr &expr, Lane &result) {
    const kernel::AffineNode &node = expr.nodes.front();
    if (expr.nodes.size() > 1 || node.kind != kernel::AffineKind::Value)
      return evaluateTree(expr, result);
    const Slot &slot = slots[node.payload];
    result = frame[slot.offset];
    result.bits = static_cast<uint64_t>(slot.scalar.toSigned(result.bits));
    return true;
  }
  /// Evaluates a subscript, a size or a bound.
  bool index(const kernel::AffineExpr &expr, int64_t &result) {
    Lane lane;
    if (!evaluate(expr, lane) || !decide(lane))
      return false;
    result = static_cast<int64_t>(lane.bits);
    return true;
  }
  bool indices(kernel::Exprs exprs, Indices &results);

  // ---- control.cc ----
  /// These two give the Yield or the terminator that ended them, or null.
  const Instruction *runRegion(const kernel::Region &region);
  const Instruction *runBlock(const kernel::Block &block);
  bool runInstruction(const Instruction &instruction);
  bool dispatch(const Instruction &instruction);
  bool dispatchTraced(const Instruction &instruction);
  void move(llvm::ArrayRef<ValueId> from, llvm::ArrayRef<ValueId> to);
  bool runOnce(const Instruction &instruction, const kernel::Region &region);
  bool runWhile(const Instruction &loop);
  bool runCall(const Instruction &call);
  void freeStack(size_t keep);
  /// Ends the life of the stack memory that was allocated since `stack` had `keep` entries.
  bool leaveScope(size_t keep) { return LLVM_LIKELY(stack.size() == keep) || releaseStack(keep); }
  bool releaseStack(size_t keep);

  // ---- cycles.cc ----
  struct Checkpoint {
    /// The step from which the next one is due.
    uint64_t nextAt;
    const kernel::Block *block = nullptr;
    uint64_t arguments = 0, state = 0;
    unsigned comparisonsLeft = 0;
  };
  Checkpoint firstCheckpoint() const { return {run.steps + 1000 + liveCells}; }
  uint64_t hashState() const;
  bool checkProgress(Checkpoint &last, const kernel::Block &entered);

  // ---- loops.cc ----
  struct Range {
    int64_t begin, end, step;

    uint64_t trips() const { return kernel::countTrips(begin, end, step); }
    int64_t at(uint64_t trip) const { return addProduct(begin, static_cast<int64_t>(trip), step); }
  };
  bool range(kernel::Loop loop, unsigned dimension, Range &result);
  bool beginIteration(const Instruction &loop, StepId outer, ValueId variable, int64_t value);
  void markReorderable(llvm::ArrayRef<ValueId> values);
  uint64_t leastStepsOf(const kernel::Block &block) const;
  void foreseeSteps(const kernel::Block &body, uint64_t trips);
  bool runFor(const Instruction &loop);
  bool runParallel(const Instruction &loop);
  bool runDimension(const Instruction &loop, llvm::ArrayRef<Range> ranges, size_t dimension);

  // ---- spawning.cc ----
  /// What a token or a group stands for.
  struct Awaitable {
    Clock clock;
    Time made;
    /// Of a group.
    int64_t size = 0, members = 0;
  };
  bool awaitTask(ValueId awaitable);
  bool runSpawn(const Instruction &instruction);
  bool runGroup(const Instruction &instruction);
  bool runEnlist(const Instruction &instruction);

  // ---- workgroup.cc ----
  class Workgroup;
  bool runWorkgroup(const Instruction &loop);

  // ---- shortcuts.cc ----
  const Shortcuts &shortcutsFor(const kernel::Block &block);
  Lane *cellFor(const Shortcut &access);
  /// Returns whether it did the instruction's work; false is no fault.
  bool take(const Shortcut &shortcut);
  /// As `runBlock`.
  const Instruction *runShortcuts(const Shortcuts &shortcuts);

  // ---- lanes.cc ----
  bool apply(kernel::ScalarOp op, kernel::Flags flags, kernel::ScalarType from,
             kernel::ScalarType to, const Lane &a, const Lane &b, const Lane &c, Lane &result);
  bool combine(kernel::Reduction reduction, kernel::ScalarType type, Lane &sum, const Lane &item);
  Lane uninitialised(kernel::ScalarType type, uint64_t salt) const;
  void runConstant(const Instruction &instruction);
  bool runScalar(const Instruction &instruction);
  bool runSelect(const Instruction &instruction);
  bool runPromise(const Instruction &instruction);
  void runShuffle(const Instruction &instruction);
  bool runReduce(const Instruction &instruction);
  bool runAffine(const Instruction &instruction);

  // ---- memory.cc ----
  bool allocate(Allocation::Origin origin, uint32_t source, const kernel::Type &type,
                llvm::ArrayRef<int64_t> sizes, View view);
  void leaveUninitialised();
  bool touchAll(AllocationId allocation, AccessKind kind);
  bool release(AllocationId allocation);
  void retire(AllocationId allocation);
  bool failCell(Cell cell);
  bool failIndex(View view, unsigned dimension, int64_t index);
  bool readWatched(Cell cell, Lane &value);
  bool writeWatched(Cell cell, const Lane &value);
  bool checkWrite(Cell cell);

  void record(AccessKind kind, Cell cell, const Lane &value = {}, StepId source = kNoStep);
  bool locate(View view, kernel::Exprs subscripts, int64_t &element);
  bool runAlloc(const Instruction &instruction);
  bool runFree(const Instruction &instruction);
  bool runAccess(const Instruction &instruction);
  bool runVectorAccess(const Instruction &instruction);

  bool holds(Cell cell) const {
    return static_cast<uint64_t>(cell.position) < run.allocations[cell.allocation].cells.size();
  }
  bool read(Cell cell, Lane &value) {
    if (LLVM_UNLIKELY(!holds(cell)))
      return failCell(cell);
    value = run.allocations[cell.allocation].cells[cell.position];
    return !isWatched() || readWatched(cell, value);
  }
  bool write(Cell cell, const Lane &value) {
    if (LLVM_UNLIKELY(!holds(cell)))
      return failCell(cell);
    if ((isWatched() || states[cell.allocation].isConstant) && !writeWatched(cell, value))
      return false;
    run.allocations[cell.allocation].cells[cell.position] = value;
    return true;
  }
  bool isWatched() const { return isAlwaysWatched || ordering.hasConcurrency(); }

  // ---- views.cc ----
  /// Turns the run's fault into poison in `view`.
  void poisonView(View view);
  /// Evaluates the fields of a new view, and gives its handle.
  bool viewFields(const Instruction &instruction, Indices &values, Lane &handle);
  bool checkSizes(llvm::ArrayRef<int64_t> sizes);
  bool checkSlice(View source, llvm::ArrayRef<int64_t> offsets, llvm::ArrayRef<int64_t> sizes,
                  llvm::ArrayRef<int64_t> strides);
  bool markReorderable(View sums);
  bool runSubview(const Instruction &instruction);
  bool runReinterpret(const Instruction &instruction);
  bool checkClaims(ValueId memref);
  void runCast(const Instruction &instruction);
  void runRegroup(const Instruction &instruction);
  void checkLoadedView(View view);
  uint64_t addressOf(AllocationId allocation, kernel::ScalarType index) const;
  bool runDescribe(const Instruction &instruction);

  // ---- transfers.cc ----
  using Cells = llvm::SmallVector<Cell, 16>;
  bool cellsOf(View view, Cells &cells);
  bool copyCells(llvm::ArrayRef<Cell> from, llvm::ArrayRef<Cell> to);
  Transfers follow(llvm::ArrayRef<ValueId> tokenValues) const;
  bool await(const Transfers &transfers);
  /// Runs `work` after `predecessors`: at once, or with kAsync as a transfer, which joins them.
  bool perform(const Instruction &instruction, Transfers &predecessors,
               llvm::function_ref<bool()> work);
  /// The same, for an instruction whose operands end in tokens from `firstToken` on.
  bool performAfterTokens(const Instruction &instruction, size_t firstToken,
                          llvm::function_ref<bool()> work);
  bool runCopy(const Instruction &instruction);
  bool runFill(const Instruction &instruction);

  // ---- dma.cc ----
  struct DmaShape {
    int64_t count, stride, perStride;
  };
  bool dmaCells(View view, llvm::ArrayRef<int64_t> first, DmaShape shape, Cells &cells);
  bool useTag(View view, kernel::Exprs subscripts, Cell &tag);
  bool runDmaStart(const Instruction &instruction);
  bool runDmaWait(const Instruction &instruction);

  // ---- device.cc ----
  using Queue = std::optional<int64_t>;
  bool queueOf(kernel::Exprs exprs, Queue &queue);
  bool act(kernel::DeviceAction action, ValueId host);
  bool runDeviceData(const Instruction &instruction);
  bool runWaitQueues(const Instruction &instruction);

  // ---- events.cc ----
  bool observe(ValueId value, Observed &observed);
  Lane invent(kernel::ScalarType type, uint64_t digest, uint64_t position) const;
  bool scribble(View view, uint64_t digest);
  uint64_t digestOf(Event &event);
  bool giveResults(const Instruction &instruction, uint64_t digest);
  bool runOpaque(const Instruction &instruction);

  struct AllocationState {
    bool isConstant = false;
    /// In bytes: what it is sure to have.
    uint64_t alignment = 1;
    /// In a traced run, the step that last wrote each cell.
    std::vector<StepId> writers;
  };
  struct Tag {
    bool isPending = false;
    Transfers transfer;
    int64_t count = 0;
    Time lastUse = 0;
  };
  struct Mapping {
    Cells host;
    Cells device;
    AllocationId copy = kNoAllocation;
    unsigned holders = 0;
  };

  const kernel::Program &program;
  const Layout &layout;
  const kernel::Input &input;
  const RunOptions &options;
  RacingReads &racingReads;
  const bool isAlwaysWatched;

  Run run;
  /// Below the limit in `options` once the run is sure to exceed that.
  uint64_t stepLimit;
  const kernel::Function *function = nullptr;
  const Slot *slots = nullptr;
  Lane *frame = nullptr;
  /// In a traced run, the step that made each value of the function.
  StepId *makers = nullptr;
  const Instruction *current = nullptr;
  /// When the current instruction began.
  Time now = 0;
  StepId currentStep = kNoStep;
  StepId parentStep = kNoStep;
  unsigned callDepth = 0;
  uint64_t liveCells = 0;
  /// The value of the last constraint that did not hold.
  int64_t lastMisfit = 0;

  std::vector<AllocationState> states;
  std::vector<llvm::SmallVector<Lane, 8>> globalViews;
  llvm::SmallVector<AllocationId> stack;
  Ordering ordering;
  std::vector<Transfers> tokens;
  std::vector<Awaitable> awaitables;
  std::map<Queue, Transfers> queues;
  llvm::DenseMap<uint64_t, Tag> tags;
  std::vector<Mapping> mappings;
  Time lastEventTime = 0;
  /// By `Event::identity`, how often it has happened outside parallel loops.
  llvm::DenseMap<uint64_t, uint64_t> repeatedEvents;
  std::optional<Partners> partners;
};

} // namespace nestfuzz::interpreter
