// Finds a model by trying values, which for a formula with many models is far quicker than Z3.
#pragma once

#include "oracles/proof/smt/valuation.h"

namespace nestfuzz::smt {

/// Evaluates `formula` on a fixed series of `tries` assignments, most of them of small numbers.
/// Nothing says nothing.
std::optional<Model> guess(const Terms &terms, Term formula, unsigned tries);

} // namespace nestfuzz::smt
