// The questions that a Scope answers. scope_learning.cc reads its facts off the IR.
#include "generators/core/scope.h"

using namespace mlir;

namespace nestfuzz::generators {

bool isElementType(Type type) {
  return type.isF16() || type.isBF16() || type.isF32() || type.isF64() ||
         type.isSignlessInteger(8) || type.isSignlessInteger(16) || type.isSignlessInteger(32) ||
         type.isSignlessInteger(64);
}

SmallVector<int64_t, 3> Buffer::extents() const {
  SmallVector<int64_t, 3> result;
  for (Range size : sizes)
    result.push_back(size.low);
  return result;
}

int64_t Buffer::cells() const {
  int64_t product = 1;
  for (Range size : sizes)
    product = std::min(product * size.low, Range::kFar);
  return product;
}

bool Buffer::isStrided() const {
  return type().getLayout().isIdentity() || isa<StridedLayoutAttr>(type().getLayout());
}

void Scope::forget(Roots roots) {
  llvm::erase_if(buffers, [&](const Buffer &buffer) { return buffer.roots & roots; });
}

const Index *Scope::findIndex(Value value) const {
  const Index *found = llvm::find_if(indices, [&](const Index &i) { return i.value == value; });
  return found == indices.end() ? nullptr : found;
}

Buffer *Scope::findBuffer(Value value) {
  Buffer *found = llvm::find_if(buffers, [&](const Buffer &b) { return b.value == value; });
  return found == buffers.end() ? nullptr : found;
}

bool Scope::isVisible(Value value) const {
  return findIndex(value) || llvm::is_contained(values, value) ||
         llvm::any_of(buffers, [&](const Buffer &buffer) { return buffer.value == value; });
}

Range Scope::rangeOf(Value value) const {
  for (const Guard &guard : llvm::reverse(guards))
    if (guard.value == value)
      return guard.range;
  const Index *index = findIndex(value);
  return index ? index->range : Range();
}

Range Scope::rangeOf(AffineExpr formula) const {
  return generators::rangeOf(formula, [&](AffineExpr leaf) { return rangeOf(valueOf(leaf)); });
}

Range Scope::rangeOfLoop(ArrayRef<AffineExpr> lower, ArrayRef<AffineExpr> upper,
                         int64_t step) const {
  Range first = Range::point(-Range::kFar), end = Range::point(Range::kFar);
  for (AffineExpr bound : lower)
    first = greatest(first, rangeOf(bound));
  for (AffineExpr bound : upper)
    end = least(end, rangeOf(bound));
  bool hasFirst = first.low > -Range::kFar, hasEnd = end.high < Range::kFar;
  int64_t low = hasFirst ? first.low : hasEnd ? std::min<int64_t>(0, end.high - 1) : 0;
  int64_t high = std::max(low, hasEnd ? end.high - 1 : usualExtent - 1);
  if (first.count() == 1)
    high -= (high - low) % step;
  return {low, high};
}

AffineExpr Scope::formulaOf(Value value) {
  unsigned position = llvm::find(variables, value) - variables.begin();
  if (position == variables.size())
    variables.push_back(value);
  const Index *index = findIndex(value);
  return index && index->role == Role::Symbol ? getAffineSymbolExpr(position, value.getContext())
                                              : getAffineDimExpr(position, value.getContext());
}

Exprs Scope::formulasOf(AffineMap map, ValueRange operands) {
  Exprs leaves, formulas;
  for (Value operand : operands.take_front(map.getNumInputs()))
    leaves.push_back(operand ? formulaOf(operand) : getAffineConstantExpr(0, map.getContext()));
  ArrayRef<AffineExpr> all = leaves;
  for (AffineExpr result : map.getResults())
    formulas.push_back(result.replaceDimsAndSymbols(all.take_front(map.getNumDims()),
                                                    all.drop_front(map.getNumDims())));
  return formulas;
}

Value Scope::valueOf(AffineExpr leaf) const {
  if (auto dimension = dyn_cast<AffineDimExpr>(leaf))
    return variables[dimension.getPosition()];
  return variables[cast<AffineSymbolExpr>(leaf).getPosition()];
}

const Share *Scope::shareOf(const Buffer &buffer) const {
  for (const Share &share : llvm::reverse(shares))
    if (share.roots & buffer.roots)
      return &share;
  return nullptr;
}

bool Scope::allows(const Buffer &buffer, Use use, std::optional<Engine> follows) const {
  if (buffer.roots & (use == Use::Read ? unwritten : readOnly))
    return false;
  if (pending.blocks(buffer.roots, use, follows))
    return false;
  const Share *share = shareOf(buffer);
  if (share && share->buffer != buffer.value)
    return false;
  return use == Use::Read || (share ? share->parallelDepth : buffer.parallelDepth) == parallelDepth;
}

ArrayRef<AffineExpr> Scope::pinsOf(const Buffer &buffer) const {
  const Share *share = shareOf(buffer);
  return share ? ArrayRef<AffineExpr>(share->pins) : ArrayRef<AffineExpr>();
}

int64_t Scope::iterations() const {
  int64_t product = 1;
  for (const Loop &loop : loops)
    product = std::min(product * loop.trips, Range::kFar);
  return product;
}

} // namespace nestfuzz::generators
