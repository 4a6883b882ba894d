// Judges the result of a pass on one input at a time.
#pragma once

#include "oracles/diagnosis/diagnosis.h"
#include "oracles/refinement/leaks.h"

namespace nestfuzz {

/// Why an input settled nothing, from the least to the most telling.
enum class Doubt : uint8_t {
  None,
  /// The run is left out by our rules, or too much of it is left free. Other inputs may serve.
  Excused,
  /// A limit stopped a run.
  Limit,
  /// The result runs far longer than the original, and may not end.
  Slow,
  /// The result does something that we cannot judge.
  Unsupported,
};

struct Judgement {
  /// `tested`, a finding, or with a doubt `inconclusive`.
  Verdict verdict;
  Doubt doubt = Doubt::None;
  /// Some value of the original was poison or uninitialised.
  bool isPartlyVacuous = false;
  /// For each op of the result, as `Run::trips`.
  std::vector<uint32_t> trips;
};

/// Whether `run` shows what the program does: it returned, or an assertion failed.
inline bool isComplete(const interpreter::Run &run) {
  return !run.fault || run.fault->kind == interpreter::FaultKind::Abort;
}

/// `inconclusive`, since `fault` stopped the original.
Verdict describeStoppedOriginal(const kernel::Program &before, const kernel::Program &after,
                                const interpreter::Fault &fault);

/// The programs must have the same interface, and outlive this.
class RunComparer {
public:
  RunComparer(const kernel::Program &before, const kernel::Program &after,
              interpreter::Limits limits, LeakRule leaks = LeakRule::Allowed);

  Judgement judge(const kernel::Input &input);
  /// The same, given the original's complete run.
  Judgement judge(const kernel::Input &input, const interpreter::Run &expected);

  const interpreter::Interpreter original, result;

private:
  Judgement judgeUnfinished(const interpreter::Run &actual, uint64_t allowedSteps);
  bool dependsOnOrder(const kernel::Input &input, const interpreter::Run &expected) const;
  Verdict describeLeak(const kernel::Input &input, const interpreter::Allocation &leaked) const;
  Verdict describe(const diagnosis::Failure &failure, const kernel::Input &input) const;
  void explain(const kernel::Input &input, Verdict &verdict) const;
  void explainShortened(const kernel::Input &input, Verdict &verdict) const;

  LeakRule leaks;
  interpreter::Limits originalLimits, limits;
  /// What the result may spend whatever the original did. It shrinks with each run that uses it up.
  uint64_t spareSteps = limits.steps / 32;
};

} // namespace nestfuzz
