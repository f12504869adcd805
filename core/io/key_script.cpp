#include "core/io/key_script.hpp"

#include <fmt/core.h>

#include "core/run/run.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

Result<void> add_word(std::string_view word, std::vector<Keys>& ticks) {
  const std::size_t star = word.find('*');
  const std::string letters = lower_case(word.substr(0, star));
  if (letters != "-" && (letters.empty() || letters.find_first_not_of("udlrjk") != std::string::npos)) {
    return Error{
        fmt::format("found {}, expected any of U, D, L, R, J and K, or - for no key, as in D*14 UR -*3",
                    in_quotes(word))};
  }
  const auto held = [&](char letter) { return letters.find(letter) != std::string::npos; };
  const auto count = star == std::string_view::npos ? Result<std::int32_t>(1)
                                                    : parse_whole(word.substr(star + 1), 0, max_ticks);
  if (!count) return count.error();
  const std::size_t length = ticks.size() + static_cast<std::size_t>(*count);
  if (length > max_ticks) return Error{"the script is over the limit of 10,000,000 ticks"};
  ticks.resize(length, {held('u'), held('d'), held('l'), held('r'), held('j'), held('k')});
  return {};
}

}  // namespace

Result<std::vector<Keys>> parse_key_script(std::string_view script) {
  constexpr std::string_view separators = " \t\r\n,";
  std::vector<Keys> ticks;
  std::size_t start = script.find_first_not_of(separators);
  for (std::size_t number = 1; start != std::string_view::npos; ++number) {
    const std::size_t end = script.find_first_of(separators, start);
    if (const auto added = add_word(script.substr(start, end - start), ticks); !added) {
      return Error{fmt::format("word {}: {}", number, added.error().message)};
    }
    start = script.find_first_not_of(separators, end);
  }
  return ticks;
}

std::string key_word(Keys keys) {
  if (!keys.any()) return "-";
  std::string word;
  if (keys.up) word += 'U';
  if (keys.down) word += 'D';
  if (keys.left) word += 'L';
  if (keys.right) word += 'R';
  if (keys.jump) word += 'J';
  if (keys.action) word += 'K';
  return word;
}

std::string key_script(std::span<const Keys> keys) {
  std::string script;
  for (std::size_t start = 0, end = 0; start < keys.size(); start = end) {
    while (end < keys.size() && keys[end] == keys[start]) ++end;
    script += (start == 0 ? "" : " ") + key_word(keys[start]);
    if (end - start > 1) script += fmt::format("*{}", end - start);
  }
  return script;
}

}  // namespace shadowbox
