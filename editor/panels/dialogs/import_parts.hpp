// The parts of the import dialog.
#pragma once

#include <array>

#include "editor/files/import_draft.hpp"
#include "editor/panels/dialogs/dialogs.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {

struct ImportParts {
  ImportState& state;
  ImportDraft& draft;
  ImageStore& images;
  const Host& host;
};

/// In the order of the roles that make a body.
inline constexpr std::array role_colors{theme::touching,     theme::overlap, theme::overlap, theme::x_axis,
                                        theme::apart,        theme::text,    theme::fault,   theme::touching,
                                        theme::slanted_axis, theme::apart,   theme::white,   theme::y_axis};
static_assert(role_colors.size() == static_cast<std::size_t>(Role::ignore));

/// Calls `row` for those of a long list that are in view.
template <class Row>
void rows_in_view(std::size_t count, double height, Row row) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count), static_cast<float>(height));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) row(static_cast<std::size_t>(i));
  }
  ImGui::PopStyleVar();
}

// Each fills the current window, and returns whether it changed the draft's options.

/// Every subject of the level, or those at the point that was clicked, each with its role.
bool import_roles(Widgets& ui, const ImportParts& parts);
/// The level as it would be, and the report.
bool import_preview(Widgets& ui, const ImportParts& parts);

}  // namespace shadowbox
