#include "harness/report/traces.h"

namespace nestfuzz::triage {

namespace json = llvm::json;

json::Value toJSON(const TraceRow &row) {
  return json::Object{{"action", row.action},       {"value", row.value},
                      {"iteration", row.iteration}, {"line", row.line},
                      {"diverges", row.diverges},   {"starts", row.starts},
                      {"completes", row.completes}};
}

bool fromJSON(const json::Value &value, TraceRow &row, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("action", row.action) && mapper.map("value", row.value) &&
         mapper.map("iteration", row.iteration) && mapper.map("line", row.line) &&
         mapper.map("diverges", row.diverges) && mapper.map("starts", row.starts) &&
         mapper.map("completes", row.completes);
}

json::Value toJSON(const Traces &traces) {
  return json::Object{
      {"inputs", traces.inputs}, {"before", traces.before}, {"after", traces.after}};
}

bool fromJSON(const json::Value &value, Traces &traces, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("inputs", traces.inputs) && mapper.map("before", traces.before) &&
         mapper.map("after", traces.after);
}

} // namespace nestfuzz::triage
