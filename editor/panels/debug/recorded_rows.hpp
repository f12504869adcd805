// What the panels of a recording and of a linked game share.
#pragma once

#include "editor/debugger/recording_viewer.hpp"
#include "editor/view/field_view.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

struct RecordedRowParts {
  Playback& playback;
  Selection& selection;
  FieldView& view;
  Prompts& prompts;
  /// Puts a scene or a map under the run.
  std::function<void(const std::string&)> lay_over;
};

void recorded_faults(Widgets& ui, const RecordedRowParts& parts, const RecordedRun& run);
/// How the game counts, with a button for a layout that would fit better. Returns the options if they were
/// changed.
std::optional<RecordingOptions> layout_rows(Widgets& ui, const RecordedRowParts& parts,
                                            const RecordingOptions& old, const std::optional<Layout>& offer,
                                            const std::filesystem::path& folder);
void recorded_bodies(Widgets& ui, const RecordedRowParts& parts);

}  // namespace shadowbox
