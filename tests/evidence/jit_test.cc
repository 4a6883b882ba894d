// The interpreter against MLIR's own lowering and JIT.
#include "generators/grammar/generator.h"
#include "harness/check/checker.h"
#include "harness/process/shared.h"
#include "tests/evidence/jit/closing.h"
#include "tests/evidence/jit/lowering.h"
#include "tests/evidence/jit/trials.h"
#include "tests/samples.h"

#include <gtest/gtest.h>

namespace nestfuzz::evidence {
namespace {

constexpr unsigned kInputsPerProgram = 8;
constexpr unsigned kProgramsPerChild = 500;

/// Outlives the children in which MLIR may die.
struct Tally {
  uint64_t nextSeed = 0, programs = 0, runs = 0, lanes = 0;
  /// Programs that MLIR failed to lower, died of, or is known to lower wrongly.
  unsigned notLowered = 0;
};

void compareOnDefinedInputs(mlir::ModuleOp module, generators::Rng &rng, Tally &tally,
                            llvm::raw_ostream &disagreements) {
  if (isLoweredWrongly(module)) {
    ++tally.notLowered;
    return;
  }
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> closed;
  std::unique_ptr<Reference> reference =
      closed.emplace_back(closeProgram(module, "f")) ? Reference::of(*closed.front()) : nullptr;
  if (!reference) {
    (disagreements << "// has no meaning:\n" << printProgram(module)).flush();
    return;
  }
  Jit jit(std::move(closed));
  if (!jit.has(0)) {
    ++tally.notLowered;
    return;
  }
  std::vector<Trial> trials = reference->drawTrials(kInputsPerProgram, rng);
  tally.programs += !trials.empty();
  for (const Trial &trial : trials) {
    Reference::Comparison comparison = reference->compareEngines(trial, jit.run(0, trial.start));
    ++tally.runs;
    tally.lanes += comparison.compared;
    if (!comparison.difference.empty()) {
      disagreements << "// seed " << tally.nextSeed - 1
                    << ", interpreted and compiled: " << comparison.difference << "\n"
                    << describe(trial.start) << printProgram(module);
      disagreements.flush();
      return;
    }
  }
}

void expectAgreement(const generators::Policy &policy) {
  registerAllOfMlir();
  unsigned wanted = samples(200);
  process::Shared<Tally> tally;
  auto goesOn = [&] { return tally->programs < wanted && tally->nextSeed < wanted + wanted / 5; };
  while (goesOn()) {
    process::ChildResult child = process::runInChild({}, [&](llvm::raw_ostream &disagreements) {
      Checker checker;
      for (unsigned k = 0; k < kProgramsPerChild && goesOn(); ++k) {
        generators::Rng rng(tally->nextSeed++);
        compareOnDefinedInputs(*generators::generate(checker.context(), policy, rng).module, rng,
                               *tally, disagreements);
      }
    });
    EXPECT_TRUE(child.output.empty()) << child.output;
    if (child.death) {
      EXPECT_EQ(child.death->subject, "lowering")
          << "seed " << tally->nextSeed - 1 << ": " << child.death->detail;
      ++tally->notLowered;
    }
  }
  EXPECT_EQ(tally->programs, wanted);
  std::cout << tally->programs << " of " << tally->nextSeed << " programs, " << tally->runs
            << " runs and " << tally->lanes << " values compared; MLIR could not lower "
            << tally->notLowered << "\n";
}

TEST(Jit, AgreesWithTheInterpreter) { expectAgreement(broadPolicy()); }
TEST(Jit, AgreesOnTheLoopStack) { expectAgreement(loopStackPolicy()); }
TEST(Jit, AgreesOnTensors) { expectAgreement(tensorPolicy()); }

TEST(Jit, KeepsSubnormalsOfBf16) {
  registerAllOfMlir();
  process::Shared<Tally> tally;
  process::ChildResult child = process::runInChild({}, [&](llvm::raw_ostream &disagreements) {
    Checker checker;
    generators::Rng rng(0);
    compareOnDefinedInputs(*llvm::cantFail(checker.parse(R"(
      func.func @f(%x: i16) -> bf16 {
        %c127 = arith.constant 127 : i16
        %bits = arith.andi %x, %c127 : i16
        %tiny = arith.bitcast %bits : i16 to bf16
        %sum = arith.addf %tiny, %tiny : bf16
        return %sum : bf16
      })")),
                           rng, *tally, disagreements);
  });
  EXPECT_EQ(child.output, "");
  EXPECT_GT(tally->lanes, 0U);
}

} // namespace
} // namespace nestfuzz::evidence
