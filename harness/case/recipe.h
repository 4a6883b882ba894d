// What a compiler is asked to do to a program. This is the only parser of pipeline text.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace nestfuzz {

inline constexpr llvm::StringRef kDefaultPass = "affine-loop-invariant-code-motion";

struct PassOption {
  std::string name;
  /// As it is written; empty for a bare flag.
  std::string value;

  std::string text() const { return value.empty() ? name : name + "=" + value; }
  bool operator==(const PassOption &) const = default;
};

struct Step {
  /// The ops that it is nested under, outermost first and without the top module.
  std::vector<std::string> anchors;
  /// Such as `affine-loop-tile`.
  std::string pass;
  std::vector<PassOption> options;

  /// Whether it may rely on who calls a private function.
  bool seesModule() const;
  /// Whether it runs on, around or in a function that `path` leads to as `anchors` would.
  bool reaches(llvm::ArrayRef<std::string> path) const;
};

struct Recipe {
  std::vector<Step> steps;

  /// In full form and on one line, as `--pass-pipeline` takes it.
  std::string text() const;
  /// Its one pass, or `pipeline`.
  llvm::StringRef name() const;
  bool has(llvm::StringRef pass) const {
    return llvm::any_of(steps, [&](const Step &step) { return step.pass == pass; });
  }
  /// The largest number among the options that could be a tile size or an unroll factor.
  int64_t largestFactor() const;
};

/// Reads the full form, a bare list such as `affine-loop-tile{tile-size=4},cse`, or `mlir-opt`'s
/// flags, on any number of lines. `anchorOf` names the op that a bare pass must be nested under, or
/// gives "".
llvm::Expected<Recipe>
parseRecipe(llvm::StringRef text,
            llvm::function_ref<std::string(llvm::StringRef)> anchorOf = nullptr);

/// The same for text that nestfuzz wrote. Any other gives no steps.
Recipe recipeOf(llvm::StringRef text);

/// Splits as a shell does, but `-o FILE` and `-p PIPELINE` each become one word with a `=`.
std::vector<std::string> splitCommand(llvm::StringRef text);

/// Reads what stands between a pass's braces.
std::vector<PassOption> parsePassOptions(llvm::StringRef text);
std::string printPassOptions(llvm::ArrayRef<PassOption> options);

/// The pipeline in the `mlir_reproducer` block of a file's text, or "".
std::string findReproducerPipeline(llvm::StringRef text);

} // namespace nestfuzz
