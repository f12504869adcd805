// The recorded cases in tests/data/cases.
#pragma once

#include <algorithm>
#include <sstream>

#include "core/io/json/json.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/scene_file.hpp"
#include "core/platform/files.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {

inline std::vector<Json> read_cases(const std::string& name) {
  std::istringstream lines(
      must(read_file(std::filesystem::path(SHADOWBOX_TEST_DATA) / "cases" / (name + ".jsonl"))));
  std::vector<Json> cases;
  for (std::string line; std::getline(lines, line);) cases.push_back(must(parse_json(line)).root);
  return cases;
}

inline const Json& member(const Json& object, std::string_view key) {
  return object.items.at(
      static_cast<std::size_t>(std::ranges::find(object.items, key, &Json::key) - object.items.begin()));
}

inline Scene scene_of(const Json& example) {
  return must(parse_scene(json_text(member(example, "scene")))).scene;
}

}  // namespace shadowbox
