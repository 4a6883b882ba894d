// Splits a formula on its small integers and its comparisons of variables. Bounds and subscripts
// then become constants, and two ways to compute one value mostly fold to one term.
#pragma once

#include "oracles/proof/smt/solver.h"

namespace nestfuzz::smt {

/// Splits `focus && context` on the terms of `focus`, and gives `visit` each case that does not
/// fold away: a formula that implies it. Returns whether the cases visited cover every model, which
/// they do unless `visit` returns false or the budget is spent.
bool forEachCase(Terms &terms, Term focus, Term context, Budget &budget,
                 llvm::function_ref<bool(Term)> visit);

} // namespace nestfuzz::smt
