// Finds inputs on which a program is defined and its loops really run.
#pragma once

#include "oracles/interpreter/run.h"
#include "oracles/refinement/leaks.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace nestfuzz {

struct InputOptions {
  /// Scalar arguments to try first, in order, as users write them.
  std::vector<std::string> firstArguments;
  /// The search ends after this many defined runs.
  unsigned definedRuns = 24;
  /// ... or after this many runs in all.
  unsigned attempts = 200;
  /// Loops should run at least this long on some input, to cross tile and unroll boundaries.
  int64_t longTrip = 37;
  interpreter::Limits limits;
  /// What the result's runs are held to.
  LeakRule leaks = LeakRule::Allowed;
};

struct InputSearch {
  unsigned attempts = 0;
  unsigned definedRuns = 0;
  /// The most telling reason why a run was not defined.
  std::optional<interpreter::Fault> fault;
  /// The limit that kept some loop from running on any defined input, if one did.
  std::optional<interpreter::Fault> limit;
  /// What was tried, in words.
  std::string summary;
};

/// Runs `original` on a deterministic series of inputs, with boundary values of every scalar and
/// with dynamic sizes grown until they hold the accesses. Passes each run to `visit`, defined or
/// not, until that returns false.
InputSearch
searchInputs(const interpreter::Interpreter &original, const InputOptions &options,
             llvm::function_ref<bool(const kernel::Input &, const interpreter::Run &)> visit);

/// The first input with a defined run, if the search finds one.
std::optional<kernel::Input> findDefinedInput(const interpreter::Interpreter &original,
                                              const InputOptions &options = {});

/// Reads `texts` as the leading scalar arguments of `program`.
llvm::Expected<std::vector<uint64_t>> parseArguments(const kernel::Program &program,
                                                     llvm::ArrayRef<std::string> texts);

/// The scalar arguments of `input` as users write them.
std::vector<std::string> formatArguments(const kernel::Program &program,
                                         const kernel::Input &input);

/// `input` for users: `args` (the scalars, as strings), `shapes`, `cells`, `fill` and `seed`.
llvm::json::Object describeInput(const kernel::Program &program, const kernel::Input &input);

} // namespace nestfuzz
