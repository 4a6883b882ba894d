// The interpreter against MLIR's own lowering and JIT.
#include "generators/grammar/generator.h"
#include "harness/check/checker.h"
#include "harness/compiler/registry.h"
#include "harness/process/shared.h"
#include "oracles/refinement/inputs.h"
#include "oracles/semantics/lower.h"
#include "tests/evidence/jit.h"
#include "tests/samples.h"

#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <gtest/gtest.h>

namespace nestfuzz::evidence {
namespace {

using generators::Feature;
using interpreter::Allocation;
using interpreter::Lane;

constexpr unsigned kInputsPerProgram = 6;
constexpr unsigned kProgramsPerChild = 500;

/// `input` with a value for each cell of the buffers that `run` was given.
kernel::Input spellOut(const kernel::Program &program, kernel::Input input,
                       const interpreter::Run &run) {
  generators::Rng rng(input.seed);
  for (const Allocation &allocation : run.allocations) {
    bool isGlobal = allocation.origin == Allocation::Origin::Global;
    if (!isGlobal && allocation.origin != Allocation::Origin::Argument)
      continue;
    auto &cells = isGlobal ? input.globalCells[program.globals[allocation.source].name]
                           : input.arguments[allocation.source].cells;
    if (!isGlobal || !program.globals[allocation.source].isConstant)
      for (size_t position = 0; position < allocation.cells.size(); ++position)
        cells[position] = kernel::fillLane(input.fill, allocation.scalar, rng.next());
  }
  return input;
}

/// Outlives the children in which MLIR may die.
struct Tally {
  uint64_t nextSeed = 0, programs = 0, runs = 0, lanes = 0;
  /// Programs that MLIR failed to lower, or died of.
  unsigned notLowered = 0;
};

struct Comparison {
  Tally &tally;
  /// The first.
  std::string disagreement;

  void compare(const std::string &what, kernel::ScalarType scalar, llvm::ArrayRef<Lane> interpreted,
               llvm::ArrayRef<uint64_t> compiled) {
    auto isNan = [&](uint64_t bits) {
      return scalar.isFloat() && std::isnan(kernel::toDouble(scalar, bits));
    };
    for (size_t position = 0; position < compiled.size(); ++position) {
      uint64_t expected = interpreted[position].bits, actual = compiled[position];
      if (!interpreted[position].isDefined())
        continue;
      ++tally.lanes;
      if (expected != actual && !(isNan(expected) && isNan(actual)) && disagreement.empty())
        disagreement =
            llvm::formatv("{0}[{1}] is {2} interpreted and {3} compiled", what, position,
                          kernel::formatLane(scalar, expected), kernel::formatLane(scalar, actual));
    }
  }

  void compare(const interpreter::Run &run, const Outputs &outputs) {
    ++tally.runs;
    for (auto [result, bits] : llvm::zip_equal(run.results, outputs.results))
      compare("a result", result.scalar, result.lanes, bits);
    for (const Allocation &allocation : run.allocations) {
      std::string number = std::to_string(allocation.source);
      if (allocation.origin == Allocation::Origin::Argument)
        compare("argument " + number, allocation.scalar, allocation.cells,
                outputs.arguments[allocation.source]);
      else if (allocation.origin == Allocation::Origin::Global)
        compare("global " + number, allocation.scalar, allocation.cells,
                outputs.globals[allocation.source]);
    }
  }
};

std::optional<CompiledProgram> compile(mlir::ModuleOp module, const kernel::Program &program) {
  process::SubjectScope scope("lowering");
  return llvm::expectedToOptional(CompiledProgram::compile(module, program));
}

void compareOnDefinedInputs(mlir::ModuleOp module, Tally &tally, llvm::raw_ostream &disagreements) {
  std::string text = printProgram(module);
  kernel::Program program = llvm::cantFail(semantics::lower(module.lookupSymbol("f")));
  std::optional<CompiledProgram> compiled = compile(module, program);
  if (!compiled) {
    ++tally.notLowered;
    return;
  }
  interpreter::Interpreter interpreter(program);
  uint64_t runsBefore = tally.runs;
  auto agreeOn = [&](const kernel::Input &found, const interpreter::Run &probe) {
    if (probe.fault)
      return true;
    kernel::Input input = spellOut(program, found, probe);
    Comparison comparison{tally};
    if (interpreter::Run run = interpreter.run(input); !run.fault)
      comparison.compare(run, compiled->run(input));
    if (comparison.disagreement.empty())
      return true;
    disagreements << "// seed " << tally.nextSeed - 1 << ": " << comparison.disagreement
                  << "\n// args: " << llvm::join(formatArguments(program, input), " ") << "\n"
                  << text;
    disagreements.flush();
    return false;
  };
  searchInputs(interpreter, {.definedRuns = kInputsPerProgram}, agreeOn);
  tally.programs += tally.runs > runsBefore;
}

TEST(Jit, AgreesWithTheInterpreter) {
  mlir::registerAllPasses();
  mlir::registerAllExtensions(dialectRegistry());
  generators::Policy policy;
  // An opaque call has no code, MLIR cannot allocate with a layout, and results must be scalars.
  for (Feature feature : {Feature::OpaqueCalls, Feature::Layouts, Feature::ReturnedBuffers})
    policy.setWeight(feature, 0);

  unsigned wanted = samples(200);
  process::Shared<Tally> tally;
  auto goesOn = [&] { return tally->programs < wanted && tally->nextSeed < wanted + wanted / 20; };
  while (goesOn()) {
    process::ChildResult child = process::runInChild({}, [&](llvm::raw_ostream &disagreements) {
      Checker checker;
      for (unsigned k = 0; k < kProgramsPerChild && goesOn(); ++k) {
        generators::Rng rng(tally->nextSeed++);
        compareOnDefinedInputs(*generators::generate(checker.context(), policy, rng).module, *tally,
                               disagreements);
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
  std::cout << tally->programs << " programs, " << tally->runs << " runs and " << tally->lanes
            << " values compared; MLIR could not lower " << tally->notLowered << " more\n";
}

} // namespace
} // namespace nestfuzz::evidence
