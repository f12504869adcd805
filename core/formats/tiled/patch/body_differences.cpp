#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include <unordered_map>
#include "core/formats/tiled/patch/differences.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/geometry/pieces.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/scene_writer.hpp"
#include "core/scene/named_files.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {

namespace {

/// A body, less whatever may differ between two that are the same to a user.
struct ComparedBody {
  const Body* body = nullptr;
  /// It has no name, no place in a map, and its position at its top left.
  Body plain;
  /// The body that it is in the other scene. Null until one is found.
  const ComparedBody* other = nullptr;
  /// Whether it is of tiles, and the other scene's tiles cover it though they are merged in another way.
  bool is_covered = false;

  Box bounds() const { return at_start(*body).bounds(); }
};

std::string place_text(const Body& body) {
  const Box box = at_start(body).bounds();
  return fmt::format("{} {} {} {}", box.min.x, box.min.y, box.max.x, box.max.y);
}

Body plain_body(const Body& body, const std::unordered_map<std::string_view, const Body*>& pickups) {
  Body plain = body;
  plain.name.clear();
  for (const BodyProperty& property : body_properties()) {
    if (property.label.empty()) property.copy({}, plain);
  }
  if (const Placed upright{&body.shape.unturned(), body.position}; upright.shape->is_polygon()) {
    plain.position = upright.bounds().min;
    std::vector<Vec2> points = corners(upright);
    for (Vec2& point : points) point = point - plain.position;
    const auto least = std::ranges::min_element(points, {}, [](Vec2 point) {
      return std::pair{point.x, point.y};
    });
    std::rotate(points.begin(), least, points.end());
    if (auto shape = Shape::polygon(std::move(points))) set_outline(plain, *shape);
  }
  // Whether a body with no picture is drawn as a bare shape is up to the import.
  if (plain.art.image == no_art) plain.art = {};
  each_image_of(plain.art, [](std::string& image) { image = image_identity(image); });
  if (plain.art.size == size_of(plain)) plain.art.size.reset();
  for (std::string& name : plain.needs.names) {
    if (const auto pickup = pickups.find(name); pickup != pickups.end()) name = place_text(*pickup->second);
  }
  std::ranges::sort(plain.needs.names);
  std::ranges::sort(plain.properties, {}, &UnknownKey::key);
  return plain;
}

std::vector<ComparedBody> compared_bodies(const Scene& scene) {
  std::unordered_map<std::string_view, const Body*> pickups;
  for (const Body& body : scene.bodies) {
    if (body.kind == Kind::pickup) pickups.emplace(body.name, &body);
  }
  std::vector<ComparedBody> all;
  all.reserve(scene.bodies.size());
  for (const Body& body : scene.bodies) all.push_back({&body, plain_body(body, pickups)});
  return all;
}

/// Whether it is a box that stands for any number of tiles, which another import may merge in another way.
bool is_merged_box(const Body& body) {
  const bool is_of_cells =
      is_of_tiles(body) || (body.from_layer == 0 && body.copy_of == 0 && body.art.image == no_art);
  return is_of_cells && body.shape.is_box() && !is_worn(role_of(body)) && body.kind != Kind::label &&
         !(body.kind == Kind::goal && body.accepts == Kind::crate);
}

class BodyComparison {
 public:
  BodyComparison(const Scene& scene, const Scene& reopened, const Scene& imported)
      : mine_(compared_bodies(scene)), theirs_(compared_bodies(reopened)), maps_types_(imported.types) {}

  void list(Differences& differences) {
    const auto whole = [](const ComparedBody& each) { return body_json(each.plain, {}); };
    const auto stem = [](const ComparedBody& each) { return std::string(without_number(each.body->name)); };
    pair_by([&](const ComparedBody& each) { return whole(each) + stem(each); });
    pair_by(whole);
    cover(mine_, theirs_);
    cover(theirs_, mine_);
    // What is left differs, and is paired only to say how.
    pair_by([&](const ComparedBody& each) { return place_text(*each.body) + stem(each); });
    pair_by([](const ComparedBody& each) {
      return place_text(*each.body) + std::string(name_of(each.body->kind));
    });
    pair_by([](const ComparedBody& each) { return each.body->name; });
    pair_by(stem);
    pair_by([](const ComparedBody& each) { return place_text(*each.body); });

    for (const ComparedBody& each : mine_) {
      const std::string name = in_quotes(each.body->name);
      if (each.other == nullptr) {
        differences.lines.push_back(name + ", which would be missing");
        continue;
      }
      if (const std::string keys = differing_keys(each, *each.other); !keys.empty())
        differences.lines.push_back(fmt::format("the {} of {}", keys, name));
      if (!each.is_covered && each.plain.position != each.other->plain.position)
        differences.misplaced[each.body->id] = each.plain.position - each.other->plain.position;
    }
    for (const ComparedBody& each : theirs_) {
      if (each.other == nullptr)
        differences.lines.push_back(fmt::format("the free space at ({}, {}), which an extra {} would take",
                                                each.bounds().min.x, each.bounds().min.y,
                                                name_of(role_of(*each.body))));
    }
    if (!keeps_order()) differences.lines.emplace_back("the order of the bodies");
  }

 private:
  void pair_by(const std::function<std::string(const ComparedBody&)>& key_of_body) {
    // Each list has its first body last.
    std::unordered_map<std::string, std::vector<ComparedBody*>> waiting;
    for (auto each = theirs_.rbegin(); each != theirs_.rend(); ++each) {
      if (each->other == nullptr) waiting[key_of_body(*each)].push_back(&*each);
    }
    for (ComparedBody& each : mine_) {
      const auto found = each.other == nullptr ? waiting.find(key_of_body(each)) : waiting.end();
      if (found == waiting.end() || found->second.empty()) continue;
      each.other = found->second.back();
      found->second.back()->other = &each;
      found->second.pop_back();
    }
  }

  static void cover(std::vector<ComparedBody>& bodies, const std::vector<ComparedBody>& others) {
    std::vector<const ComparedBody*> merged;
    std::vector<Box> boxes;
    for (const ComparedBody& other : others) {
      if (is_merged_box(*other.body)) boxes.push_back(merged.emplace_back(&other)->bounds());
    }
    BoxIndex index;
    index.assign(boxes);
    for (ComparedBody& each : bodies) {
      if (each.other != nullptr || !is_merged_box(*each.body)) continue;
      std::vector<Box> over;
      const ComparedBody* first = nullptr;
      index.search(each.bounds(), [&](std::uint32_t i) {
        // Each row of a one-way wall has a top of its own.
        const bool is_level = !each.body->one_way || boxes[i].min.y == each.bounds().min.y;
        if (role_of(*merged[i]->body) != role_of(*each.body) || !is_level) return;
        over.push_back(boxes[i]);
        if (first == nullptr || merged[i] < first) first = merged[i];
      });
      each.is_covered = merged_boxes({each.bounds()}, over).empty();
      if (each.is_covered) each.other = first;
    }
  }

  std::string differing_keys(const ComparedBody& mine, const ComparedBody& theirs) const {
    std::vector<std::string_view> keys;
    if (!has_made_up_name(*mine.body) && without_number(mine.body->name) != without_number(theirs.body->name))
      keys.emplace_back("name");
    // A body of one of the map's own types is written as its siblings are, whatever an import then calls
    // them.
    const std::string& type = mine.body->type;
    if (!type.empty() && type != theirs.body->type && maps_types_.find(type) == nullptr)
      keys.emplace_back("type");
    if (mine.plain.kind != theirs.plain.kind) keys.emplace_back("kind");
    for (const BodyProperty& property : body_properties()) {
      const bool is_of_place = property.key == "position" || property.key == "size";
      if (!(mine.is_covered && is_of_place) && !property.same(mine.plain, theirs.plain))
        keys.push_back(property.key == "size" ? "shape" : property.key);
    }
    if (mine.plain.unknown != theirs.plain.unknown) keys.emplace_back("other keys");
    return keys.empty() ? "" : listed(keys, "and");
  }

  /// A new body comes back among those of its layer, and tiles in any order. But whatever is before one of
  /// the map's own objects must stay before it.
  bool keeps_order() const {
    const ComparedBody* latest = nullptr;
    for (const ComparedBody& each : mine_) {
      if (each.other == nullptr || each.other->body->from_object == 0) continue;
      if (is_of_tiles(*each.body) || each.is_covered) continue;
      if (each.body->from_object != 0 && latest != nullptr && each.other < latest) return false;
      if (latest == nullptr || each.other > latest) latest = each.other;
    }
    return true;
  }

  std::vector<ComparedBody> mine_;
  std::vector<ComparedBody> theirs_;
  TypeIndex maps_types_;
};

/// A map has a type only in its objects, so those with none are lost if they were made or changed here.
void list_unused_types(const Scene& scene, const Scene& imported, std::vector<std::string>& lines) {
  std::unordered_set<std::string_view> used;
  for (const Body& body : scene.bodies) used.insert(body.type);
  const TypeIndex maps_types(imported.types);
  for (const BodyType& type : scene.types) {
    const BodyType* old = maps_types.find(type.name);
    if (!used.contains(type.name) && (old == nullptr || *old != type))
      lines.push_back(fmt::format("the type {}, which no body has", in_quotes(type.name)));
  }
}

}  // namespace

std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

bool has_made_up_name(const Body& body) {
  const std::string_view stem = without_number(body.name);
  return stem == name_of(body.kind) || stem == name_of(role_of(body));
}

void add_body_differences(const Scene& scene, const Scene& reopened, const Scene& imported,
                          Differences& differences) {
  BodyComparison(scene, reopened, imported).list(differences);
  list_unused_types(scene, imported, differences.lines);
}

}  // namespace shadowbox
