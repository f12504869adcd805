#include "editor/panels/debug/debug_panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace shadowbox {
namespace {

std::string comparison(const WhatIf& what_if, const Cursor& cursor, bool working) {
  const PinnedRun& pinned = *what_if.ghost();
  const bool is_trial = what_if.pinned() != nullptr;
  if (is_trial && what_if.summary().empty())
    return fmt::format("Drag any value on the left{}. The same keys are played again at once.",
                       cursor.abilities().can_be_edited ? ", or drag a body to move its start" : "");
  const std::string changes = is_trial ? capitalised(what_if.summary()) : "The same keys were played again";
  if (const auto parting = pinned.parting()) {
    const std::string here = cursor.phase() ? "" : pinned.state_difference(cursor.now());
    return fmt::format("{}. The runs diverge at tick {}. Dashed: the {} run.{}", changes, *parting,
                       is_trial ? "pinned" : "old", here.empty() ? "" : " Here: " + here + ".");
  }
  if (working) return fmt::format("{}. The same up to tick {} so far…", changes, cursor.run().computed());
  return fmt::format("{}. Every position is the same on all {}.", changes,
                     counted(std::min(cursor.run().length(), pinned.run().length()), "tick"));
}

}  // namespace

void what_if_banner(Widgets& ui, WhatIf& what_if, Playback& playback, bool working) {
  if (what_if.ghost() == nullptr) return;
  const bool is_trial = what_if.pinned() != nullptr;
  const Widgets::Scope scope(ui, "what_if");
  const auto parting = what_if.ghost()->parting();
  const Button go{.text = "Go there",
                  .tip = "Go to the first tick on which the runs differ",
                  .enabled = parting.has_value()};
  const Button keep{.text = "Keep", .tip = "Go on with these changes"};
  const Button discard{.text = is_trial ? "Discard" : "Close",
                       .tip = is_trial ? "Go back to the pinned run" : "Hide the old run"};
  const double buttons_width =
      ui.width_of(go) + (is_trial ? ui.width_of(keep) + ui.px(6) : 0) + ui.width_of(discard) + ui.px(12);

  // Its height is fixed, which keeps the field still under a text that keeps changing.
  const Point corner = Widgets::cursor();
  const Point padding{ui.px(12), ui.px(7)};
  const Rect area{
      corner, corner + Point{Widgets::room(), 2 * ui.measure("", Type::small).y + ui.px(19) + 2 * padding.y}};
  Widgets::fill(area, theme::chosen);
  Widgets::fill({{area.min.x, area.max.y - 1}, area.max}, theme::line);
  ui.draw_text(is_trial ? "What if…" : what_if.ghost_cause(), corner + padding, {}, theme::text,
               Type::strong);
  ImGui::PushClipRect(to_imgui(area.min), to_imgui(area.max - Point{0, padding.y - 2}), true);
  ui.draw_text(comparison(what_if, playback.cursor(), working), corner + padding + Point{0, ui.px(19)}, {},
               theme::faded(theme::text, 0.8), Type::small,
               std::max(area.size().x - 2 * padding.x - buttons_width, ui.px(60)));
  ImGui::PopClipRect();

  ImGui::SetCursorScreenPos(to_imgui(
      rounded({area.max.x - buttons_width - ui.px(2), area.centre().y - Widgets::row_height() / 2})));
  if (ui.button("parting", go)) playback.seek(parting.value_or(0));
  ImGui::SameLine();
  if (is_trial && ui.button("keep", keep)) what_if.end(true);
  if (is_trial) ImGui::SameLine();
  if (ui.button("discard", discard)) is_trial ? what_if.end(false) : what_if.drop_ghost();
  ImGui::SetCursorScreenPos(to_imgui(Point{area.min.x, std::round(area.max.y)}));
}

}  // namespace shadowbox
