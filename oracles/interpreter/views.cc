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

void View::assign(AllocationId allocation, int64_t offset, llvm::ArrayRef<int64_t> sizes,
                  llvm::ArrayRef<int64_t> strides) const {
  fields[0] = {allocation};
  fields[1] = {static_cast<uint64_t>(offset)};
  for (unsigned dimension = 0; dimension < rank; ++dimension) {
    fields[2 + dimension] = {static_cast<uint64_t>(sizes[dimension])};
    fields[2 + rank + dimension] = {static_cast<uint64_t>(strides[dimension])};
  }
}

bool Machine::checkSizes(llvm::ArrayRef<int64_t> sizes) {
  // Views are pure, so a pass may make a bad one early as long as nothing goes through it.
  return options.role == Role::Result ||
         llvm::all_of(sizes, [](int64_t size) { return size >= 0; }) ||
         fail(FaultKind::Undefined, "a size is negative");
}

bool Machine::runSubview(const Instruction &instruction) {
  View source = view(instruction.operands[0]);
  Indices values;
  if (!indices(kernel::Derivation{instruction}.fields(), values))
    return false;
  auto part = [&](unsigned which) {
    return llvm::ArrayRef(values).slice(which * source.rank, source.rank);
  };
  llvm::ArrayRef<int64_t> offsets = part(0), sizes = part(1), strides = part(2);
  if (!checkSizes(sizes))
    return false;
  bool mustBeInside = options.role == Role::Original && !llvm::is_contained(sizes, 0);
  int64_t offset = source.offset();
  for (unsigned dimension = 0; dimension < source.rank; ++dimension) {
    int64_t last = 0;
    if (__builtin_mul_overflow(sizes[dimension] - 1, strides[dimension], &last) ||
        __builtin_add_overflow(last, offsets[dimension], &last))
      return fail(FaultKind::Overflow, "a slice overflows 64 bits");
    for (int64_t end : {last, offsets[dimension]})
      if (mustBeInside && (end < 0 || end >= source.size(dimension)))
        return failIndex(source, dimension, end);
    offset = addProduct(offset, offsets[dimension], source.stride(dimension));
  }
  Indices keptSizes, keptStrides;
  for (int64_t dimension : kernel::Derivation{instruction}.kept()) {
    keptSizes.push_back(sizes[dimension]);
    keptStrides.push_back(addProduct(0, strides[dimension], source.stride(dimension)));
  }
  view(instruction.results[0]).assign(source.allocation(), offset, keptSizes, keptStrides);
  return true;
}

bool Machine::runReinterpret(const Instruction &instruction) {
  View result = view(instruction.results[0]);
  Indices values;
  if (!indices(kernel::Derivation{instruction}.fields(), values))
    return false;
  llvm::ArrayRef<int64_t> sizes = llvm::ArrayRef(values).slice(1, result.rank);
  if (!checkSizes(sizes))
    return false;
  result.assign(view(instruction.operands[0]).allocation(), values[0], sizes,
                llvm::ArrayRef(values).take_back(result.rank));
  return checkClaims(instruction.results[0]);
}

bool Machine::checkClaims(ValueId memref) {
  View actual = view(memref);
  const kernel::Type &type = typeOf(memref);
  auto check = [&](const char *field, int64_t claimed, int64_t value) {
    return claimed == kernel::kDynamic || claimed == value ||
           fail(FaultKind::Undefined,
                llvm::formatv("its type claims {0} {1} where it is {2}", field, claimed, value));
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

bool Machine::runCast(const Instruction &instruction) {
  ValueId result = instruction.results[0];
  std::copy_n(lanes(instruction.operands[0]), slots[result].size, lanes(result));
  return checkClaims(result);
}

bool Machine::runDescribe(const Instruction &instruction) {
  kernel::Describe describe{instruction};
  View source = view(describe.memref());
  kernel::Field field = describe.field();
  int64_t value = source.offset();
  if (field != kernel::Field::Offset) {
    int64_t dimension = 0;
    if (!index(describe.dimension(), dimension))
      return false;
    if (dimension < 0 || dimension >= source.rank)
      return fail(FaultKind::Undefined, "there is no dimension " + llvm::Twine(dimension));
    value = field == kernel::Field::Size ? source.size(dimension) : source.stride(dimension);
  }
  *lanes(instruction.results[0]) = {static_cast<uint64_t>(value)};
  return true;
}

} // namespace nestfuzz::interpreter
