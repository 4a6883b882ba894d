#include "harness/report/folder/finding.h"

#include "harness/report/folder/stats.h"

namespace nestfuzz::campaign {

namespace json = llvm::json;

namespace {

/// The first release kept these only in the signature and the message.
void restoreBlame(Verdict &verdict) {
  auto [culprit, symptom] = llvm::StringRef(verdict.signature).split('.');
  verdict.blame.culprit = culprit;
  if (verdict.kind == FindingKind::MissedEffect)
    verdict.blame.op = llvm::StringRef(verdict.message).split(' ').first;
  if (symptom.starts_with("parallel-loop"))
    verdict.blame.claim = "parallel";
}

} // namespace

json::Value toJSON(const Finding &finding) {
  json::Object object{{"format", kFormatVersion},
                      {"target", finding.target},
                      {"pipeline", finding.pipeline},
                      {"tool", finding.tool},
                      {"tool_flags", finding.toolFlags},
                      {"mlir_version", finding.mlirVersion},
                      {"mlir_revision", finding.mlirRevision},
                      {"baseline_tool", finding.baselineTool},
                      {"ordinal", finding.ordinal},
                      {"known", finding.known},
                      {"known_as", finding.knownAs},
                      {"known_caveat", finding.knownCaveat},
                      {"provisional", finding.provisional},
                      {"resembles", finding.resembles},
                      {"upstream", finding.upstream},
                      {"reduced", finding.reduced},
                      {"reduces_to", finding.reducesTo},
                      {"seconds", finding.seconds},
                      {"executions", finding.executions}};
  json::Value verdict = toJSON(finding.verdict);
  for (auto &[key, value] : *verdict.getAsObject())
    object[key] = std::move(value);
  return object;
}

bool fromJSON(const json::Value &value, Finding &finding, json::Path path) {
  json::ObjectMapper mapper(value, path);
  if (!mapper || !fromJSON(value, finding.verdict, path))
    return false;
  if (finding.verdict.blame.culprit.empty())
    restoreBlame(finding.verdict);
  return mapper.map("target", finding.target) && mapper.mapOptional("ordinal", finding.ordinal) &&
         mapper.mapOptional("baseline_tool", finding.baselineTool) &&
         mapper.mapOptional("pipeline", finding.pipeline) &&
         mapper.mapOptional("tool", finding.tool) &&
         mapper.mapOptional("mlir_version", finding.mlirVersion) &&
         mapper.mapOptional("mlir_revision", finding.mlirRevision) &&
         mapper.mapOptional("tool_flags", finding.toolFlags) &&
         mapper.mapOptional("known", finding.known) &&
         mapper.mapOptional("known_as", finding.knownAs) &&
         mapper.mapOptional("known_caveat", finding.knownCaveat) &&
         mapper.mapOptional("provisional", finding.provisional) &&
         mapper.mapOptional("resembles", finding.resembles) &&
         mapper.mapOptional("upstream", finding.upstream) &&
         mapper.mapOptional("reduced", finding.reduced) &&
         mapper.mapOptional("reduces_to", finding.reducesTo) &&
         mapper.mapOptional("seconds", finding.seconds) &&
         mapper.mapOptional("executions", finding.executions);
}

} // namespace nestfuzz::campaign
