// The files of corpus/, as they were when this binary was built.
#pragma once

#include <vector>

namespace nestfuzz {

struct BuiltInFile {
  const char *path;
  const char *text;
};

std::vector<BuiltInFile> builtInKnownFindings();
std::vector<BuiltInFile> builtInSeeds();

} // namespace nestfuzz
