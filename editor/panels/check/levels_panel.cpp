#include <fmt/format.h>

#include "core/platform/files.hpp"
#include "core/scene/words.hpp"
#include "editor/panels/check/check_panels.hpp"
#include "editor/view/theme.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

/// The level's name has the first column, and the answers the next four. A last one names the guesses, if any
/// level has some.
class LevelColumns {
 public:
  static constexpr std::size_t guessed = 5;

  explicit LevelColumns(const std::vector<LevelList::Row>& rows)
      : has_guesses_(std::ranges::any_of(rows, [](const auto& row) { return !row.guessed.empty(); })) {}

  bool has_guesses() const { return has_guesses_; }

  void draw(Widgets& ui, const Rect& row, std::size_t first, std::size_t last, const std::string& text,
            Color color) const {
    const double left = start(first) * row.size().x;
    ui.draw_text(ui.fitted(text, start(last + 1) * row.size().x - left - ui.px(12)),
                 {row.min.x + left + ui.px(6), row.centre().y}, {0, 0.5}, color);
  }

 private:
  /// As a part of the width.
  double start(std::size_t column) const {
    constexpr std::array plain{0.0, 0.32, 0.49, 0.66, 0.83, 1.0, 1.0};
    constexpr std::array with_guesses{0.0, 0.27, 0.38, 0.53, 0.655, 0.81, 1.0};
    return (has_guesses_ ? with_guesses : plain)[column];
  }

  bool has_guesses_;
};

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
  const LevelColumns columns(rows);
  if (columns.has_guesses())
    columns.draw(ui, heading, LevelColumns::guessed, LevelColumns::guessed, "Guessed", theme::muted);
  for (std::size_t i = 0; i < brief_headings.size(); ++i)
    columns.draw(ui, heading, i + 1, i + 1, capitalised(brief_headings[i]), theme::muted);
  ImGui::BeginChild("rows", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  std::string clicked;
  rows_in_view(rows.size(), Widgets::row_height(), [&](std::size_t number) {
    const LevelList::Row& row = rows[number];
    if (ui.row(fmt::format("level{}", number).c_str(), is_open(row, file),
               {Widgets::room(), Widgets::row_height()}))
      clicked = row.source;
    ui.tip(row.error.empty() ? std::string(trimmed(guess_verdict(row.guessed) + " Open " + row.source))
                             : row.error);
    const Rect area = Widgets::last_item();
    columns.draw(ui, area, 0, 0, row.title, theme::text);
    if (!row.answers)
      return columns.draw(ui, area, 1, 4,
                          row.error.empty() ? (levels.running() ? "…" : "not checked") : row.error,
                          row.error.empty() ? theme::muted : theme::touching);
    if (!row.guessed.empty())
      columns.draw(ui, area, LevelColumns::guessed, LevelColumns::guessed,
                   fmt::format("{}", fmt::join(row.guessed, ", ")), theme::touching);
    for (std::size_t i = 0; i < row.answers->size(); ++i) {
      const auto& [text, is_good] = (*row.answers)[i];
      columns.draw(ui, area, i + 1, i + 1,
                   fmt::format("{}  {}", is_good ? (*is_good ? icon::check : icon::close) : "?", text),
                   is_good ? (*is_good ? theme::apart : theme::fault) : theme::muted);
    }
  });
  ImGui::EndChild();
  if (!clicked.empty()) opener.open(clicked);
}

}  // namespace shadowbox
