#include "editor/files/autosaver.hpp"

namespace shadowbox {

void Autosaver::drop() {
  if (autosave_) autosave_->discard();
  autosave_.reset();
  revision_.reset();
}

Result<void> Autosaver::keep() {
  const Document& document = editing_.document();
  const bool is_unsaved = document.modified() || !what_if_.summary().empty();
  if (!is_unsaved) drop();
  if (!is_unsaved || state_.empty()) return {};
  const FollowedMap::Base base = file_.map ? file_.map->base_of(document) : FollowedMap::Base{};
  if (revision_ == editing_.revision() && autosave_->has_map(file_, base)) return {};
  if (!autosave_) {
    auto made = Autosave::create(state_);
    if (!made) return made.error();
    autosave_ = *std::move(made);
  }
  const std::optional<Scene> tried = what_if_.scene_if_kept();
  if (auto written = autosave_->write(tried ? *tried : document.scene(), file_, base); !written)
    return written;
  revision_ = editing_.revision();
  return {};
}

}  // namespace shadowbox
