// The interpreter against MLIR's own lowering and JIT.
#include "generators/generator.h"
#include "harness/checker.h"
#include "harness/subjects/registry.h"
#include "oracles/inputs.h"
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
    if (!isGlobal || program.globals[allocation.source].constantCells.empty())
      for (size_t position = 0; position < allocation.cells.size(); ++position)
        cells[position] = kernel::fillLane(input.fill, allocation.scalar, rng.next());
  }
  return input;
}

struct Tally {
  unsigned programs = 0, runs = 0;
  uint64_t lanes = 0;
  /// The first in the current program.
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
      ++lanes;
      if (expected != actual && !(isNan(expected) && isNan(actual)) && disagreement.empty())
        disagreement =
            llvm::formatv("{0}[{1}] is {2} interpreted and {3} compiled", what, position,
                          kernel::formatLane(scalar, expected), kernel::formatLane(scalar, actual));
    }
  }

  void compare(const interpreter::Run &run, const Outputs &outputs) {
    ++runs;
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

void compareOnDefinedInputs(mlir::ModuleOp module, Tally &tally) {
  std::string text = printProgram(module);
  kernel::Program program = llvm::cantFail(semantics::lower(module.lookupSymbol("f")));
  llvm::Expected<CompiledProgram> compiled = CompiledProgram::compile(module, program);
  if (!compiled)
    FAIL() << llvm::toString(compiled.takeError()) << "\n" << text;
  interpreter::Interpreter interpreter(program);
  unsigned runsBefore = tally.runs;
  tally.disagreement.clear();
  searchInputs(interpreter, {.definedRuns = kInputsPerProgram},
               [&](const kernel::Input &found, const interpreter::Run &probe) {
                 if (probe.fault)
                   return true;
                 kernel::Input input = spellOut(program, found, probe);
                 if (interpreter::Run run = interpreter.run(input); !run.fault)
                   tally.compare(run, compiled->run(input));
                 EXPECT_EQ(tally.disagreement, "")
                     << "// args: " << llvm::join(formatArguments(program, input), " ") << "\n"
                     << text;
                 return tally.disagreement.empty();
               });
  tally.programs += tally.runs > runsBefore;
}

TEST(Jit, AgreesWithTheInterpreter) {
  mlir::registerAllPasses();
  mlir::registerAllExtensions(subjects::dialectRegistry());
  generators::Policy policy;
  // An opaque call has no code, MLIR cannot allocate with a layout, and results must be scalars.
  policy.setWeight(Feature::OpaqueCalls, 0);
  policy.setWeight(Feature::Layouts, 0);
  policy.setWeight(Feature::ReturnedBuffers, 0);

  Tally tally;
  unsigned wanted = samples(200);
  Checker checker;
  for (uint64_t seed = 0; tally.programs < wanted && seed < 2 * wanted; ++seed) {
    if (seed % 1000 == 999)
      checker.recycleContext();
    SCOPED_TRACE("seed " + std::to_string(seed));
    generators::Rng rng(seed);
    compareOnDefinedInputs(*generators::generate(checker.context(), policy, rng).module, tally);
  }
  EXPECT_EQ(tally.programs, wanted);
  std::cout << tally.programs << " programs, " << tally.runs << " runs, " << tally.lanes
            << " values compared\n";
}

} // namespace
} // namespace nestfuzz::evidence
