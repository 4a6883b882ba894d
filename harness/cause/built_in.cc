#include "harness/cause/built_in.h"

namespace nestfuzz {

std::vector<BuiltInFile> builtInKnownFindings() {
  return {
#include "harness/cause/known_files.inc"
  };
}

std::vector<BuiltInFile> builtInSeeds() {
  return {
#include "harness/cause/seed_files.inc"
  };
}

} // namespace nestfuzz
