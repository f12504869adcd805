#include "tests/editor/files/map_judge.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include "core/formats/level/map_element.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {
namespace {

std::string points_fact(std::vector<Vec2> points, bool sorted) {
  if (sorted) std::ranges::sort(points, {}, [](Vec2 point) { return std::pair{point.x, point.y}; });
  std::string text;
  for (const Vec2 point : points) text += json_pair(point);
  return text;
}

std::string body_fact(const Scene& scene, const Body& body) {
  std::set<std::string> parts;
  for (const auto& [key, json] : body.properties) {
    if (key != "track" && key != "opens_with") parts.insert(key + '=' + json);
  }
  for (const Body& other : scene.bodies) {
    if (std::ranges::count(body.needs.names, other.name) > 0)
      parts.insert("needs " + json_pair(other.position));
  }
  for (const Frame& frame : body.art.frames)
    parts.insert(fmt::format("shows {} {}", json_pair(frame.rect.min), body.art.flips));
  const std::string stem = body.name.substr(0, body.name.find_last_not_of("0123456789") + 1);
  return fmt::format("{} {} {} path {} locked {} {}", name_of(role_of(body)),
                     parse_word(stem, role_names) ? "" : stem, points_fact(corners(at_start(body)), true),
                     points_fact(body.path, false), body.locked, fmt::join(parts, " "));
}

/// By `mark`; the map itself has none.
using Elements = std::multimap<std::string, MapElement>;

void gather_elements(const MapElement& owner, Elements& layers, Elements& objects) {
  for (const MapElement& object : owner.children("object", "objects"))
    objects.emplace(object.text("mark"), object);
  for (const MapElement& layer : owner.children("", "layers")) {
    if (!layer.find("name") || layer.tag() == "tileset" || layer.tag() == "object") continue;
    layers.emplace(layer.text("mark"), layer);
    gather_elements(layer, layers, objects);
  }
}

void expect_same_fields(const MapElement& old, const MapElement& now,
                        std::initializer_list<const char*> keys) {
  for (const char* key : keys) EXPECT_EQ(old.find(key), now.find(key)) << key << " of " << old.text("mark");
}

std::map<std::string_view, std::string_view> property_types(const MapElement& object) {
  std::map<std::string_view, std::string_view> types;
  for (const MapElement& property :
       (object.is_xml() ? object.child("properties") : object).children("property", "properties")) {
    if (property.text("name") != "extra") types[property.text("name")] = property.text("type");
  }
  return types;
}

void expect_sound_chunks(const MapElement& layer) {
  const auto box_of = [](const MapElement& part, const char* x, const char* y) {
    return box_at(to_pixel({part.number(x), part.number(y)}),
                  to_pixel({part.number("width"), part.number("height")}));
  };
  std::vector<Box> earlier;
  for (const MapElement& chunk : (layer.is_xml() ? layer.child("data") : layer).children("chunk", "chunks")) {
    const Box box = box_of(chunk, "x", "y");
    for (const Box& other : earlier) EXPECT_FALSE(overlap(box, other)) << layer.text("name");
    EXPECT_TRUE(layer.is_xml() || contains(box_of(layer, "startx", "starty"), box)) << layer.text("name");
    earlier.push_back(box);
  }
}

/// No id is used more often than it was, but for once, and the map's counter is above them all.
void expect_sound_ids(const Elements& old, const Elements& now, const MapElement& map, const char* counter) {
  std::map<double, int> spare;
  for (const auto& [mark, element] : old) ++spare[element.number("id")];
  for (const auto& [mark, element] : now) {
    EXPECT_GT(spare.try_emplace(element.number("id"), 1).first->second--, 0) << "the id of " << mark;
    EXPECT_LT(element.number("id"), map.number(counter, max_coordinate));
  }
}

std::vector<Body> bodies_of_object(const Scene& scene, std::int32_t number) {
  std::vector<Body> bodies = scene.bodies;
  std::erase_if(bodies, [&](const Body& body) { return body.from_object != number; });
  return bodies;
}

}  // namespace

std::multimap<std::string, std::string> facts_of(const Scene& scene) {
  std::multimap<std::string, std::string> facts;
  std::set<std::string> walled;
  for (const Body& body : scene.bodies) {
    const Box box = at_start(body).bounds();
    if (!is_of_tiles(body) || is_worn(role_of(body))) {
      facts.emplace(body_fact(scene, body), body.name);
      continue;
    }
    for (int y = box.min.y; y < box.max.y; y += 4) {
      for (int x = box.min.x; x < box.max.x; x += 4) {
        const std::string fact = fmt::format("{} at {} {} {} {}", name_of(role_of(body)), x, y,
                                             points_fact(body.path, false), body.locked);
        if (walled.insert(fact).second) facts.emplace(fact, body.name);
      }
    }
  }
  const Backdrop::Content& content = layers_of(scene.field);
  std::string order = "order";
  for (const Layer& layer : content.layers) {
    if (layer.name == "Objects") continue;
    order += ' ' + layer.name;
    facts.emplace(
        fmt::format("layer {} {} {} {}", layer.name, layer.locked, layer.tint.a, json_pair(layer.parallax)),
        layer.name);
    layer.cells.each([&](std::size_t index, std::uint32_t value) {
      const Tile& tile = content.tiles[value - 1];
      facts.emplace(fmt::format("{} at {} has {} {} {}", layer.name, json_pair(layer.cell_box(index).min),
                                content.sheets[tile.sheet].name, json_pair(tile.source.min), tile.flips),
                    layer.name);
    });
  }
  facts.emplace(order, "the order of the layers");
  facts.emplace("field " + json_pair(scene.field.size), "the field");
  for (const Parameter& rule : parameters())
    facts.emplace(fmt::format("{} {}", rule.key, rule.get(scene.rules)), rule.key);
  return facts;
}

std::set<std::string> names_that_differ(const Scene& scene, const Scene& other) {
  std::multimap<std::string, std::string> left = facts_of(other);
  std::set<std::string> names;
  for (const auto& [fact, name] : facts_of(scene)) {
    if (left.extract(fact).empty()) names.insert(name);
  }
  if (!left.empty()) names.emplace();
  return names;
}

void expect_the_rest_is_kept(const RandomMap& old, const std::string& saved, const Scene& imported,
                             const Scene& edited) {
  SourceFiles files;
  const MapElement old_map = files.parse(old.text, old.name);
  const MapElement map = files.parse(saved, old.name);
  ASSERT_FALSE(files.error) << files.error->message;
  const auto line_feeds = std::ranges::count(saved, '\n');
  EXPECT_EQ(std::ranges::count(saved, '\r'), old.has_crlf ? line_feeds : 0);
  expect_same_fields(old_map, map,
                     {"version", "orientation", "renderorder", "tilewidth", "tileheight", "infinite", "own"});
  const bool is_resized = edited.field.size != imported.field.size;
  if (!is_resized) expect_same_fields(old_map, map, {"width", "height"});
  expect_same_fields(old_map.children("tileset", "tilesets")[0], map.children("tileset", "tilesets")[0],
                     {"firstgid", "source", "name", "columns"});
  EXPECT_EQ(saved.find("<!-- <layer") != std::string::npos, map.is_xml());

  Elements old_layers, old_objects, layers, objects;
  gather_elements(old_map, old_layers, old_objects);
  gather_elements(map, layers, objects);
  expect_sound_ids(old_layers, layers, map, "nextlayerid");
  expect_sound_ids(old_objects, objects, map, "nextobjectid");

  const Backdrop::Content before = with_worn_tiles(imported);
  const Backdrop::Content after = with_worn_tiles(edited);
  for (const Layer& layer : before.layers) {
    const auto now = after.find_layer(layer.id);
    ASSERT_EQ(layers.count(layer.name), now ? 1 : 0) << layer.name;
    if (!now) continue;
    const MapElement& old_element = old_layers.find(layer.name)->second;
    const MapElement& element = layers.find(layer.name)->second;
    expect_same_fields(old_element, element, {"id", "offsetx", "offsety", "encoding", "compression"});
    if (map.is_xml())
      expect_same_fields(old_element.child("data"), element.child("data"), {"encoding", "compression"});
    if (!map.flag("infinite", false) && !layer.cells.empty())
      expect_same_fields(map, element, {"width", "height"});
    if (after.layers[*now] == layer && !layer.cells.empty() && !is_resized) {
      EXPECT_THAT(saved, testing::HasSubstr(old.elements.at(layer.name)));
    }

    const std::vector<MapElement> in_order = old_element.children("object", "objects");
    ASSERT_EQ(in_order.size(), layer.objects.size());
    for (std::size_t i = 0; i < in_order.size(); ++i) {
      const std::string mark(in_order[i].text("mark"));
      const std::int32_t number = layer.objects[i].number;
      // The track goes with the saw, and the gate names whichever object the key now is.
      const std::int32_t leader = mark == "track" ? 21 : number;
      const auto is_unchanged = [&](std::int32_t each) {
        return bodies_of_object(imported, each) == bodies_of_object(edited, each);
      };
      const Point moved = after.layers[*now].objects[i].position - layer.objects[i].position;
      if (mark == "note") {
        const MapElement& note = objects.find(mark)->second;
        EXPECT_EQ(note.number("x"), in_order[i].number("x") + moved.x);
        EXPECT_EQ(note.number("y"), in_order[i].number("y") + moved.y);
      }
      if ((mark != "note" || moved == Point{}) && is_unchanged(leader) &&
          (mark != "gate" || is_unchanged(24))) {
        EXPECT_THAT(saved, testing::HasSubstr(old.elements.at(mark)));
      }
      const std::vector<Body> own = bodies_of_object(imported, leader);
      const std::size_t pieces = own.size();
      const auto count = static_cast<std::size_t>(std::ranges::count_if(edited.bodies, [&](const Body& body) {
        // No two objects share a class, so a new body of this one's type must be a copy of it.
        const bool is_new = body.from_object == 0 && body.copy_of == 0 && !body.type.empty();
        return body.from_object == leader || body.copy_of == leader ||
               (is_new && pieces == 1 && body.type == own[0].type);
      }));
      EXPECT_EQ(objects.count(mark), pieces == 0 ? 1 : count / pieces) << mark;
    }
  }
  for (const auto& [mark, layer] : layers) expect_sound_chunks(layer);
  for (const auto& [mark, object] : objects) {
    if (mark.empty()) continue;
    const MapElement& source = old_objects.find(mark)->second;
    expect_same_fields(source, object, {"type", "gid", "template"});
    if (!object.text("name").starts_with("a <new>")) expect_same_fields(source, object, {"name"});
    EXPECT_EQ(property_types(object), property_types(source)) << mark;
    for (const char* shape : {"point", "ellipse", "polygon", "polyline"})
      EXPECT_EQ(static_cast<bool>(object.child(shape)), static_cast<bool>(source.child(shape))) << mark;
  }
}

}  // namespace shadowbox
