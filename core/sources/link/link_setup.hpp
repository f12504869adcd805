#pragma once

#include "core/sources/link/connection.hpp"
#include "core/sources/recording/tracker.hpp"

namespace shadowbox {

/// What the user asks of a game, before it has said what it has.
struct LinkRequest {
  Launch launch;
  /// By its name, or its number from 1. Empty for the game's own choice.
  std::string level;
  /// `KEY=VALUE`, for a parameter of the game, or else for the scene that it is laid over.
  std::vector<std::string> settings;
  RecordingOptions recording;
  /// The user chose the tolerance, so the game's own is not used.
  bool has_tolerance = false;
};

/// The same once it has.
struct LinkSetup {
  Launch launch;
  std::optional<std::string> level;
  ParameterValues values;
  RecordingOptions recording;
};

/// Whether a `KEY=VALUE` names one of the game's parameters.
bool sets_a_parameter(std::string_view setting, const Greeting& game);
Result<LinkSetup> set_up_link(const LinkRequest& request, const Greeting& game);

/// The words of a command as it is typed. Quotes keep spaces, and nothing else is special.
Result<std::vector<std::string>> command_words(std::string_view line);
std::string command_line(const std::vector<std::string>& words);

}  // namespace shadowbox
