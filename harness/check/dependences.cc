#include "harness/check/analyses.h"
#include "harness/check/dependence_answers.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz {
namespace {

namespace json = llvm::json;
using dependence::Answer;
using dependence::Assessment;

json::Object describeSide(const AnalysisRequest &request, const dependence::Row::Side &side) {
  json::Object object = request.describeOp(side.op);
  object["access"] = side.isWrite ? "write" : "read";
  if (side.number)
    object["number"] = *side.number;
  return object;
}

json::Object describeClaim(const dependence::Claim &claim, const char *unknown) {
  json::Object object{{"answer", claim.answer == Answer::Unknown     ? unknown
                                 : claim.answer == Answer::Dependent ? "dependent"
                                                                     : "independent"}};
  json::Array ranges;
  for (auto [least, greatest] : claim.distances)
    ranges.push_back(json::Array{least, greatest});
  if (!ranges.empty())
    object["distances"] = std::move(ranges);
  return object;
}

json::Array describeTable(const AnalysisRequest &request, const dependence::Table &table) {
  json::Array rows;
  for (const dependence::Row &row : table.rows) {
    json::Object object{{"source", describeSide(request, row.source)},
                        {"destination", describeSide(request, row.destination)},
                        {"depth", row.depth},
                        {"truth", describeClaim(row.truth, "unknown")},
                        {"assessment", nameOf(row.assessment)}};
    if (row.claim)
      object["mlir"] = describeClaim(*row.claim, "refused");
    if (!row.witness.empty())
      object["witness"] = json::Object(row.witness);
    rows.push_back(std::move(object));
  }
  for (auto [loop, assessment] : table.parallelLoops)
    rows.push_back(json::Object{{"parallel_loop", request.describeOp(loop)},
                                {"assessment", nameOf(assessment)}});
  return rows;
}

/// The oracle needs few runs of its own, so an observer gets one for its sake.
void showOneRun(const AnalysisRequest &request) {
  InputOptions inputs = request.inputs;
  inputs.definedRuns = 1;
  inputs.attempts = 4;
  searchInputs(interpreter::Interpreter(request.program), inputs,
               [&](const kernel::Input &, const interpreter::Run &run) {
                 request.observe(run);
                 return true;
               });
}

} // namespace

dependence::Analysis mlirDependenceAnalysis(llvm::ArrayRef<mlir::Operation *> sourceOps) {
  auto dependence = [sourceOps](const dependence::Question &question) {
    using Result = subjects::DependenceAnswer::Result;
    subjects::DependenceAnswer answer = subjects::askDependence(
        sourceOps[question.source], sourceOps[question.destination], question.depth);
    dependence::Claim claim;
    if (answer.result != Result::Failure)
      claim.answer = answer.result == Result::Dependent ? Answer::Dependent : Answer::Independent;
    for (auto [lower, upper] : answer.components)
      claim.distances.push_back({lower, upper});
    return claim;
  };
  return {dependence,
          [sourceOps](kernel::OpId loop) { return subjects::askIsParallel(sourceOps[loop]); }};
}

AnalysisResult checkDependences(const AnalysisRequest &request) {
  dependence::Analysis analysis = mlirDependenceAnalysis(request.sourceOps);
  dependence::Options options{request.solverUnits, request.inputs};
  auto [verdict, units] = dependence::judge(request.solver, request.program, analysis, options);
  AnalysisResult result{std::move(verdict), units};
  if (request.observe)
    showOneRun(request);
  if (!request.locateForTable)
    return result;
  std::optional<dependence::Table> table =
      dependence::tabulate(request.solver, request.program, analysis, options);
  if (!table) {
    if (!result.verdict.tried.empty())
      result.verdict.tried += llvm::formatv("; no table, since it would pass the limit of {0} rows",
                                            dependence::kMaxRows);
    return result;
  }
  result.solverUnits += table->solverUnits;
  result.rows = describeTable(request, *table);
  if (!table->rows.empty())
    result.verdict.tried += llvm::formatv(
        "; imprecise answers: {0}", llvm::count_if(table->rows, [](const dependence::Row &row) {
          return row.assessment == Assessment::Imprecise;
        }));
  return result;
}

} // namespace nestfuzz
