// When a known bug applies: one `// trigger:` line of its case.
#pragma once

#include "oracles/refinement/verdict.h"

namespace nestfuzz::cause {

struct Fact;
struct Scene;

/// The ways of failing between which a trigger tells, so that a crash never excuses a miscompile.
enum class FailureClass : uint8_t { WrongCode, WrongAnswer, InvalidIr, Crash, BlowUp };

FailureClass classOf(FindingKind kind);
llvm::StringRef nameOf(FailureClass failure);

/// A pass that goes on with a value that it has erased fails in any number of ways.
bool mayUseErasedValue(const Verdict &finding);

class Trigger {
public:
  static llvm::Expected<Trigger> parse(llvm::StringRef line);

  bool names(llvm::StringRef pass) const { return llvm::is_contained(passes, pass); }
  bool concerns(llvm::StringRef pass) const { return names(pass) || names("*"); }
  /// Whether the bug lies in a fold or a canonicalisation pattern.
  bool isOfRewrite() const { return names("canonicalize"); }
  bool explains(FailureClass failure) const { return llvm::is_contained(classes, failure); }
  /// Whether the process may not survive it.
  bool isFatal() const { return explains(FailureClass::Crash) || explains(FailureClass::BlowUp); }

  /// Goes by the facts that it asks for. A larger program holds more facts, most of them beside
  /// the point, so a `!fact` only decides between bugs whose triggers hold.
  bool holds(const Scene &scene) const;
  bool isSpokenAgainst(const Scene &scene) const;

private:
  struct Mention {
    const Fact *fact;
    std::string argument;
  };
  /// `a|b+c`: at one place, one fact of each list.
  struct Condition {
    std::vector<std::vector<Mention>> parts;
    bool isNegated = false;
    /// The dearest `Source` among its facts.
    unsigned cost = 0;
  };

  static llvm::Expected<Condition> parseCondition(llvm::StringRef word);
  /// Nothing if `scene` cannot tell.
  static std::optional<bool> isMet(const Condition &condition, const Scene &scene);

  std::vector<std::string> passes;
  llvm::SmallVector<FailureClass, 2> classes;
  std::vector<Condition> conditions;
};

} // namespace nestfuzz::cause
