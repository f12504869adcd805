#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "core/geometry/figure.hpp"
#include "core/scene/script_code.hpp"

namespace shadowbox {

/// A script's files, each as it was when it was first asked for, and what must outlast any one run of them.
class Program final : public Script::Code, public std::enable_shared_from_this<Program> {
 public:
  /// Reads the file, and runs none of it.
  explicit Program(const std::string& path);
  /// Of text that is in no file, and so can require nothing.
  explicit Program(ScriptFile text) : main_(std::make_shared<const ScriptFile>(std::move(text))) {}

  std::unique_ptr<Simulation> simulate(std::shared_ptr<const World> world) const override;
  std::vector<std::shared_ptr<const ScriptFile>> files() const override;
  bool mentions(std::string_view word) const override;

  const ScriptFile& main() const { return *main_; }
  /// The file that `require` means by a name.
  Result<const ScriptFile*> module(std::string_view name) const;
  /// Lua cuts a long name short in its messages, and a script may raise any text.
  ScriptError located(ScriptError error) const;

  /// Keeps a function's bytecode, so that a state need only have the hash that this returns.
  std::uint64_t keep_code(std::string code) const;
  /// These three last as long as the program.
  std::string_view kept_code(std::uint64_t hash) const;
  const std::string* pooled(std::string_view text) const;
  const Corners* corners(const Shape& polygon) const;

 private:
  struct Source {
    std::shared_ptr<const ScriptFile> file;
    std::optional<Error> failure;
    /// Without its comments.
    std::string code;
  };

  const Source& read(const std::string& name, const std::string& path) const;

  /// Empty for a script that is built in.
  std::filesystem::path folder_;
  std::shared_ptr<const ScriptFile> main_;
  mutable std::mutex mutex_;
  mutable std::deque<Source> sources_;
  mutable std::map<std::string, bool, std::less<>> mentioned_;
  mutable std::map<std::uint64_t, std::string> codes_;
  mutable std::set<std::string, std::less<>> texts_;
  mutable std::map<std::vector<std::pair<std::int32_t, std::int32_t>>, Corners> corners_;
};

}  // namespace shadowbox
