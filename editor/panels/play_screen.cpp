#include "editor/panels/play_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace shadowbox {
namespace {

void plate(Widgets& ui, std::string_view words, Point at, Point anchor, Color color = theme::text,
           double share = 0.6) {
  const double wrap = ImGui::GetIO().DisplaySize.x * share;
  const Point size = ui.measure(words, Type::body, wrap) + Point{ui.px(20), ui.px(10)};
  const Point corner = at - Point{size.x * anchor.x, size.y * anchor.y};
  Widgets::fill({corner, corner + size}, theme::faded(theme::backdrop, 0.78), ui.px(6));
  ui.draw_text(words, corner + size * 0.5, {0.5, 0.5}, color, Type::body, wrap);
}

std::string key_hints(const PlayParts& parts) {
  const World& world = *parts.playback.cursor().now().world;
  const bool jumps = world.traits().jumps;
  const char* extra = world.parts().has_ladders() ? "     Up and Down climb"
                                                  : (world.rules().drop_through ? "     Down drops" : "");
  return fmt::format("{}{}     R restarts     Hold Backspace to rewind     Esc {}",
                     jumps ? "Left and Right run     Space jumps"
                           : (parts.playback.cursor().abilities().keys.action
                                  ? "Arrows or WASD     Space or J is jump     K is action"
                                  : "Arrows or WASD move"),
                     jumps ? extra : "", parts.play_only ? "quits" : "goes back");
}

std::string pickups_text(const Snapshot& now) {
  const std::size_t count = now.world->parts().pickups().size();
  return count == 0 ? "" : fmt::format("{} of {}", now.pickups_taken(), counted(count, "pickup"));
}

void banner_buttons(Widgets& ui, const PlayParts& parts, Point middle, bool won) {
  std::vector<const Action*> offered{&parts.actions["restart"], &parts.actions["leave_play"]};
  if (won && parts.actions.look("next_level").enabled)
    offered.insert(offered.begin(), &parts.actions["next_level"]);
  const double width = ui.px(170);
  ImGui::SetCursorScreenPos(to_imgui(rounded(
      {middle.x - static_cast<double>(offered.size()) * (width + ui.px(6)) / 2, middle.y + ui.px(26)})));
  for (const Action* each : offered) {
    parts.actions.button(ui, each->id,
                         {.text = fmt::format("{}  ({})", each->label, each->shortcut.text()),
                          .lit = each == offered[0],
                          .width = width});
    ImGui::SameLine();
  }
}

/// It keeps to the half of the screen that the player is not in, so that the cause can be seen.
void loss_banner(Widgets& ui, const PlayParts& parts, Point screen) {
  const Widgets::Scope scope(ui, "lost");
  const Snapshot& now = parts.playback.cursor().now();
  const bool is_low = now.placed(now.world->player()).position.y > now.world->field().max.y / 3;
  const Point middle{screen.x / 2, is_low ? ui.px(160) : screen.y - ui.px(110)};
  Widgets::fill({{0, middle.y - ui.px(78)}, {screen.x, middle.y + ui.px(78)}},
                theme::faded(theme::backdrop, 0.88));
  ui.draw_text("You lose", middle - Point{0, ui.px(42)}, {0.5, 0.5}, theme::fault, Type::banner);
  ui.draw_text(
      ui.fitted(capitalised(parts.playback.cause_of_loss()) + ". Space restarts too, and Backspace rewinds.",
                screen.x - ui.px(20)),
      middle - Point{0, ui.px(6)}, {0.5, 0.5}, theme::text);
  banner_buttons(ui, parts, middle, false);
}

void win_banner(Widgets& ui, const PlayParts& parts, Point screen) {
  const Widgets::Scope scope(ui, "won");
  const Tick ticks = parts.playback.cursor().tick();
  const Point middle = screen * 0.5;
  Widgets::fill({{0, middle.y - ui.px(78)}, {screen.x, middle.y + ui.px(78)}},
                theme::faded(theme::backdrop, 0.88));
  ui.draw_text("You win!", middle - Point{0, ui.px(42)}, {0.5, 0.5}, theme::apart, Type::banner);
  const double seconds = static_cast<double>(ticks) / parts.scene.rules.tick_rate;
  // Where nothing moves by itself, waiting is free, and moves are what a solution is measured in.
  const Timeline& timeline = parts.playback.timeline();
  const bool counts_moves = !timeline.start()->traits().jumps && timeline.start()->drifters().empty() &&
                            timeline.start()->parts().teams().empty();
  const auto moves = static_cast<std::size_t>(
      std::ranges::count_if(std::span(timeline.log().keys).first(ticks), &Keys::any));
  const std::string held = counts_moves && moves < ticks ? fmt::format(" ({} with a key held)", moves) : "";
  const std::string pickups = pickups_text(parts.playback.cursor().now());
  ui.draw_text(fmt::format("in {}{}, {:.1f} s{}", counted(ticks, "tick"), held, seconds,
                           pickups.empty() ? "" : ", with " + pickups),
               middle - Point{0, ui.px(6)}, {0.5, 0.5}, theme::text);

  banner_buttons(ui, parts, middle, true);
}

}  // namespace

void play_screen(Widgets& ui, const PlayParts& parts) {
  const Point screen = to_point(ImGui::GetIO().DisplaySize);
  const Tick tick = parts.playback.cursor().tick();
  const double margin = ui.px(10);
  plate(ui, counted(tick, "tick") + (parts.playback.rewinding() ? ", rewinding" : ""),
        {screen.x - margin, margin}, {1, 0});
  if (const std::string pickups = pickups_text(parts.playback.cursor().now()); !pickups.empty())
    plate(ui, fmt::format("{}  {}", row_of(Kind::pickup).icon, pickups),
          {screen.x - margin, margin + ui.px(32)}, {1, 0}, theme::touching);
  if (!parts.prompts.notice.empty() && parts.prompts.notice_is_warning)
    plate(ui, parts.prompts.notice, {margin, margin}, {}, theme::touching);
  if (parts.playback.is_over() && !parts.playback.rewinding())
    return (parts.playback.timeline().won(tick) ? win_banner : loss_banner)(ui, parts, screen);

  // The words stay until the first key, and a moment longer.
  constexpr double lingers = 2;
  double& seconds = parts.seconds;
  seconds = parts.playback.ready() ? 0 : seconds + std::min(ImGui::GetIO().DeltaTime, 0.2F);
  if (seconds > lingers) return;
  const About& about = parts.scene.about;
  const std::string title = about.name + (about.name.empty() || about.note.empty() ? "" : ". ") + about.note;
  if (!title.empty()) plate(ui, title, {screen.x / 2, margin}, {0.5, 0});
  plate(ui, key_hints(parts), {screen.x / 2, screen.y - margin}, {0.5, 1}, theme::text, 0.95);
}

}  // namespace shadowbox
