// Replays a witness that is too large to run whole.
//
// The interpreter runs copies of both programs whose loops keep to the iterations on which one cell
// or one faulty access depends, and whose buffers hold only the cells that those touch. The cells
// start as they would in the whole run, so the values that it reports are the whole run's.
#pragma once

#include "oracles/interpreter/run.h"
#include "oracles/proof/polyhedral/needs.h"
#include "oracles/proof/polyhedral/sizes.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz::polyhedral {

/// Stands for a buffer. A subscript is taken modulo the window's size, which keeps the touched
/// ones apart.
struct Window {
  std::vector<int64_t> sizes;
  /// For each dimension.
  std::vector<std::vector<int64_t>> touched;
};

struct Excerpt {
  /// Nothing if the programs are too involved, or their needed parts too large.
  static std::optional<Excerpt> find(Obligations &obligations, const Point &sizes);

  /// The finding, as the whole run on `input` would have it.
  std::optional<Verdict> judge(const kernel::Input &input, const interpreter::Limits &limits) const;

  struct Part {
    Spans spans;
    /// For each Alloc.
    std::map<const kernel::Instruction *, Window> windows;
  };

  const Obligations *obligations;
  /// The cell to compare, if there is one.
  BufferId buffer = kNone;
  std::vector<int64_t> cell;
  /// For the original and the result.
  std::array<Part, 2> parts;
  /// For each of `Symbols::buffers`.
  std::vector<Window> windows;
};

} // namespace nestfuzz::polyhedral
