#include "fuzzers/campaign/slice.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::campaign {

namespace json = llvm::json;

void writeSliceEvent(const SliceEvent &event, llvm::raw_ostream &out) {
  json::Object object{{"kind", static_cast<int>(event.kind)},
                      {"text", json::fixUTF8(event.text)},
                      {"features", event.features},
                      {"prove", event.isWorthProving},
                      {"parent", event.parent}};
  if (event.kind == SliceEvent::Kind::Finding)
    object["finding"] = event.finding;
  out << json::Value(std::move(object)) << "\n";
  out.flush();
}

bool fromJSON(const json::Value &value, SliceEvent &event, json::Path path) {
  json::ObjectMapper mapper(value, path);
  int kind = 0;
  std::vector<int> features;
  bool isRead = mapper && mapper.map("kind", kind) && mapper.map("text", event.text) &&
                mapper.map("features", features) && mapper.map("prove", event.isWorthProving) &&
                mapper.map("parent", event.parent) && mapper.mapOptional("finding", event.finding);
  event.kind = static_cast<SliceEvent::Kind>(kind);
  event.features.assign(features.begin(), features.end());
  return isRead;
}

std::vector<SliceEvent> parseSliceEvents(llvm::StringRef output) {
  std::vector<SliceEvent> events;
  for (llvm::StringRef line : llvm::split(output, '\n'))
    if (auto event = llvm::expectedToOptional(json::parse<SliceEvent>(line)))
      events.push_back(std::move(*event));
  return events;
}

} // namespace nestfuzz::campaign
