// A loop up to a product, whose body divides its variable by the factors, is modelled as the nest
// that it stands for. `i floordiv m` and `i mod m` are not affine, but those loops' variables are.
#include "oracles/proof/polyhedral/extractor.h"

namespace nestfuzz::polyhedral {
namespace {

using kernel::AffineExpr;
using kernel::AffineKind;
using kernel::Opcode;
using kernel::ScalarOp;

/// Finds what the loop's variable is divided by, then that quotient, and so on. Only a guess.
class DivisorFinder {
public:
  explicit DivisorFinder(kernel::Loop loop) {
    quotients[loop.induction()] = 0;
    for (const kernel::Instruction &instruction : loop.body().instructions) {
      std::optional<size_t> last;
      for (const AffineExpr &expr : instruction.exprs)
        last = follow(expr);
      if (instruction.opcode == Opcode::Scalar && kernel::isDivision(instruction.scalarOp))
        last = follow(AffineExpr::binary(instruction.scalarOp == ScalarOp::RemS ||
                                                 instruction.scalarOp == ScalarOp::RemU
                                             ? AffineKind::Mod
                                             : AffineKind::FloorDiv,
                                         AffineExpr::value(instruction.operands[0]),
                                         AffineExpr::value(instruction.operands[1])));
      if (last && (instruction.opcode == Opcode::Scalar || instruction.opcode == Opcode::AffineMin))
        quotients[instruction.results[0]] = *last;
    }
  }

  /// The innermost first.
  std::vector<kernel::AffineNode> divisors;
  bool takesRemainder = false;

private:
  /// How often `expr` has divided the variable, if that is all it does.
  std::optional<size_t> follow(const AffineExpr &expr) {
    auto known = quotients.find(expr.nodes[0].payload);
    if (expr.nodes[0].kind != AffineKind::Value || known == quotients.end())
      return std::nullopt;
    size_t times = known->second;
    for (size_t next = 1; next < expr.nodes.size(); next += 2, ++times) {
      AffineKind kind = next + 1 < expr.nodes.size() ? expr.nodes[next + 1].kind : AffineKind::Add;
      if (kind != AffineKind::FloorDiv && kind != AffineKind::Mod)
        return std::nullopt;
      if (times == divisors.size())
        divisors.push_back(expr.nodes[next]);
      if (kind == AffineKind::Mod) {
        takesRemainder = true;
        return std::nullopt;
      }
    }
    return times;
  }

  std::map<int64_t, size_t> quotients;
};

struct Factors {
  /// Returns false if the constant overflows.
  bool add(const Graph &graph, NodeId id) {
    const Node &node = graph.model.nodes[id];
    if (std::optional<int64_t> literal = graph.literalOf(id))
      return !__builtin_mul_overflow(constant, *literal, &constant);
    if ((node.kind == Node::Kind::Affine && node.affineKind() == AffineKind::Mul) ||
        (node.kind == Node::Kind::Scalar && node.op() == ScalarOp::Mul && node.label[1] == 0 &&
         node.magnitude <= 0x1p62))
      return add(graph, node.operands[0]) && add(graph, node.operands[1]);
    others.push_back(id);
    return true;
  }

  bool remove(const Graph &graph, NodeId id) {
    Factors divisor;
    if (!divisor.add(graph, id) || divisor.constant < 1 || constant % divisor.constant != 0)
      return false;
    constant /= divisor.constant;
    return llvm::all_of(divisor.others, [&](NodeId factor) {
      NodeId *found = llvm::find(others, factor);
      return found != others.end() && others.erase(found);
    });
  }

  int64_t constant = 1;
  Nodes others;
};

} // namespace

/// The trip counts of the nest, outermost first; none if the loop is not of that kind.
Nodes Extractor::findExtents(const Instruction &loop, const Range &range) {
  if (memory != Memory::ByCell || loop.opcode != Opcode::For || range.step != 1 ||
      range.lower.size() > 1 || range.upper.size() > 1 || literalOf(range.lower[0]) != 0 ||
      typeOf(kernel::Loop{loop}.induction()).scalar.width != 64)
    return {};
  DivisorFinder finder(kernel::Loop{loop});
  Factors factors;
  if (!finder.takesRemainder || !factors.add(*this, range.upper[0]))
    return {};
  Nodes extents;
  for (const kernel::AffineNode &divisor : finder.divisors) {
    // A value from within the body is not there yet.
    if (divisor.kind == AffineKind::Value && frame[divisor.payload].lanes.empty())
      return {};
    extents.insert(extents.begin(), expression({{divisor}}));
    if (!factors.remove(*this, extents.front()))
      return {};
  }
  NodeId outermost = index(factors.constant);
  for (NodeId factor : factors.others)
    outermost = product(outermost, factor);
  extents.insert(extents.begin(), outermost);
  return extents;
}

NodeId Extractor::enterNest(llvm::ArrayRef<NodeId> extents) {
  // The loop also runs if some extents are negative and their product is not.
  Formula zero = isl.constant(depth(), 0);
  Set allPositive = place().domain, isPositive = place().domain,
      isNegative = outside(isl.universe(depth()));
  for (NodeId extent : extents) {
    Formula value = decide(extent, "a bound").value;
    allPositive = allPositive & (zero < value);
    std::tie(isPositive, isNegative) =
        std::pair((isPositive & (zero < value)) | (isNegative & (value < zero)),
                  (isPositive & (value < zero)) | (isNegative & (zero < value)));
  }
  if (Set others = symbols.withoutNegativeSizes(isPositive - allPositive); !isEmpty(others))
    model.unmodelled.push_back(sizesOf(others));

  NodeId variable = kNone;
  for (NodeId extent : extents) {
    NodeId digit = enterLoop({{index(0)}, {extent}}, kIndex, {});
    NodeId quotient = std::exchange(variable, digit);
    if (quotient != kNone)
      divisions[variable = sum(product(quotient, extent), digit)] = {extent, quotient, digit};
  }
  return variable;
}

} // namespace nestfuzz::polyhedral
