// The connection to Z3.
#pragma once

#include <memory>

namespace nestfuzz::smt {

/// Keep one for many checks: it starts Z3 on first use, and restarts it now and then to free memory.
/// The same sequence of calls gives the same answers.
class Solver {
public:
  Solver();
  ~Solver();

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace nestfuzz::smt
