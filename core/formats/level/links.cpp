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

/// How surely a pickup is what opens a door, from 0.
int fit_of(const Member& door, const Member& pickup) {
  if (refers_to(door, pickup) || refers_to(pickup, door)) return 4;
  bool shares_a_word = false;
  each_word(*door.traits, [&](const std::string& word) {
    shares_a_word = shares_a_word || word == pickup.traits->name || word == pickup.traits->type;
    each_word(*pickup.traits,
              [&](const std::string& other) { shares_a_word = shares_a_word || word == other; });
  });
  if (shares_a_word) return 3;
  if (pickup.clue.sign != Sign::key) return 0;
  return !door.clue.meaning.colour.empty() && door.clue.meaning.colour == pickup.clue.meaning.colour ? 2 : 1;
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

Openers::Openers(const Casting& casting) {
  for (const Member& member : casting.members) {
    if (member.role != Role::pickup) continue;
    has_key_ = has_key_ || member.clue.sign == Sign::key;
    words_.insert({member.traits->name, member.traits->type});
    each_word(*member.traits, [&](const std::string& word) { words_.insert(word); });
    if (member.object == nullptr) continue;
    keys_.insert(member.object->key);
    references_.insert(member.object->references.begin(), member.object->references.end());
  }
}

bool Openers::can_open(const Member& door) const {
  bool is_named = false;
  each_word(*door.traits, [&](const std::string& word) { is_named = is_named || words_.contains(word); });
  if (has_key_ || is_named || door.object == nullptr) return has_key_ || is_named;
  return references_.contains(door.object->key) ||
         std::ranges::any_of(door.object->references,
                             [&](const std::string& key) { return keys_.contains(key); });
}

void tie_doors(Scene& scene, std::span<const Member* const> origins) {
  constexpr std::size_t most_pairs = 1'000'000;
  std::vector<std::size_t> doors;
  std::vector<std::size_t> pickups;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (scene.bodies[i].kind == Kind::pickup) pickups.push_back(i);
    if (origins[i]->role == Role::door ||
        (origins[i]->role == Role::goal && origins[i]->clue.sign == Sign::door))
      doors.push_back(i);
  }
  if (doors.size() * pickups.size() > most_pairs) pickups.clear();
  const bool locks_are_named = std::ranges::any_of(doors, [&](std::size_t door) {
    return std::ranges::any_of(
        pickups, [&](std::size_t pickup) { return fit_of(*origins[door], *origins[pickup]) >= 3; });
  });
  for (const std::size_t door : doors) {
    Body& body = scene.bodies[door];
    const auto distance = [&](std::size_t pickup) {
      return dot(scene.bodies[pickup].position - body.position,
                 scene.bodies[pickup].position - body.position);
    };
    std::vector<std::size_t> fittest;
    // Where some doors name their keys, a way out that names none is not locked.
    int best = locks_are_named && body.kind == Kind::goal ? 2 : 1;
    for (const std::size_t pickup : pickups) {
      const int fit = fit_of(*origins[door], *origins[pickup]);
      if (fit > best) fittest.clear();
      if (fit >= best) fittest.push_back(pickup);
      best = std::max(best, fit);
    }
    // Where any key would do for any door, each is given the nearest.
    if (best < 4 && doors.size() > 1 && !fittest.empty()) fittest = {std::ranges::min(fittest, {}, distance)};
    for (const std::size_t pickup : fittest) body.needs.names.push_back(scene.bodies[pickup].name);
    body.needs.all = fittest.empty() && body.kind == Kind::wall;
  }
}

}  // namespace shadowbox
