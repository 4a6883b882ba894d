#include "oracles/interpreter/machine.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::interpreter {

llvm::SmallVector<int64_t, 3> View::sizes() const {
  llvm::SmallVector<int64_t, 3> all;
  for (unsigned dimension = 0; dimension < rank; ++dimension)
    all.push_back(size(dimension));
  return all;
}

int64_t View::elementCount() const {
  uint64_t count = 1;
  for (unsigned dimension = 0; dimension < rank; ++dimension)
    count = llvm::SaturatingMultiply<uint64_t>(count, std::max<int64_t>(size(dimension), 0));
  return static_cast<int64_t>(std::min(count, uint64_t{1} << 40));
}

int64_t View::elementAt(int64_t position) const {
  int64_t element = offset();
  for (unsigned dimension = rank; dimension-- > 0; position /= size(dimension))
    element = addProduct(element, position % size(dimension), stride(dimension));
  return element;
}

void View::assign(const Lane &handle, int64_t offset, llvm::ArrayRef<int64_t> sizes,
                  llvm::ArrayRef<int64_t> strides) const {
  fields[0] = handle;
  fields[1] = {static_cast<uint64_t>(offset)};
  for (unsigned dimension = 0; dimension < rank; ++dimension) {
    fields[2 + dimension] = {static_cast<uint64_t>(sizes[dimension])};
    fields[2 + rank + dimension] = {static_cast<uint64_t>(strides[dimension])};
  }
}

/// Views are pure, so a pass may make a bad one early as long as nothing goes through it.
void Machine::poisonView(View view) {
  uint16_t cause = defer(*std::exchange(run.fault, std::nullopt));
  view.handle().taint = Lane::kPoison;
  view.handle().cause = cause;
}

bool Machine::viewFields(const Instruction &instruction, Indices &values, Lane &handle) {
  kernel::Derivation derivation{instruction};
  handle = view(derivation.source()).handle();
  for (const kernel::AffineExpr &expr : derivation.fields()) {
    Lane lane;
    if (!evaluate(expr, lane))
      return false;
    if (lane.taint & Lane::kPoison)
      spreadTaint(handle, lane);
    else if (!decide(lane))
      return false;
    values.push_back(static_cast<int64_t>(lane.bits));
  }
  return true;
}

bool Machine::checkSizes(llvm::ArrayRef<int64_t> sizes) {
  return llvm::all_of(sizes, [](int64_t size) { return size >= 0; }) ||
         fail(FaultKind::Undefined, "a size is negative");
}

bool Machine::checkSlice(View source, llvm::ArrayRef<int64_t> offsets,
                         llvm::ArrayRef<int64_t> sizes, llvm::ArrayRef<int64_t> strides) {
  if (!checkSizes(sizes))
    return false;
  // MLIR does not say whether an empty slice may leave its source, so no finding rests on either.
  bool isExcused = options.role != Role::Original && llvm::is_contained(sizes, 0);
  for (unsigned dimension = 0; dimension < source.rank; ++dimension) {
    int64_t last = 0;
    if (__builtin_mul_overflow(sizes[dimension] - 1, strides[dimension], &last) ||
        __builtin_add_overflow(last, offsets[dimension], &last))
      return fail(FaultKind::Overflow, "a slice overflows 64 bits");
    for (int64_t end : {last, offsets[dimension]})
      if ((end < 0 || end >= source.size(dimension)) && sizes[dimension] > 0 && !isExcused)
        return failIndex(source, dimension, end);
  }
  return true;
}

bool Machine::markReorderable(View sums) {
  Cells cells;
  if (!cellsOf(sums, cells))
    return false;
  for (Cell cell : cells)
    if (holds(cell))
      run.allocations[cell.allocation].cells[cell.position].taint |= Lane::kReorderable;
  return true;
}

bool Machine::runSubview(const Instruction &instruction) {
  View source = view(instruction.operands[0]), result = view(instruction.results[0]);
  Indices values;
  Lane handle;
  if (!viewFields(instruction, values, handle))
    return false;
  auto part = [&](unsigned which) {
    return llvm::ArrayRef(values).slice(which * source.rank, source.rank);
  };
  llvm::ArrayRef<int64_t> offsets = part(0), sizes = part(1), strides = part(2);
  int64_t offset = source.offset();
  for (unsigned dimension = 0; dimension < source.rank; ++dimension)
    offset = addProduct(offset, offsets[dimension], source.stride(dimension));
  Indices keptSizes, keptStrides;
  for (int64_t dimension : kernel::Derivation{instruction}.kept()) {
    keptSizes.push_back(sizes[dimension]);
    keptStrides.push_back(addProduct(0, strides[dimension], source.stride(dimension)));
  }
  result.assign(handle, offset, keptSizes, keptStrides);
  if (!handle.isDefined())
    return true;
  if (checkSlice(source, offsets, sizes, strides))
    return !instruction.has(kernel::kAccumulates) || markReorderable(result);
  if (options.role == Role::Original || !run.fault->isUndefinedBehaviour())
    return false;
  poisonView(result);
  return true;
}

bool Machine::runReinterpret(const Instruction &instruction) {
  View result = view(instruction.results[0]);
  Indices values;
  Lane handle;
  if (!viewFields(instruction, values, handle))
    return false;
  llvm::ArrayRef<int64_t> sizes = llvm::ArrayRef(values).slice(1, result.rank);
  result.assign(handle, values[0], sizes, llvm::ArrayRef(values).take_back(result.rank));
  if (handle.isDefined() && !(checkSizes(sizes) && checkClaims(instruction.results[0])))
    poisonView(result);
  return true;
}

bool Machine::checkClaims(ValueId memref) {
  View actual = view(memref);
  const kernel::Type &type = typeOf(memref);
  auto check = [&](const char *field, int64_t claimed, int64_t value) {
    return claimed == kernel::kDynamic || claimed == value ||
           failMisfit(
               llvm::formatv("its type claims {0} {1} where it is {2}", field, claimed, value),
               addProduct(claimed, value, -1));
  };
  // The layout of a view without elements says nothing.
  bool isEmpty = actual.elementCount() == 0;
  int64_t dense = 1;
  for (unsigned dimension = actual.rank; dimension-- > 0;) {
    int64_t stride = type.strides.empty() ? dense : type.strides[dimension];
    bool isFree = isEmpty || (options.role == Role::Result && actual.size(dimension) == 1);
    if (!check("size", type.shape[dimension], actual.size(dimension)) ||
        (!isFree && !check("stride", stride, actual.stride(dimension))))
      return false;
    dense = addProduct(0, dense, actual.size(dimension));
  }
  return isEmpty || check("offset", type.offset, actual.offset());
}

void Machine::runCast(const Instruction &instruction) {
  ValueId result = instruction.results[0];
  std::copy_n(lanes(instruction.operands[0]), slots[result].size, lanes(result));
  if (view(result).handle().isDefined() && !checkClaims(result))
    poisonView(view(result));
}

void Machine::runRegroup(const Instruction &instruction) {
  llvm::ArrayRef<int64_t> sizes = typeOf(instruction.results[0]).shape;
  Indices strides(sizes.size(), 1);
  for (size_t dimension = sizes.size(); dimension-- > 1;)
    strides[dimension - 1] = addProduct(0, strides[dimension], sizes[dimension]);
  view(instruction.results[0]).assign(view(instruction.operands[0]).handle(), 0, sizes, strides);
}

/// The bits of fresh memory name no allocation.
void Machine::checkLoadedView(View view) {
  if (!(view.handle().taint & Lane::kUninitialised))
    return;
  view.handle() = {};
  fail(FaultKind::Undefined, "it loads a memref that was never stored");
  poisonView(view);
}

/// Each allocation has a stretch of addresses to itself.
uint64_t Machine::addressOf(AllocationId allocation, kernel::ScalarType index) const {
  uint64_t start = uint64_t{allocation + 1} << (index.width / 2);
  return input.alignment == 0 ? start
                              : start + std::max(input.alignment, states[allocation].alignment);
}

bool Machine::runDescribe(const Instruction &instruction) {
  kernel::Describe describe{instruction};
  View source = view(describe.memref());
  kernel::ScalarType type = slots[instruction.results[0]].scalar;
  int64_t dimension = 0;
  if (!index(describe.dimension(), dimension))
    return false;
  Lane result;
  if (describe.field() == kernel::Field::Offset) {
    result.bits = source.offset();
  } else if (describe.field() == kernel::Field::Identity) {
    result.bits = source.allocation();
  } else if (describe.field() == kernel::Field::Address) {
    result.bits = addressOf(source.allocation(), type);
    if (instruction.has(kernel::kApproximate) && options.role == Role::Original &&
        run.allocations[source.allocation()].origin != Allocation::Origin::Argument) {
      result.taint = Lane::kReorderable;
      setError(result, HUGE_VAL);
    }
  } else if (dimension < 0 || dimension >= source.rank) {
    return fail(FaultKind::Undefined, "there is no dimension " + llvm::Twine(dimension));
  } else {
    result.bits =
        describe.field() == kernel::Field::Size ? source.size(dimension) : source.stride(dimension);
  }
  result.bits &= type.mask();
  spreadTaint(result, source.handle());
  *lanes(instruction.results[0]) = result;
  return true;
}

} // namespace nestfuzz::interpreter
