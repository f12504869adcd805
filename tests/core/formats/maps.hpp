#pragma once

// Short ways to write maps and look at what comes of them.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/formats/import.hpp"
#include "core/geometry/shape.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "core/scene/words.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// A map of 16-pixel tiles. `size` is its attributes.
inline std::string tmx(std::string_view content, std::string_view size = R"(width="20" height="20")") {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" tilewidth="16" tileheight="16" {}>
{}
</map>
)",
                     size, content);
}

inline ImportOptions with_roles(std::initializer_list<std::string_view> texts) {
  ImportOptions options{.roles = Roles{}};
  for (const std::string_view text : texts) options.roles->insert(must(parse_role(text)));
  return options;
}

/// Each body of a kind: a box as "x,y wxh", and a polygon as its corners in reading order.
inline std::vector<std::string> shapes(const Import& imported, Kind kind = Kind::wall) {
  std::vector<std::string> found;
  for (const Body& body : imported.scene.bodies) {
    if (body.kind != kind) continue;
    const Box box = at_start(body).bounds();
    std::vector<Vec2> points = corners(at_start(body));
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair{point.y, point.x}; });
    std::string text;
    for (const Vec2 point : points) text += fmt::format("({},{})", point.x, point.y);
    const bool is_level_box = body.shape.unturned().is_box() && body.shape.angle() % (90 * fine_degree) == 0;
    found.push_back(body.shape.is_polygon() && !is_level_box
                        ? text
                        : fmt::format("{},{} {}x{}", box.min.x, box.min.y, box.size().x, box.size().y));
  }
  return found;
}

/// One of the small maps in `tests/data/maps`.
inline Result<Import> try_fixture(const std::string& name, const ImportOptions& options = {}) {
  return import_map(SHADOWBOX_TEST_DATA "/maps/" + name, options);
}
inline Import fixture(const std::string& name, const ImportOptions& options = {}) {
  return must(try_fixture(name, options));
}

/// The role of each body but the player, in file order, as in "wall one_way goal".
inline std::string cast_of(const Import& imported) {
  std::string text;
  for (const Body& body : imported.scene.bodies) {
    if (body.kind == Kind::player) continue;
    const bool is_door = body.kind == Kind::wall && body.needs.any();
    text += fmt::format(
        "{}{}", text.empty() ? "" : " ",
        body.one_way ? "one_way" : (body.spring > 0 ? "spring" : (is_door ? "door" : name_of(body.kind))));
  }
  return text;
}

class MapFiles : public testing::Test {
 protected:
  Result<Import> attempt(const std::string& name, std::string_view text,
                         const ImportOptions& options = {}) const {
    return import_map(folder.write(name, text), options);
  }
  Import load(const std::string& name, std::string_view text, const ImportOptions& options = {}) const {
    return must(attempt(name, text, options));
  }

  TempFolder folder;
};

}  // namespace shadowbox
