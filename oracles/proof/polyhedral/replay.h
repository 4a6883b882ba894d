// Turns a failed proof into inputs, and has the interpreter judge them.
#pragma once

#include "oracles/interpreter/run.h"
#include "oracles/proof/polyhedral/sizes.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz::polyhedral {

class Replay {
public:
  Replay(Obligations &obligations, const interpreter::Limits &limits)
      : obligations(obligations), isl(obligations.symbols.isl), limits(limits) {}

  /// Tries the least sizes first.
  void run();

  /// A finding; or `inconclusive`, if a run that was tried went past a limit.
  std::optional<Verdict> verdict;
  /// The sizes of the finding, in words, if none that are less can fail.
  std::string foundAt;

private:
  kernel::Input inputAt(const Point &sizes, kernel::Fill fill) const;
  std::string describe(const Point &sizes) const;
  /// Returns whether it gave a finding.
  bool tryLeastOf(Set sizes);
  bool tryAt(const Point &sizes);

  Obligations &obligations;
  Context &isl;
  const interpreter::Limits &limits;
  std::set<Point> tried;
};

} // namespace nestfuzz::polyhedral
