#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "editor/document/prompts.hpp"

namespace shadowbox {

/// In the home folder. It has the scripts and images that came in links.
inline constexpr std::string_view links_folder = "links";

/// A page sees only the files that it is handed. This moves them among those that it keeps, opens what they
/// hold, and asks for any that a map or a scene names and that did not come along.
class Arrivals {
 public:
  using Paths = std::vector<std::filesystem::path>;
  using Then = std::function<void()>;

  Arrivals(Prompts& prompts, std::filesystem::path home, std::function<void(bool folder)> choose_files,
           std::function<std::set<std::string>()> files_in_use)
      : prompts_(prompts),
        home_(std::move(home)),
        choose_files_(std::move(choose_files)),
        files_in_use_(std::move(files_in_use)) {}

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
  void finish(const Then& open);
  /// Gives each file that is missing the content of the latest arrival of its name. One that is there takes
  /// only a version with which the user has just replaced another. Returns whether any has changed.
  bool supply(const std::set<std::string>& named) const;

  Prompts& prompts_;
  std::filesystem::path home_;
  std::function<void(bool folder)> choose_files_;
  /// By the open scene.
  std::function<std::set<std::string>()> files_in_use_;
  /// Every file that came last time, where it is now, until something has been opened.
  Paths latest_;
  /// Those of them that replaced another version.
  Paths replaced_;
  std::optional<Waiting> waiting_;
};

}  // namespace shadowbox
