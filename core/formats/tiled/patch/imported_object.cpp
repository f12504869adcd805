#include "core/formats/tiled/patch/imported_object.hpp"

#include <algorithm>
#include "core/formats/tiled/tiled_properties.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {

namespace {

/// In the scene. A polygon ends where it starts. Empty for any other object than those and polylines.
std::vector<Vec2> points_of_line(const ImportedObject& object) {
  const TiledObject whole = object.fields();
  const MapElement fields = whole.fields();
  std::vector<Vec2> points;
  for (const MapElement& point : fields.items(fields.child("polygon") ? "polygon" : "polyline"))
    points.push_back(nearest_pixel(
        object.anchor + rotated({point.number("x"), point.number("y")}, fields.number("rotation"))));
  if (!points.empty() && fields.child("polygon")) points.push_back(points[0]);
  return points;
}

/// An import follows a line from its first point if that is on the body, and else goes there from the body's
/// middle. Absent unless that gives this object's path.
std::optional<Vec2> start_of_path_along(const std::vector<Vec2>& line, const ImportedObject& object) {
  const Box box = *object.kept->bodies;
  const std::vector<Vec2>& path = object.bodies[0]->path;
  const Vec2 start = overlap(grown(box, 2), {line[0], line[0]})
                         ? line[0]
                         : box.min + Vec2{box.size().x / 2, box.size().y / 2};
  const std::span<const Vec2> points = std::span(line).subspan(line[0] == start ? 1 : 0);
  if (!std::ranges::equal(points, path, [start](Vec2 point, Vec2 offset) { return point - start == offset; }))
    return std::nullopt;
  return start;
}

void find_lines_of_paths(std::map<std::int32_t, ImportedObject>& objects) {
  std::vector<ImportedObject*> travellers;
  for (auto& [number, object] : objects) {
    if (!object.bodies.empty() && object.kept->bodies && !object.bodies[0]->path.empty())
      travellers.push_back(&object);
  }
  if (travellers.empty()) return;
  for (const auto& [number, object] : objects) {
    const std::vector<Vec2> line = object.bodies.empty() ? points_of_line(object) : std::vector<Vec2>{};
    if (line.size() < 2) continue;
    for (ImportedObject* traveller : travellers) {
      const auto start = traveller->line == 0 ? start_of_path_along(line, *traveller) : std::nullopt;
      if (!start) continue;
      traveller->line = number;
      traveller->path_start = *start;
    }
  }
}

}  // namespace

Properties ImportedObject::references() const {
  Properties found;
  if (kept->tiled.find("\"object\"") == std::string::npos) return found;
  const TiledObject whole = fields();
  for (const Property& property : properties_of(whole.fields())) {
    if (property.type == "object") found.push_back({std::string(property.name), std::string(property.value)});
  }
  return found;
}

std::map<std::int32_t, ImportedObject> imported_objects(const MapDraft& draft) {
  std::map<std::int32_t, ImportedObject> objects;
  for (const Layer& layer : draft.old_layers.layers) {
    for (const KeptObject& kept : layer.objects) {
      const MapText::Part& part = *draft.objects.at(kept.number);
      const Point place{draft.text.number(part, "x"), draft.text.number(part, "y")};
      objects[kept.number] = {&part, &kept, layer.id, draft.layers.at(layer.id).origin + place};
    }
  }
  for (const Body& body : draft.imported.bodies) {
    if (const auto found = objects.find(body.from_object); found != objects.end())
      found->second.bodies.push_back(&body);
  }
  find_lines_of_paths(objects);
  return objects;
}

}  // namespace shadowbox
