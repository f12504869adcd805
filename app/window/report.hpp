#pragma once

#include "editor/shell/editor_frame.hpp"

namespace shadowbox {

/// For tests that drive the real window: if SHADOWBOX_REPORT names a file, each frame rewrites it with the
/// editor's state and where its controls are. Its content is no part of the stable interface.
class Report {
 public:
  Report();
  void write(EditorFrame& ui);

 private:
  std::string path_;
  std::size_t frames_ = 0;
};

}  // namespace shadowbox
