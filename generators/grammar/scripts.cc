// Transform scripts. A script finds its ops by a tag, which is also its claim about them where a
// transform leaves legality to its caller; harness/check/claims.h says what each claims.
#include "generators/grammar/grammar.h"
#include "third_party/mlir_compat.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "mlir/Parser/Parser.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using linalg::LinalgOp;

constexpr StringRef kChosen = "nestfuzz.chosen", kParallel = "nestfuzz.parallel",
                    kStreams = "nestfuzz.streams", kApart = "nestfuzz.apart";

/// Steps are written for `%op`, with `!t` for the type of a handle. Empty if the op does not suit.
using Draw = std::string (*)(Operation *, Rng &);

std::string listOf(ArrayRef<int64_t> numbers) {
  return llvm::formatv("[{0}]", llvm::iterator_range(numbers));
}

std::string handles(size_t count) {
  return "(" + llvm::join(SmallVector<StringRef>(count, "!t"), ", ") + ")";
}

constexpr StringRef kAsLoop = R"(%loop = transform.cast %op : !t to !transform.op<"scf.for">
)";

std::string unroll(Operation *op, Rng &rng) {
  return isa<scf::ForOp>(op)
             ? llvm::formatv("transform.loop.unroll %op {{factor = {0}} : !t", rng.between(1, 5))
                   .str()
             : "";
}

bool holdsLoop(Operation *op) {
  return isa<scf::ForOp>(op) && !op->getRegion(0).getOps<scf::ForOp>().empty();
}

std::string unrollAndJam(Operation *op, Rng &rng) {
  return holdsLoop(op) && op->getNumResults() == 0
             ? llvm::formatv("transform.loop.unroll_and_jam %op {{factor = {0}} : !t",
                             rng.between(2, 4))
                   .str()
             : "";
}

std::string peel(Operation *op, Rng &rng) {
  return isa<scf::ForOp>(op)
             ? llvm::formatv(
                   R"({0}transform.loop.peel %loop {{peel_front = {1}} : (!transform.op<"scf.for">) -> (!t, !t))",
                   kAsLoop, rng.chance(0.5))
                   .str()
             : "";
}

std::string pipeline(Operation *op, Rng &rng) {
  if (!isa<scf::ForOp>(op) || llvm::none_of(op->getRegion(0).getOps(), [](Operation &inner) {
        return inner.getName().getStringRef() == "vector.transfer_read";
      }))
    return "";
  return llvm::formatv(
      R"({0}transform.loop.pipeline %loop {{iteration_interval = {1}, read_latency = {2}} : (!transform.op<"scf.for">) -> !t)",
      kAsLoop, rng.between(2, 5), rng.between(1, 6));
}

std::string coalesce(Operation *op, Rng &) {
  return holdsLoop(op) && isa<scf::ForOp>(op->getRegion(0).front().front())
             ? "transform.loop.coalesce %op : (!t) -> !t"
             : "";
}

/// Tags the sibling too.
std::string fuseSiblings(Operation *op, Rng &rng) {
  Operation *next = op->getNextNode();
  if (!isa<scf::ForOp, scf::ForallOp>(op) || !next || next->getName() != op->getName() ||
      llvm::any_of(op->getUsers(), [&](Operation *user) { return next->isAncestor(user); }))
    return "";
  next->setAttr(kApart, UnitAttr::get(op->getContext()));
  unsigned target = rng.below(2);
  return llvm::formatv("%both:2 = transform.split_handle %op : (!t) -> (!t, !t)\n"
                       "transform.loop.fuse_sibling %both#{0} into %both#{1} : (!t, !t) -> !t",
                       target, 1 - target);
}

std::string multibuffer(Operation *op, Rng &rng) {
  auto isCopyInLoop = [](Operation *user) {
    return isa<memref::CopyOp>(user) && isa<scf::ForOp>(user->getParentOp());
  };
  if (!isa<memref::AllocOp>(op) || llvm::none_of(op->getUsers(), isCopyInLoop))
    return "";
  return llvm::formatv(R"(%alloc = transform.cast %op : !t to !transform.op<"memref.alloc">
transform.memref.multibuffer %alloc {{factor = {0}} : (!transform.op<"memref.alloc">) -> !t)",
                       rng.between(2, 3));
}

std::string hoistTransfers(Operation *op, Rng &) {
  return isa<func::FuncOp>(op) ? "transform.structured.hoist_redundant_vector_transfers %op "
                                 "{verify_non_zero_trip} : (!t) -> !t"
                               : "";
}

/// A size for each loop that `counts`, or 0, but not all 0. Empty if `op` has no such loop.
Shape drawSizes(Operation *op, Rng &rng, function_ref<bool(utils::IteratorType)> counts) {
  auto structured = dyn_cast<LinalgOp>(op);
  if (!structured || llvm::none_of(structured.getIteratorTypesArray(), counts))
    return {};
  Shape sizes;
  while (llvm::all_of(sizes, std::logical_not()))
    sizes = llvm::map_to_vector<3>(structured.getIteratorTypesArray(), [&](auto kind) -> int64_t {
      return counts(kind) ? rng.between(0, 4) : 0;
    });
  return sizes;
}

bool isAny(utils::IteratorType) { return true; }
bool isParallel(utils::IteratorType kind) { return kind == utils::IteratorType::parallel; }
size_t countLoops(const Shape &sizes) { return sizes.size() - llvm::count(sizes, 0); }

Shape drawOrder(size_t count, Rng &rng) {
  Shape order;
  for (size_t loop = 0; loop < count; ++loop)
    order.insert(order.begin() + rng.below(loop + 1), loop);
  return order;
}

std::string tileBy(const Shape &sizes, StringRef interchange = "") {
  return llvm::formatv(
      "%tiled:{0} = transform.structured.tile_using_for %op tile_sizes {1} {2} : (!t) -> {3}\n",
      countLoops(sizes) + 1, listOf(sizes), interchange, handles(countLoops(sizes) + 1));
}

std::string tile(Operation *op, Rng &rng) {
  bool isConcurrent = rng.chance(0.3);
  Shape sizes = drawSizes(op, rng, isConcurrent ? isParallel : isAny);
  if (sizes.empty())
    return "";
  if (isConcurrent)
    return llvm::formatv("transform.structured.tile_using_forall %op {0} {1} : (!t) -> (!t, !t)",
                         rng.pick({"tile_sizes", "num_threads"}), listOf(sizes));
  return tileBy(sizes,
                rng.chance(0.3) ? "interchange = " + listOf(drawOrder(sizes.size(), rng)) : "");
}

std::string fuse(Operation *op, Rng &rng) {
  Shape sizes = drawSizes(op, rng, isParallel);
  if (sizes.empty() || llvm::none_of(op->getOperands(), [](Value operand) {
        return isa_and_present<TilingInterface>(operand.getDefiningOp());
      }))
    return "";
  return llvm::formatv("transform.structured.fuse %op {0}{1} : (!t) -> {2}",
                       compat::kMlirMajorVersion < 22 ? "" : "tile_sizes ", listOf(sizes),
                       handles(countLoops(sizes) + 1));
}

/// Only parallel loops are padded, since a reduction would need its neutral value.
std::string pad(Operation *op, Rng &rng) {
  Shape sizes = drawSizes(op, rng, isParallel), loops, multiples;
  if (sizes.empty())
    return "";
  for (auto [loop, size] : llvm::enumerate(sizes)) {
    if (size > 0) {
      loops.push_back(loop);
      multiples.push_back(size);
    }
  }
  auto values = llvm::map_to_vector(op->getOperandTypes(), [](Type type) {
    return Builder(type.getContext()).getZeroAttr(getElementTypeOrSelf(type));
  });
  bool isTiled = rng.chance(0.5);
  return (isTiled ? tileBy(sizes) : "") +
         llvm::formatv("transform.structured.pad {0} {1} {{padding_values = [{2}], "
                       "padding_dimensions = {3}} : (!t) -> (!t, !t, !t)",
                       isTiled ? "%tiled#0" : "%op",
                       isTiled ? "" : "pad_to_multiple_of " + listOf(multiples),
                       llvm::iterator_range(values), listOf(loops))
             .str();
}

/// The same holds for packing, which pads with zeros.
std::string pack(Operation *op, Rng &rng) {
  Shape sizes = drawSizes(op, rng, isParallel);
  return sizes.empty()
             ? ""
             : llvm::formatv("transform.structured.pack %op packed_sizes = {0} : (!t) -> !t",
                             listOf(sizes))
                   .str();
}

std::string interchange(Operation *op, Rng &rng) {
  size_t loops = drawSizes(op, rng, isAny).size();
  return loops < 2 ? ""
                   : "%generic = transform.structured.generalize %op : (!t) -> !t\n"
                     "transform.structured.interchange %generic iterator_interchange = " +
                         listOf(drawOrder(loops, rng)) + " : (!t) -> !t";
}

std::string splitReduction(Operation *op, Rng &rng) {
  Shape sizes = drawSizes(op, rng, [](auto kind) { return !isParallel(kind); });
  if (sizes.empty())
    return "";
  if (rng.chance(0.5))
    return llvm::formatv("transform.structured.tile_reduction_using_for %op by tile_sizes = {0} : "
                         "(!t) -> (!t, !t, !t, !t)",
                         listOf(sizes));
  return llvm::formatv(
      "transform.structured.split_reduction %op {{split_factor = {0}, insert_split_dimension = "
      "{1}{2}} : (!t) -> (!t, !t, !t, !t)",
      rng.pick({2, 2, 3}),
      rng.below(cast<ShapedType>(op->getOperands().back().getType()).getRank() + 1),
      rng.chance(0.4) ? ", inner_parallel" : "");
}

/// Tiling first makes sure that the vectors are large enough.
std::string vectorize(Operation *op, Rng &rng) {
  Shape sizes = drawSizes(op, rng, isAny);
  if (sizes.empty())
    return "";
  if (rng.chance(0.5))
    return "transform.structured.vectorize %op {vectorize_nd_extract} : !t";
  std::ranges::replace(sizes, 0, 2);
  return tileBy(sizes) + "transform.structured.vectorize %tiled#0 vector_sizes " + listOf(sizes) +
         " {vectorize_nd_extract} : !t";
}

struct Script {
  StringRef kind;
  Draw draw;
  StringRef tag = kChosen;
};

constexpr Script kScripts[] = {{"unroll", unroll},
                               {"unroll-and-jam", unrollAndJam, kParallel},
                               {"peel", peel},
                               {"pipeline", pipeline, kStreams},
                               {"coalesce", coalesce},
                               {"fuse-siblings", fuseSiblings, kApart},
                               {"multibuffer", multibuffer},
                               {"hoist-transfers", hoistTransfers},
                               {"tile", tile},
                               {"fuse", fuse},
                               {"pad", pad},
                               {"pack", pack},
                               {"interchange", interchange},
                               {"split-reduction", splitReduction},
                               {"vectorize", vectorize}};

} // namespace

bool drawScript(ModuleOp module, StringRef kind, Rng &rng) {
  for (Operation &op : llvm::make_early_inc_range(module.getOps()))
    if (op.getName().getDialectNamespace() == "transform" || isa<ModuleOp>(op))
      op.erase();
  SmallVector<Operation *> ops;
  module.getBody()->walk([&](Operation *op) {
    for (StringRef tag : {kChosen, kParallel, kStreams, kApart})
      op->removeDiscardableAttr(tag);
    ops.push_back(op);
  });
  const Script *script =
      llvm::find_if(kScripts, [&](const Script &each) { return each.kind == kind; });
  std::string steps;
  while (steps.empty() && !ops.empty()) {
    std::swap(ops.back(), ops[rng.below(ops.size())]);
    Operation *op = ops.pop_back_val();
    if (steps = script->draw(op, rng); !steps.empty())
      op->setDiscardableAttr(script->tag, UnitAttr::get(module.getContext()));
  }
  std::string text = llvm::formatv(R"(!t = !transform.any_op
transform.named_sequence @__transform_main(%root: !t {{transform.readonly}) {{
%op = transform.structured.match attributes {{{0}} in %root : (!t) -> !t
{1}
transform.yield
})",
                                   script->tag, steps);
  module->setAttr("transform.with_named_sequence", UnitAttr::get(module.getContext()));
  ScopedDiagnosticHandler quiet(module.getContext(), [](Diagnostic &) {});
  return succeeded(
             parseSourceString(text, module.getBody(),
                               ParserConfig(module.getContext(), /*verifyAfterParse=*/false))) &&
         !steps.empty();
}

} // namespace nestfuzz::generators
