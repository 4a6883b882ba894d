#include "oracles/proof/polyhedral/extractor.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace nestfuzz::polyhedral {
namespace {

using Kind = Node::Kind;
using kernel::AffineKind;
using kernel::Opcode;
using kernel::ScalarOp;
using kernel::TypeKind;

constexpr uint32_t kMaxLanes = 64;
/// A flag of our own, on a step of a fold whose result depends on an order that is left open.
constexpr int64_t kUnordered = int64_t{1} << 32;

/// Those whose meaning the model has, or that it keeps as part of an operation's name.
kernel::Flags knownFlagsOf(const kernel::Instruction &instruction) {
  if (instruction.opcode == Opcode::Undefined)
    return kernel::kPoison;
  if (instruction.opcode == Opcode::Scalar || instruction.opcode == Opcode::Reduce)
    return instruction.flags;
  return kernel::kAffine | kernel::kStack | kernel::kAsync | kernel::kAccumulates |
         kernel::kUnordered;
}

} // namespace

void Extractor::run() {
  for (const kernel::Type &type : program.types) {
    if (type.scalar.kind == kernel::ScalarKind::Index && type.scalar.width != 64)
      throw GiveUp{"an index has fewer than 64 bits"};
    if (type.holdsViews)
      throw GiveUp{"a memref is kept in memory"};
    if (type.lanes > kMaxLanes)
      throw GiveUp{"a vector has more than " + std::to_string(kMaxLanes) + " lanes"};
  }
  function = &program.entry();
  frame.resize(function->valueTypes.size());
  addOuterBuffers();
  world = addVariable(uninterpreted("the world on entry", kHandle, {}));
  Values arguments;
  for (auto [position, value] : llvm::enumerate(function->arguments()))
    arguments.push_back(bindArgument(position, typeOf(value)));
  finish(runScoped(function->body, arguments));
}

Extractor::Value Extractor::bindArgument(unsigned position, const kernel::Type &type) {
  Value value;
  if (type.kind == TypeKind::Lanes) {
    for (int64_t lane = 0; lane < type.lanes; ++lane)
      value.lanes.push_back(addPure({.kind = Kind::Argument,
                                     .type = type.scalar,
                                     .label = {position, type.isScalar() ? -1 : lane},
                                     .magnitude = symbols.isSize[position] ? 0x1p31 : 0}));
    return value;
  }
  if (memory == Memory::InOrder)
    value.lanes = {uninterpreted("argument " + std::to_string(position), kHandle, {})};
  else if (type.kind != TypeKind::MemRef)
    throw GiveUp{"an argument is a token"};
  for (auto [buffer, outer] : llvm::enumerate(symbols.buffers))
    if (outer.position == position)
      value.view = wholeView(buffer);
  return value;
}

void Extractor::finish(const Values &results) {
  current = nullptr;
  if (memory == Memory::ByCell)
    for (auto [buffer, outer] : llvm::enumerate(symbols.buffers))
      model.outputs.push_back(finalContents(buffer, model.depthOf(model.buffers[buffer].initial)));
  for (auto [result, type] : llvm::zip(results, function->resultTypes)) {
    if (program.types[type].kind == TypeKind::Lanes) {
      llvm::append_range(model.returned, result.lanes);
    } else if (memory == Memory::InOrder) {
      affectWorld("return", result.lanes);
    } else {
      const View &view = *result.view;
      const Storage &storage = storages[view.buffer];
      bool isOuter = view.buffer < symbols.buffers.size();
      if (!view.isWhole || view.isValid != kNone || storage.isDead || storage.isTag)
        throw GiveUp{"a view or dead memory is returned"};
      // The caller can tell which memrefs are the same.
      const Value *first = llvm::find_if(results, [&](const Value &other) {
        return other.view && other.view->buffer == view.buffer;
      });
      model.outputs.push_back(index(isOuter ? -1 - int64_t{view.buffer} : first - results.begin()));
      llvm::append_range(model.outputs, view.sizes);
      if (const Instruction *allocation = model.buffers[view.buffer].allocation)
        model.outputs.push_back(constant(kIndex, kernel::Alloc{*allocation}.alignment()));
      if (!isOuter)
        model.outputs.push_back(
            finalContents(view.buffer, view.sizes.size() + (storage.type->lanes > 1 ? 1 : 0)));
    }
  }
  llvm::append_range(model.outputs, model.returned);
  enter(kTop);
  model.outputs.push_back(finalContents(world, 0));
  // What comes after the end of a run does not make it undefined.
  for (Hazard &hazard : model.hazards)
    hazard.isCertain &= !mayAbort;
}

Extractor::Values Extractor::valuesOf(kernel::ValueIds ids) const {
  return llvm::map_to_vector<2>(ids, [&](kernel::ValueId id) { return frame[id]; });
}

void Extractor::bind(kernel::ValueIds ids, const Values &values) {
  for (auto [id, value] : llvm::zip_equal(ids, values))
    frame[id] = value;
}

NodeId Extractor::expression(const kernel::AffineExpr &expr) {
  Nodes operands;
  for (const kernel::AffineNode &node : expr.nodes) {
    if (node.kind == AffineKind::Constant) {
      operands.push_back(index(node.payload));
    } else if (node.kind == AffineKind::Value) {
      NodeId value = only(node.payload);
      bool isNarrow = model.nodes[value].type.width < 64;
      operands.push_back(isNarrow ? scalar(ScalarOp::ResizeS, kIndex, value) : value);
    } else {
      NodeId right = operands.pop_back_val();
      if (node.kind != AffineKind::Add && node.kind != AffineKind::Mul)
        checkAffineDivisor(right);
      operands.back() = affine(node.kind, operands.back(), right);
      if (!model.nodes[operands.back()].cannotWrap()) {
        model.mayOverflow = true;
        model.largeExpressions.push_back(operands.back());
      }
    }
  }
  return operands.back();
}

Nodes Extractor::expressions(kernel::Exprs exprs) {
  return llvm::map_to_vector<4>(exprs, [&](const auto &expr) { return expression(expr); });
}

void Extractor::checkAffineDivisor(NodeId divisor) {
  if (literalOf(divisor) > 0)
    return;
  undefinedIf(withoutPoison(divisor, "a divisor").value < isl.constant(depth(), 1));
}

/// Whether a division needs data to be undefined. If not, notes where it is.
bool Extractor::mayTrap(ScalarOp op, NodeId divisor) {
  std::optional<Form> form = forms.signedAt(divisor, here);
  if (!form || !form->value || form->poison)
    return true;
  undefinedIf(equal(form->value, isl.constant(depth(), 0)));
  return llvm::is_contained(
             {ScalarOp::DivS, ScalarOp::CeilDivS, ScalarOp::FloorDivS, ScalarOp::RemS}, op) &&
         forms.isPossible(equal(form->value, isl.constant(depth(), -1)), here);
}

NodeId Extractor::runScalar(const Instruction &instruction, size_t lane) {
  ScalarOp op = instruction.scalarOp;
  kernel::ScalarType type = typeOf(instruction.results[0]).scalar;
  Nodes operands;
  for (kernel::ValueId operand : instruction.operands)
    operands.push_back(frame[operand].lanes[lane]);
  if (auto known = divisions.find(operands[0]); known != divisions.end() &&
                                                instruction.flags == 0 &&
                                                operands.back() == known->second.divisor) {
    if (llvm::is_contained({ScalarOp::DivS, ScalarOp::DivU, ScalarOp::FloorDivS}, op))
      return known->second.quotient;
    if (op == ScalarOp::RemS || op == ScalarOp::RemU)
      return known->second.remainder;
  }
  if (!kernel::isDivision(op) || !mayTrap(op, operands[1]))
    return scalar(op, type, operands, instruction.flags);
  NodeId quotient = add({Kind::Scalar,
                         type,
                         here,
                         {static_cast<int64_t>(op), instruction.flags},
                         {operands[0], operands[1], guard()}});
  trap(quotient);
  return quotient;
}

NodeId Extractor::fold(kernel::Reduction reduction, NodeId sum, NodeId item) {
  using enum ScalarOp;
  if (kernel::isDivision(reduction.op))
    throw GiveUp{"a reduction divides"};
  bool isOrderFree =
      reduction.flags == 0 &&
      llvm::is_contained({Add, Mul, And, Or, Xor, MinS, MinU, MaxS, MaxU}, reduction.op);
  return scalar(reduction.op, model.nodes[sum].type, {sum, item},
                reduction.flags | (isOrderFree ? 0 : kUnordered));
}

NodeId Extractor::runReduce(const Instruction &instruction) {
  NodeId total = kNone;
  for (kernel::ValueId operand : instruction.operands)
    for (NodeId item : frame[operand].lanes)
      total = total == kNone ? item : fold({instruction.scalarOp, instruction.flags}, total, item);
  return total;
}

NodeId Extractor::runAffine(const Instruction &instruction) {
  kernel::Affine shape{instruction};
  bool isTest = instruction.opcode == Opcode::AffineTest;
  if (!isTest && typeOf(instruction.results[0]).scalar.width != 64)
    refuse(instruction);
  ScalarOp op = instruction.opcode == Opcode::AffineMin ? ScalarOp::MinS : ScalarOp::MaxS;
  NodeId result = kNone;
  for (auto [position, expr] : llvm::enumerate(shape.exprs())) {
    NodeId value = expression(expr);
    if (!isTest) {
      result = result == kNone ? value : scalar(op, kIndex, {result, value});
      continue;
    }
    // A branch asks for no symbols itself, since most conditions from data are of no use as one.
    forms.force(value, here);
    result = both(result, scalar(shape.isEquality(position) ? ScalarOp::Eq : ScalarOp::GeS, kTruth,
                                 {value, index(0)}));
  }
  return result == kNone ? constant(kTruth, 1) : result;
}

NodeId Extractor::runLane(const Instruction &instruction, size_t lane) {
  kernel::ScalarType type = typeOf(instruction.results[0]).scalar;
  auto operand = [&](size_t position) {
    const Nodes &lanes = frame[instruction.operands[position]].lanes;
    return lanes[lanes.size() > 1 ? lane : 0];
  };
  switch (instruction.opcode) {
  case Opcode::Constant:
    return constant(type, kernel::Constant{instruction}.lane(lane));
  case Opcode::Undefined:
    return instruction.has(kernel::kPoison) ? poison(type) : addPure({Kind::Uninitialised, type});
  case Opcode::Scalar:
    return runScalar(instruction, lane);
  case Opcode::Select:
    return select(operand(0), operand(1), operand(2));
  case Opcode::Promise:
    return select(operand(1), operand(0), poison(type));
  case Opcode::Shuffle: {
    int64_t source = kernel::Shuffle{instruction}.sources()[lane];
    for (kernel::ValueId id : instruction.operands) {
      if (source >= 0 && source < std::ssize(frame[id].lanes))
        return frame[id].lanes[source];
      source -= std::ssize(frame[id].lanes);
    }
    return poison(type);
  }
  case Opcode::Reduce:
    return runReduce(instruction);
  default:
    return runAffine(instruction);
  }
}

void Extractor::run(const Instruction &instruction, const Instruction *next) {
  current = &instruction;
  if ((instruction.flags & ~knownFlagsOf(instruction)) != 0)
    refuse(instruction);
  switch (instruction.opcode) {
  case Opcode::Select:
  case Opcode::Promise:
    if (typeOf(instruction.results[0]).kind != TypeKind::Lanes)
      break;
    [[fallthrough]];
  case Opcode::Constant:
  case Opcode::Undefined:
  case Opcode::Scalar:
  case Opcode::Shuffle:
  case Opcode::Reduce:
  case Opcode::AffineMin:
  case Opcode::AffineMax:
  case Opcode::AffineTest: {
    Value result;
    for (size_t lane = 0; lane < typeOf(instruction.results[0]).lanes; ++lane)
      result.lanes.push_back(runLane(instruction, lane));
    return bind(instruction.results, {result});
  }
  case Opcode::For:
  case Opcode::Parallel:
    return runLoop(instruction);
  case Opcode::If:
    return bind(instruction.results, branch(only(instruction.operands[0]), [&](bool isThen) {
                  return runRegion(instruction.regions[isThen ? 0 : 1], {});
                }));
  case Opcode::Scope:
    mark("scope " + std::to_string(instruction.flags));
    bind(instruction.results, runScoped(instruction.regions[0], {}));
    return mark("end of scope");
  case Opcode::Call:
    return runCall(instruction);
  default:
    break;
  }
  memory == Memory::ByCell ? runByCell(instruction, next) : runInOrder(instruction);
}

void Extractor::refuse(const Instruction &instruction) const {
  throw GiveUp{"isl has no model of this " + program.ops[instruction.op].name.str()};
}

} // namespace nestfuzz::polyhedral
