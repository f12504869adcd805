#include "core/io/saved_run.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "core/io/key_script.hpp"
#include "core/io/scene_reader.hpp"
#include "core/io/scene_writer.hpp"

namespace shadowbox {
namespace {

/// The starting scene's bodies, by name.
class Cast {
 public:
  explicit Cast(const Scene& start) : scene(start), types(start.types) {}

  /// The body that a member's key names, or null after an error.
  const Body* named(const Value& member) {
    if (member.reading().error) return nullptr;
    if (by_name_.empty()) {
      for (const Body& body : scene.bodies) by_name_.emplace(body.name, &body);
    }
    if (const auto found = by_name_.find(member.json().key); found != by_name_.end()) return found->second;
    member.refuse(find_named_body(scene, member.json().key).error().message);
    return nullptr;
  }

  const Scene& scene;
  const TypeIndex types;

 private:
  std::unordered_map<std::string_view, const Body*> by_name_;
};

void read_changed_bodies(const Value& bodies, Cast& start, Edit& edit) {
  for (const Value& member : bodies.members()) {
    const Body* original = start.named(member);
    if (original == nullptr) return;
    Body& body = edit.changed.emplace_back(read_body(member, start.types));
    body.id = original->id;
    if (body.name.empty()) body.name = original->name;
    if (body.kind != original->kind)
      member.refuse("found another kind, expected a body to keep its kind through a run");
  }
}

void read_placements(const Value& placed, Cast& start, RunEdit& edit) {
  for (const Value& member : placed.members()) {
    const Body* body = start.named(member);
    if (body == nullptr) return;
    if (!is_mover(body->kind))
      member.refuse(fmt::format("found a {}, expected a player, ball or crate", name_of(body->kind)));
    edit.placed.push_back({body->id, member.point()});
  }
}

RunEdit read_edit(const Value& value, Cast& start, Tick earliest, Tick latest) {
  Object object(value);
  RunEdit edit;
  edit.after = static_cast<Tick>(
      object.required("after").whole(static_cast<std::int32_t>(earliest), static_cast<std::int32_t>(latest)));
  if (const auto changed = object.optional("rules")) {
    Object values(*changed);
    edit.edit.rules = read_rule_values(values);
    values.rest();
  }
  if (const auto values = object.optional("parameters"))
    edit.edit.script_parameters = read_own_values(*values);
  if (const auto field = object.optional("field")) {
    edit.edit.field = read_field(*field);
    edit.edit.field->backdrop = start.scene.field.backdrop;
  }
  if (const auto bodies = object.optional("bodies")) read_changed_bodies(*bodies, start, edit.edit);
  if (const auto placed = object.optional("place")) read_placements(*placed, start, edit);
  object.rest();
  return edit;
}

Outcome read_outcome(const Value& value) {
  constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
  Object object(value);
  Outcome outcome;
  outcome.ticks = static_cast<Tick>(object.required("ticks").whole(0, most));
  outcome.won = object.required("won").flag();
  outcome.faults = static_cast<std::size_t>(object.required("faults").whole(0, most));
  const std::vector<Value> player = object.required("player").items(2, "[x, y]");
  outcome.player = {player[0].whole(-most, most), player[1].whole(-most, most)};
  if (const auto lost = object.optional("lost")) outcome.lost = lost->flag();
  outcome.trace = lower_case(object.required("trace").text());
  object.rest();
  return outcome;
}

using Names = std::unordered_map<BodyId, std::string_view>;

std::string edit_json(const RunEdit& edit, const Names& names, const TypeIndex& types,
                      const std::filesystem::path& folder) {
  JsonList rules = JsonList::object();
  for (const Parameter& parameter : parameters()) {
    const auto rule = std::ranges::find(edit.edit.rules, &parameter, &RuleValue::parameter);
    if (rule != edit.edit.rules.end()) add_rule_value(rules, *rule);
  }
  JsonList bodies = JsonList::object();
  for (const Body& body : edit.edit.changed)
    bodies.add(names.at(body.id), body_json(body, folder, types, BodyKeys::all));
  JsonList placed = JsonList::object();
  for (const Placement& placement : edit.placed)
    placed.add(names.at(placement.body), json_pair(placement.position));

  JsonList object = JsonList::object();
  object.add("after", std::to_string(edit.after));
  if (!rules.empty()) object.add("rules", rules.text());
  if (const auto& values = edit.edit.script_parameters)
    object.add("parameters", JsonList::object().add(*values).text());
  if (edit.edit.field) object.add("field", field_json(*edit.edit.field, folder));
  if (!bodies.empty()) object.add("bodies", bodies.text());
  if (!placed.empty()) object.add("place", placed.text());
  return object.text();
}

std::string outcome_json(const Outcome& outcome) {
  JsonList object = JsonList::object();
  object.add("ticks", std::to_string(outcome.ticks)).add("won", json_flag(outcome.won));
  if (outcome.lost) object.add("lost", "true");
  object.add("faults", std::to_string(outcome.faults)).add("player", json_pair(outcome.player));
  return object.add("trace", json_string(outcome.trace)).text();
}

}  // namespace

Outcome outcome_of(Timeline& timeline) {
  const SnapshotPtr last = timeline.at(timeline.length());
  const Snapshot& end = *last;
  std::uint64_t hash = 0;
  for (Tick tick = 0; tick <= end.tick; ++tick) hash = (hash ^ timeline.digest(tick)) * 0x100000001B3ULL + 1;
  return {end.tick,
          timeline.won(end.tick),
          timeline.faults_until(end.tick),
          end.placed(end.world->player()).position,
          fmt::format("{:016x}", hash),
          end.lost};
}

std::vector<std::string> differences(const Outcome& recorded, const Outcome& played) {
  std::vector<std::string> found;
  const auto compare = [&](std::string_view what, const std::string& then, const std::string& now) {
    if (then != now) found.push_back(fmt::format("{}: recorded {}, played {}", what, then, now));
  };
  compare("ticks", std::to_string(recorded.ticks), std::to_string(played.ticks));
  compare("won", json_flag(recorded.won), json_flag(played.won));
  compare("lost", json_flag(recorded.lost), json_flag(played.lost));
  compare("faults", std::to_string(recorded.faults), std::to_string(played.faults));
  compare("the player's last position", json_pair(recorded.player), json_pair(played.player));
  compare("the hash of all positions", recorded.trace, played.trace);
  return found;
}

SavedRun read_saved_run(const Value& value, const Scene& start) {
  Object object(value);
  SavedRun run;
  const Value keys = object.required("keys");
  run.log.keys = keys.take(parse_key_script(keys.text()));
  if (const auto edits = object.optional("edits")) {
    Cast cast(start);
    for (const Value& edit : edits->items()) {
      const Tick earliest = run.log.edits.empty() ? 0 : run.log.edits.back().after + 1;
      run.log.edits.push_back(read_edit(edit, cast, earliest, run.log.keys.size()));
    }
    if (const auto valid = check_edits(start.rules, run.log); !valid) edits->refuse(valid.error().message);
  }
  if (const auto outcome = object.optional("outcome")) run.outcome = read_outcome(*outcome);
  object.rest();
  if (std::ranges::count(start.bodies, Kind::player, &Body::kind) != 1)
    value.refuse("a run needs exactly one player");
  return run;
}

std::string saved_run_json(const SavedRun& run, const Scene& start, const std::filesystem::path& folder) {
  JsonList edits = JsonList::array().on_lines(2);
  Names names;
  for (const Body& body : start.bodies) names.emplace(body.id, body.name);
  const TypeIndex types(start.types);
  for (const RunEdit& edit : run.log.edits) edits.add(edit_json(edit, names, types, folder));
  JsonList object = JsonList::object().on_lines(1);
  object.add("keys", json_string(key_script(run.log.keys)));
  if (!edits.empty()) object.add("edits", edits.text());
  if (run.outcome) object.add("outcome", outcome_json(*run.outcome));
  return object.text();
}

}  // namespace shadowbox
