#include "tests/support/typed_scenes.hpp"

#include <fmt/format.h>

namespace shadowbox {
namespace {

std::string entry_text(const TypedFile::Entry& entry) {
  std::vector<std::string> members;
  if (!entry.type.empty()) members.push_back(fmt::format(R"("type": "{}")", entry.type));
  for (const auto& [key, json] : entry.keys)
    members.push_back(key == "shape" ? json : fmt::format(R"("{}": {})", key, json));
  std::vector<std::string> values;
  for (const auto& [key, json] : entry.properties) values.push_back(fmt::format(R"("{}": {})", key, json));
  if (!values.empty()) members.push_back(fmt::format(R"("properties": {{{}}})", fmt::join(values, ", ")));
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string file_text(const std::vector<TypedFile::Entry>& bodies, const std::string& before,
                      const std::string& after) {
  std::vector<std::string> lines;
  for (const TypedFile::Entry& body : bodies) lines.push_back(entry_text(body));
  return fmt::format(R"({{{}"field": {{"size": [320, 320]}}, "rules": {{"model": "platformer", "step": 2}},
"bodies": [{}], {}"version": 3}})",
                     before, fmt::join(lines, ",\n"), after);
}

}  // namespace

TypedFile::Entry TypedFile::random_entry(Random& random, const std::string& kind) {
  Entry entry;
  const auto perhaps = [&](const char* key, std::initializer_list<const char*> values) {
    if (random.one_in(2)) entry.keys[key] = values.begin()[random.below(values.size())];
  };
  perhaps("shape", {R"("size": [8, 8])", R"("size": [14, 6])", R"("diameter": 10)",
                    R"("points": [[0, 9], [9, 0], [9, 9]])"});
  perhaps("art", {"{}", R"("builtin:key")", R"({"image": "builtin:rival", "fit": "repeat"})"});
  perhaps("locked", {"true", "false"});
  if (kind == "wall") {
    perhaps("one_way", {"true", "false"});
    perhaps("spring", {"0", "7.5"});
  }
  if (kind == "wall" || kind == "goal") perhaps("needs", {"[]", R"("all")"});
  if (kind == "goal") perhaps("accepts", {R"("ball")", R"("player")"});
  if (kind == "crate") perhaps("velocity", {"[0, 0]", "[1, -0.5]"});
  if (kind == "wall" || kind == "pickup") perhaps("path", {"[]", "[[20, 0]]", "[[0, 9], [9, 9]]"});
  if (entry.keys.contains("path") && entry.keys["path"] != "[]") perhaps("speed", {"1", "2.5"});
  for (const char* name : {"a", "b", "worth"}) {
    if (random.one_in(2)) entry.properties[name] = random.one_in(2) ? "5" : R"("x")";
  }
  return entry;
}

TypedFile::TypedFile(Random& random) {
  const std::vector<std::string> kinds{"wall", "pickup", "goal", "crate"};
  // Two are named like a role.
  const std::vector<std::string> names{"wall", "Cherry", "Door", "a b"};
  std::vector<std::string> kind_of_type;
  for (const std::string& name : names) {
    const std::string& kind = kind_of_type.emplace_back(kinds[random.below(kinds.size())]);
    Entry& type = types[name] = random_entry(random, kind);
    if (!random.one_in(4)) type.keys["kind"] = '"' + kind + '"';
    if (random.one_in(6)) type.keys["position"] = "[7, 7]";
  }
  for (int count = random.between(1, 12); count > 0; --count) {
    const std::size_t which = random.below(names.size());
    Entry body = random_entry(random, kind_of_type[which]);
    if (!random.one_in(5)) body.type = names[which];
    const Members given = body.type.empty() ? Members{} : types[body.type].keys;
    if (!given.contains("kind") || random.one_in(3)) body.keys["kind"] = '"' + kind_of_type[which] + '"';
    if (!given.contains("shape")) body.keys.emplace("shape", R"("size": [5, 5])");
    if (!given.contains("position") || random.one_in(2))
      body.keys["position"] = fmt::format("[{}, {}]", random.between(0, 300), random.between(0, 300));
    bodies.push_back(body);
  }
}

std::string TypedFile::text(bool types_first) const {
  std::vector<std::string> lines;
  for (const auto& [name, type] : types) lines.push_back(fmt::format(R"("{}": {})", name, entry_text(type)));
  const std::string all = fmt::format(R"("types": {{{}}}, )", fmt::join(lines, ",\n"));
  return file_text(bodies, types_first ? all : "", types_first ? "" : all);
}

std::string TypedFile::expanded_text() const {
  std::vector<Entry> whole = bodies;
  for (Entry& body : whole) {
    if (body.type.empty()) continue;
    const Entry& type = types.at(std::exchange(body.type, ""));
    body.keys.insert(type.keys.begin(), type.keys.end());
    body.properties.insert(type.properties.begin(), type.properties.end());
    if (!body.keys.contains("path") || body.keys["path"] == "[]") body.keys.erase("speed");
  }
  return file_text(whole, "", "");
}

}  // namespace shadowbox
