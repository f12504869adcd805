#include "core/io/json/json_writer.hpp"

#include <fmt/core.h>

#include "core/io/unicode.hpp"

namespace shadowbox {

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char letter : as_utf8(text)) {
    if (letter == '"' || letter == '\\') json += '\\';
    if (letter == '\n') {
      json += "\\n";
    } else if (static_cast<unsigned char>(letter) < ' ') {
      json += fmt::format("\\u{:04x}", static_cast<unsigned>(letter));
    } else {
      json += letter;
    }
  }
  return json + '"';
}

std::string json_pair(Vec2 pair, Spacing spacing) {
  return fmt::format("[{},{}{}]", pair.x, spacing == Spacing::spaced ? " " : "", pair.y);
}

std::string json_text(const Json& value) {
  if (value.type == Json::Type::string) return json_string(value.text);
  if (value.type != Json::Type::array && value.type != Json::Type::object) return value.text;
  const bool keyed = value.type == Json::Type::object;
  JsonList list = keyed ? JsonList::object() : JsonList::array();
  for (const Json& item : value.items)
    keyed ? list.add(item.key, json_text(item)) : list.add(json_text(item));
  return list.text();
}

JsonList JsonList::on_lines(std::size_t depth) && {
  line_break_ = '\n' + std::string(2 * depth, ' ');
  return std::move(*this);
}

JsonList& JsonList::add(std::string_view json) {
  if (!empty()) content_ += spacing_ == Spacing::spaced && line_break_.empty() ? ", " : ",";
  if (!line_break_.empty()) content_.append(line_break_).append("  ");
  content_ += json;
  return *this;
}

JsonList& JsonList::add(std::string_view key, std::string_view json) {
  add(json_string(key));
  content_ += spacing_ == Spacing::spaced ? ": " : ":";
  content_ += json;
  return *this;
}

JsonList& JsonList::add(const UnknownKeys& keys) {
  for (const auto& [key, json] : keys) add(key, json);
  return *this;
}

std::string JsonList::text() const {
  std::string whole;
  whole.reserve(content_.size() + line_break_.size() + 3);  // With room for a last line's end.
  whole.append(1, brackets_[0]).append(content_).append(empty() ? "" : line_break_).push_back(brackets_[1]);
  return whole;
}

}  // namespace shadowbox
