#include "core/formats/natural_order.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/scene/words.hpp"

namespace shadowbox {

// Each number is written after its length.
std::string natural_key(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  std::string key;
  while (!name.empty()) {
    const std::string_view word = name.substr(0, name.find_first_of(digits));
    name.remove_prefix(word.size());
    const std::string_view number = name.substr(0, name.find_first_not_of(digits));
    name.remove_prefix(number.size());
    const std::string_view value = number.substr(std::min(number.find_first_not_of('0'), number.size()));
    key += lower_case(word) + (number.empty() ? "" : fmt::format("{:03}{}", value.size(), value));
  }
  return key;
}

void sort_naturally(std::vector<std::filesystem::path>& paths) {
  std::vector<std::pair<std::string, std::filesystem::path>> keyed;
  for (std::filesystem::path& path : paths) keyed.emplace_back(natural_key(path.generic_string()), path);
  std::ranges::sort(keyed);
  for (std::size_t i = 0; i < paths.size(); ++i) paths[i] = std::move(keyed[i].second);
}

}  // namespace shadowbox
