// Inputs that the search leaves out, since only the result of a pass says whether they matter.
#pragma once

#include "oracles/kernel/input.h"
#include "oracles/kernel/program.h"

namespace nestfuzz {

/// Whether a variable global that both programs name starts with another value in the result.
bool changesInitialValues(const kernel::Program &before, const kernel::Program &after);

/// `input` at the program's start, when every global holds its initial value.
kernel::Input atFirstCall(const kernel::Program &before, kernel::Input input);

/// `input` with other floats wherever it does not give the cells: extreme ones for an even `draw`,
/// and for an odd one ordinary ones that round.
kernel::Input withOtherFloats(const kernel::Program &before, kernel::Input input, unsigned draw);

/// Variations of a defined input: with gaps in dynamic layouts, with buffers that are barely
/// aligned, and `draws` with other floats. Unless `isThorough`, those are made only if the result
/// computes with other float operations.
std::vector<kernel::Input> vary(const kernel::Program &before, const kernel::Program &after,
                                const kernel::Input &input, unsigned draws, bool isThorough);

} // namespace nestfuzz
