// Pairs of programs, written as one text.
#pragma once

#include "oracles/proof/polyhedral/prover.h"
#include "tests/oracles/smt/fixture.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace nestfuzz {

class Polyhedral : public OracleTest {
protected:
  /// `<<a|b>>` reads as a in the original and as b in the result, and `$` as `filling`.
  void load(llvm::StringRef pattern, llvm::StringRef filling = "") {
    llvm::SmallVector<llvm::StringRef> parts;
    pattern.split(parts, '$');
    std::string filled = llvm::join(parts, filling);
    beforeText = afterText = "";
    for (llvm::StringRef text = filled; !text.empty();) {
      auto [shared, rest] = text.split("<<");
      auto [old, now] = rest.split(" >>").first.split('|');
      beforeText += (shared + old).str();
      afterText += (shared + now).str();
      text = rest.split(" >>").second;
    }
    before = lower(*parse(beforeText));
    after = lower(*parse(afterText));
  }

  PolyhedralResult prove(llvm::StringRef pattern, llvm::StringRef filling = "") {
    load(pattern, filling);
    return proveForAllSizes(before, after);
  }

  /// `proved`, `unproved`, or the kind of the finding.
  std::string judge(llvm::StringRef pattern, llvm::StringRef filling = "") {
    Verdict verdict = prove(pattern, filling).verdict;
    if (verdict.isFinding())
      return nameOf(verdict.kind).str();
    return verdict.outcome == Outcome::Ok && verdict.strength == Strength::Proved ? "proved"
                                                                                  : "unproved";
  }

  std::string beforeText, afterText;
  kernel::Program before, after;
};

} // namespace nestfuzz
