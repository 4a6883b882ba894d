// Refutes linear formulas in microseconds, where Z3 takes a millisecond.
#pragma once

#include "oracles/proof/smt/terms.h"

namespace nestfuzz::smt {

/// True only if `formula` is false under every assignment; false says nothing. Adds its effort to
/// `work`.
bool refute(const Terms &terms, Term formula, uint64_t &work);

} // namespace nestfuzz::smt
