// What the reports and the page say of a finding, as plain text.
#pragma once

#include "harness/case/case.h"
#include "harness/report/folder/finding.h"

namespace nestfuzz::triage {

Subject subjectOf(const campaign::Finding &finding);

/// Such as `affine-loop-tile introduces a race`.
std::string headlineOf(const campaign::Finding &finding);

/// Why maintainers may dispute the finding; empty if it has no caveat.
llvm::StringRef explainCaveat(Caveat caveat);

std::string describeBaseline(const campaign::Finding &finding);

/// What a tool needs before it can read the case, each flag quoted and followed by a space.
std::string flagsToRead(const campaign::Finding &finding);

/// The tool and the flags that show the finding, to be followed or preceded by a file.
struct Invocation {
  std::string tool;
  /// Quoted for a shell.
  std::string flags;

  std::string on(llvm::StringRef file) const { return tool + " " + file.str() + " " + flags; }
};
Invocation invocationOf(const campaign::Finding &finding);

/// The witness as labelled values. `inputs` are those of `Traces`, if there are any.
std::vector<std::pair<std::string, std::string>>
describeWitness(const Verdict &verdict, llvm::ArrayRef<std::string> inputs);

} // namespace nestfuzz::triage
