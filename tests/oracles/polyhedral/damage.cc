#include "tests/oracles/polyhedral/damage.h"

#include "oracles/kernel/typed.h"

namespace nestfuzz {
namespace {

using kernel::AffineExpr;
using kernel::AffineKind;
using kernel::Instruction;
using kernel::Opcode;
using kernel::ScalarOp;
using kernel::ValueId;

/// An instruction, and the values that it may use.
struct Site {
  kernel::Block *block;
  size_t position;
  std::vector<ValueId> visible;

  Instruction &instruction() const { return block->instructions[position]; }
};

void collect(kernel::Region &region, const std::vector<ValueId> &outer, std::vector<Site> &sites) {
  for (kernel::Block &block : region.blocks) {
    std::vector<ValueId> visible = outer;
    llvm::append_range(visible, block.arguments);
    for (auto [position, instruction] : llvm::enumerate(block.instructions)) {
      sites.push_back({&block, position, visible});
      for (kernel::Region &inner : instruction.regions)
        collect(inner, visible, sites);
      llvm::append_range(visible, instruction.results);
    }
  }
}

class Damager {
public:
  Damager(const kernel::Program &program, const Site &site, generators::Rng &rng)
      : program(program), site(site), instruction(site.instruction()), rng(rng) {}

  bool run() {
    // clang-format off
    switch (rng.between(0, 9)) {
    case 0: case 1: case 2: case 3: return changeExpr();
    case 4: return !instruction.operands.empty() && replace(instruction.operands[any(instruction.operands.size())]);
    case 5: return changeOperation();
    case 6: return swapWithNext();
    case 7: return dropOrRepeat();
    case 8: return makeParallel();
    default: return dropBound();
    }
    // clang-format on
  }

private:
  size_t any(size_t count) { return rng.below(count); }

  bool replace(ValueId &value) {
    std::vector<ValueId> others;
    for (ValueId other : site.visible)
      if (other != value &&
          program.typeOf(program.entry(), other) == program.typeOf(program.entry(), value))
        others.push_back(other);
    if (!others.empty())
      value = others[any(others.size())];
    return !others.empty();
  }

  bool changeExpr() {
    if (instruction.exprs.empty())
      return false;
    AffineExpr &expr = instruction.exprs[any(instruction.exprs.size())];
    kernel::AffineNode &node = expr.nodes[any(expr.nodes.size())];
    int64_t offset = rng.pick({-2, -1, -1, 1, 1, 2});
    if (rng.between(0, 3) == 0) {
      // Does nothing until the value has reached 5.
      AffineExpr late = AffineExpr::binary(AffineKind::FloorDiv, expr, AffineExpr::constant(5));
      expr = AffineExpr::binary(AffineKind::Add, expr,
                                rng.between(0, 1) ? late : AffineExpr::constant(offset));
    } else if (node.kind == AffineKind::Constant) {
      node.payload = static_cast<int64_t>(static_cast<uint64_t>(node.payload) + offset);
    } else if (node.kind == AffineKind::Value) {
      auto value = static_cast<ValueId>(node.payload);
      bool isReplaced = replace(value);
      node.payload = value;
      return isReplaced;
    } else {
      node.kind = node.kind == AffineKind::FloorDiv ? AffineKind::CeilDiv : AffineKind::FloorDiv;
    }
    return true;
  }

  bool changeOperation() {
    using enum ScalarOp;
    if (instruction.opcode == Opcode::Constant) {
      kernel::ScalarType type = program.typeOf(program.entry(), instruction.results[0]).scalar;
      instruction.ints[0] = static_cast<int64_t>((instruction.ints[0] + uint64_t{1}) & type.mask());
      return true;
    }
    if (instruction.opcode == Opcode::AffineMin && instruction.exprs.size() > 1) {
      instruction.opcode = Opcode::AffineMax;
      return true;
    }
    ScalarOp &op = instruction.scalarOp;
    if (instruction.opcode != Opcode::Scalar || instruction.operands.size() != 2)
      return false;
    if (op <= Mul && rng.between(0, 2) == 0)
      instruction.flags ^= rng.pick({kernel::kNoSignedWrap, kernel::kNoUnsignedWrap});
    else if (op <= RemU && instruction.flags == 0 && rng.between(0, 1))
      op = static_cast<ScalarOp>(any(static_cast<size_t>(RemU) + 1));
    else if (op >= Eq && op <= GeU)
      op = static_cast<ScalarOp>(static_cast<size_t>(Eq) + any(10));
    else
      std::swap(instruction.operands[0], instruction.operands[1]);
    return true;
  }

  /// Moves an access, a loop or a free past the next one, if that uses nothing in between.
  bool swapWithNext() {
    std::vector<Instruction> &all = site.block->instructions;
    auto matters = [](const Instruction &other) {
      return other.is(kernel::kAccess) || other.is(kernel::kLoop) || other.is(kernel::kEffect);
    };
    auto first = all.begin() + static_cast<ptrdiff_t>(site.position);
    auto next = std::find_if(first + 1, all.end(), matters);
    if (!matters(instruction) || !instruction.results.empty() || next == all.end())
      return false;
    std::rotate(first, first + 1, next + 1);
    return true;
  }

  bool dropOrRepeat() {
    if (!instruction.results.empty() || instruction.is(kernel::kTerminator))
      return false;
    std::vector<Instruction> &all = site.block->instructions;
    auto here = all.begin() + static_cast<ptrdiff_t>(site.position);
    if (rng.between(0, 1))
      all.erase(here);
    else
      all.insert(here, Instruction(instruction));
    return true;
  }

  bool makeParallel() {
    if (instruction.opcode != Opcode::For || !instruction.operands.empty())
      return false;
    instruction.opcode = Opcode::Parallel;
    return true;
  }

  bool dropBound() {
    if (instruction.opcode != Opcode::For || instruction.ints[1] < 2)
      return false;
    instruction.exprs.erase(instruction.exprs.begin() + instruction.ints[0] +
                            any(instruction.ints[1]--));
    return true;
  }

  const kernel::Program &program;
  const Site &site;
  Instruction &instruction;
  generators::Rng &rng;
};

} // namespace

bool damage(kernel::Program &program, generators::Rng &rng) {
  std::vector<Site> sites;
  collect(program.functions[0].body, {}, sites);
  for (unsigned tries = 0; tries < 100; ++tries)
    if (Damager(program, sites[rng.below(sites.size())], rng).run())
      return true;
  return false;
}

} // namespace nestfuzz
