#include "harness/check/analyses.h"
#include "oracles/analyses/dependence/oracle.h"
#include "tests/oracles/smt/fixture.h"

#include <gmock/gmock.h>

#include <set>

namespace nestfuzz::dependence {
namespace {

using interpreter::StepId;
using testing::HasSubstr;

const Analysis kDeniesAll = {[](const Question &) { return Claim{Answer::Independent}; },
                             [](kernel::OpId) { return false; }};
const Analysis kRefusesAll = {[](const Question &) { return Claim(); },
                              [](kernel::OpId) { return false; }};

/// Source, destination, depth.
using Key = std::tuple<kernel::OpId, kernel::OpId, unsigned>;
using Distances = llvm::SmallVector<int64_t, 4>;
using Dependences = std::map<Key, std::set<Distances>>;

/// Adds the dependence of one execution on another that touched the same cell earlier.
void relate(const interpreter::Trace &trace, StepId source, StepId destination,
            Dependences &found) {
  Distances distances;
  std::optional<unsigned> depth;
  for (auto [first, second] :
       llvm::zip(trace.iterationsOf(source), trace.iterationsOf(destination))) {
    const kernel::Instruction *loop = trace.steps[first].instruction;
    if (loop != trace.steps[second].instruction)
      break;
    // No depth speaks of two iterations of a loop that is not affine.
    if (!depth && (trace.steps[first].parent != trace.steps[second].parent ||
                   (!loop->has(kernel::kAffine) && first != second)))
      return;
    if (loop->has(kernel::kAffine))
      distances.push_back(trace.steps[second].value.bits - trace.steps[first].value.bits);
    if (!depth && first != second)
      depth = distances.size();
  }
  // The trace does not mark the trips of an scf.while, but only they can undo the order of the ops.
  if (!depth && trace.steps[source].instruction->op >= trace.steps[destination].instruction->op)
    return;
  found[{trace.steps[source].instruction->op, trace.steps[destination].instruction->op,
         depth.value_or(distances.size() + 1)}]
      .insert(distances);
}

/// Every dependence between affine accesses of the entry function in one run, by trying all pairs.
Dependences enumerate(const interpreter::Interpreter &engine, const kernel::Input &input) {
  interpreter::Trace trace = engine.run(input, {.limits = {50'000, 1 << 20}, .trace = true}).trace;
  auto isInCall = [&](StepId step) {
    while (step != interpreter::kNoStep &&
           trace.steps[step].instruction->opcode != kernel::Opcode::Call)
      step = trace.steps[step].parent;
    return step != interpreter::kNoStep;
  };
  std::map<std::pair<interpreter::AllocationId, int64_t>, std::vector<interpreter::Access>> cells;
  Dependences found;
  for (const interpreter::Access &access : trace.accesses) {
    if (!trace.steps[access.step].instruction->has(kernel::kAffine) || isInCall(access.step))
      continue;
    auto &earlier = cells[{access.allocation, access.cell}];
    for (const interpreter::Access &other : earlier)
      if (other.step != access.step && (other.kind == interpreter::AccessKind::Write ||
                                        access.kind == interpreter::AccessKind::Write))
        relate(trace, other.step, access.step, found);
    earlier.push_back(access);
  }
  return found;
}

/// Whether the input cannot change which iterations run and what they touch.
bool hasOneRun(const kernel::Program &program) {
  return llvm::none_of(program.entry().arguments(), [&](kernel::ValueId argument) {
    const kernel::Type &type = program.typeOf(program.entry(), argument);
    return (type.isScalar() && !type.scalar.isFloat()) ||
           llvm::is_contained(type.shape, kernel::kDynamic);
  });
}

std::string formatHull(const std::set<Distances> &points) {
  llvm::SmallVector<DistanceRange, 4> hull(points.begin()->size());
  for (const Distances &point : points)
    for (auto [range, distance] : llvm::zip(hull, point))
      range = {std::min(range.least.value_or(distance), distance),
               std::max(range.greatest.value_or(distance), distance)};
  return formatRanges(hull);
}

class Dependence : public OracleTest {
protected:
  Verdict judgeText(llvm::StringRef text, const Analysis &analysis) {
    return judge(solver, lower(*parse(text)), analysis).verdict;
  }

  Verdict judgeMlir(llvm::StringRef text) {
    Module module = parse(text);
    kernel::Program program = lower(*module);
    return judge(solver, program, mlirDependenceAnalysis(sourceOps)).verdict;
  }

  void expectAgreement(const kernel::Program &program) {
    interpreter::Interpreter engine(program);
    Dependences seen;
    searchInputs(engine, {.definedRuns = 6, .longTrip = 9},
                 [&](const kernel::Input &input, const auto &run) {
                   for (auto &[key, points] : run.fault ? Dependences() : enumerate(engine, input))
                     seen[key].merge(points);
                   return true;
                 });
    Table table = *tabulate(solver, program, kRefusesAll);
    for (const Row &row : table.rows) {
      if (!row.claim)
        continue;
      Key key(row.source.op, row.destination.op, row.depth);
      SCOPED_TRACE(testing::PrintToString(key));
      std::set<Distances> points = std::exchange(seen[key], {});
      ++answers[row.truth.answer];
      if (row.truth.answer == Answer::Independent)
        EXPECT_TRUE(points.empty());
      if (row.truth.answer != Answer::Dependent)
        continue;
      if (row.witness.getString("checked_by") == "interpreter")
        EXPECT_TRUE(enumerate(engine, row.input).contains(key));
      for (const Distances &point : points)
        for (auto [range, distance] : llvm::zip(row.truth.distances, point))
          EXPECT_TRUE(range.contains(distance));
      if (hasOneRun(program) && !row.truth.distances.empty()) {
        ASSERT_FALSE(points.empty());
        EXPECT_EQ(formatRanges(row.truth.distances), formatHull(points));
        ++exactRanges;
      }
    }
    for (const auto &[key, points] : seen)
      EXPECT_TRUE(points.empty()) << "no row for " << testing::PrintToString(key);
  }

  smt::Solver solver;
  std::map<Answer, unsigned> answers;
  unsigned exactRanges = 0;
};

TEST_F(Dependence, AgreesWithEnumeration) {
  for (uint64_t seed = 0; seed < samples(60); ++seed) {
    generators::Rng rng(seed);
    const generators::Policy &policy =
        seed % 2 ? targets::findTarget("dependence")->policy : policyFor(seed / 2);
    Module module = generators::generate(checker.context(), policy, rng).module;
    expectAgreement(lower(*module));
    ASSERT_FALSE(HasFailure()) << "seed " << seed << "\n" << printProgram(*module);
  }
  std::cout << answers[Answer::Independent] << " independent, " << answers[Answer::Dependent]
            << " dependent (" << exactRanges << " with every distance enumerated), "
            << answers[Answer::Unknown] << " undecided\n";
  EXPECT_GT(answers[Answer::Dependent], samples(100));
  EXPECT_LT(answers[Answer::Unknown], answers[Answer::Dependent] / 10);
}

constexpr const char *kRecurrence = R"(func.func @f(%A: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n step 2 {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %A[%i + 6] : memref<?xi32>
  }
  return })";

TEST_F(Dependence, TabulatesExactDistancesInInductionValues) {
  std::vector<std::string> dependent;
  Table table = *tabulate(solver, lower(*parse(kRecurrence)), kRefusesAll);
  for (const Row &row : table.rows)
    if (row.truth.answer != Answer::Independent)
      dependent.push_back(std::to_string(*row.source.number) + formatRanges(row.truth.distances));
  EXPECT_THAT(dependent, testing::ElementsAre("1[6, 6]"));
}

TEST_F(Dependence, CatchesEachKindOfWrongClaim) {
  auto claims = [](DistanceRange range, bool isParallel) {
    return Analysis{[=](const Question &) { return Claim{Answer::Dependent, {range}}; },
                    [=](kernel::OpId) { return isParallel; }};
  };
  EXPECT_EQ(judgeText(kRecurrence, kDeniesAll).signature, "missed-dependence.linear");
  EXPECT_EQ(judgeText(kRecurrence, claims({3, 3}, false)).signature, "wrong-distance.linear");
  EXPECT_EQ(judgeText(kRecurrence, claims({6, 6}, true)).signature, "parallel-loop.linear");
  EXPECT_EQ(judgeText(kRecurrence, claims({1, std::nullopt}, false)).strength, Strength::Proved);
  EXPECT_EQ(judgeText(kRecurrence, kRefusesAll).strength, Strength::Proved);
  EXPECT_EQ(judgeMlir(kRecurrence).strength, Strength::Proved);
}

TEST_F(Dependence, BlamesNoViewWhereOnlyARunCanBeTheWitness) {
  Verdict verdict = judgeText(R"(func.func @f(%A: memref<2x2xi32>, %B: memref<i32>, %x: i32) {
    affine.for %i = -1 to 2 {
      affine.for %j = 0 to 2 {
        %v = affine.load %B[] : memref<i32>
        %isSmall = arith.cmpi sle, %v, %x : i32
        scf.if %isSmall { affine.store %x, %A[%i mod 2, %j] : memref<2x2xi32> }
      }
    }
    return })",
                              kDeniesAll);
  EXPECT_EQ(verdict.signature, "missed-dependence.computed-symbol");
  EXPECT_EQ(verdict.caveat, Caveat::None);
}

TEST_F(Dependence, ChecksAWitnessThatIsTooFarOutToRunTo) {
  Verdict verdict = judgeText(R"(func.func @f(%A: memref<?xi32>, %n: index) {
    affine.for %i = 0 to %n {
      %v = affine.load %A[%i] : memref<?xi32>
      affine.store %v, %A[%i + 1000000000] : memref<?xi32>
    }
    return })",
                              kDeniesAll);
  ASSERT_TRUE(verdict.isFinding());
  EXPECT_EQ(verdict.witness.getString("checked_by"), "evaluation");
}

TEST_F(Dependence, AWitnessIsInBoundsUnderItsGuardsAndInOneBuffer) {
  Verdict verdict =
      judgeText(R"(func.func @f(%A: memref<4xi32>, %B: memref<1xi32>, %n: index, %x: i32) {
    %three = arith.constant 3 : index
    affine.for %i = 0 to %n {
      %v = affine.load %A[%i] : memref<4xi32>
      affine.store %v, %A[%i + 4] : memref<4xi32>
      %once = arith.cmpi eq, %i, %three : index
      scf.if %once { affine.store %x, %B[0] : memref<1xi32> }
      %L = memref.alloca() : memref<i32>
      affine.store %x, %L[] : memref<i32>
    }
    return })",
                kDeniesAll);
  EXPECT_EQ(verdict.outcome, Outcome::Ok) << verdict.message;
}

TEST_F(Dependence, AnUnreachedWitnessOfALoadedValueIsInconclusive) {
  Verdict verdict = judgeText(R"(func.func @f(%A: memref<1xi32>, %x: i32) {
    %no = arith.constant false
    %C = memref.alloca() : memref<i1>
    memref.store %no, %C[] : memref<i1>
    affine.for %i = 0 to 2 {
      %c = memref.load %C[] : memref<i1>
      scf.if %c { affine.store %x, %A[0] : memref<1xi32> }
    }
    return })",
                              kDeniesAll);
  EXPECT_EQ(verdict.outcome, Outcome::Inconclusive);
  EXPECT_THAT(verdict.reason, HasSubstr("loaded"));
}

TEST_F(Dependence, NamesAViewAsTheCauseWithoutHidingAnother) {
  Verdict verdict = judgeText(R"(func.func @f(%A: memref<8xi32>, %x: i32) {
    %V = memref.subview %A[1] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 1>>
    %v = affine.load %A[1] : memref<8xi32>
    affine.store %x, %V[0] : memref<4xi32, strided<[1], offset: 1>>
    affine.store %x, %A[1] : memref<8xi32>
    return })",
                              kDeniesAll);
  EXPECT_EQ(verdict.signature, "missed-dependence.linear");
  EXPECT_EQ(verdict.caveat, Caveat::None);
  EXPECT_THAT(verdict.alsoSeen, testing::ElementsAre("through-view"));
}

TEST_F(Dependence, OneConstructHasOneSignatureWhicheverAnswerItSpoils) {
  const char *text = R"(func.func @f(%A: memref<3xi32>, %v: vector<2xi32>) {
    affine.for %i = 0 to 2 { affine.vector_store %v, %A[%i] : memref<3xi32>, vector<2xi32> }
    return })";
  Analysis tooFar = {[](const Question &) { return Claim{Answer::Dependent, {{2, 2}}}; },
                     kDeniesAll.isParallel};
  EXPECT_EQ(judgeText(text, tooFar).kind, FindingKind::WrongDistance);
  EXPECT_EQ(judgeText(text, tooFar).signature, "vector-width");
  EXPECT_EQ(judgeText(text, kDeniesAll).signature, "vector-width");
}

TEST_F(Dependence, ARunWitnessesWhatRestsOnALoadedValue) {
  Verdict verdict = judgeText(R"(func.func @f(%A: memref<?xi32>, %x: i32) {
    %c4 = arith.constant 4 : index
    %loaded = affine.load %A[0] : memref<?xi32>
    %wide = arith.index_cast %loaded : i32 to index
    %r = arith.remui %wide, %c4 : index
    affine.for %i = 0 to 4 { affine.store %x, %A[(symbol(%r) + 1) mod 2 + 2] : memref<?xi32> }
    return })",
                              kDeniesAll);
  EXPECT_EQ(verdict.signature, "missed-dependence.computed-symbol");
}

TEST_F(Dependence, ListsTransfersAsOutsideTheAnalysis) {
  Table table =
      *tabulate(solver, lower(*parse(R"(func.func @f(%A: memref<8xi32>, %B: memref<8xi32, 1>) {
    %n = arith.constant 4 : index
    %T = memref.alloca() : memref<1xi32>
    affine.dma_start %A[0], %B[0], %T[0], %n : memref<8xi32>, memref<8xi32, 1>, memref<1xi32>
    affine.dma_wait %T[0], %n : memref<1xi32>
    %inside = affine.load %B[3] : memref<8xi32, 1>
    %beyond = affine.load %B[4] : memref<8xi32, 1>
    return })")),
                kDeniesAll);
  ASSERT_EQ(table.rows.size(), 1U);
  EXPECT_EQ(table.rows[0].assessment, Assessment::Outside);
  EXPECT_EQ(table.rows[0].destination.number, 0U);
}

} // namespace
} // namespace nestfuzz::dependence
