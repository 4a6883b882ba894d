// Loads and stores.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

constexpr size_t kUsualBuffers = 4;

/// A new argument with room for a scalar or a vector of `type`.
Buffer addBufferFor(Site &site, Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? addBuffer(site, vector.getElementType(), vector.getRank(),
                            *llvm::max_element(vector.getShape()))
                : addBuffer(site, type);
}

/// MLIR lowers a vector of several dimensions only if a transfer op reads or writes it.
bool isTile(Type type) { return isa<VectorType>(type) && cast<VectorType>(type).getRank() > 1; }

/// For each dimension, how many places the first lane of `type` can have.
SmallVector<int64_t, 3> roomIn(const Buffer &buffer, Type type) {
  SmallVector<int64_t, 3> room = buffer.extents();
  if (auto vector = dyn_cast<VectorType>(type))
    for (auto [extent, width] : llvm::zip(llvm::reverse(room), llvm::reverse(vector.getShape())))
      extent -= width - 1;
  return room;
}

void applyPins(Site &site, const Buffer &buffer, Exprs &subscripts) {
  for (auto [subscript, pin] : llvm::zip(subscripts, site.scope.pinsOf(buffer)))
    if (pin)
      subscript = pin;
}

/// What plays here the part that `value` played in an earlier nest.
Value counterpartOf(Site &site, Value value) {
  if (site.scope.findIndex(value))
    return value;
  unsigned depth = 0;
  for (Operation *op = value.getParentBlock()->getParentOp(); op; op = op->getParentOp())
    depth += isa<LoopLikeOpInterface>(op);
  if (depth > 0 && depth <= site.depth()) {
    Value variable = site.scope.loops[depth - 1].variable;
    if (site.scope.findIndex(variable)->role != Role::Plain)
      return variable;
  }
  return drawVariable(site, site.depth());
}

/// The subscripts of `earlier` or of a neighbour, as far as they fit here.
Exprs echoSubscripts(Site &site, const AffineAccess &earlier, const Buffer &buffer, Type type) {
  SmallVector<Value, 4> operands;
  for (Value operand : earlier.operands)
    operands.push_back(counterpartOf(site, operand));
  Exprs subscripts = site.scope.formulasOf(earlier.map, operands);
  bool moves = site.rng.chance(0.45);
  for (auto [subscript, room] : llvm::zip(subscripts, roomIn(buffer, type))) {
    Range inside{0, room - 1}, range = site.scope.rangeOf(subscript);
    int64_t distance = moves ? site.rng.pick({-2, -1, -1, 0, 1, 1, 2}) : 0;
    std::array shifts = {distance, -distance, distance / 2, int64_t{0}};
    auto fitting = llvm::find_if(
        shifts, [&](int64_t shift) { return inside.contains(range + Range::point(shift)); });
    subscript = fitting != shifts.end() ? subscript + *fitting : shiftInto(site, subscript, room);
    if (!subscript)
      return drawSubscriptsIn(site, buffer, type);
  }
  applyPins(site, buffer, subscripts);
  return subscripts;
}

/// Whether to use an op of the memref or vector dialect, which takes values and not a map.
bool drawPlainForm(Site &site, const Access &access) {
  bool mustBePlain = site.has(Feature::PlainNests);
  for (AffineExpr subscript : site.scope.pinsOf(access.buffer))
    if (subscript)
      subscript.walk([&](AffineExpr leaf) {
        // A pin read off a later access may use a value that is not defined here.
        const Index *index =
            isa<AffineDimExpr>(leaf) ? site.scope.findIndex(site.scope.valueOf(leaf)) : nullptr;
        mustBePlain |= index && index->role == Role::Plain;
      });
  if (mustBePlain)
    return true;
  bool hasPlainIndex = llvm::any_of(site.scope.indices, [](const Index &index) {
    return index.role == Role::Plain && index.range.isBounded();
  });
  return site.tries(Feature::MemrefAccesses, 0.3) || (hasPlainIndex && site.rng.chance(0.4));
}

SmallVector<Value, 3> materializeAll(Site &site, const Access &access, Type type) {
  bool isPinned = !site.scope.pinsOf(access.buffer).empty();
  SmallVector<Value, 3> indices;
  for (auto [subscript, room] : llvm::zip(access.subscripts, roomIn(access.buffer, type)))
    indices.push_back(isPinned ? site.materialize(subscript)
                               : drawPlainSubscript(site, subscript, room));
  return indices;
}

/// Sometimes lets a transfer run past the end of its row, where it pads or skips.
SmallVector<bool, 2> drawInBounds(Site &site, const Access &access, Type type,
                                  SmallVectorImpl<Value> &indices) {
  SmallVector<bool, 2> inBounds(cast<VectorType>(type).getRank(), true);
  if (site.rng.chance(0.5))
    return inBounds;
  if (site.rng.chance(0.5))
    indices.back() = site.materialize(drawSubscripts(site, access.buffer.extents().back())[0]);
  inBounds.back() = false;
  return inBounds;
}

Type drawStoredType(Site &site) {
  std::optional<Buffer> buffer = pickBuffer(
      site, [&](const Buffer &candidate) { return site.scope.allows(candidate, Use::Write); });
  return buffer ? buffer->element() : site.element;
}

bool storeAnywhere(Site &site, Value value) {
  std::optional<Access> access = drawAccess(site, Use::Write, value.getType());
  if (access)
    store(site, *access, value);
  return access.has_value();
}

bool writeVectorStore(Site &site) {
  Type element = drawStoredType(site);
  SmallVector<int64_t, 2> shape = {site.rng.pick({1, 2, 2, 2, 3, 4, 4})};
  if (site.tries(Feature::VectorTiles, 0.5))
    shape.insert(shape.begin(), site.rng.pick({1, 2, 2, 3}));
  return keep(site, drawValue(site, VectorType::get(shape, element)));
}

bool writeReduction(Site &site) {
  std::optional<Access> access = drawAccess(site, Use::Write, drawStoredType(site));
  if (!access || !site.scope.allows(access->buffer, Use::Read))
    return false;
  Type type = access->buffer.element();
  if (site.rng.chance(0.6))
    access->subscripts = drawSubscriptsIn(site, access->buffer, type, /*invariant=*/true);
  store(site, *access, drawUpdate(site, load(site, *access, type)));
  return true;
}

} // namespace

bool canHold(Site &site, const Buffer &buffer, Type type) {
  if (buffer.element() != getElementTypeOrSelf(type))
    return false;
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return true;
  auto strided = dyn_cast<StridedLayoutAttr>(buffer.type().getLayout());
  return buffer.type().getRank() >= std::max<int64_t>(vector.getRank(), 1) &&
         (strided ? strided.getStrides().back() == 1 : buffer.isStrided()) &&
         site.scope.pinsOf(buffer).empty() &&
         llvm::all_of(roomIn(buffer, type), [](int64_t room) { return room > 0; });
}

Exprs drawSubscriptsIn(Site &site, const Buffer &buffer, Type type, bool invariant) {
  Exprs subscripts = drawSubscripts(site, roomIn(buffer, type), invariant);
  applyPins(site, buffer, subscripts);
  return subscripts;
}

std::optional<Access> drawEcho(Site &site, Use use, Type type, bool ofEarlierNest) {
  double recency = 0;
  Operation **op = pickWeighted(site.rng, site.scope.accesses, [&](Operation *op) {
    bool writes = op->getNumResults() == 0;
    const Buffer *buffer = site.scope.findBuffer(op->getOperand(writes));
    if (!buffer || !canHold(site, *buffer, type) || !site.scope.allows(*buffer, use) ||
        (ofEarlierNest && op->getParentOp()->isAncestor(site.block()->getParentOp())))
      return 0.0;
    return ++recency * (writes && ofEarlierNest ? 4 : 1);
  });
  if (!op)
    return std::nullopt;
  AffineAccess earlier = *AffineAccess::of(*op);
  Buffer buffer = *site.scope.findBuffer(earlier.memref->get());
  return Access{buffer, echoSubscripts(site, earlier, buffer, type)};
}

std::optional<Access> drawAccess(Site &site, Use use, Type type) {
  bool consumes = site.tries(Feature::ProducerConsumer, use == Use::Read ? 0.65 : 0.12);
  if (consumes || site.tries(Feature::RepeatedAccesses, 0.4))
    if (std::optional<Access> echo = drawEcho(site, use, type, consumes))
      return echo;
  std::optional<Buffer> buffer = pickBuffer(site, [&](const Buffer &candidate) {
    return canHold(site, candidate, type) && site.scope.allows(candidate, use);
  });
  bool mayAdd = use == Use::Read || site.scope.parallelDepth == 0;
  size_t count = site.scope.buffers.size();
  bool wantsMore = count < kUsualBuffers && !(buffer && (buffer->roots & site.hot)) &&
                   site.rng.chance(0.9 / (count + 0.5));
  if (mayAdd && (!buffer || wantsMore))
    buffer = addBufferFor(site, type);
  if (!buffer || !canHold(site, *buffer, type))
    return std::nullopt;
  return Access{*buffer, drawSubscriptsIn(site, *buffer, type)};
}

Value load(Site &site, const Access &access, Type type) {
  Value memref = access.buffer.value;
  auto vector = dyn_cast<VectorType>(type);
  if (!isTile(type) && !drawPlainForm(site, access)) {
    BoundMap bound = site.bind(access.subscripts);
    if (vector)
      return site.make<affine::AffineVectorLoadOp>(vector, memref, bound.map, bound.operands);
    return site.make<affine::AffineLoadOp>(memref, bound.map, bound.operands);
  }
  SmallVector<Value, 3> indices = materializeAll(site, access, type);
  if (!vector) {
    auto op = site.make<memref::LoadOp>(memref, indices);
    drawAlignment(site, op);
    return op;
  }
  if (!isTile(type) && site.rng.chance(0.3))
    return site.make<vector::LoadOp>(vector, memref, indices);
  auto inBounds = drawInBounds(site, access, type, indices);
  Value padding = site.constant(vector.getElementType(), 3);
  return site.make<vector::TransferReadOp>(vector, memref, indices, padding,
                                           ArrayRef<bool>(inBounds));
}

void store(Site &site, const Access &access, Value value) {
  Value memref = access.buffer.value;
  bool isVector = isa<VectorType>(value.getType());
  if (!isTile(value.getType()) && !drawPlainForm(site, access)) {
    BoundMap bound = site.bind(access.subscripts);
    if (isVector)
      site.make<affine::AffineVectorStoreOp>(value, memref, bound.map, bound.operands);
    else
      site.make<affine::AffineStoreOp>(value, memref, bound.map, bound.operands);
    return;
  }
  SmallVector<Value, 3> indices = materializeAll(site, access, value.getType());
  if (!isVector) {
    drawAlignment(site, site.make<memref::StoreOp>(value, memref, indices));
  } else if (!isTile(value.getType()) && site.rng.chance(0.3)) {
    site.make<vector::StoreOp>(value, memref, indices);
  } else {
    auto inBounds = drawInBounds(site, access, value.getType(), indices);
    site.make<vector::TransferWriteOp>(value, memref, indices, ArrayRef<bool>(inBounds));
  }
}

bool keep(Site &site, Value value) {
  return storeAnywhere(site,
                       value.getType().isIndex() ? convert(site, value, site.element) : value);
}

void anchor(Site &site, Value variable) {
  int64_t count = site.scope.rangeOf(variable).count();
  std::optional<Buffer> buffer = pickBuffer(site, [&](const Buffer &candidate) {
    return !candidate.sizes.empty() && candidate.sizes.back().count() == 1 &&
           candidate.sizes.back().low >= count && site.scope.allows(candidate, Use::Read) &&
           site.scope.pinsOf(candidate).empty();
  });
  if (!buffer)
    buffer = addBuffer(site, memrefType(std::max(count, site.extent()), site.element));
  Exprs subscripts = drawSubscriptsIn(site, *buffer, buffer->element());
  subscripts.back() = shiftInto(site, site.scope.formulaOf(variable), buffer->sizes.back().low);
  BoundMap bound = site.bind(subscripts);
  site.loose.push_back(site.make<affine::AffineLoadOp>(buffer->value, bound.map, bound.operands));
}

bool writeStore(Site &site) { return storeAnywhere(site, drawValue(site, drawStoredType(site))); }

const Rules kAccessRules = {
    {writeStore, std::nullopt, 0.6, 5, INT_MIN},
    {writeReduction, Feature::Reductions, 0.1, 2.5, INT_MIN},
    {writeVectorStore, Feature::Vectors, 0.8, 3, INT_MIN},
};

} // namespace nestfuzz::generators
