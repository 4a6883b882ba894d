// The state of one encoding. It mirrors interpreter/machine.h, file by file.
#pragma once

#include "oracles/proof/equivalence/encode.h"
#include "oracles/proof/equivalence/ordering.h"
#include "oracles/proof/smt/operations.h"

namespace nestfuzz::equivalence {

using kernel::Instruction;
using kernel::Opcode;
using kernel::ValueId;
using smt::Integer;

/// For each summarised loop, the buffers from outside that it was seen to write.
using WrittenBuffers = std::map<const Instruction *, std::set<std::string>>;

/// A device copy of a view.
struct Mapping {
  View host, device;
  /// The k-th says that more than k directives hold it. The last is not False.
  TermList holders;

  Term isHeld() const { return holders.empty() ? Term::False : holders.front(); }
  bool operator==(const Mapping &) const = default;
};

class Encoder {
public:
  /// `original` is null if `program` is the original.
  Encoder(Problem &problem, const kernel::Program &program, const LoopPlan &plan,
          const Behaviour *original, WrittenBuffers &written);

  Behaviour encode();

private:
  using Work = llvm::function_ref<void()>;

  // ---- encoder.cc: set-up, guards, faults ----
  enum class Fault : uint8_t { Undefined, Overflow, Unsupported, Cut };
  void bindInputs();
  View allocateInput(const std::string &name, const kernel::Type &type, smt::Layout layout);
  void bindGlobal(const kernel::Global &global);
  /// The run faults here if `condition` holds. If it surely does, the guard becomes false.
  void fail(Term condition, Fault fault = Fault::Undefined);
  /// Runs `work` where `condition` holds, and gives whether some run may get through it.
  bool under(Term condition, Work work);
  /// A lane that chooses a path or an address.
  Term decide(const Lane &lane);
  Term decideTruth(ValueId value) { return smt::truthOfLane(terms, decide(lanes(value).front())); }
  Lane evaluate(const kernel::AffineExpr &expr);
  TermList indices(kernel::Exprs exprs);

  bool isOriginal() const { return original == nullptr; }
  Lanes &lanes(ValueId value) { return frame[value].lanes; }
  const kernel::Type &typeOf(ValueId value) const { return program.typeOf(*function, value); }

  // ---- control.cc ----
  /// What a region yields; nothing if every run faults in it.
  using Yielded = std::optional<Values>;
  Values valuesOf(llvm::ArrayRef<ValueId> ids) const;
  void bind(llvm::ArrayRef<ValueId> ids, Yielded values);
  void dispatch(const Instruction &instruction);
  Yielded runRegion(const kernel::Region &region, size_t block = 0);
  Yielded fork(Term condition, llvm::function_ref<Yielded(bool)> side);
  void runIf(const Instruction &instruction);
  void runCall(const Instruction &call);
  /// Runs `region`, and ends the life of its stack memory.
  Yielded runScope(const kernel::Region &region);
  void freeStack(size_t keep);

  // ---- loops.cc ----
  struct Trips {
    Term lower;
    /// The least counts.
    TermList uppers;
    Term step;
    /// No run has more.
    Integer most = 0;
    bool isFixed = false;
  };
  Trips tripsOf(Term lower, TermList uppers, Term step);
  Trips tripsOf(const Instruction &loop, unsigned dimension);
  Term includes(const Trips &trips, Term induction);
  /// Runs `body` under the condition for each trip, which it also gets.
  void unroll(const Trips &trips, llvm::function_ref<void(Term induction, Term runs)> body);
  std::vector<Element> elementsOf(llvm::ArrayRef<Term> sizes);
  void runFor(const Instruction &loop);
  void runParallel(const Instruction &loop);
  void runDimension(const Instruction &loop, llvm::ArrayRef<Trips> trips, size_t dimension,
                    Term runs);
  void runWhile(const Instruction &loop);

  // ---- summaries.cc ----
  struct OpenSummary {
    const Instruction &loop;
    size_t index;
    /// Buffers before this one are from outside the loop.
    BufferId firstLocal;
  };
  struct Surroundings {
    Transfers pending;
    std::map<Term, Transfers> queues;
    std::vector<Mapping> mappings;
  };
  void summarise(const Instruction &loop, llvm::ArrayRef<Trips> trips);
  size_t openSummary(const Instruction &loop, llvm::ArrayRef<Trips> trips);
  void runAnyIteration(const Instruction &loop, llvm::ArrayRef<Trips> trips, size_t index);
  const LoopSummary &summaryAt(size_t index) const {
    return (original ? *original : behaviour).summaries[index];
  }
  Buffer &bufferCalled(const std::string &name);
  void matchState(size_t index, LoopState LoopSummary::*moment, const Values &carried);
  Values forgetState(size_t index, const char *moment, llvm::ArrayRef<ValueId> carried);
  void noteForSummaries(BufferId buffer, Term address, bool isWrite);
  void failOnAny(llvm::ArrayRef<Term> differences);
  void requireRestored(const Surroundings &before);

  // ---- lanes.cc ----
  Lane apply(kernel::ScalarOp op, kernel::Flags flags, kernel::ScalarType from,
             kernel::ScalarType to, llvm::ArrayRef<Lane> operands);
  std::string nextName(const char *kind);
  Contents uninitialised(const std::string &name, kernel::ScalarType scalar);
  void runConstant(const Instruction &instruction);
  void runScalar(const Instruction &instruction);
  void runSelect(const Instruction &instruction);
  void runPromise(const Instruction &instruction);
  void runShuffle(const Instruction &instruction);
  void runReduce(const Instruction &instruction);
  void runAffine(const Instruction &instruction);

  // ---- memory.cc ----
  /// The whole of a new buffer, whose contents the caller sets.
  View allocate(std::string name, const kernel::Type &type, smt::Layout layout);
  smt::Layout staticLayoutOf(const kernel::Type &type);
  Buffer &bufferOf(const View &view) { return behaviour.buffers[view.buffer]; }
  /// Visits each view that `memref` may be, for a use that is undefined if it is poison.
  void forEachView(const Value &memref, llvm::function_ref<void(const View &)> visit);
  /// What `visit` gives for whichever view `memref` is.
  Lanes gather(const Value &memref, size_t count, llvm::function_ref<Lanes(const View &)> visit);
  Term locate(const View &view, llvm::ArrayRef<Term> subscripts);
  /// The address of the element's first cell.
  Term reach(const View &view, Term element);
  Lanes read(const View &view, Term element);
  void write(const View &view, Term element, const Lanes &value);
  void checkWrite(BufferId buffer, Term address);
  void release(BufferId buffer);
  void runAlloc(const Instruction &instruction);
  void runFree(const Instruction &instruction);
  uint32_t lanesPerElementOf(const View &view);
  void runViewAccess(const Instruction &instruction, llvm::ArrayRef<Term> subscripts);
  void runAccess(const Instruction &instruction);
  void runVectorAccess(const Instruction &instruction);

  // ---- views.cc ----
  void deriveView(const Instruction &instruction, llvm::ArrayRef<Term> values, View &view);
  void runView(const Instruction &instruction);
  Term addressOf(const View &view, bool mayBeCompared);
  void runDescribe(const Instruction &instruction);

  // ---- transfers.cc ----
  struct Move {
    Term when, from, to;
  };
  void moveElements(const View &from, const View &to, llvm::ArrayRef<Move> moves);
  void await(const Transfers &transfers);
  /// Runs `work` after `predecessors`: at once, or as a transfer, which joins them.
  void perform(const Instruction &instruction, Transfers &predecessors, Work work);
  void performAfterTokens(const Instruction &instruction, size_t firstToken, Work work);
  void copyView(const View &from, const View &to);
  void runCopy(const Instruction &instruction);
  void runFill(const Instruction &instruction);

  // ---- dma.cc ----
  struct Dma {
    Time transfer;
    Term when;
    BufferId tagBuffer;
    Term tag, count;
  };
  Term useTag(const View &view, llvm::ArrayRef<Term> subscripts);
  Term isOnTag(const Dma &dma, const View &view, Term tag);
  Term dmaElement(const View &view, llvm::ArrayRef<Term> first, Term distance);
  void runDmaStart(const Instruction &instruction);
  void runDmaWait(const Instruction &instruction);

  // ---- device.cc ----
  /// A queue's value, or False for the default queue.
  Term queueOf(kernel::Exprs exprs);
  Transfers workOn(Term queue);
  void actOnMapped(kernel::DeviceAction action, Mapping &mapping);
  void act(kernel::DeviceAction action, const View &host);
  void runDeviceData(const Instruction &instruction);
  void runWaitQueues(const Instruction &instruction);

  // ---- events.cc ----
  Observed observe(const Value &value, const kernel::Type &type);
  Term identityOf(const Value &memref);
  void addEvent(Event event);
  Lanes invent(const kernel::Type &type, Term digest, Term position);
  void scribble(const View &view, const kernel::Type &type, Term digest);
  void runOpaque(const Instruction &instruction);

  Problem &problem;
  smt::Terms &terms;
  const kernel::Program &program;
  const LoopPlan &plan;
  const Behaviour *original;
  WrittenBuffers &written;

  Behaviour behaviour;
  /// The condition under which the current instruction runs.
  Term guard = Term::True;
  const kernel::Function *function = nullptr;
  std::vector<Value> frame;
  const Instruction *current = nullptr;
  /// Of calls and of branches between blocks.
  unsigned depth = 0;

  std::vector<View> globalViews;
  std::vector<std::pair<View, const kernel::Type *>> storedViews;
  std::vector<std::pair<BufferId, Term>> stack;
  /// By stamp, how many names it has had.
  std::map<kernel::Stamp, unsigned> nameCounts;
  Ordering ordering;
  std::vector<Dma> dmas;
  std::map<Term, Transfers> queues;
  std::vector<Mapping> mappings;
  std::vector<OpenSummary> openSummaries;
  size_t summaryCount = 0;
  /// How many events have happened, in the function or in this iteration of a summarised loop.
  Term eventCount = terms.zero;
  /// The buffers whose addresses the program has taken.
  std::map<BufferId, Term> addresses;
};

} // namespace nestfuzz::equivalence
