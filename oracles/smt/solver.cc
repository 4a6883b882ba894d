#include "oracles/smt/solver.h"

namespace nestfuzz::smt {

struct Solver::State {};

Solver::Solver() = default;
Solver::~Solver() = default;

} // namespace nestfuzz::smt
