// The passes and options that an mlir-opt lists under `--help`.
#pragma once

#include "harness/case/recipe.h"

#include "llvm/ADT/StringMap.h"

namespace nestfuzz {

class ToolHelp {
public:
  explicit ToolHelp(llvm::StringRef text);

  /// A tool that lists no pass is taken to have them all.
  bool offers(llvm::StringRef pass, llvm::ArrayRef<PassOption> options) const;

private:
  /// For each pass and each of its options, the values that it takes; none if they are too many.
  llvm::StringMap<llvm::StringMap<std::vector<std::string>>> passes;
};

} // namespace nestfuzz
