#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "editor/document/prompts.hpp"

namespace shadowbox {

/// A page sees only the files that it is handed. This moves them among those that it keeps, opens what they
/// hold, and asks for any that a map or a scene names and that did not come along.
class Arrivals {
 public:
  using Paths = std::vector<std::filesystem::path>;
  using Then = std::function<void()>;

  Arrivals(Prompts& prompts, std::filesystem::path home, std::function<void(bool folder)> choose_files)
      : prompts_(prompts), home_(std::move(home)), choose_files_(std::move(choose_files)) {}

  /// Empties `inbox` into the home folder. The files then go to the dialog that is waiting for some, or else
  /// to `drop`.
  void take(const std::filesystem::path& inbox, const std::function<void(const Paths&)>& drop);
  /// Calls `open` once the files that `source` names are here, or the user goes on without them.
  void complete(const std::string& source, const Then& open);

 private:
  /// A source whose missing files have been asked for.
  struct Waiting {
    std::string source;
    Then open;
  };

  void move_in(const std::filesystem::path& inbox, const std::filesystem::path& folder,
               const std::function<void(const Paths&)>& drop);
  void answer_request(const Paths& brought);
  /// Copies each from the one of the latest arrivals that has its name. Returns whether it found any.
  bool supply(const std::set<std::filesystem::path>& missing) const;

  Prompts& prompts_;
  std::filesystem::path home_;
  std::function<void(bool folder)> choose_files_;
  /// Every file that came last time, where it is now.
  Paths latest_;
  std::optional<Waiting> waiting_;
};

}  // namespace shadowbox
