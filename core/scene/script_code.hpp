// What the rest of the program knows of a script, which takes no Lua.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <shadowbox/result.hpp>
#include <shadowbox/scene.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/platform/file_stamp.hpp"
#include "core/scene/parameters.hpp"

namespace shadowbox {

class Simulation;
class World;

/// A number or a switch that a script declares.
struct ScriptParameter {
  enum class Type : std::uint8_t { whole, real, flag };

  std::string name;
  std::string unit;
  std::string help;
  Type type = Type::real;
  double usual = 0;
  std::optional<double> min;
  std::optional<double> max;

  /// The error says what was found and what was expected.
  Result<double> parse(std::string_view text) const;
  /// As JSON.
  std::string text(double value) const;
  /// What the rules give it, or else its default.
  Result<double> value_in(const Rules& rules) const;
  void set(Rules& rules, double value) const;
};

struct SourceLine {
  /// From the script's folder.
  std::string file;
  /// From 1. It is 0 where no line is to blame.
  std::int32_t line = 0;

  auto operator<=>(const SourceLine&) const = default;  // NOLINT(modernize-use-nullptr): its 0 is no pointer
};

struct ScriptError {
  SourceLine where;
  std::string cause;

  /// "kick.lua:12: ...".
  std::string text() const;
};

struct ScriptFile {
  /// From the script's folder.
  std::string name;
  std::string path;
  FileStamp stamp;
  std::string text;
};

/// A script as it was read at one time. Threads may share it. `core/sources/script` makes them.
struct Script::Code {
  virtual ~Code() = default;

  virtual std::unique_ptr<Simulation> simulate(std::shared_ptr<const World> world) const = 0;
  /// The script, and those that it has required so far.
  virtual std::vector<std::shared_ptr<const ScriptFile>> files() const = 0;
  /// Whether any of them has this word, outside its comments.
  virtual bool mentions(std::string_view word) const = 0;
  /// Null when there is none.
  const ScriptParameter* find(std::string_view name) const;

  /// In the order of the source.
  std::vector<ScriptParameter> parameters;
  /// Why it cannot be played.
  std::optional<ScriptError> failure;
};

using ScriptLoader = std::function<Script(const std::string& path)>;

/// Whether these rules play by their script.
bool is_scripted(const Rules& rules);
/// Whether they do, and it has this word.
bool script_mentions(const Rules& rules, std::string_view word);
/// Whether the model reads a rule, or the script may.
bool is_read(const Parameter& rule, const Rules& rules);

}  // namespace shadowbox
