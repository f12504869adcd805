#include "core/sources/link/link_setup.hpp"

#include <fmt/format.h>

#include "core/scene/settings.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

const ScriptParameter* parameter_set_by(std::string_view setting, const Greeting& game) {
  const std::size_t equals = setting.find('=');
  return equals == std::string_view::npos ? nullptr : game.parameter(trimmed(setting.substr(0, equals)));
}

/// A game that lists no levels may still know one by its name.
Result<std::string> level_asked_for(const std::string& text, const Greeting& game) {
  if (game.levels.empty() || std::ranges::count(game.levels, text) > 0) return text;
  if (const auto number = parse_whole(text, 1, static_cast<std::int32_t>(game.levels.size())))
    return game.levels[static_cast<std::size_t>(*number - 1)];
  const std::vector<std::string_view> names(game.levels.begin(), game.levels.end());
  return Error{fmt::format(
      "--level: found {}, expected a number from 1 to {}, or one of the game's levels, such as {}",
      in_quotes(text), names.size(), in_quotes(nearest_word(text, names)))};
}

Error no_such_parameter(const std::string& setting, const Greeting& game) {
  std::vector<std::string_view> names;
  for (const ScriptParameter& parameter : game.parameters) names.push_back(parameter.name);
  return {fmt::format("{} names no parameter of the game, which has {}", in_quotes(setting),
                      names.empty() ? "none" : listed(names, "and"))};
}

}  // namespace

bool sets_a_parameter(std::string_view setting, const Greeting& game) {
  return parameter_set_by(setting, game) != nullptr;
}

Result<LinkSetup> set_up_link(const LinkRequest& request, const Greeting& game) {
  LinkSetup setup{.launch = request.launch, .recording = request.recording};
  setup.recording.tick_rate = game.tick_rate;
  if (game.tolerance && !request.has_tolerance) setup.recording.tolerance = *game.tolerance;
  if (!request.level.empty()) {
    const auto level = level_asked_for(request.level, game);
    if (!level) return level.error();
    setup.level = *level;
  }
  std::optional<Scene> over;
  if (game.field) over = Scene{.field = {*game.field}, .rules = {.model = Model::platformer}};
  if (request.recording.over) over = *request.recording.over;
  for (const std::string& setting : request.settings) {
    if (const ScriptParameter* parameter = parameter_set_by(setting, game)) {
      const auto value = parameter->parse(std::string_view(setting).substr(setting.find('=') + 1));
      if (!value) return Error{fmt::format("{}: {}", in_quotes(setting), value.error().message)};
      setup.values[parameter->name] = *value;
      continue;
    }
    // A rule such as `jump` would be taken, and would do nothing to the game.
    const std::string key = lower_case(trimmed(std::string_view(setting).substr(0, setting.find('='))));
    if (!over || (key != "pit" && key.find('.') == std::string::npos))
      return no_such_parameter(setting, game);
    if (const auto applied = apply_settings({&setting, 1}, *over); !applied) return applied.error();
  }
  if (over) setup.recording.over = std::make_shared<const Scene>(*std::move(over));
  return setup;
}

Result<std::vector<std::string>> command_words(std::string_view line) {
  std::vector<std::string> words;
  bool is_in_a_word = false;
  char quote = 0;
  for (const char letter : line) {
    if (quote == 0 && (letter == ' ' || letter == '\t')) {
      is_in_a_word = false;
      continue;
    }
    if (!std::exchange(is_in_a_word, true)) words.emplace_back();
    if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) return Error{fmt::format("the quote {} is not closed", quote)};
  if (words.empty()) return Error{"found nothing, expected the command that starts the game"};
  return words;
}

std::string command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    const bool is_plain = !word.empty() && word.find_first_of(" \t'\"") == std::string::npos;
    line += line.empty() ? "" : " ";
    line += is_plain ? "" : "\"";
    for (const char letter : word) line += letter == '"' ? R"("'"'")" : std::string(1, letter);
    line += is_plain ? "" : "\"";
  }
  return line;
}

}  // namespace shadowbox
