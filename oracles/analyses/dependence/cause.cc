#include "oracles/analyses/dependence/cause.h"

namespace nestfuzz::dependence {
namespace {

using kernel::Opcode;

constexpr llvm::StringLiteral kElseBranch = "else-branch";

/// For equal subscripts of one memref: the rarest construct that the dependence rests on.
llvm::StringRef nameConstruct(const Universe &universe, const Pair &pair, Term formula) {
  const Nest &nest = universe.nest;
  auto isInside = [&](llvm::function_ref<bool(const Scope &)> matches) {
    for (ScopeId scope : {pair.source.scope, pair.destination.scope})
      for (; scope != 0; scope = nest.scopes[scope].parent)
        if (matches(nest.scopes[scope]))
          return true;
    return false;
  };
  auto isAffineIf = [&](const Scope &scope) {
    return scope.kind == Scope::Kind::Branch &&
           nest.program.ops[scope.owner->op].name == "affine.if";
  };
  std::vector<Term> parts = universe.terms.reachableFrom(formula);
  auto uses = [&](smt::Kind kind) {
    return llvm::any_of(parts, [&](Term part) { return universe.terms[part].kind == kind; });
  };
  if (isInside([&](const Scope &scope) { return isAffineIf(scope) && scope.position == 1; }))
    return kElseBranch;
  if (!universe.isModelled(formula))
    return "computed-symbol";
  if (isInside([](const Scope &scope) {
        return scope.kind == Scope::Kind::Loop && !scope.isAffineLoop();
      }))
    return "other-loop";
  if (isInside([](const Scope &scope) {
        return scope.isAffineLoop() && scope.owner->opcode == Opcode::Parallel;
      }))
    return "in-parallel";
  if (uses(smt::Kind::Product))
    return "semi-affine";
  if (uses(smt::Kind::FloorDiv) || uses(smt::Kind::Mod))
    return "division";
  return isInside(isAffineIf) ? "guarded" : "linear";
}

bool isVector(const Site &site) {
  return site.instruction->opcode == Opcode::VectorLoad ||
         site.instruction->opcode == Opcode::VectorStore;
}

} // namespace

llvm::SmallVector<Cause, 3> splitByCause(Conflicts &conflicts, const Pair &pair,
                                         const Conflict &conflict) {
  const Nest &nest = conflicts.universe.nest;
  smt::Terms &terms = conflicts.universe.terms;
  if (!pair.source.isAffine() || !pair.destination.isAffine())
    return {{"other-access", Term::True}};
  if (pair.source.memref() != pair.destination.memref())
    return {{"through-view", Term::True, Caveat::Aliasing,
             "they reach one buffer through different memref values"}};

  Term sameSubscripts =
      conflicts.allEqual(conflict.source->subscripts, conflict.destination->subscripts);
  Term sameElement = conflicts.allEqual(conflict.source->element, conflict.destination->element);
  llvm::SmallVector<Cause, 3> causes = {
      {nameConstruct(conflicts.universe, pair, conflict.formula), sameSubscripts}};
  if (causes.front().name == kElseBranch)
    causes.front().explanation = "one of them is in the else branch of an affine.if";
  if (isVector(pair.source) || isVector(pair.destination))
    causes.push_back({"vector-width", terms.both(!sameSubscripts, sameElement), Caveat::None,
                      "a vector access reaches past its first element"});
  Term neither = terms.both(!sameSubscripts, !sameElement);
  if (nest.loopDepthOf(pair.source.memref()) > pair.sharedLoops)
    causes.push_back(
        {"moving-view", neither, Caveat::Aliasing, "the memref is another view in each iteration"});
  else
    causes.push_back({"overlapping-view", neither, Caveat::Aliasing,
                      "the memref's strides give one element several subscripts"});
  return causes;
}

} // namespace nestfuzz::dependence
