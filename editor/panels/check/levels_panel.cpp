#include <fmt/core.h>

#include "core/platform/files.hpp"
#include "editor/panels/check/check_panels.hpp"
#include "editor/view/theme.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

/// Where a column starts, as a part of the width. The first holds the level's name.
double column_start(std::size_t column) {
  return column == 0 ? 0 : 0.17 * static_cast<double>(column) + 0.15;
}

void draw_cell_text(Widgets& ui, const Rect& row, std::size_t column, std::size_t last,
                    const std::string& text, Color color) {
  const double start = column_start(column) * row.size().x;
  ui.draw_text(ui.fitted(text, column_start(last + 1) * row.size().x - start - ui.px(12)),
               {row.min.x + start + ui.px(6), row.centre().y}, {0, 0.5}, color);
}

bool is_open(const LevelList::Row& row, const OpenFile& file) {
  if (file.source().empty()) return row.source == std::string(builtin_prefix) + file.title;
  const std::string path = file.map ? file.map->origin.contents.sources[0].string() : file.path.string();
  return row.source == (file.map && file.map->origin.contents.levels.size() > 1
                            ? fmt::format("{}#{}", path, file.map->origin.contents.level + 1)
                            : path);
}

}  // namespace

void levels_panel(Widgets& ui, LevelList& levels, Opener& opener, const OpenFile& file,
                  const Actions& actions) {
  const std::vector<LevelList::Row>& rows = levels.rows();
  if (!levels.running()) {
    actions.button(ui, "check_levels", actions.look("check_levels"));
  } else if (ui.button("cancel", {.text = "Cancel", .icon = icon::close})) {
    levels.cancel();
  }
  const Rect heading{Widgets::last_item().min,
                     Widgets::last_item().min +
                         Point{Widgets::room() - ImGui::GetStyle().ScrollbarSize, Widgets::row_height()}};
  for (std::size_t i = 0; i < brief_headings.size(); ++i)
    draw_cell_text(ui, heading, i + 1, i + 1, capitalised(brief_headings[i]), theme::muted);
  ImGui::BeginChild("rows", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  std::string clicked;
  rows_in_view(rows.size(), Widgets::row_height(), [&](std::size_t number) {
    const LevelList::Row& row = rows[number];
    if (ui.row(fmt::format("level{}", number).c_str(), is_open(row, file),
               {Widgets::room(), Widgets::row_height()}))
      clicked = row.source;
    ui.tip(row.error.empty() ? "Open " + row.source : row.error);
    const Rect area = Widgets::last_item();
    draw_cell_text(ui, area, 0, 0, row.title, theme::text);
    if (!row.answers)
      return draw_cell_text(ui, area, 1, 4,
                            row.error.empty() ? (levels.running() ? "…" : "not checked") : row.error,
                            row.error.empty() ? theme::muted : theme::touching);
    for (std::size_t i = 0; i < row.answers->size(); ++i) {
      const auto& [text, is_good] = (*row.answers)[i];
      draw_cell_text(ui, area, i + 1, i + 1,
                     fmt::format("{}  {}", is_good ? (*is_good ? icon::check : icon::close) : "?", text),
                     is_good ? (*is_good ? theme::apart : theme::fault) : theme::muted);
    }
  });
  ImGui::EndChild();
  if (!clicked.empty()) opener.open(clicked);
}

}  // namespace shadowbox
