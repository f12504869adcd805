#pragma once

#include "editor/files/opener.hpp"

namespace shadowbox {

/// Offers the work that crashes left behind.
class Recovery {
 public:
  Recovery(Editing& editing, Debugger& debugger, OpenFile& file, Opener& opener, Saver& saver,
           Autosaver& autosaver, Prompts& prompts)
      : editing_(editing),
        debugger_(debugger),
        file_(file),
        opener_(opener),
        saver_(saver),
        autosaver_(autosaver),
        prompts_(prompts) {}

  /// Each in turn: those of the open file, and then the rest from the newest. Returns whether there are any.
  bool offer_all();
  /// Takes the one in this folder without asking. Returns whether it was there to be taken.
  bool resume(const std::filesystem::path& folder);
  bool has_any() const { return !abandoned().empty(); }
  /// Only those of the open file.
  void offer_for_open_file();

 private:
  std::vector<Autosave> abandoned() const;
  bool is_of_open_file(const Autosave& lost) const;
  void offer(const std::vector<Autosave>& lost, std::size_t place);
  void recover(const Autosave& lost, std::size_t others);

  Editing& editing_;
  Debugger& debugger_;
  OpenFile& file_;
  Opener& opener_;
  Saver& saver_;
  Autosaver& autosaver_;
  Prompts& prompts_;
};

}  // namespace shadowbox
