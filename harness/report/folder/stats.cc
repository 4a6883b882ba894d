#include "harness/report/folder/stats.h"

namespace nestfuzz::campaign {

namespace json = llvm::json;

namespace {

template <typename Record, typename Value>
struct Field {
  llvm::StringLiteral key;
  Value Record::*member;
};
template <typename Record, typename Value>
Field(llvm::StringLiteral, Value Record::*) -> Field<Record, Value>;

// One list of keys for each record serves reading, writing and adding up.
constexpr std::tuple kCounts{Field{"executions", &Counts::executions},
                             Field{"valid", &Counts::valid},
                             Field{"changed", &Counts::changed},
                             Field{"trigger_free", &Counts::triggerFree},
                             Field{"trigger_free_changed", &Counts::triggerFreeChanged},
                             Field{"fresh", &Counts::fresh},
                             Field{"fresh_valid", &Counts::freshValid},
                             Field{"rejected", &Counts::rejected},
                             Field{"deaths", &Counts::deaths},
                             Field{"repeats", &Counts::repeats},
                             Field{"solver_checks", &Counts::solverChecks},
                             Field{"solver_units", &Counts::solverUnits},
                             Field{"proved", &Counts::proved},
                             Field{"work_seconds", &Counts::workSeconds},
                             Field{"repeat_seconds", &Counts::repeatSeconds},
                             Field{"solver_seconds", &Counts::solverSeconds},
                             Field{"triage_seconds", &Counts::triageSeconds},
                             Field{"corpus", &Counts::corpus},
                             Field{"features", &Counts::features},
                             Field{"edges", &Counts::edges}};
constexpr auto kTarget = std::tuple_cat(kCounts, std::tuple{Field{"seconds", &TargetStats::seconds},
                                                            Field{"sizes", &TargetStats::sizes}});
constexpr std::tuple kPoint{
    Field{"seconds", &TimelinePoint::seconds},   Field{"executions", &TimelinePoint::executions},
    Field{"features", &TimelinePoint::features}, Field{"edges", &TimelinePoint::edges},
    Field{"corpus", &TimelinePoint::corpus},     Field{"findings", &TimelinePoint::findings}};
constexpr std::tuple kSighting{Field{"hits", &Sighting::hits},
                               Field{"examined", &Sighting::examined},
                               Field{"finding", &Sighting::finding}};
constexpr auto kStats = std::tuple_cat(
    kCounts,
    std::tuple{Field{"seconds", &Stats::seconds}, Field{"mlir_version", &Stats::mlirVersion},
               Field{"tool", &Stats::tool}, Field{"baseline", &Stats::baseline},
               Field{"seed", &Stats::seed}, Field{"jobs", &Stats::jobs},
               Field{"targets", &Stats::targets}, Field{"timeline", &Stats::timeline},
               Field{"signatures", &Stats::signatures}, Field{"rejections", &Stats::rejections},
               Field{"inconclusive", &Stats::inconclusive},
               Field{"own_faults", &Stats::ownFaults}});

template <typename Value>
json::Value valueOf(const Value &value) {
  return value;
}

template <typename Value>
json::Value valueOf(const std::map<std::string, Value> &map) {
  json::Object object;
  for (const auto &[key, value] : map)
    object[key] = value;
  return object;
}

template <typename Record, typename Fields>
json::Object write(const Record &record, const Fields &fields) {
  return std::apply(
      [&](auto... field) { return json::Object{{field.key, valueOf(record.*field.member)}...}; },
      fields);
}

template <typename Record, typename Fields>
bool read(const json::Value &value, Record &record, json::Path path, const Fields &fields) {
  json::ObjectMapper mapper(value, path);
  return mapper && std::apply(
                       [&](auto... field) {
                         return (mapper.mapOptional(field.key, record.*field.member) && ...);
                       },
                       fields);
}

} // namespace

json::Value toJSON(const TargetStats &target) { return write(target, kTarget); }
json::Value toJSON(const TimelinePoint &point) { return write(point, kPoint); }
json::Value toJSON(const Sighting &sighting) { return write(sighting, kSighting); }

bool fromJSON(const json::Value &value, TargetStats &target, json::Path path) {
  return read(value, target, path, kTarget);
}
bool fromJSON(const json::Value &value, TimelinePoint &point, json::Path path) {
  return read(value, point, path, kPoint);
}
bool fromJSON(const json::Value &value, Sighting &sighting, json::Path path) {
  return read(value, sighting, path, kSighting);
}

json::Value toJSON(const Stats &stats) {
  json::Object object = write(stats, kStats);
  object["format"] = kFormatVersion;
  return object;
}

bool fromJSON(const json::Value &value, Stats &stats, json::Path path) {
  return read(value, stats, path, kStats);
}

Counts &Counts::operator+=(const Counts &other) {
  std::apply([&](auto... field) { ((this->*field.member += other.*field.member), ...); }, kCounts);
  return *this;
}

uint64_t Stats::hitsOf(llvm::StringRef name) const {
  uint64_t hits = 0;
  for (const auto &[seen, sighting] : signatures)
    if ((sighting.finding.empty() ? seen : sighting.finding) == name)
      hits += sighting.hits;
  return hits;
}

} // namespace nestfuzz::campaign
