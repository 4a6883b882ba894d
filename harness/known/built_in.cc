#include "harness/known/built_in.h"

namespace nestfuzz {

std::vector<BuiltInFile> builtInKnownFindings() {
  return {
#include "harness/known/known_files.inc"
  };
}

std::vector<BuiltInFile> builtInSeeds() {
  return {
#include "harness/known/seed_files.inc"
  };
}

} // namespace nestfuzz
