// A campaign's index.html: one file that needs no network and no scripts.
#pragma once

#include "harness/report/folder/folder.h"

namespace nestfuzz::triage {

/// Writes the page from the stats and the findings on disk. Runs no MLIR, and takes milliseconds.
llvm::Error writePage(const campaign::Folder &folder);

} // namespace nestfuzz::triage
