// Writes what has been done to a scene's bodies into its map's objects.
#include <algorithm>
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/layer_export.hpp"
#include "core/formats/tiled/patch/differences.hpp"
#include "core/formats/tiled/patch/element_patch.hpp"
#include "core/formats/tiled/patch/object_plan.hpp"
#include "core/formats/tiled/tiled_properties.hpp"
#include "core/geometry/figure.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {

namespace {

constexpr const char* new_objects_layer = "Objects";

/// The tile of a tileset that a body has as its picture, if it has one.
std::optional<Tile> tile_worn_by(const Body& body, const Backdrop::Content& content) {
  if (body.art.frames.size() != 1 || body.art.rotation != 0) return std::nullopt;
  const Box source = body.art.frames[0].rect;
  for (std::uint32_t i = 0; i < content.sheets.size(); ++i) {
    if (content.sheets[i].image == body.art.image && content.sheets[i].place_of(source))
      return Tile{i, source, body.art.flips};
  }
  return std::nullopt;
}

class ObjectPatcher {
 public:
  ObjectPatcher(MapDraft& draft, const Corrections& corrections)
      : draft_(draft),
        text_(draft.text),
        corrections_(corrections),
        scene_(draft.edited),
        plan_(draft, scene_) {
    for (const auto& [number, object] : plan_.objects) {
      if (object.line != 0) travellers_[object.line].push_back(number);
      if (!object.bodies.empty() && stays(object.layer))
        homes_.emplace(role_of(*object.bodies[0]), object.layer);
    }
    for (const Layer& layer : draft.new_layers.layers) {
      for (const KeptObject& kept : layer.objects) places_[kept.number] = kept.position;
    }
  }

  Scene patch() && {
    for (const auto& [number, object] : plan_.objects) {
      if (!stays(object.layer)) {
        note_as_gone(object, label_of(object));
      } else if (object.bodies.empty()) {
        change_bodiless(number, object);
      } else if (const auto now = plan_.staying.find(number); now != plan_.staying.end()) {
        change(object, now->second);
      } else {
        remove(object, label_of(object));
      }
    }
    for (const ObjectCopy& copy : plan_.copies) add_copy(copy);
    for (Body* body : plan_.additions) add_object(*body, draft_.id_for(*body), body->type);
    if (!homeless_.empty()) add_layer();
    return std::move(scene_);
  }

 private:
  bool stays(std::int32_t layer) const { return draft_.new_layers.find_layer(layer).has_value(); }
  /// The layer 0 is the one that is added for objects with no other.
  Point origin_of(std::int32_t layer) const {
    return layer != 0 ? draft_.layers.at(layer).origin : to_point(draft_.link.shift);
  }
  Vec2 correction_for(const Body& body) const {
    const auto found = corrections_.find(body.id);
    return found != corrections_.end() ? found->second : Vec2{};
  }

  std::string label_of(const ImportedObject& object) const {
    if (!object.bodies.empty()) return in_quotes(object.bodies[0]->name);
    const std::string name(object.fields().fields().text("name"));
    return name.empty() ? fmt::format("object {}", text_.id(*object.part)) : in_quotes(name);
  }

  static std::string topic_of(std::string_view what, const ImportedObject& object) {
    return fmt::format("{} {}", what, object.kept->number);
  }

  void note_as_gone(const ImportedObject& object, const std::string& name) {
    // Nothing can refer to an object that has only a spare number.
    const std::int32_t number = object.kept->number;
    if (text_.id(*object.part) == number)
      draft_.gone[number] = {number, name, topic_of("deletion", object), plan_.heir_of(number)};
  }

  void remove(const ImportedObject& object, const std::string& name) {
    text_.remove(*object.part);
    draft_.note(name + " is deleted", topic_of("deletion", object));
    note_as_gone(object, name);
  }

  /// How far a body with a new shape has gone as a whole. One that only grew or shrank has not.
  static Vec2 move_of_reshaped(const Body& old, const Body& body) {
    const Box before = upright_box(old);
    const Box after = upright_box(body);
    Vec2 by;
    for (const Axis axis : both_axes) {
      const std::int32_t near_side = after.min[axis] - before.min[axis];
      const std::int32_t far_side = after.max[axis] - before.max[axis];
      if ((near_side > 0 && far_side > 0) || (near_side < 0 && far_side < 0)) by[axis] = near_side;
    }
    return by;
  }

  void change(const ImportedObject& object, const std::vector<Body*>& now) {
    const Body& old = *object.bodies[0];
    const Body& body = *now[0];
    const std::string name = in_quotes(old.name);
    std::optional<Vec2> by = common_move(object.bodies, now);
    const auto reshaped_by = !by && now.size() == 1
                                 ? reshape_element(text_, *object.part, object, body, draft_.classes)
                                 : std::nullopt;
    if (!by && object.bodies.size() == 1) by = upright_box(body).min - upright_box(old).min;
    const Vec2 moved = by.value_or(Vec2{}) + correction_for(body);
    move_element(text_, *object.part,
                 reshaped_by ? *reshaped_by + to_point(correction_for(body)) : to_point(moved));
    if (reshaped_by && body.shape.unturned() != old.shape.unturned())
      draft_.note(name + " has a new shape", topic_of("shape", object));
    if (reshaped_by && body.shape.angle() != old.shape.angle())
      draft_.note(fmt::format("{} is turned to {}°", name, fine_text(body.shape.angle())),
                  topic_of("angle", object));
    // An object's x and y may change with its size, though it stays where it is.
    if (const Vec2 seen = reshaped_by ? move_of_reshaped(old, body) : moved; seen != Vec2{})
      draft_.note(fmt::format("{} moves by ({}, {})", name, seen.x, seen.y), topic_of("move", object));
    const auto is_old_name = [&](const Body* piece) {
      return std::ranges::count(object.bodies, piece->name, &Body::name) > 0;
    };
    if (const auto renamed = std::ranges::find_if_not(now, is_old_name);
        renamed != now.end() && now.size() <= object.bodies.size()) {
      text_.set(*object.part, TiledObject().text("name", (*renamed)->name));
      draft_.note(fmt::format("{} is renamed {}", name, in_quotes((*renamed)->name)),
                  topic_of("name", object));
    }
    if (set_element_properties(text_, *object.part, old.properties, body.properties))
      draft_.note("the properties of " + name);
  }

  /// Where a line must go to be the path of this body, which is of the traveller or of a copy of it.
  static Vec2 move_of_line(const ImportedObject& traveller, const Body& body) {
    const auto old = std::ranges::find(traveller.bodies, body.shape, &Body::shape);
    return body.position - (old != traveller.bodies.end() ? *old : traveller.bodies[0])->position;
  }

  /// Returns whether anything changed.
  static bool follow_with_line(MapText& text, const MapText::Part& element, const ImportedObject& line,
                               const ImportedObject& traveller, const Body& body, Point further = {}) {
    const Point by = to_point(move_of_line(traveller, body)) + further;
    move_element(text, element, by);
    const bool has_new_points = body.path != traveller.bodies[0]->path &&
                                set_element_path(text, element, line, traveller.path_start, body.path);
    return has_new_points || by != Point{};
  }

  /// An object with no body moves only when all of the level does.
  void follow_the_level(std::int32_t number, const ImportedObject& object) {
    const auto now = places_.find(number);
    const Vec2 by = now != places_.end() ? nearest_pixel(now->second - object.kept->position) : Vec2{};
    if (by == Vec2{}) return;
    move_element(text_, *object.part, to_point(by));
    draft_.note(fmt::format("{} moves by ({}, {})", label_of(object), by.x, by.y), topic_of("move", object));
  }

  /// A line that is a path goes wherever its bodies go, if they agree, and is deleted with the last of them.
  void change_bodiless(std::int32_t number, const ImportedObject& object) {
    if (!plan_.copies.empty() && set_element_properties(text_, *object.part, object.references(),
                                                        plan_.references_for(object, nullptr)))
      draft_.note(fmt::format("object {} refers to what was pasted", number));
    const auto tied = travellers_.find(number);
    if (tied == travellers_.end()) return follow_the_level(number, object);
    const ImportedObject* leader = nullptr;
    const Body* led = nullptr;
    for (const std::int32_t each : tied->second) {
      const auto now = plan_.staying.find(each);
      if (now == plan_.staying.end() || now->second[0]->path.empty()) continue;
      const ImportedObject& traveller = plan_.objects.at(each);
      const Body& body = *now->second[0];
      if (leader == nullptr) {
        leader = &traveller;
        led = &body;
      } else if (move_of_line(traveller, body) != move_of_line(*leader, *led) ||
                 body.path != traveller.bodies[0]->path || led->path != leader->bodies[0]->path) {
        return;
      }
    }
    const std::string path = "the path of " + in_quotes(plan_.objects.at(tied->second[0]).bodies[0]->name);
    if (leader == nullptr) {
      remove(object, path);
    } else if (follow_with_line(text_, *object.part, object, *leader, *led)) {
      draft_.note(path);
    }
  }

  void add_copy(const ObjectCopy& copy) {
    const ImportedObject& source = plan_.objects.at(copy.source);
    const Body& old = *source.bodies[0];
    Body& body = *copy.bodies[0];
    MapText own(text_, text_.text(source.part->whole), text_.depth_of(*source.part));
    const std::optional<Vec2> move = common_move(source.bodies, copy.bodies);
    std::optional<Point> by =
        move ? to_point(*move) : reshape_element(own, own.root(), source, body, draft_.classes);
    if (!by && source.bodies.size() > 1)
      return add_object(body, copy.id, source.fields().fields().text("type"));
    if (!by) by = to_point(upright_box(body).min - upright_box(old).min);
    const std::int32_t layer = stays(source.layer) ? source.layer : 0;
    own.set(own.root(), TiledObject().number("id", copy.id));
    move_element(own, own.root(),
                 *by + to_point(correction_for(body)) + origin_of(source.layer) - origin_of(layer));
    if (body.renamed_copy || without_number(body.name) != without_number(old.name))
      own.set(own.root(), TiledObject().text("name", body.name));
    set_element_properties(own, own.root(), old.properties, body.properties);
    add_to(layer, std::move(own).changed());
    if (copy.line_id != 0) add_line_for(copy);
    draft_.note(fmt::format("a copy of {} is added at ({}, {})", in_quotes(old.name), body.position.x,
                            body.position.y),
                fmt::format("new object {}", copy.id));
  }

  void add_line_for(const ObjectCopy& copy) {
    const ImportedObject& source = plan_.objects.at(copy.source);
    const ImportedObject& line = plan_.objects.at(source.line);
    const std::int32_t layer = stays(line.layer) ? line.layer : 0;
    MapText own(text_, text_.text(line.part->whole), text_.depth_of(*line.part));
    own.set(own.root(), TiledObject().number("id", copy.line_id));
    follow_with_line(own, own.root(), line, source, *copy.bodies[0],
                     origin_of(line.layer) - origin_of(layer));
    set_element_properties(own, own.root(), line.references(), plan_.references_for(line, &copy));
    add_to(layer, std::move(own).changed());
  }

  /// A tileset that is new to the map has the usual one.
  MapLink::Hanging hanging_of(std::uint32_t global_id) const {
    const std::uint32_t unflipped = global_id & 0x0FFF'FFFFU;
    const auto next = draft_.link.hangings.upper_bound(unflipped);
    if (unflipped >= draft_.link.next_id || next == draft_.link.hangings.begin()) return {};
    return std::prev(next)->second;
  }

  /// An object that shows the tile where the body has its picture.
  TiledObject tile_object(const Body& body, std::int64_t id, const Tile& tile, std::uint32_t global_id,
                          Point origin) const {
    const Box bounds = upright_box(body);
    const Box place = box_at(bounds.min + body.art.offset, body.art.size.value_or(bounds.size()));
    const auto [alignment, offset] = hanging_of(global_id);
    Point anchor;
    for (const Axis axis : both_axes) {
      const double size = place.size()[axis];
      anchor[axis] =
          place.min[axis] + size * alignment[axis] - offset[axis] * size / tile.source.size()[axis];
    }
    anchor = turned_with(body, anchor);
    return plain_object(id, has_made_up_name(body) ? "" : body.name, "", {{}, Shape::box(place.size())})
        .number("gid", global_id)
        .number("rotation", degrees_of(body.shape))
        .number("x", anchor.x - origin.x)
        .number("y", anchor.y - origin.y);
  }

  /// The body with the box of the object that its hitbox is inset in.
  Body as_its_object(Body body) const {
    const ClassType* of_class = find_class(draft_.classes, body.type);
    if (of_class == nullptr || !of_class->inset || !body.shape.is_box()) return body;
    const auto [near_sides, far_sides] = *of_class->inset;
    const Vec2 size = within_limits(body.shape.bounds().size() + near_sides + far_sides);
    body.position = body.position - near_sides;
    body.shape = Shape::box({std::max(size.x, 1), std::max(size.y, 1)});
    return body;
  }

  /// It goes with the others of its role. With no class of its own or of its tile, its role is its class.
  void add_object(Body& body, std::int64_t id, std::string_view own_class) {
    const auto home = homes_.find(role_of(body));
    const std::int32_t layer = home != homes_.end() ? home->second : 0;
    const Point origin = origin_of(layer) - to_point(correction_for(body));
    const Body whole = as_its_object(body);
    const Point anchor = turned_with(whole, to_point(whole.position));
    const auto tile = tile_worn_by(body, draft_.new_layers);
    const std::uint32_t global_id = tile ? draft_.tilesets.id_of(*tile, false) : 0;
    const TiledObject traits(global_id != 0 ? draft_.new_layers.traits_of(*tile).tiled : "");
    TiledObject object =
        global_id != 0
            ? tile_object(body, id, *tile, global_id, origin)
            : body_object(whole, id).number("x", anchor.x - origin.x).number("y", anchor.y - origin.y);
    std::string_view type = own_class.empty() ? traits.fields().text("type") : own_class;
    if (type.empty()) type = name_of(role_of(body));
    if (type != traits.fields().text("type")) object.text("type", type);
    for (const auto& [key, json] : body.properties) object.property(key, json_of(json));
    // An object has its tile's properties too.
    for (const MapProperty& property : kept_properties_of(traits)) {
      if (std::ranges::count(body.properties, property.name, &UnknownKey::key) == 0)
        body.properties.push_back(
            {property.name, property.is_text ? json_string(property.value) : property.value});
    }
    add_to(layer, text_.written("object", object,
                                layer != 0 ? text_.depth_of(*draft_.layers.at(layer).part) + 1 : 2));
    draft_.note(fmt::format("{} is added, with the class {}", in_quotes(body.name), in_quotes(type)),
                fmt::format("new object {}", id));
  }

  void add_to(std::int32_t layer, std::string object) {
    if (layer == 0) {
      text_.trace(object);
      homeless_.push_back(std::move(object));
    } else {
      text_.add(*draft_.layers.at(layer).part, "objects", std::move(object));
    }
  }

  void add_layer() {
    const Layer layer{.name = new_objects_layer};
    const TiledObject element =
        empty_layer(layer, "objectgroup", static_cast<std::int32_t>(draft_.id_for(layer)))
            .text("draworder", "topdown");
    MapText own(text_, text_.written("objectgroup", element, 1), 1);
    for (std::string& object : homeless_) own.add(own.root(), "objects", std::move(object));
    draft_.added_layers.push_back({std::move(own).changed()});
    draft_.note(fmt::format("the layer {} is added", in_quotes(layer.name)));
    Backdrop::Content content = layers_of(scene_.field);
    content.layers.push_back(layer);
    scene_.field = with_layers(scene_.field, std::move(content));
  }

  MapDraft& draft_;
  MapText& text_;
  const Corrections& corrections_;
  Scene scene_;
  ObjectPlan plan_;
  /// Of the objects, by number, as the scene now has them.
  std::map<std::int32_t, Point> places_;
  /// By the number of a line: the objects whose path it is.
  std::map<std::int32_t, std::vector<std::int32_t>> travellers_;
  /// The first layer that has an object of each role.
  std::map<Role, std::int32_t> homes_;
  std::vector<std::string> homeless_;
};

}  // namespace

Scene patch_objects(MapDraft& draft, const Corrections& corrections) {
  return ObjectPatcher(draft, corrections).patch();
}

}  // namespace shadowbox
