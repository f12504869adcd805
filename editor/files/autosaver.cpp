#include "editor/files/autosaver.hpp"

namespace shadowbox {

void Autosaver::drop() {
  if (autosave_) autosave_->discard();
  autosave_.reset();
  revision_.reset();
}

Result<void> Autosaver::keep() {
  const Document& document = editing_.document();
  if (!document.modified()) drop();
  if (!document.modified() || state_.empty() || revision_ == document.revision()) return {};
  if (!autosave_) {
    auto made = Autosave::create(state_);
    if (!made) return made.error();
    autosave_ = *std::move(made);
  }
  if (auto written = autosave_->write(document.scene(), file_); !written) return written;
  revision_ = document.revision();
  return {};
}

}  // namespace shadowbox
