#include "core/formats/level/links.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/geometry/boxes.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/route.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

bool is_line(const Member& member) {
  if (member.object == nullptr || member.traits->number || member.traits->outlines[0].points.size() < 2)
    return false;
  const Outline::Form form = member.traits->outlines[0].form;
  return form == Outline::Form::line || form == Outline::Form::polygon;
}

bool can_travel(const Member& member) {
  return member.object != nullptr && member.role != Role::ignore &&
         member.traits->outlines[0].form != Outline::Form::line &&
         body_property("path").belongs_to(kind_of(member.role));
}

/// A line that starts on the body is followed from there, and any other is first gone to.
std::vector<Vec2> path_along(const Outline& line, const Box& body) {
  const Vec2 first = nearest_pixel(line.points[0]);
  const Vec2 start =
      overlap(grown(body, 2), {first, first}) ? first : body.min + Vec2{body.size().x / 2, body.size().y / 2};
  std::vector<Vec2> path;
  for (const Point point : line.points) path.push_back(within_limits(nearest_pixel(point) - start));
  if (line.form == Outline::Form::polygon) path.push_back(path[0]);
  if (path[0] == Vec2{}) path.erase(path.begin());
  path.resize(std::min(path.size(), max_path_points));
  return path;
}

/// The values that could name something: text that is no number or flag.
template <class Visit>
void each_word(const Traits& traits, Visit visit) {
  for (const MapProperty& property : traits.properties) {
    if (property.is_text && property.value.find_first_not_of("0123456789.-") != std::string::npos &&
        !parse_flag(property.value))
      visit(property.value);
  }
}

bool refers_to(const Member& one, const Member& other) {
  return one.object != nullptr && other.object != nullptr &&
         std::ranges::count(one.object->references, other.object->key) > 0;
}

/// Whether a key goes by the name that a lock asks for, as "gold_key" does by "gold".
bool answers_to(const Member& key, const std::string& pairing) {
  return key.workings.pairing == pairing ||
         lower_case(key.traits->name + ' ' + key.traits->type).find(pairing) != std::string::npos;
}

}  // namespace

void tie_paths(Casting& casting, Vocabulary& words) {
  constexpr std::size_t most_pairs = 4'000'000;
  std::vector<Member*> lines;
  std::vector<Member*> travellers;
  for (Member& member : casting.members) {
    if (can_travel(member)) member.path = member.object->path;
    if (can_travel(member) && member.path.empty()) travellers.push_back(&member);
    if (is_line(member)) lines.push_back(&member);
  }
  if (lines.size() * travellers.size() > most_pairs) return;
  for (Member* line : lines) {
    const Outline& outline = line->traits->outlines[0];
    const Vec2 first = nearest_pixel(outline.points[0]);
    const auto says_path = [&](const std::string& name) { return words(name).is_route; };
    const bool is_named_a_path =
        says_path(line->traits->name) || says_path(line->traits->type) || says_path(line->layer->names[0]);
    for (Member* traveller : travellers) {
      const std::string& name = line->traits->name;
      // A wall's name or place says nothing, unless the wall is said to move.
      const bool may_move = kind_of(traveller->role) != Kind::wall || traveller->clue.meaning.moves ||
                            traveller->clue.sign == Sign::platform;
      bool is_tied = refers_to(*traveller, *line) || refers_to(*line, *traveller);
      each_word(*traveller->traits, [&](const std::string& word) { is_tied = is_tied || word == name; });
      if (may_move && outline.form == Outline::Form::line && !name.empty())
        is_tied = is_tied || name == traveller->traits->name;
      if (may_move && is_named_a_path)
        is_tied = is_tied || overlap(grown(traveller->object->bounds(), 2), {first, first});
      if (!is_tied || traveller == line || !traveller->path.empty()) continue;
      traveller->path = path_along(outline, traveller->object->bounds());
      line->role = Role::ignore;
      line->is_used = true;
    }
  }
}

KeyFit fit_of(const Member& door, const Member& pickup) {
  if (refers_to(door, pickup) || refers_to(pickup, door)) return KeyFit::referred_to;
  bool shares_a_word = false;
  each_word(*door.traits, [&](const std::string& word) {
    shares_a_word = shares_a_word || word == pickup.traits->name || word == pickup.traits->type;
    each_word(*pickup.traits,
              [&](const std::string& other) { shares_a_word = shares_a_word || word == other; });
  });
  if (shares_a_word) return KeyFit::named;
  if (pickup.clue.sign != Sign::key) return KeyFit::none;
  if (const std::string& pairing = door.workings.pairing; !pairing.empty()) {
    if (answers_to(pickup, pairing)) return KeyFit::named;
    // A number may be the key's under any name, but a word that it lacks is another key's.
    if (!pickup.workings.pairing.empty() || !parse_whole(pairing, 0, max_coordinate)) return KeyFit::none;
  }
  const std::string_view colour = door.clue.meaning.colour;
  if (colour.empty() || pickup.clue.meaning.colour.empty()) return KeyFit::any_key;
  return colour == pickup.clue.meaning.colour ? KeyFit::same_colour : KeyFit::none;
}

void tie_doors(Scene& scene, std::span<const Member* const> origins, Notes& notes) {
  const bool has_doors = std::ranges::count(origins, Role::door, &Member::role) > 0;
  const bool has_guessed_key = std::ranges::any_of(origins, [](const Member* member) {
    return member->role == Role::pickup && member->given_by.empty() && member->clue.sign == Sign::key;
  });
  const auto may_be_locked = [&](std::size_t i) {
    const Member& member = *origins[i];
    if (member.role != Role::goal) return member.role == Role::door;
    return member.clue.sign == Sign::door || member.workings.is_locked || member.workings.needs_pickups ||
           (!has_doors && (member.given_by.empty() || has_guessed_key) &&
            scene.bodies[i].accepts == Kind::player);
  };
  std::vector<std::size_t> doors;
  std::vector<std::size_t> pickups;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (scene.bodies[i].kind == Kind::pickup) pickups.push_back(i);
    if (may_be_locked(i)) doors.push_back(i);
  }
  if (doors.size() * pickups.size() > most_door_pairs) pickups.clear();
  const bool locks_are_named = std::ranges::any_of(doors, [&](std::size_t door) {
    return std::ranges::any_of(pickups, [&](std::size_t pickup) {
      return fit_of(*origins[door], *origins[pickup]) >= KeyFit::named;
    });
  });
  std::map<std::size_t, const Member*> first_users;
  for (const std::size_t door : doors) {
    Body& body = scene.bodies[door];
    const Member& member = *origins[door];
    const auto distance = [&](std::size_t pickup) {
      return dot(scene.bodies[pickup].position - body.position,
                 scene.bodies[pickup].position - body.position);
    };
    std::vector<std::size_t> fittest;
    // Where some doors name their keys, a way out that names none is not locked unless it says so.
    KeyFit best = locks_are_named && body.kind == Kind::goal && !member.workings.is_locked
                      ? KeyFit::same_colour
                      : KeyFit::any_key;
    for (const std::size_t pickup : pickups) {
      const KeyFit fit = fit_of(member, *origins[pickup]);
      if (fit > best) fittest.clear();
      if (fit >= best) fittest.push_back(pickup);
      best = std::max(best, fit);
    }
    if (member.workings.needs_pickups) fittest.clear();
    // Where any key would do for any door, each is given the nearest.
    if (best < KeyFit::referred_to && doors.size() > 1 && !fittest.empty()) {
      fittest[0] = std::ranges::min(fittest, {}, distance);
      fittest.resize(1);
      if (body.kind == Kind::wall && first_users.try_emplace(fittest[0], &member).first->second != &member)
        notes.add("A key is not used up here, so each of these opens several doors",
                  in_quotes(scene.bodies[fittest[0]].name));
    }
    for (const std::size_t pickup : fittest) body.needs.names.push_back(scene.bodies[pickup].name);
    body.needs.all = member.workings.needs_pickups || (fittest.empty() && body.kind == Kind::wall);
  }
}

}  // namespace shadowbox
