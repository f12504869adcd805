#include "core/formats/tiled/patch/element_patch.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/layer_export.hpp"
#include "core/geometry/figure.hpp"
#include "core/geometry/shape.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {

namespace {

/// Without the noise that sums of fractions leave.
double tidied(double value) { return std::round(value * 1e6) / 1e6; }

/// Points of the scene, as an object with this anchor and rotation lists them.
std::vector<Point> in_own_frame(const std::vector<Vec2>& points, Point anchor, double rotation) {
  std::vector<Point> own;
  for (const Vec2 point : points) {
    const Point turned = rotated(to_point(point) - anchor, -rotation);
    own.push_back({tidied(turned.x) + 0.0, tidied(turned.y) + 0.0});
  }
  return own;
}

bool suits_type(const Json& value, std::string_view type) {
  if (type == "bool") return value.type == Json::Type::flag;
  if (type == "float") return value.type == Json::Type::number;
  if (type == "int" || type == "object")
    return value.type == Json::Type::number && value.text.find_first_of(".eE") == std::string::npos;
  return value.type == Json::Type::string && type != "class" && type != "list";
}

class PropertyPatcher {
 public:
  PropertyPatcher(MapText& text, const MapText::Part& element)
      : text_(text), element_(element), list_(MapText::child(element, "properties")) {}

  bool remove(const std::string& name) {
    const MapText::Part* old = find(name);
    if (old != nullptr) text_.remove(*old);
    return old != nullptr;
  }

  bool set(const std::string& name, const Json& value) {
    if (value.type == Json::Type::null || value.type > Json::Type::string) return false;
    // Before version 1.2, JSON had them as an object's members.
    if (list_ != nullptr && text_.text(list_->whole).starts_with('{')) {
      text_.set(*list_, TiledObject().set(name, value));
      return true;
    }
    const MapText::Part* old = find(name);
    if (old != nullptr && text_.find(*old, "value") && suits_type(value, text_.field(*old, "type"))) {
      text_.set(*old,
                text_.is_xml() ? TiledObject().text("value", value.text) : TiledObject().set("value", value));
      return true;
    }
    if (old != nullptr) {
      text_.replace(old->whole, text_.written("property", plain_property(name, value), text_.depth_of(*old)));
    } else {
      added_.property(name, value);
    }
    return true;
  }

  void finish() {
    if (added_.json.items.empty()) return;
    const std::size_t depth = text_.depth_of(element_) + 1;
    std::optional<MapText> fresh;
    if (text_.is_xml() && list_ == nullptr) fresh.emplace(text_, "<properties/>", depth);
    for (const Json& json : added_.json.items[0].items) {
      TiledObject property;
      property.json = json;
      if (fresh) {
        fresh->add(fresh->root(), "property", "", property);
      } else {
        text_.add(text_.is_xml() ? *list_ : element_, "property", "properties", property);
      }
    }
    if (fresh)
      text_.add(element_, "", std::move(*fresh).changed(),
                element_.children.empty() ? nullptr : element_.children[0]);
  }

 private:
  const MapText::Part* find(const std::string& name) const {
    if (list_ == nullptr) return nullptr;
    const auto found = std::ranges::find_if(list_->children, [&](const MapText::Part* property) {
      return text_.unescaped(*property, "name") == name;
    });
    return found == list_->children.end() ? nullptr : *found;
  }

  MapText& text_;
  const MapText::Part& element_;
  const MapText::Part* list_;
  TiledObject added_;
};

/// `old` and `body` are unturned, and the object lies at this anchor and rotation beside them.
std::optional<Vec2> reshape_upright(MapText& text, const MapText::Part& element, const ImportedObject& object,
                                    const Body& old, const Body& body, Point anchor, double rotation,
                                    const ClassTypes& classes) {
  const TiledObject whole = object.fields();
  const MapElement fields = whole.fields();
  const Box before = object.bodies.size() > 1 ? object.kept->bodies.value_or(Box{}) : at_start(old).bounds();
  const Box after = at_start(body).bounds();
  const bool is_tile = object.kept->tile.has_value();
  const ClassType* of_class = find_class(classes, old.type);
  const bool has_hitbox = of_class != nullptr && of_class->has_hitbox();
  if (has_hitbox && (!of_class->inset || !body.shape.is_box() || fields.child("polygon") || rotation != 0))
    return std::nullopt;
  if (body.shape.is_circle() || body.kind == Kind::label || fields.child("point") || fields.child("text") ||
      fields.child("polyline"))
    return std::nullopt;

  const Point size{fields.number("width"), fields.number("height")};
  const bool is_round = fields.child("ellipse") || fields.child("capsule");
  const bool is_turned = rotation != 0;
  if (!is_tile && !is_round && (fields.child("polygon") || body.shape.is_polygon() || is_turned)) {
    const Vec2 by = body.position - old.position;
    text.set_points(element, "polygon",
                    in_own_frame(corners(at_start(body)), anchor + to_point(by), rotation));
    if (size != Point{}) text.set(element, TiledObject().number("width", 0).number("height", 0));
    return by;
  }

  // A body that has a size of its own, as a player may, says nothing of its object's.
  const Vec2 margin = has_hitbox ? (*of_class->inset)[0] + (*of_class->inset)[1] : Vec2{};
  const bool fills_it = length(size - to_point(before.size() + margin)) < 2;
  if (is_turned || object.bodies.size() > 1 || old.shape.is_box() != body.shape.is_box() ||
      !(fills_it || (is_tile && body.kind != Kind::player)))
    return std::nullopt;
  TiledObject sides;
  for (const auto& [axis, key] : {std::pair{Axis::x, "width"}, {Axis::y, "height"}}) {
    if (after.size()[axis] == before.size()[axis]) continue;
    sides.number(key, fills_it ? after.size()[axis] + margin[axis]
                               : tidied(size[axis] * after.size()[axis] / before.size()[axis]));
  }
  text.set(element, sides);
  // A tile usually hangs by its bottom left.
  return Vec2{after.min.x - before.min.x, is_tile ? after.max.y - before.max.y : after.min.y - before.min.y};
}

}  // namespace

std::optional<Vec2> common_move(std::span<const Body* const> old, std::span<Body* const> now) {
  if (old.empty() || old.size() != now.size()) return std::nullopt;
  const Vec2 by = now[0]->position - old[0]->position;
  const auto moves_alike = [by](const Body* a, const Body* b) {
    return b->position - a->position == by && a->shape == b->shape;
  };
  if (!std::ranges::equal(old, now, moves_alike)) return std::nullopt;
  return by;
}

std::optional<Point> reshape_element(MapText& text, const MapText::Part& element,
                                     const ImportedObject& object, const Body& body,
                                     const ClassTypes& classes) {
  const TiledObject whole = object.fields();
  const Body& old = *object.bodies[0];
  const double rotation = whole.fields().number("rotation");
  const auto upright = [](Body each) {
    each.shape = each.shape.turned(0);
    return each;
  };
  // The pieces of a turned object have no angle, and a point has no place to keep one.
  const bool has_the_angle = object.bodies.size() == 1 && std::abs(degrees_of(old.shape) - rotation) < 1e-4 &&
                             !whole.fields().child("point") && !whole.fields().child("text");
  if (!has_the_angle || (old.shape.angle() == 0 && body.shape.angle() == 0)) {
    const auto by = reshape_upright(text, element, object, old, body, object.anchor, rotation, classes);
    return by ? std::optional{to_point(*by)} : std::nullopt;
  }
  const Point old_middle = middle_of(at_start(old));
  Point anchor = old_middle + rotated(object.anchor - old_middle, -rotation);
  // The import put the body on whole pixels. What that moved it by must not be turned along with it.
  for (const Point corner : to_rect(upright_box(old)).corners()) {
    if (length(corner - anchor) < 0.75) anchor = corner;
  }
  const auto by =
      old.shape.unturned() == body.shape.unturned()
          ? body.position - old.position
          : reshape_upright(text, element, object, upright(old), upright(body), anchor, 0, classes);
  if (!by) return std::nullopt;
  if (body.shape.angle() != old.shape.angle())
    text.set(element, TiledObject().number("rotation", degrees_of(body.shape)));
  return turned_with(body, anchor + to_point(*by)) - object.anchor;
}

void move_element(MapText& text, const MapText::Part& element, Point by) {
  for (const auto& [axis, key] : {std::pair{Axis::x, "x"}, {Axis::y, "y"}}) {
    if (by[axis] != 0)
      text.set(element, TiledObject().number(key, tidied(text.number(element, key) + by[axis])));
  }
}

bool set_element_path(MapText& text, const MapText::Part& element, const ImportedObject& line, Vec2 start,
                      const std::vector<Vec2>& path) {
  const TiledObject whole = line.fields();
  if (!whole.fields().child("polyline")) return false;
  std::vector<Vec2> points{start};
  for (const Vec2 offset : path) points.push_back(start + offset);
  text.set_points(element, "polyline", in_own_frame(points, line.anchor, whole.fields().number("rotation")));
  return true;
}

bool set_element_properties(MapText& text, const MapText::Part& element, const Properties& old,
                            const Properties& now) {
  if (old == now) return false;
  PropertyPatcher patcher(text, element);
  bool is_changed = false;
  for (const auto& [name, json] : old) {
    if (std::ranges::count(now, name, &UnknownKey::key) == 0 && patcher.remove(name)) is_changed = true;
  }
  for (const UnknownKey& property : now) {
    if (std::ranges::count(old, property) == 0 && patcher.set(property.key, json_of(property.json)))
      is_changed = true;
  }
  patcher.finish();
  return is_changed;
}

}  // namespace shadowbox
