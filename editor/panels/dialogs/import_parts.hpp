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
                                        theme::slanted_axis, theme::muted,   theme::apart,   theme::white,
                                        theme::y_axis};
static_assert(role_colors.size() == static_cast<std::size_t>(Role::ignore));

// Each fills the current window, and returns whether it changed the draft's options.

/// Every subject of the level, or those at the point that was clicked, each with its role.
bool import_roles(Widgets& ui, const ImportParts& parts);
/// The level as it would be, and the report.
bool import_preview(Widgets& ui, const ImportParts& parts);

/// A square button that shows what an IntGrid value fills of its cell, and offers the other shapes. Returns
/// whether it changed the draft's options.
bool import_shape(Widgets& ui, const ImportParts& parts, const ValueShape& shape);

}  // namespace shadowbox
