#include "core/sources/link/frame.hpp"

#include <fmt/format.h>

#include "core/io/key_script.hpp"
#include "core/scene/words.hpp"
#include "core/sources/recording/json_scan.hpp"

namespace shadowbox {
namespace {

Error not_a_frame(std::string_view line) {
  return {fmt::format(R"(found {}, expected a frame such as {{"bodies":[…]}})", in_quotes(line))};
}

Result<void> read_frame_bodies(std::string_view list, RecordingSource& source, std::size_t tick) {
  if (list == "{}" || list == "null") return {};
  if (!list.starts_with('[')) return Error{fmt::format("bodies: found {}, expected a list", in_quotes(list))};
  for (std::size_t at = after_spaces(list, 1), count = 0; at + 1 < list.size(); ++count) {
    const std::size_t end = end_of_value(list, at);
    const std::string_view body = list.substr(at, end - at);
    const auto taken = body.starts_with('{') && end < list.size() ? source.reader().take_object(body, tick)
                                                                  : Error{"expected an object"};
    if (!taken)
      return Error{
          fmt::format("in bodies[{}], which is {}, {}", count, in_quotes(body), taken.error().message)};
    at = after_spaces(list, end);
    if (list[at] == ',') at = after_spaces(list, at + 1);
  }
  return {};
}

}  // namespace

Result<FrameOutcome> read_frame(std::string_view line, RecordingSource* source, std::size_t tick,
                                Keys keys) try {
  FrameOutcome outcome;
  std::optional<std::string_view> bodies;
  if (!line.starts_with('{')) return not_a_frame(line);
  std::size_t at = after_spaces(line, 1);
  while (line.substr(at).starts_with('"')) {
    const std::size_t key_end = end_of_value(line, at);
    const std::size_t colon = after_spaces(line, key_end);
    const std::size_t start = after_spaces(line, colon + 1);
    const std::size_t end = end_of_value(line, start);
    if (!line.substr(colon).starts_with(':') || end >= line.size()) return not_a_frame(line);
    const std::string_view key = line.substr(at, key_end - at);
    const std::string_view value = trimmed(line.substr(start, end - start));
    if (key == R"("bodies")") bodies = value;
    if (key == R"("won")" || key == R"("lost")") {
      const auto flag = value == "null" ? false : parse_flag(value);
      if (!flag) return Error{fmt::format("{}: {}", key.substr(1, key.size() - 2), flag.error().message)};
      (key == R"("won")" ? outcome.won : outcome.lost) = *flag;
    }
    at = after_spaces(line, end);
    if (line.substr(at).starts_with(',')) at = after_spaces(line, at + 1);
  }
  if (line.substr(at) != "}" || !(bodies || outcome.won || outcome.lost)) return not_a_frame(line);
  if (source == nullptr) return outcome;

  if (const auto read = read_frame_bodies(bodies.value_or("{}"), *source, tick); !read) return read.error();
  const std::string held = keys.any() ? key_word(keys) : "";
  Row last;
  last.set(Column::tick, static_cast<double>(tick));
  if (keys.any()) last.set(Column::keys, held);
  if (outcome.won) last.set(Column::won, 1);
  if (outcome.lost) last.set(Column::lost, 1);
  source->tracker().take(last);
  source->tracker().finish();
  return outcome;
} catch (const std::length_error& limit) {
  return Error{limit.what()};
}

}  // namespace shadowbox
