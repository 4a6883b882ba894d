#include "oracles/semantics/types.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <set>

namespace nestfuzz::semantics {
namespace {

using kernel::kDynamic;
using kernel::ScalarKind;

constexpr int64_t kMaxLanes = 1 << 16;
constexpr int64_t kMaxEnumeratedElements = 1 << 16;

static_assert(kDynamic == mlir::ShapedType::kDynamic);

std::optional<kernel::ScalarType> convertScalar(mlir::Type type) {
  if (type.isIndex())
    return kernel::ScalarType{ScalarKind::Index, 64};
  if (auto integer = mlir::dyn_cast<mlir::IntegerType>(type))
    if (integer.getWidth() >= 1 && integer.getWidth() <= 64)
      return kernel::ScalarType{ScalarKind::Integer, static_cast<uint8_t>(integer.getWidth())};
  if (type.isF32())
    return kernel::ScalarType{ScalarKind::F32, 32};
  if (type.isF64())
    return kernel::ScalarType{ScalarKind::F64, 64};
  if (type.isF16() || type.isBF16())
    return kernel::ScalarType{type.isF16() ? ScalarKind::F16 : ScalarKind::BF16, 16};
  return std::nullopt;
}

bool isToken(mlir::Type type) {
  return type.getAbstractType().getName() == "gpu.async_token" || isOfTasks(type);
}

bool isOpaque(mlir::Type type) {
  return !convertScalar(type) && !mlir::isa<mlir::ShapedType>(type) && !isToken(type);
}

/// Hashes the text, as the two programs may live in different contexts.
template <typename Parameter>
void noteParameter(kernel::Type &type, Parameter parameter) {
  type.otherParameters =
      llvm::xxh3_64bits(llvm::formatv("{0} {1}", type.otherParameters, parameter).str());
}

std::optional<kernel::Type> convertLanes(mlir::Type type) {
  kernel::Type lanes;
  if (auto vector = mlir::dyn_cast<mlir::VectorType>(type)) {
    int64_t count = 1;
    for (int64_t size : vector.getShape())
      if (__builtin_mul_overflow(count, size, &count) || count > kMaxLanes)
        return std::nullopt;
    if (vector.isScalable())
      return std::nullopt;
    lanes.lanes = count;
    lanes.shape.assign(vector.getShape().begin(), vector.getShape().end());
    type = vector.getElementType();
  }
  std::optional<kernel::ScalarType> scalar = convertScalar(type);
  if (!scalar && !isOpaque(type))
    return std::nullopt;
  lanes.scalar = scalar.value_or(kernel::ScalarType{ScalarKind::Integer, 64});
  if (!scalar || type.isSignedInteger() || type.isUnsignedInteger())
    noteParameter(lanes, type);
  return lanes;
}

int64_t combine(kernel::AffineKind kind, int64_t lhs, int64_t rhs) {
  if (lhs == kDynamic || rhs == kDynamic ||
      kernel::applyAffine(kind, lhs, rhs) != kernel::AffineFault::None)
    return kDynamic;
  return lhs;
}

/// Adds `expr * factor` to the strides and offset of `type`, if it is linear in the dimensions.
bool addLinearTerm(mlir::AffineExpr expr, int64_t factor, kernel::Type &type) {
  auto valueOf = [](mlir::AffineExpr symbolic) {
    auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(symbolic);
    return constant ? constant.getValue() : kDynamic;
  };
  using enum kernel::AffineKind;
  if (expr.isSymbolicOrConstant()) {
    type.offset = combine(Add, type.offset, combine(Mul, factor, valueOf(expr)));
    return true;
  }
  if (auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(expr)) {
    int64_t &stride = type.strides[dimension.getPosition()];
    stride = combine(Add, stride, factor);
    return true;
  }
  auto binary = mlir::cast<mlir::AffineBinaryOpExpr>(expr);
  mlir::AffineExpr lhs = binary.getLHS();
  mlir::AffineExpr rhs = binary.getRHS();
  if (expr.getKind() == mlir::AffineExprKind::Add)
    return addLinearTerm(lhs, factor, type) && addLinearTerm(rhs, factor, type);
  if (lhs.isSymbolicOrConstant())
    std::swap(lhs, rhs);
  return expr.getKind() == mlir::AffineExprKind::Mul && rhs.isSymbolicOrConstant() &&
         addLinearTerm(lhs, combine(Mul, factor, valueOf(rhs)), type);
}

bool readStrides(mlir::MemRefType memref, kernel::Type &type) {
  if (auto strided = mlir::dyn_cast<mlir::StridedLayoutAttr>(memref.getLayout())) {
    type.strides.assign(strided.getStrides().begin(), strided.getStrides().end());
    type.offset = strided.getOffset();
    return true;
  }
  if (memref.getLayout().isIdentity())
    return true;
  mlir::AffineMap map = memref.getLayout().getAffineMap();
  type.strides.assign(memref.getRank(), 0);
  if (map.getNumResults() == 1 && addLinearTerm(map.getResult(0), 1, type))
    return true;
  type.strides.clear();
  type.offset = 0;
  return false;
}

/// The value of a layout's result at `point`; kDynamic if it has none.
int64_t evaluateAt(mlir::AffineExpr expr, llvm::ArrayRef<int64_t> point) {
  if (auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(expr))
    return point[dimension.getPosition()];
  auto binary = mlir::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
  if (!binary)
    return kDynamic;
  return combine(convertKind(expr.getKind()), evaluateAt(binary.getLHS(), point),
                 evaluateAt(binary.getRHS(), point));
}

/// Whether every element gets a place of its own, at no negative coordinate.
bool isOneToOne(mlir::MemRefType memref) {
  int64_t count = 1;
  for (int64_t size : memref.getShape())
    count = combine(kernel::AffineKind::Mul, count, size);
  mlir::AffineMap map = memref.getLayout().getAffineMap();
  if (count == kDynamic || count > kMaxEnumeratedElements)
    return map.isPermutation();
  std::set<llvm::SmallVector<int64_t>> places;
  llvm::SmallVector<int64_t> point(memref.getRank());
  for (int64_t element = 0; element < count; ++element) {
    int64_t rest = element;
    for (auto [index, size] : llvm::zip(point, memref.getShape())) {
      index = rest % size;
      rest /= size;
    }
    llvm::SmallVector<int64_t> place;
    for (mlir::AffineExpr result : map.getResults())
      if (place.emplace_back(evaluateAt(result, point)) < 0)
        return false;
    if (!places.insert(place).second)
      return false;
  }
  return true;
}

std::optional<kernel::Type> convertMemRef(mlir::MemRefType memref);

std::optional<kernel::Type> convertElement(mlir::Type element) {
  auto inner = mlir::dyn_cast<mlir::MemRefType>(element);
  std::optional<kernel::Type> type = inner ? convertMemRef(inner) : convertLanes(element);
  if (type && inner)
    type = {.scalar = {ScalarKind::Integer, 64},
            .lanes = static_cast<uint32_t>(2 + 2 * inner.getRank()),
            .holdsViews = true};
  if (type && mlir::isa<mlir::ShapedType>(element))
    noteParameter(*type, element);
  return type;
}

std::optional<kernel::Type> convertTensor(mlir::RankedTensorType tensor) {
  std::optional<kernel::Type> type = convertElement(tensor.getElementType());
  if (!type || type->holdsViews || tensor.getEncoding())
    return std::nullopt;
  type->kind = kernel::TypeKind::MemRef;
  type->shape.assign(tensor.getShape().begin(), tensor.getShape().end());
  type->isTensor = true;
  return type;
}

std::optional<kernel::Type> convertMemRef(mlir::MemRefType memref) {
  std::optional<kernel::Type> type = convertElement(memref.getElementType());
  if (!type)
    return std::nullopt;
  if (!readStrides(memref, *type)) {
    if (!isOneToOne(memref))
      return std::nullopt;
    noteParameter(*type, memref.getLayout().getAffineMap());
  }
  type->kind = kernel::TypeKind::MemRef;
  type->shape.assign(memref.getShape().begin(), memref.getShape().end());
  if (mlir::Attribute space = memref.getMemorySpace()) {
    auto number = mlir::dyn_cast<mlir::IntegerAttr>(space);
    type->memorySpace = number ? number.getValue().getSExtValue() : kDynamic;
    if (!number)
      noteParameter(*type, space);
  }
  return type;
}

} // namespace

kernel::AffineKind convertKind(mlir::AffineExprKind kind) {
  switch (kind) {
  case mlir::AffineExprKind::Add:
    return kernel::AffineKind::Add;
  case mlir::AffineExprKind::Mul:
    return kernel::AffineKind::Mul;
  case mlir::AffineExprKind::Mod:
    return kernel::AffineKind::Mod;
  case mlir::AffineExprKind::FloorDiv:
    return kernel::AffineKind::FloorDiv;
  default:
    return kernel::AffineKind::CeilDiv;
  }
}

std::optional<kernel::Type> convertType(mlir::Type type, uint8_t indexWidth) {
  if (isToken(type))
    return kernel::Type{.kind = kernel::TypeKind::Token};
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type);
  std::optional<kernel::Type> converted = memref   ? convertMemRef(memref)
                                          : tensor ? convertTensor(tensor)
                                                   : convertLanes(type);
  if (converted && converted->scalar.kind == ScalarKind::Index)
    converted->scalar.width = indexWidth;
  return converted;
}

bool isOfTasks(mlir::Type type) {
  return llvm::is_contained({"async.token", "async.value", "async.group"},
                            type.getAbstractType().getName());
}

bool hasOpaqueLanes(mlir::Type type) {
  while (auto shaped = mlir::dyn_cast<mlir::ShapedType>(type))
    type = shaped.getElementType();
  return isOpaque(type);
}

std::optional<uint8_t> findIndexWidth(mlir::Operation *op) {
  for (; op; op = op->getParentOp()) {
    for (mlir::NamedAttribute attribute : op->getDiscardableAttrs()) {
      auto layout = mlir::dyn_cast<mlir::DataLayoutSpecInterface>(attribute.getValue());
      if (!layout && attribute.getName() == "dlti.dl_spec")
        return std::nullopt;
      auto entries =
          layout ? layout.getSpecForType<mlir::IndexType>() : mlir::DataLayoutEntryList();
      if (entries.empty())
        continue;
      auto bits = mlir::dyn_cast<mlir::IntegerAttr>(entries.front().getValue());
      uint64_t width = bits ? bits.getValue().getLimitedValue() : 0;
      return width == 32 || width == 64 ? std::optional<uint8_t>(width) : std::nullopt;
    }
  }
  return 64;
}

bool isStrided(mlir::Type memref) {
  auto ranked = mlir::dyn_cast<mlir::MemRefType>(memref);
  kernel::Type ignored;
  return ranked && readStrides(ranked, ignored);
}

} // namespace nestfuzz::semantics
