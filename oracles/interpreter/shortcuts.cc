#include "oracles/interpreter/machine.h"
#include "oracles/interpreter/rounding.h"

#include <bit>
#include <cmath>

namespace nestfuzz::interpreter {
namespace {

using kernel::AffineKind;
using kernel::ScalarOp;
using Kind = Shortcut::Kind;

constexpr int64_t kMaxFactor = 1 << 24;

bool addTo(LinearForm &sum, const LinearForm &item) {
  sum.constant += item.constant;
  if (sum.terms + item.terms > sum.slots.size())
    return false;
  for (uint32_t term = 0; term < item.terms; ++term, ++sum.terms) {
    sum.slots[sum.terms] = item.slots[term];
    sum.factors[sum.terms] = item.factors[term];
  }
  return true;
}

bool multiply(LinearForm &product, LinearForm factor) {
  if (factor.terms > 0)
    std::swap(product, factor);
  product.constant *= factor.constant;
  for (int64_t &each : product.factors)
    each *= factor.constant;
  return factor.terms == 0;
}

bool linearise(const kernel::AffineExpr &expr, const Slot *slots, LinearForm &form) {
  llvm::SmallVector<LinearForm, 4> stack;
  for (const kernel::AffineNode &node : expr.nodes) {
    if (node.kind == AffineKind::Constant) {
      stack.push_back({node.payload});
    } else if (node.kind == AffineKind::Value && slots[node.payload].scalar.width == 64) {
      stack.push_back({0, {1, 0}, {slots[node.payload].offset, 0}, 1});
    } else if (node.kind == AffineKind::Add || node.kind == AffineKind::Mul) {
      LinearForm rhs = stack.pop_back_val();
      if (!(node.kind == AffineKind::Add ? addTo(stack.back(), rhs) : multiply(stack.back(), rhs)))
        return false;
    } else {
      return false;
    }
    for (int64_t number : {stack.back().constant, stack.back().factors[0], stack.back().factors[1]})
      if (number < -kMaxFactor || number > kMaxFactor)
        return false;
  }
  form = stack.back();
  return true;
}

Kind kindOfArithmetic(ScalarOp op, kernel::ScalarKind type) {
  auto offsetFrom = [&](Kind first, ScalarOp firstOp) {
    auto offset = static_cast<unsigned>(op) - static_cast<unsigned>(firstOp);
    return offset < 3 ? static_cast<Kind>(static_cast<unsigned>(first) + offset) : Kind::None;
  };
  if (type == kernel::ScalarKind::F32)
    return offsetFrom(Kind::AddF32, ScalarOp::AddF);
  if (type == kernel::ScalarKind::F64)
    return offsetFrom(Kind::AddF64, ScalarOp::AddF);
  return offsetFrom(Kind::Add, ScalarOp::Add);
}

Shortcut decode(const Instruction &instruction, const Slot *slots) {
  Shortcut shortcut{&instruction, instruction.op};
  Opcode opcode = instruction.opcode;
  if (opcode == Opcode::Yield)
    shortcut.kind = Kind::Yield;
  if (!llvm::is_contained({Opcode::AffineMin, Opcode::Load, Opcode::Store, Opcode::Scalar}, opcode))
    return shortcut;
  const Slot &value =
      slots[opcode == Opcode::Store ? instruction.operands[1] : instruction.results[0]];
  kernel::Exprs exprs = instruction.is(kernel::kAccess) ? kernel::Access{instruction}.subscripts()
                                                        : kernel::Affine{instruction}.exprs();
  if (value.size != 1 || exprs.size() > shortcut.forms.size())
    return shortcut;
  for (auto [expr, form] : llvm::zip(exprs, shortcut.forms))
    if (!linearise(expr, slots, form))
      return shortcut;
  shortcut.result = value.offset;
  if (opcode == Opcode::AffineMin) {
    shortcut.kind = exprs.size() == 1 && value.scalar.width == 64 ? Kind::Apply : Kind::None;
    return shortcut;
  }
  if (instruction.has(kernel::kAccumulates) && value.scalar.isFloat())
    shortcut.taint = Lane::kReorderable;
  shortcut.a = slots[instruction.operands.front()].offset;
  shortcut.b = slots[instruction.operands.back()].offset;
  shortcut.extent = opcode == Opcode::Scalar ? value.scalar.mask() : exprs.size();
  if (opcode != Opcode::Scalar)
    shortcut.kind = opcode == Opcode::Load ? Kind::Load : Kind::Store;
  else if (instruction.flags == 0)
    shortcut.kind = kindOfArithmetic(instruction.scalarOp, value.scalar.kind);
  return shortcut;
}

[[gnu::always_inline]] inline bool evaluateForm(const LinearForm &form, const Lane *frame,
                                                uint64_t &result) {
  result = form.constant;
  for (uint32_t term = 0; term < 2 && term < form.terms; ++term) {
    const Lane &lane = frame[form.slots[term]];
    if (lane.taint != 0 || (lane.bits + (uint64_t{1} << 31)) >> 32 != 0)
      return false;
    result += lane.bits * static_cast<uint64_t>(form.factors[term]);
  }
  return true;
}

template <typename Compute>
[[gnu::always_inline]] inline bool computeInteger(const Shortcut &shortcut, Lane *frame,
                                                  Compute compute) {
  const Lane &a = frame[shortcut.a];
  const Lane &b = frame[shortcut.b];
  if ((a.taint | b.taint) != 0)
    return false;
  frame[shortcut.result] = {compute(a.bits, b.bits) & shortcut.extent};
  return true;
}

template <typename Float, ScalarOp Op>
[[gnu::always_inline]] inline bool computeFloat(const Shortcut &shortcut, Lane *frame) {
  return computePlainly<Float, Op>(frame[shortcut.a], frame[shortcut.b], frame[shortcut.result]);
}

} // namespace

const Shortcuts &Machine::shortcutsFor(const kernel::Block &block) {
  std::unique_ptr<Shortcuts> &shortcuts = layout.shortcuts[&block];
  if (!shortcuts) {
    shortcuts = std::make_unique<Shortcuts>();
    shortcuts->reserve(block.instructions.size());
    for (const Instruction &instruction : block.instructions)
      shortcuts->push_back(decode(instruction, slots));
  }
  return *shortcuts;
}

[[gnu::always_inline]] inline Lane *Machine::cellFor(const Shortcut &access) {
  View memref{frame + access.a, static_cast<unsigned>(access.extent)};
  auto position = static_cast<uint64_t>(memref.offset());
  for (unsigned dimension = 0; dimension < memref.rank; ++dimension) {
    uint64_t subscript = 0;
    if (!evaluateForm(access.forms[dimension], frame, subscript) ||
        subscript >= static_cast<uint64_t>(std::max<int64_t>(memref.size(dimension), 0)))
      return nullptr;
    position += subscript * static_cast<uint64_t>(memref.stride(dimension));
  }
  std::vector<Lane> &cells = run.allocations[memref.allocation()].cells;
  return position < cells.size() && memref.handle().taint == 0 && !ordering.hasConcurrency()
             ? &cells[position]
             : nullptr;
}

[[gnu::always_inline]] inline bool Machine::take(const Shortcut &shortcut) {
  switch (shortcut.kind) {
  case Kind::Apply:
    frame[shortcut.result] = {};
    return evaluateForm(shortcut.forms[0], frame, frame[shortcut.result].bits);
  case Kind::Load: {
    const Lane *cell = cellFor(shortcut);
    if (cell)
      (frame[shortcut.result] = *cell).taint |= shortcut.taint;
    return cell != nullptr;
  }
  case Kind::Store: {
    Lane *cell = states[frame[shortcut.a].bits].isConstant ? nullptr : cellFor(shortcut);
    if (cell)
      *cell = frame[shortcut.result];
    return cell != nullptr;
  }
    // clang-format off
  case Kind::Add: return computeInteger(shortcut, frame, std::plus<>());
  case Kind::Sub: return computeInteger(shortcut, frame, std::minus<>());
  case Kind::Mul: return computeInteger(shortcut, frame, std::multiplies<>());
  case Kind::AddF32: return computeFloat<float, ScalarOp::AddF>(shortcut, frame);
  case Kind::SubF32: return computeFloat<float, ScalarOp::SubF>(shortcut, frame);
  case Kind::MulF32: return computeFloat<float, ScalarOp::MulF>(shortcut, frame);
  case Kind::AddF64: return computeFloat<double, ScalarOp::AddF>(shortcut, frame);
  case Kind::SubF64: return computeFloat<double, ScalarOp::SubF>(shortcut, frame);
  case Kind::MulF64: return computeFloat<double, ScalarOp::MulF>(shortcut, frame);
    // clang-format on
  default:
    return false;
  }
}

const Instruction *Machine::runShortcuts(const Shortcuts &shortcuts) {
  uint32_t *executions = run.executions.data();
  uint64_t taken = 0;
  for (const Shortcut &shortcut : shortcuts) {
    if (shortcut.kind == Kind::Yield) {
      ++executions[shortcut.op];
      current = shortcut.instruction;
      return spend(taken + 1) ? current : nullptr;
    }
    if (take(shortcut)) {
      ++executions[shortcut.op];
      ++taken;
      continue;
    }
    run.steps += std::exchange(taken, 0);
    if (!runInstruction(*shortcut.instruction))
      return nullptr;
  }
  fail(FaultKind::Unsupported, "a block has no terminator");
  return nullptr;
}

} // namespace nestfuzz::interpreter
