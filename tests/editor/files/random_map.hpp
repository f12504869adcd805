// Tiled maps of every layout, written with none of the program's code but its base64.
#pragma once

#include <map>
#include "tests/support/temp_folder.hpp"

namespace shadowbox {

struct RandomMap {
  /// Each revision of a seed is the same map, as someone has since changed it in Tiled.
  RandomMap(unsigned seed, int revision);

  /// The images, tileset, template and project file that such maps name.
  static void write_companions(const TempFolder& folder);

  std::string name;
  std::string text;
  /// Each layer and object has a field `mark`, which no two share. These are their texts by that. An object
  /// layer or a group has none.
  std::map<std::string, std::string> elements;
  bool has_crlf = false;
};

}  // namespace shadowbox
