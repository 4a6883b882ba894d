// The dependence oracle: holds an analysis's answers against exact ones over the integers.
#pragma once

#include "oracles/analyses/dependence/analysis.h"
#include "oracles/proof/smt/solver.h"
#include "oracles/refinement/inputs.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz::dependence {

class Nest;

struct Options {
  /// For the verdict, and once more for the table.
  uint64_t solverUnits = 20'000'000;
  /// For the runs that check and find witnesses.
  InputOptions inputs;
};

struct Judgement {
  /// A finding if a claim of independence, a distance range or a parallel loop has a witness
  /// against it; else inconclusive if one could not be proved; else `proved`.
  Verdict verdict;
  uint64_t solverUnits = 0;
};

/// Asks `analysis` about every pair of affine accesses of the entry function at every depth, and
/// about every affine.for.
Judgement judge(smt::Solver &solver, const kernel::Program &program, const Analysis &analysis,
                const Options &options = {});

enum class Assessment : uint8_t {
  Right,
  Missed,
  WrongDistance,
  /// Dependent, it says, but there is no such dependence.
  Imprecise,
  /// It declined to answer.
  Refused,
  /// A transfer, or an access that is not affine, takes part.
  Outside,
  /// The truth is not known.
  Undecided,
};
llvm::StringRef nameOf(Assessment assessment);

struct Row {
  struct Side {
    kernel::OpId op;
    bool isWrite;
    /// Among the affine accesses, in walk order.
    std::optional<unsigned> number;
  };
  Side source, destination;
  unsigned depth;
  /// None if it is outside what the analysis answers.
  std::optional<Claim> claim;
  /// Its distances are exact, or left out if they could not be found. An open end is one that
  /// passes `kFarDistance`.
  Claim truth;
  Assessment assessment;
  /// For a true dependence; it contradicts the claim if any does.
  llvm::json::Object witness;
  /// The witness's input, for the interpreter.
  kernel::Input input;
};
inline constexpr int64_t kFarDistance = int64_t{1} << 24;

struct Table {
  /// Every question, and every other dependence that may exist.
  std::vector<Row> rows;
  /// The loops that the analysis calls parallel, as Right, Missed or Undecided.
  std::vector<std::pair<kernel::OpId, Assessment>> parallelLoops;
  uint64_t solverUnits = 0;
};

/// The truth beside each answer. Unlike `judge` it needs a witness for each dependence. Nothing if
/// there are more than `kMaxRows` questions.
std::optional<Table> tabulate(smt::Solver &solver, const kernel::Program &program,
                              const Analysis &analysis, const Options &options = {});

/// The limit that `nest` exceeds, in words; empty if none.
std::string findExceededLimit(const Nest &nest);

/// Such as `[1, 1][-3, +inf]`.
std::string formatRanges(llvm::ArrayRef<DistanceRange> ranges);

/// The most affine accesses and transfers that a function may have.
inline constexpr size_t kMaxSites = 300;
/// MLIR takes time of the fourth power of the loops around an access.
inline constexpr size_t kMaxDepth = 32;
inline constexpr size_t kMaxRows = 10'000;

} // namespace nestfuzz::dependence
