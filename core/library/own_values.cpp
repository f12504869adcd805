#include <algorithm>
#include <charconv>
#include <shadowbox/game.hpp>

#include "core/io/json/json.hpp"

namespace shadowbox {

std::optional<std::string> text_property(const Body& body, std::string_view key) {
  const auto found = std::ranges::find(body.properties, key, &UnknownKey::key);
  if (found == body.properties.end()) return std::nullopt;
  const auto parsed = parse_json(found->json);
  return parsed && parsed->root.type == Json::Type::string ? parsed->root.text : found->json;
}

std::optional<double> number_property(const Body& body, std::string_view key) {
  const std::string text = text_property(body, key).value_or("");
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

}  // namespace shadowbox
