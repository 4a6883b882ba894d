#include "harness/report/folder/finding.h"

#include "harness/report/folder/stats.h"

namespace nestfuzz::campaign {

namespace json = llvm::json;

json::Value toJSON(const Finding &finding) {
  json::Object object{{"format", kFormatVersion},
                      {"target", finding.target},
                      {"pipeline", finding.pipeline},
                      {"tool", finding.tool},
                      {"mlir_version", finding.mlirVersion},
                      {"known", finding.known},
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
  return mapper && fromJSON(value, finding.verdict, path) && mapper.map("target", finding.target) &&
         mapper.mapOptional("pipeline", finding.pipeline) &&
         mapper.mapOptional("tool", finding.tool) &&
         mapper.mapOptional("mlir_version", finding.mlirVersion) &&
         mapper.mapOptional("known", finding.known) &&
         mapper.mapOptional("upstream", finding.upstream) &&
         mapper.mapOptional("reduced", finding.reduced) &&
         mapper.mapOptional("reduces_to", finding.reducesTo) &&
         mapper.mapOptional("seconds", finding.seconds) &&
         mapper.mapOptional("executions", finding.executions);
}

} // namespace nestfuzz::campaign
