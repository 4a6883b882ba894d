#include "oracles/proof/polyhedral/replay.h"

#include "oracles/proof/polyhedral/excerpt.h"
#include "oracles/refinement/trace_oracle.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::polyhedral {
namespace {

using kernel::Fill;

constexpr size_t kFailuresToTry = 4, kGrowthsToTry = 16;
/// To fill more cells takes longer than to find the few that matter.
constexpr uint64_t kManyCells = 2'000'000;

uint64_t countCells(const kernel::Input &input) {
  uint64_t total = 0;
  for (const kernel::ArgumentInput &argument : input.arguments) {
    uint64_t cells = 1;
    for (int64_t size : argument.sizes)
      cells = llvm::SaturatingMultiply<uint64_t>(cells, size);
    total = llvm::SaturatingAdd(total, cells);
  }
  return total;
}

} // namespace

kernel::Input Replay::inputAt(const Point &sizes, Fill fill) const {
  const kernel::Function &entry = obligations.before.entry();
  kernel::Input input{.fill = fill, .seed = static_cast<uint64_t>(fill) + 1};
  // Only a model by cell says which sizes the accesses need.
  int64_t roomy = 8;
  for (const Symbol &symbol : obligations.symbols.all)
    if (sizes.contains(symbol.name) &&
        (symbol.kind == Symbol::Kind::Size ||
         (symbol.kind == Symbol::Kind::Argument && obligations.symbols.isSize[symbol.position])))
      roomy = std::max(roomy, 8 + sizes.at(symbol.name));
  for (auto [position, value] : llvm::enumerate(entry.arguments())) {
    const kernel::Type &type = obligations.before.typeOf(entry, value);
    kernel::ArgumentInput &argument = input.arguments.emplace_back();
    if (type.kind == kernel::TypeKind::MemRef) {
      for (int64_t size : type.shape)
        argument.sizes.push_back(size != kernel::kDynamic                ? size
                                 : obligations.memory == Memory::InOrder ? roomy
                                                                         : 1);
      continue;
    }
    Fill kind = obligations.symbols.isSize[position] ? Fill::Tiny : fill;
    for (uint32_t lane = 0; lane < type.lanes; ++lane)
      argument.lanes.push_back(kernel::fillLane(kind, type.scalar, kernel::mix(position, lane)));
  }
  for (const Symbol &symbol : obligations.symbols.all) {
    auto found = sizes.find(symbol.name);
    if (found == sizes.end() || symbol.kind == Symbol::Kind::Computed)
      continue;
    kernel::ArgumentInput &argument = input.arguments[symbol.position];
    const kernel::Type &type = obligations.before.typeOf(entry, entry.arguments()[symbol.position]);
    if (symbol.kind == Symbol::Kind::Size)
      argument.sizes[symbol.dimension] = found->second;
    else
      argument.lanes[0] = static_cast<uint64_t>(found->second) & type.scalar.mask();
  }
  return input;
}

/// Buffers that are just large enough are left out, unless there is nothing else.
std::string Replay::describe(const Point &sizes) const {
  std::vector<std::string> chief, others;
  for (const Symbol &symbol : obligations.symbols.all)
    if (symbol.kind != Symbol::Kind::Computed && sizes.contains(symbol.name))
      (shapesControl(obligations, symbol) ? chief : others)
          .push_back(llvm::formatv("{0} = {1}", symbol.name, sizes.at(symbol.name)));
  llvm::sort(chief.empty() ? others : chief);
  return llvm::join(chief.empty() ? others : chief, ", ");
}

bool Replay::tryAt(const Point &sizes) {
  std::string words = describe(sizes);
  std::optional<std::optional<Excerpt>> excerpt;
  for (Fill fill : {Fill::Small, Fill::Wide}) {
    kernel::Input input = inputAt(sizes, fill);
    auto runWhole = [&] {
      return checkTracesOn(obligations.before, obligations.after, input, limits);
    };
    bool isLarge = countCells(input) > kManyCells;
    Verdict replayed = isLarge ? Verdict::inconclusive("") : runWhole();
    if (replayed.outcome == Outcome::Inconclusive) {
      if (!excerpt)
        excerpt = Excerpt::find(obligations, sizes);
      if (std::optional<Verdict> finding =
              *excerpt ? (*excerpt)->judge(input, limits) : std::nullopt)
        replayed = std::move(*finding);
      else if (isLarge)
        replayed = runWhole();
    }
    if (replayed.isFinding()) {
      replayed.tried = "isl's witness, replayed" + replayed.tried;
      if (tried.size() == 1)
        foundAt = words;
      verdict = std::move(replayed);
      return true;
    }
    if (replayed.outcome == Outcome::Inconclusive) {
      if (!verdict && llvm::StringRef(replayed.reason).contains("(--max-"))
        verdict = Verdict::inconclusive("the programs compute differently" +
                                        (words.empty() ? "" : " at " + words) + ", but " +
                                        replayed.reason);
      return false;
    }
  }
  return false;
}

bool Replay::tryLeastOf(Set sizes) {
  // Zeros would hide many differences, so an argument that is only data keeps its usual value.
  kernel::Input usual = inputAt({}, Fill::Small);
  for (const Symbol &symbol : obligations.symbols.all) {
    if (symbol.kind != Symbol::Kind::Argument || obligations.symbols.isSize[symbol.position])
      continue;
    auto value = static_cast<int64_t>(usual.arguments[symbol.position].lanes[0]);
    if (Set with = sizes & setOf(isl, {{symbol.name, value}}); !isEmpty(with))
      sizes = with;
  }
  std::optional<Point> least = leastOf(isl, sizes & obligations.symbols.ranges);
  return least && tried.insert(*least).second && tryAt(*least);
}

void Replay::run() {
  Set all = isl.noSizes();
  for (const Failure &failure : obligations.failures)
    all = all | failure.unexcused;
  if (tryLeastOf(all) || verdict)
    return;
  // A guess that was too wide fails at sizes that are right. The first failures rest on the fewest.
  for (const Failure &failure : llvm::ArrayRef(obligations.failures).take_front(kFailuresToTry))
    if (tryLeastOf(failure.unexcused))
      return;
  for (const Set &growth : llvm::ArrayRef(obligations.growths).take_front(kGrowthsToTry))
    if (tryLeastOf(all & sizesOf(growth)))
      return;
  // Values may also agree by chance where they are few.
  for (int64_t least : {3, 9}) {
    Set larger = all;
    for (const Symbol &symbol : obligations.symbols.all) {
      if (symbol.kind == Symbol::Kind::Computed)
        continue;
      Set with = larger & sizesOf(isl.constant(0, least) <= isl.parameter(symbol.name));
      if (!isEmpty(with))
        larger = with;
    }
    if (tryLeastOf(larger))
      return;
  }
}

} // namespace nestfuzz::polyhedral
