// Names for causes: `pass.symptom`.
#pragma once

#include "harness/process/child.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz {

/// Makes `pass` the culprit, puts it in front of the signatures, and adds any caveat it calls for.
void attributeToPass(llvm::StringRef pass, Verdict &finding);

/// The finding for IR that a verifier or a parser refused with `complaint`.
Verdict verdictForInvalidIr(llvm::StringRef pass, llvm::StringRef complaint);

/// The verdict, with its signature, for a child that died.
Verdict verdictForDeath(const process::Death &death);

/// The first words of `text` in `[a-z0-9._-]`, without numbers, types or other particulars.
std::string signatureWords(llvm::StringRef text);

} // namespace nestfuzz
