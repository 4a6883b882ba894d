// Facts: small, general predicates on a program, its recipe, the output or the witness.
// docs/known.md lists them.
#pragma once

#include "harness/case/recipe.h"
#include "harness/cause/facts/survey.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz::cause {

/// One pass at work on one program.
struct Scene {
  /// Of the IR that reaches the pass.
  const Survey &survey;
  /// For an analysis, a step of its name.
  const Step &step;
  /// Without these, the facts that need them count as true. `output` may give null.
  const Verdict *finding = nullptr;
  llvm::function_ref<mlir::Operation *()> output;
  /// Whether `survey` is of a form that folding gives that IR. Only the bugs of folds and
  /// canonicalisation patterns can fire on one.
  bool isRewritten = false;
};

/// Some facts compare all pairs of accesses, so a larger program is taken to hold any.
inline constexpr size_t kMostOps = 1000;

/// What a fact looks at, from the cheapest on.
enum class Source : uint8_t { Recipe, Program, Witness, Output };

struct Fact {
  llvm::StringRef name;
  /// Where it holds, `kProgram` included; 0 if it does not. A fact about a loop holds at that loop,
  /// and one about other ops at all that is around them.
  Sites (*find)(const Scene &scene, llvm::StringRef argument);
  Source source = Source::Program;
  bool takesArgument = false;
};

/// A table for each file.
llvm::ArrayRef<Fact> plainFacts(), loopFacts(), accessFacts(), nestFacts(), formulaFacts(),
    transferFacts(), operandFacts(), flowFacts(), livenessFacts(), runFacts();

llvm::ArrayRef<Fact> allFacts();
/// Null if there is none of that name.
const Fact *findFact(llvm::StringRef name);

/// The value that `step` gives to an option; `true` for a bare flag.
std::optional<llvm::StringRef> optionOf(const Step &step, llvm::StringRef name);

/// The ops of these `names` that satisfy `holds`, and all that is around them.
Sites opsWhere(const Scene &scene, llvm::StringRef names,
               llvm::function_ref<bool(mlir::Operation *)> holds);

/// All that is around the `items` that satisfy `holds`.
template <typename Items, typename Predicate>
Sites aroundEach(const Items &items, Predicate holds) {
  Sites sites = 0;
  for (const auto &item : items)
    if (holds(item))
      sites |= item.around;
  return sites;
}

/// All that is around both accesses of an ordered pair that may meet in a buffer and satisfies
/// `holds`.
template <typename Predicate>
Sites aroundPairs(const Survey &survey, Predicate holds) {
  Sites sites = 0;
  for (const Access &one : survey.accesses)
    for (const Access &other : survey.accesses)
      if (one.op != other.op && one.mayMeet(other) && holds(one, other))
        sites |= one.around & other.around;
  return sites;
}

/// The loops that satisfy `holds`.
template <typename Predicate>
Sites loopsWhere(const Scene &scene, Predicate holds) {
  Sites sites = 0;
  for (const Loop &loop : scene.survey.loops)
    if (holds(loop))
      sites |= loop.here();
  return sites;
}

} // namespace nestfuzz::cause
