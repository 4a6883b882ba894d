// Makes a pair whose runs are too long to trace into one that usually fails alike.
#pragma once

#include "oracles/kernel/program.h"

namespace nestfuzz {

/// Lowers the large constant bounds of loops in both programs. Bounds that are close move together,
/// by a multiple of every step, so that tiles and remainders still meet. False if none is large.
bool shortenLoops(kernel::Program &before, kernel::Program &after);

} // namespace nestfuzz
