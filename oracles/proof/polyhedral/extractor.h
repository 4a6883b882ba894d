// Builds the model of a program. Whatever it does not know exactly, it refuses with GiveUp.
#pragma once

#include "oracles/kernel/typed.h"
#include "oracles/proof/polyhedral/graph.h"

#include <set>

namespace nestfuzz::polyhedral {

class Extractor : private Graph {
public:
  Extractor(const kernel::Program &program, Memory memory, Model &model, Forms &forms,
            Symbols &symbols)
      : Graph(model, forms, symbols), program(program), memory(memory) {}

  void run();

private:
  using Instruction = kernel::Instruction;
  static constexpr uint32_t kMaxRank = 16;

  /// A memref. With `Memory::InOrder` it has only sizes.
  struct View {
    /// A subscript of the buffer: `origin`, plus `step` times the view's subscript `from`.
    struct Axis {
      NodeId origin, step;
      uint32_t from;
    };
    BufferId buffer = kNone;
    Nodes sizes;
    /// kNone where they are not known.
    NodeId offset = kNone;
    Nodes strides;
    /// If not, `offset` and `strides` give a position in the buffer, which is row-major.
    bool hasAxes = true;
    llvm::SmallVector<Axis, 4> axes;
    bool isWhole = true;
    /// An i1: unless it is true, the view is poison.
    NodeId isValid = kNone;
  };
  /// What only the extraction needs to know of a buffer.
  struct Storage {
    const kernel::Type *type = nullptr;
    Nodes sizes;
    PlaceId place = kTop;
    bool isConstant = false, isHeap = false, isDead = false, isTag = false, isAccessed = false;
  };
  struct Value {
    /// With `Memory::InOrder`, a memref or a token is one handle.
    Nodes lanes;
    std::optional<View> view;
  };
  using Values = llvm::SmallVector<Value, 2>;
  /// For each lane of each value.
  using Variables = llvm::SmallVector<llvm::SmallVector<BufferId, 1>, 2>;
  struct Range {
    Nodes lower, upper;
    int64_t step = 1;
  };

  // ---- extractor.cc: arguments, results and pure values ----
  const kernel::Type &typeOf(kernel::ValueId value) const {
    return program.typeOf(*function, value);
  }
  Values valuesOf(kernel::ValueIds ids) const;
  void bind(kernel::ValueIds ids, const Values &values);
  NodeId only(kernel::ValueId value) const { return frame[value].lanes[0]; }
  Value bindArgument(unsigned position, const kernel::Type &type);
  void finish(const Values &results);
  NodeId expression(const kernel::AffineExpr &expr);
  Nodes expressions(kernel::Exprs exprs);
  void checkAffineDivisor(NodeId divisor);
  bool mayTrap(kernel::ScalarOp op, NodeId divisor);
  NodeId runScalar(const Instruction &instruction, size_t lane);
  NodeId runReduce(const Instruction &instruction);
  NodeId runAffine(const Instruction &instruction);
  NodeId runLane(const Instruction &instruction, size_t lane);
  NodeId fold(kernel::Reduction reduction, NodeId sum, NodeId item);
  void run(const Instruction &instruction, const Instruction *next);
  [[noreturn]] void refuse(const Instruction &instruction) const;

  // ---- control.cc ----
  void enter(PlaceId place);
  const Instruction &runBlock(const kernel::Block &block);
  Values runRegion(const kernel::Region &region, const Values &arguments);
  Values runBlocks(const kernel::Region &region);
  Values runScoped(const kernel::Region &region, const Values &arguments);
  void runCall(const Instruction &call);
  /// Runs both arms, and chooses between the values that they give.
  Values branch(NodeId condition, llvm::function_ref<Values(bool isThen)> arm);
  Variables declare(const Values &like);
  void assign(const Variables &variables, const Values &values);
  Values read(const Variables &variables);

  // ---- loops.cc ----
  /// Makes the body of a new loop the current place, and gives its variable.
  NodeId enterLoop(const Range &range, kernel::ScalarType type, Loop loop);
  void runLoop(const Instruction &instruction);

  // ---- coalesced.cc ----
  Nodes findExtents(const Instruction &loop, const Range &range);
  /// As `enterLoop`, for the loop that runs up to the product of `extents`.
  NodeId enterNest(llvm::ArrayRef<NodeId> extents);

  // ---- memory.cc ----
  BufferId addBuffer(NodeId initial, Storage storage);
  BufferId addVariable(NodeId initial);
  View wholeView(BufferId buffer);
  void addOuterBuffers();
  void runAlloc(const Instruction &instruction);
  void runFree(const Instruction &instruction);
  void runByCell(const Instruction &instruction, const Instruction *next);

  // ---- accesses.cc ----
  NodeId loadAt(BufferId buffer, const Map &cells);
  void storeAt(BufferId buffer, const Map &cells, NodeId value);
  /// Where the current instance finds the cell with these subscripts.
  Map cellsAt(BufferId buffer, llvm::ArrayRef<Formula> subscripts);
  NodeId finalContents(BufferId buffer, unsigned dimensions);
  Formula checkedSubscript(NodeId subscript, NodeId size, uint32_t bound);
  llvm::SmallVector<Formula> locate(const View &view, llvm::ArrayRef<NodeId> subscripts);
  llvm::SmallVector<Map, 1> lanesAt(const View &view, llvm::ArrayRef<NodeId> subscripts);
  Nodes load(const View &view, llvm::ArrayRef<NodeId> subscripts);
  void store(const View &view, llvm::ArrayRef<NodeId> subscripts, llvm::ArrayRef<NodeId> lanes);
  void runVectorAccess(const Instruction &instruction);

  // ---- views.cc ----
  const View &viewOf(kernel::ValueId value) const { return *frame[value].view; }
  View subview(const Instruction &instruction);
  View reinterpreted(const Instruction &instruction);
  View claimed(View view, const kernel::Type &type, bool checksLayout);
  View cast(const Instruction &instruction);
  std::optional<NodeId> describe(const Instruction &instruction);

  // ---- transfers.cc ----
  void runCopy(const Instruction &instruction);
  View rowMajor(const View &view);
  void runDma(const Instruction &start, const Instruction *wait);

  // ---- effects.cc ----
  NodeId uninterpreted(llvm::StringRef name, kernel::ScalarType type,
                       llvm::ArrayRef<NodeId> operands);
  /// Makes the world a function of what it was and of `operands`.
  NodeId affectWorld(llvm::StringRef name, llvm::ArrayRef<NodeId> operands = {});
  /// With `Memory::InOrder`, notes a point that matters to lifetimes or races.
  void mark(llvm::StringRef name);
  void trap(NodeId node);
  std::string describeEffect(const Instruction &instruction) const;
  void runEffect(const Instruction &instruction);
  void runEvent(const Instruction &instruction);
  void runInOrder(const Instruction &instruction);
  bool isInParallel() const;

  const kernel::Program &program;
  const Memory memory;
  const kernel::Function *function = nullptr;
  const Instruction *current = nullptr;
  std::vector<Value> frame;
  unsigned nesting = 0;

  std::deque<Storage> storages;
  /// Stack memory that is alive.
  std::vector<BufferId> stack;
  std::set<std::tuple<PlaceId, NodeId, NodeId>> checkedSubscripts;
  const Instruction *awaited = nullptr;
  /// The variable that holds all that effects act on, and its latest value, if the current place
  /// has changed it and not yet stored that.
  BufferId world = kNone;
  NodeId newWorld = kNone;
  bool mayAbort = false;
};

} // namespace nestfuzz::polyhedral
