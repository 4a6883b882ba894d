// What an oracle says of one function.
#pragma once

#include "oracles/kernel/input.h"
#include "oracles/kernel/program.h"

#include "llvm/Support/JSON.h"

#include <optional>
#include <string>
#include <vector>

namespace nestfuzz {

enum class Outcome : uint8_t { Ok, Finding, Inconclusive };
enum class Strength : uint8_t { Unchanged, Tested, Bounded, Proved };
enum class Caveat : uint8_t { None, Aliasing, UncheckedByDesign };

/// What a second compiler made of a program that the tested one gets wrong.
enum class BaselineAnswer : uint8_t { NotAsked, Ok, Fails };

enum class FindingKind : uint8_t {
  WrongResult,
  Race,
  OutOfBounds,
  Lifetime,
  Undefined,
  MissedDependence,
  WrongDistance,
  MissedEffect,
  InvalidIr,
  Crash,
  Hang,
  OutOfMemory,
};

/// The names in JSON, `expect` lines and signatures.
llvm::StringRef nameOf(Outcome outcome);
llvm::StringRef nameOf(Strength strength);
llvm::StringRef nameOf(Caveat caveat);
llvm::StringRef nameOf(FindingKind kind);

/// A place in the input. Oracles set `stamp`; the harness works out the line and column.
struct Place {
  kernel::Stamp stamp = kernel::kNoStamp;
  unsigned line = 0;
  unsigned column = 0;
};

struct Note {
  Place place;
  std::string text;
};

/// Who is wrong about what, for reports, which never take a signature or a message apart.
struct Blame {
  /// A pass, `pipeline`, `pair`, `parser`, `verifier`, `roundtrip-FORM`, `dependence` or `effects`.
  std::string culprit;
  /// The op whose declaration is wrong.
  std::string op;
  /// What an analysis got wrong: `parallel`, `independent`, the distances that it gave, or the
  /// effect that `op` does not declare. For a pass, `legal` if it should not have moved or dropped
  /// what it did.
  std::string claim;
};

struct Verdict {
  std::string function;
  Outcome outcome = Outcome::Ok;
  /// The passes that were run; those of them that were judged, if not all; and those that were
  /// trusted to lower both programs.
  std::string pipeline, judgedPrefix, lowering;

  Strength strength = Strength::Tested;
  /// For `Bounded`: the iterations of each loop that the proof covers.
  unsigned bound = 0;
  /// What was tried, in words.
  std::string tried;
  /// For `Ok`: what it takes for granted about the inputs, in short phrases.
  std::vector<std::string> assumes;

  FindingKind kind = FindingKind::WrongResult;
  Caveat caveat = Caveat::None;
  /// The cause's stable name, in `[a-z0-9._-]`, since it names a folder. An oracle gives the
  /// symptom, such as `load-above-gpu.wait`, and the harness puts the pass in front.
  std::string signature;
  /// The signatures of further divergences in the same run.
  std::vector<std::string> alsoSeen;
  Blame blame;
  BaselineAnswer baseline = BaselineAnswer::NotAsked;
  /// The same program does not always fail, or not always alike, as after a use of freed memory.
  bool isUnsteady = false;
  /// One sentence.
  std::string message;
  /// The inputs that show it, for users. `args` is an array of the scalar arguments as strings.
  llvm::json::Object witness;
  /// The same for replay in the interpreter. It does not survive JSON.
  std::optional<kernel::Input> input;

  /// For `Inconclusive`: the op or the limit, by name.
  std::string reason;
  /// For `Inconclusive`: the original is defined but the runs compared too little, so that a proof
  /// would settle it.
  bool yieldsToProof = false;

  Place place;
  std::vector<Note> notes;

  bool isFinding() const { return outcome == Outcome::Finding; }

  static Verdict ok(Strength strength);
  static Verdict finding(FindingKind kind, std::string signature, std::string message);
  static Verdict inconclusive(std::string reason);
};

/// The keys that `--json` prints, less `file`.
llvm::json::Value toJSON(const Verdict &verdict);
bool fromJSON(const llvm::json::Value &value, Verdict &verdict, llvm::json::Path path);

} // namespace nestfuzz
