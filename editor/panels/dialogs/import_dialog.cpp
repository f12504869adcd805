// Where the user says what a map's parts become, and sees the result before taking it.

#include "core/rules/rulesets.hpp"
#include "core/scene/models.hpp"
#include "core/scene/speeds.hpp"
#include "core/scene/words.hpp"
#include "editor/files/import_choices.hpp"
#include "editor/panels/dialogs/import_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <tuple>

namespace shadowbox {
namespace {

class ImportDialog {
 public:
  ImportDialog(Widgets& ui, Prompts& prompts, const ImportParts& parts)
      : prompts_(prompts),
        parts_(parts),
        ui_(ui),
        draft_(parts.draft),
        contents_(draft_.opened.map->contents),
        state_(parts.state) {}

  void show() {
    const bool list_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId) || ImGuiPort::typing();
    const bool appearing = ImGui::IsWindowAppearing();
    if (appearing) state_ = {};
    ui_.text("Import " + draft_.opened.title, theme::text, Type::strong);
    const double height = ImGui::GetContentRegionAvail().y -
                          (contents_.has_rules ? 1 : 2) * (Widgets::row_height() + ui_.px(6)) - ui_.px(8);
    const double width = Widgets::room();
    if (contents_.levels.size() > 1)
      column("levels", "Level", {std::min(ui_.px(200), width * 0.2), height}, theme::backdrop,
             [&] { levels(); });
    if (!contents_.subjects.empty())
      column("roles",
             state_.picked ? "What is at the point clicked" : "What becomes what. Or click in the preview",
             {std::min(ui_.px(370), width * 0.38), height}, {0, 0, 0, 0},
             [&] { changed_ = import_roles(ui_, parts_) || changed_; });
    ImGui::BeginChild("result", to_imgui(Point{0, height}));
    changed_ = import_preview(ui_, parts_) || changed_;
    ImGui::EndChild();
    Widgets::space({0, ui_.px(2)});
    rules_row();
    if (!contents_.has_rules) player_row();
    Widgets::align_right(ui_.px(2 * 90 + 6));
    const bool accepted = ui_.button(
        "accept", {.text = "Import", .lit = true, .enabled = draft_.error.empty(), .width = ui_.px(90)});
    ImGui::SameLine();
    const bool cancelled = ui_.button("cancel", {.text = "Cancel", .width = ui_.px(90)});

    const int step = list_open ? 0 : (ui_.pressed(key::down) ? 1 : 0) - (ui_.pressed(key::up) ? 1 : 0);
    if (const std::size_t level = chosen_level() + static_cast<std::size_t>(step);
        step != 0 && level < contents_.levels.size())
      choose_level(level);
    if (changed_) return draft_.refresh();
    if (cancelled || (ui_.pressed(key::escape) && !list_open)) return prompts_.import.reset();
    if (!draft_.error.empty() || !(accepted || (ui_.pressed(key::enter) && !list_open))) return;
    prompts_.import.reset();
    draft_.take(std::move(draft_.opened),
                state_.shares && !contents_.has_rules && has_choices(draft_.options));
  }

 private:
  template <class Content>
  void column(const char* id, std::string_view title, Point size, Color ground, Content content) {
    ImGui::BeginGroup();
    const double top = Widgets::cursor().y;
    ui_.text(title, theme::muted);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(ground));
    ImGui::BeginChild(id, to_imgui(Point{size.x, size.y - (Widgets::cursor().y - top)}));
    ImGui::PopStyleColor();
    content();
    ImGui::EndChild();
    ImGui::EndGroup();
    ImGui::SameLine(0, static_cast<float>(ui_.px(12)));
  }

  /// A level that cannot be imported stays chosen, beside the reason.
  std::size_t chosen_level() const { return state_.level.value_or(contents_.level); }

  void choose_level(std::size_t level) {
    state_.level = level;
    state_.picked.reset();
    state_.preview.reset();
    draft_.options.player_place.reset();
    draft_.options.level = std::to_string(level + 1);
    changed_ = true;
  }

  void levels() {
    const double height = Widgets::row_height();
    const double top = static_cast<double>(chosen_level()) * height;
    if (std::exchange(state_.revealed, chosen_level()) != chosen_level())
      ImGui::SetScrollY(static_cast<float>(
          std::min(std::max<double>(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight()), top)));
    rows_in_view(contents_.levels.size(), height, [&](std::size_t i) {
      const std::string number = std::to_string(i + 1);
      if (ui_.row(("level" + number).c_str(), i == chosen_level(), {Widgets::room(), height}))
        choose_level(i);
      const Rect area = Widgets::last_item();
      const std::string name = contents_.levels[i] == number ? "Level " + number : contents_.levels[i];
      const std::string shown = ui_.fitted(name, area.size().x - ui_.px(44));
      if (shown != name) ui_.tip(name);
      ui_.draw_text(number, {area.min.x + ui_.px(30), area.centre().y}, {1, 0.5}, theme::muted, Type::small);
      ui_.draw_text(shown, {area.min.x + ui_.px(38), area.centre().y}, {0, 0.5}, theme::text);
    });
  }

  void rules_row() {
    const Rules& rules = draft_.opened.file.scene.rules;
    if (contents_.has_rules)
      return ui_.text(contents_.subjects.empty() ? "Sokoban rules: a cell a step, and one crate at a time"
                                                 : "The rules are the file's own",
                      theme::muted);
    ui_.text("Rules");
    for (const auto& [model, id, label] : {std::tuple{Model::swept, "top_down", "Top-down"},
                                           {Model::platformer, "platformer", "Platformer"}}) {
      ImGui::SameLine();
      if (!ui_.button(id, {.text = label,
                           .tip = "Scaled to the player's size. Every rule can be tuned afterwards.",
                           .lit = rules.model == model}))
        continue;
      draft_.options.model = model;
      changed_ = true;
    }
    ImGui::SameLine();
    const std::string jump = fmt::format(", jump {} px/tick, gravity {} px/tick²",
                                         fine_text(rules.jump.fine()), fine_text(rules.gravity.fine()));
    ui_.text(ui_.fitted(fmt::format("Step {} px{}", fine_text(rules.step.fine()),
                                    traits_of(rules.model).jumps ? jump : ""),
                        Widgets::room()),
             theme::muted);
  }

  void player_row() {
    const std::vector<Body>& bodies = draft_.opened.file.scene.bodies;
    Vec2 size = std::ranges::find(bodies, Kind::player, &Body::kind)->shape.bounds().size();
    ui_.text("Player");
    for (const Axis axis : both_axes) {
      ImGui::SameLine();
      const auto side = ui_.number(axis == Axis::x ? "width" : "height", size[axis],
                                   {.min = 1, .max = 10'000, .axis = axis, .width = ui_.px(84)});
      ui_.tip("The size of the player's collision box");
      if (!side || *side == size[axis]) continue;
      size[axis] = *side;
      draft_.options.player_size = size;
      changed_ = true;
    }
    ImGui::SameLine();
    if (ui_.button("place", {.text = "Place",
                             .tip = "Then click in the preview where the player starts",
                             .lit = state_.places_player}))
      state_.places_player = !state_.places_player;
    if (!has_choices(draft_.options)) return;
    ImGui::SameLine(0, static_cast<float>(ui_.px(24)));
    if (ui_.checkbox("share", "Keep for all of this game's maps", state_.shares))
      state_.shares = !state_.shares;
    ui_.tip("Import writes these choices to " +
            (contents_.project.empty() ? draft_.opened.map->path.parent_path() / project_file_name
                                       : contents_.project)
                .string());
  }

  Prompts& prompts_;
  ImportParts parts_;
  Widgets& ui_;
  ImportDraft& draft_;
  const MapContents& contents_;
  ImportState& state_;
  bool changed_ = false;
};

}  // namespace

void import_dialog(Widgets& ui, ImportState& state, Prompts& prompts, ImageStore& images, const Host& host) {
  const Widgets::Scope scope(ui, "import");
  if (const std::shared_ptr<ImportDraft> draft = prompts.import)
    ImportDialog(ui, prompts, {state, *draft, images, host}).show();
}

}  // namespace shadowbox
