#pragma once

#include "editor/shell/editor_frame.hpp"

namespace shadowbox {

/// For tests that drive the real window or page: the editor's state, and where its controls are. It is no
/// part of the stable interface.
std::string report_json(const EditorFrame& ui, std::size_t frames);

/// If SHADOWBOX_REPORT names a file, each frame rewrites it with that.
class Report {
 public:
  Report();
  void write(const EditorFrame& ui);

 private:
  std::string path_;
  std::size_t frames_ = 0;
};

}  // namespace shadowbox
