#include "oracles/refinement/verdict.h"

#include <array>

namespace nestfuzz {
namespace {

namespace json = llvm::json;

constexpr std::array kOutcomes = {"ok", "finding", "inconclusive"};
constexpr std::array kStrengths = {"unchanged", "tested", "bounded", "proved"};
constexpr std::array kCaveats = {"", "aliasing", "unchecked-by-design"};
constexpr std::array kBaselineAnswers = {"", "ok", "fails"};
constexpr std::array kKinds = {"wrong-result",   "race",          "out-of-bounds",
                               "lifetime",       "undefined",     "missed-dependence",
                               "wrong-distance", "missed-effect", "invalid-ir",
                               "crash",          "hang",          "out-of-memory"};

constexpr std::pair<llvm::StringLiteral, std::string Blame::*> kBlameKeys[] = {
    {"culprit", &Blame::culprit}, {"op", &Blame::op}, {"claim", &Blame::claim}};

constexpr std::pair<llvm::StringLiteral, std::string Verdict::*> kPipelineKeys[] = {
    {"pipeline", &Verdict::pipeline},
    {"judged_prefix", &Verdict::judgedPrefix},
    {"lowering", &Verdict::lowering}};

/// Reads `key`, if present, as one of `names`.
template <typename Enum>
bool readName(const json::Object &object, llvm::StringRef key, llvm::ArrayRef<const char *> names,
              Enum &value, json::Path path) {
  auto name = object.getString(key);
  if (!name)
    return true;
  const auto *found = llvm::find(names, *name);
  if (found == names.end()) {
    path.field(key).report("unknown name");
    return false;
  }
  value = static_cast<Enum>(found - names.begin());
  return true;
}

void writePlace(const Place &place, json::Object &object) {
  if (place.line == 0)
    return;
  object["line"] = place.line;
  object["column"] = place.column;
}

Place readPlace(const json::Object &object) {
  return {.line = static_cast<unsigned>(object.getInteger("line").value_or(0)),
          .column = static_cast<unsigned>(object.getInteger("column").value_or(0))};
}

} // namespace

llvm::StringRef nameOf(Outcome outcome) { return kOutcomes[static_cast<size_t>(outcome)]; }
llvm::StringRef nameOf(Strength strength) { return kStrengths[static_cast<size_t>(strength)]; }
llvm::StringRef nameOf(Caveat caveat) { return kCaveats[static_cast<size_t>(caveat)]; }
llvm::StringRef nameOf(FindingKind kind) { return kKinds[static_cast<size_t>(kind)]; }

Verdict Verdict::ok(Strength strength) { return {.strength = strength}; }

Verdict Verdict::finding(FindingKind kind, std::string signature, std::string message) {
  return {.outcome = Outcome::Finding,
          .kind = kind,
          .signature = std::move(signature),
          .message = std::move(message)};
}

Verdict Verdict::inconclusive(std::string reason) {
  return {.outcome = Outcome::Inconclusive, .reason = std::move(reason)};
}

json::Value toJSON(const Verdict &verdict) {
  json::Object object{{"function", verdict.function}, {"verdict", nameOf(verdict.outcome)}};
  if (verdict.outcome == Outcome::Ok) {
    object["strength"] = nameOf(verdict.strength);
    if (verdict.strength == Strength::Bounded)
      object["bound"] = verdict.bound;
    object["assumes"] = verdict.assumes;
  } else if (verdict.isFinding()) {
    object["kind"] = nameOf(verdict.kind);
    object["signature"] = verdict.signature;
    object["message"] = verdict.message;
    object["witness"] = json::Object(verdict.witness);
    if (verdict.caveat != Caveat::None)
      object["caveat"] = nameOf(verdict.caveat);
    if (!verdict.alsoSeen.empty())
      object["also_seen"] = verdict.alsoSeen;
    for (auto [key, member] : kBlameKeys)
      if (!(verdict.blame.*member).empty())
        object[key] = verdict.blame.*member;
    if (verdict.baseline != BaselineAnswer::NotAsked)
      object["baseline"] = kBaselineAnswers[static_cast<size_t>(verdict.baseline)];
    if (verdict.isUnsteady)
      object["unsteady"] = true;
  } else {
    object["reason"] = verdict.reason;
  }
  if (!verdict.tried.empty())
    object["tried"] = verdict.tried;
  for (auto [key, member] : kPipelineKeys)
    if (!(verdict.*member).empty())
      object[key] = verdict.*member;
  writePlace(verdict.place, object);
  json::Array notes;
  for (const Note &note : verdict.notes) {
    json::Object entry{{"text", note.text}};
    writePlace(note.place, entry);
    notes.push_back(std::move(entry));
  }
  if (!notes.empty())
    object["notes"] = std::move(notes);
  return object;
}

bool fromJSON(const json::Value &value, Note &note, json::Path path) {
  json::ObjectMapper mapper(value, path);
  if (!mapper || !mapper.map("text", note.text))
    return false;
  note.place = readPlace(*value.getAsObject());
  return true;
}

bool fromJSON(const json::Value &value, Verdict &verdict, json::Path path) {
  json::ObjectMapper mapper(value, path);
  if (!mapper)
    return false;
  const json::Object &object = *value.getAsObject();
  verdict.bound = static_cast<unsigned>(object.getInteger("bound").value_or(0));
  verdict.place = readPlace(object);
  if (const json::Object *witness = object.getObject("witness"))
    verdict.witness = *witness;
  for (auto [key, member] : kBlameKeys)
    verdict.blame.*member = object.getString(key).value_or("");
  for (auto [key, member] : kPipelineKeys)
    verdict.*member = object.getString(key).value_or("");
  return mapper.map("function", verdict.function) &&
         readName(object, "verdict", kOutcomes, verdict.outcome, path) &&
         readName(object, "strength", kStrengths, verdict.strength, path) &&
         readName(object, "kind", kKinds, verdict.kind, path) &&
         readName(object, "caveat", kCaveats, verdict.caveat, path) &&
         readName(object, "baseline", kBaselineAnswers, verdict.baseline, path) &&
         mapper.mapOptional("unsteady", verdict.isUnsteady) &&
         mapper.mapOptional("assumes", verdict.assumes) &&
         mapper.mapOptional("signature", verdict.signature) &&
         mapper.mapOptional("also_seen", verdict.alsoSeen) &&
         mapper.mapOptional("message", verdict.message) &&
         mapper.mapOptional("reason", verdict.reason) &&
         mapper.mapOptional("tried", verdict.tried) && mapper.mapOptional("notes", verdict.notes);
}

} // namespace nestfuzz
