// A program as a graph of values over integer sets.
//
//   affine.for %i = 0 to %n {         place  { [i] : 0 <= i < n }
//     %a = affine.load %A[%i - 1]     access { [i] -> [i - 1] }, node Load
//     %s = arith.addi %a, %v          node Scalar(Load, Argument)
//     affine.store %s, %A[%i]         access { [i] -> [i] }, which writes that node
//   }
//
// A node has one value at each point of its place, which is called an instance of it.
#pragma once

#include "oracles/kernel/program.h"
#include "oracles/proof/polyhedral/isl.h"

#include <cmath>
#include <deque>

namespace nestfuzz::polyhedral {

using NodeId = uint32_t;
using PlaceId = uint32_t;
using LoopId = uint32_t;
using BufferId = uint32_t;
using AccessId = uint32_t;
inline constexpr uint32_t kNone = ~uint32_t{0};
/// The function's body, which runs once.
inline constexpr PlaceId kTop = 0;

enum class Side : uint8_t { Original, Result };

/// How a model treats memory.
enum class Memory : uint8_t {
  /// Cell by cell, so that accesses may move and vanish. They must be affine.
  ByCell,
  /// As one unknown state, on which each access, transfer and call is an uninterpreted effect. Any
  /// is allowed, but the programs must do the same ones in the same order.
  InOrder,
};

struct Loop {
  /// Null for a loop that stands for a copy, or for a part of a coalesced loop.
  const kernel::Instruction *instruction;
  /// Which of the instruction's dimensions it is.
  unsigned dimension;
  bool isParallel;
  /// The induction variable. The loop's coordinate is that, or the count of iterations before it.
  Formula variable;
  /// Its first value, if that is not linear. Another program may count from there.
  Formula start;
};

/// The body of a loop or the arm of a branch.
struct Place {
  /// Has a coordinate for each loop around it.
  Set domain;
  llvm::SmallVector<LoopId, 6> loops;
  /// Under a branch on data, an i1 that must be true too. The model runs such a place everywhere,
  /// and its stores write back the old contents where the guard is false.
  NodeId guard = kNone;
};

struct Node {
  enum class Kind : uint8_t {
    /// label: its bits.
    Constant,
    /// label: the position, and the lane of a vector or else -1.
    Argument,
    /// label: the position of a memref argument and the dimension.
    Size,
    /// Where a memref argument's allocation starts. label: its buffer.
    Address,
    /// label: the loop.
    Variable,
    Uninitialised,
    Poison,
    /// What a cell holds on entry. label: the buffer, whose cells are the instances.
    Input,
    /// label: the access.
    Load,
    /// label: the ScalarOp and its flags.
    Scalar,
    /// label: the AffineKind. Exact, on 64-bit operands.
    Affine,
    /// operands: condition, then, else.
    Select,
    /// operands: the condition of a branch on data, which it passes on, and the guard around it.
    Branch,
    /// Any other function of the operands. label: its name, as `Symbols::intern` gives it.
    Uninterpreted,
  };

  Kind kind;
  kernel::ScalarType type;
  PlaceId place = kTop;
  std::array<int64_t, 2> label = {};
  llvm::SmallVector<NodeId, 3> operands;
  /// An upper bound on an integer's absolute value before it wraps.
  double magnitude = 0;

  kernel::ScalarOp op() const { return static_cast<kernel::ScalarOp>(label[0]); }
  kernel::AffineKind affineKind() const { return static_cast<kernel::AffineKind>(label[0]); }
  bool isOperation() const { return kind >= Kind::Scalar; }
  /// Whether the magnitude alone shows that it fits its type.
  bool cannotWrap() const { return magnitude < std::ldexp(1.0, std::min(type.width - 1, 62)); }
};

/// The type of what is no number: a memref, a token, or the state of the world.
inline constexpr kernel::ScalarType kHandle = {kernel::ScalarKind::F64, 0};

/// Memory, or a variable that stands for a value which a loop carries. One that is made in a loop
/// has the loop's coordinates before its own.
struct Buffer {
  /// What a cell holds before any store: an Input, or Uninitialised.
  NodeId initial;
  /// Only real memory can race.
  bool isVariable = false;
  /// The Alloc that makes it.
  const kernel::Instruction *allocation = nullptr;
  unsigned outerCoordinates = 0;
  std::vector<AccessId> stores;
};

/// Accesses are numbered in the order of the text.
struct Access {
  BufferId buffer;
  PlaceId place;
  /// From each instance to its cell.
  Map cells;
  /// What it stores, or kNone for a load.
  NodeId stored = kNone;
  const kernel::Instruction *instruction = nullptr;
};

/// Instances at which a run may be undefined.
struct Hazard {
  Set instances;
  /// The run is undefined whatever the data are. Only then does the original excuse the result.
  bool isCertain;
  PlaceId place;
  /// For an access out of bounds or a race: the accesses. `instances` has the coordinates of both.
  AccessId access = kNone, rival = kNone;
  /// Tells apart the ends of the dimensions of the arguments and globals.
  uint32_t bound = kNone;
};

struct Model {
  Side side;
  std::deque<Node> nodes;
  std::deque<Place> places;
  std::deque<Loop> loops;
  /// Starts with the same memref arguments and globals for both programs.
  std::deque<Buffer> buffers;
  std::deque<Access> accesses;
  /// All that a caller sees, in the same order for both programs. The first are the final contents
  /// of the arguments and globals, with an instance for each cell.
  std::vector<NodeId> outputs;
  /// The lanes of the returned scalars and vectors, which are outputs too.
  std::vector<NodeId> returned;

  std::vector<Hazard> hazards;
  /// Nodes that some data make undefined: divisions, and branches, whose condition may be poison.
  std::vector<NodeId> traps;
  /// Sizes for which the model does not say what the program does.
  std::vector<Set> unmodelled;
  /// The sizes for which an assertion ends the run; null for none.
  Set aborts;
  /// Whether an affine expression or an induction variable may overflow, which discards the run.
  bool mayOverflow = false;
  /// The parts of affine expressions that may.
  std::vector<NodeId> largeExpressions;

  const Set &domainOf(NodeId node) const { return places[nodes[node].place].domain; }
  unsigned depthOf(NodeId node) const { return dimensionsOf(domainOf(node)); }
};

} // namespace nestfuzz::polyhedral
