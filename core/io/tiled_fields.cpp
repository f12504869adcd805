#include "core/io/tiled_fields.hpp"

#include <algorithm>

#include "core/io/scene_writer.hpp"

namespace shadowbox {
namespace {

void change_file_properties(Json& json, const std::function<void(std::string&)>& change) {
  const auto type = std::ranges::find(json.items, "type", &Json::key);
  const bool is_file = type != json.items.end() && type->text == "file";
  for (Json& item : json.items) {
    const bool is_path = is_file && item.key == "value" && item.type == Json::Type::string;
    if (is_path && !item.text.empty() && item.text.find("://") == std::string::npos) change(item.text);
    change_file_properties(item, change);
  }
}

}  // namespace

void make_files_absolute(Json& fields, const std::filesystem::path& folder) {
  change_file_properties(fields, [&](std::string& path) {
    std::ranges::replace(path, '\\', '/');
    path = (folder / path).lexically_normal().generic_string();
  });
}

void make_files_relative(Json& fields, const std::filesystem::path& folder) {
  change_file_properties(fields, [&](std::string& path) { path = written_path(path, folder); });
}

std::string read_tiled_fields(const Value& value) {
  if (value.json().type != Json::Type::object) value.expected("an object");
  Json fields = value.json();
  make_files_absolute(fields, value.reading().folder);
  return json_text(fields);
}

std::string tiled_fields_json(const std::string& fields, const std::filesystem::path& folder) {
  auto parsed = fields.find(R"("file")") != std::string::npos ? parse_json(fields) : Error{};
  if (!parsed) return fields;
  make_files_relative(parsed->root, folder);
  return json_text(parsed->root);
}

}  // namespace shadowbox
