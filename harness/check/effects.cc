#include "harness/check/analyses.h"
#include "harness/check/declared_effects.h"
#include "oracles/analyses/effects/oracle.h"

#include "mlir/IR/Operation.h"

namespace nestfuzz {
namespace {

namespace json = llvm::json;
using effects::Declaration;
using effects::Effect;
using effects::Observation;

json::Object describeEffect(const AnalysisRequest &request, mlir::Operation *op, Effect effect) {
  json::Object object{{"effect", nameOf(effect.action)}};
  auto nameTarget = [&](llvm::StringRef key, mlir::ValueRange values) {
    for (auto [position, value] : llvm::enumerate(values))
      if (auto id = request.sourceValues.find(value.getAsOpaquePointer());
          id != request.sourceValues.end() && id->second == effect.target)
        object.try_emplace(key, position);
  };
  nameTarget("operand", op->getOperands());
  nameTarget("result", op->getResults());
  return object;
}

llvm::StringRef assess(const Declaration &declaration, const Observation &observation) {
  if (!llvm::all_of(observation.effects, [](auto entry) { return entry.second; }))
    return "missed";
  if (!declaration.hasEffects)
    return "conservative";
  return observation.hasRun ? "right" : "unobserved";
}

json::Object describeRow(const AnalysisRequest &request, kernel::OpId op,
                         const Declaration &declaration, const Observation &observation) {
  json::Object row = request.describeOp(op);
  json::Array declared, observed;
  for (Effect effect : declaration.effects)
    declared.push_back(describeEffect(request, request.sourceOps[op], effect));
  for (auto [effect, isAllowed] : observation.effects) {
    json::Object object = describeEffect(request, request.sourceOps[op], effect);
    object["missed"] = !isAllowed;
    observed.push_back(std::move(object));
  }
  row["declared"] = declaration.hasEffects ? json::Value(std::move(declared)) : nullptr;
  row["recursive"] = declaration.isRecursive;
  row["speculatable"] = declaration.isSpeculatable;
  row["observed"] = std::move(observed);
  row["assessment"] = assess(declaration, observation);
  return row;
}

} // namespace

AnalysisResult checkEffects(const AnalysisRequest &request) {
  std::vector<Declaration> declarations;
  for (mlir::Operation *op : request.sourceOps)
    declarations.push_back(subjects::askEffects(op, request.sourceValues));
  auto [verdict, observations] =
      effects::judge(request.program, declarations, request.inputs, request.observe);
  AnalysisResult result{std::move(verdict)};
  if (!request.locateForTable)
    return result;
  for (auto [op, declaration, observation] : llvm::enumerate(declarations, observations))
    if (!request.sourceOps[op]->hasTrait<mlir::OpTrait::IsTerminator>())
      result.rows.push_back(describeRow(request, op, declaration, observation));
  return result;
}

} // namespace nestfuzz
