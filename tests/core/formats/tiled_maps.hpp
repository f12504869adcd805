// What the tests of Tiled maps share.
#pragma once

#include "tests/core/formats/maps.hpp"

namespace shadowbox {

constexpr std::string_view plain_tiles =
    R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2" margin="1" spacing="2">
  <image source="art/t.png" trans="ff00ff" width="36" height="36"/></tileset>)";

/// Tile 1 is a triangle in the top left, and tile 2 the lower half of its cell.
constexpr std::string_view shaped_tiles =
    R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="t.png" width="32" height="32"/>
  <tile id="0"><objectgroup><object x="0" y="0"><polygon points="0,0 8,0 0,4"/></object></objectgroup></tile>
  <tile id="1" type="slab"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile>
</tileset>)";

inline std::string csv_layer(std::string_view name, int width, int height, std::string_view cells) {
  return fmt::format(R"(<layer name="{}" width="{}" height="{}"><data encoding="csv">{}</data></layer>)",
                     name, width, height, cells);
}

class Tiled : public MapFiles {
 protected:
  Import objects(std::string_view xml, std::string_view tilesets = "",
                 std::string_view role = "o=wall") const {
    return load("m.tmx", tmx(fmt::format(R"({}<objectgroup name="o">{}</objectgroup>)", tilesets, xml)),
                with_roles({role}));
  }
  std::string refused(std::string_view content, std::string_view size = R"(width="3" height="2")") const {
    return refusal(attempt("m.tmx", tmx(content, size)));
  }
};

}  // namespace shadowbox
