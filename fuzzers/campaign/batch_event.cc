#include "fuzzers/campaign/batch.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::campaign {

namespace json = llvm::json;

void writeBatchEvent(const BatchEvent &event, llvm::raw_ostream &out) {
  json::Object object{{"kind", static_cast<int>(event.kind)}, {"text", json::fixUTF8(event.text)},
                      {"features", event.features},           {"changed", event.isChanged},
                      {"free", event.isTriggerFree},          {"bug", json::fixUTF8(event.bug)}};
  if (event.kind == BatchEvent::Kind::Finding)
    object["finding"] = event.finding;
  out << json::Value(std::move(object)) << "\n";
  out.flush();
}

bool fromJSON(const json::Value &value, BatchEvent &event, json::Path path) {
  json::ObjectMapper mapper(value, path);
  int kind = 0;
  std::vector<int> features;
  bool isRead = mapper && mapper.map("kind", kind) && mapper.map("text", event.text) &&
                mapper.map("features", features) && mapper.map("changed", event.isChanged) &&
                mapper.map("free", event.isTriggerFree) && mapper.map("bug", event.bug) &&
                mapper.mapOptional("finding", event.finding);
  event.kind = static_cast<BatchEvent::Kind>(kind);
  event.features.assign(features.begin(), features.end());
  return isRead;
}

std::vector<BatchEvent> parseBatchEvents(llvm::StringRef output) {
  std::vector<BatchEvent> events;
  for (llvm::StringRef line : llvm::split(output, '\n'))
    if (auto event = llvm::expectedToOptional(json::parse<BatchEvent>(line)))
      events.push_back(std::move(*event));
  return events;
}

} // namespace nestfuzz::campaign
