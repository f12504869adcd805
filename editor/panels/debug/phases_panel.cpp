#include "core/run/narration.hpp"
#include "editor/panels/debug/debug_panels.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace shadowbox {
namespace {

/// Shows the keys of the next tick, and lets them be chosen.
void key_pad(Widgets& ui, Playback& playback) {
  struct KeyButton {
    const char* id;
    const char* icon;
    Keys key;
    const char* text = "";
  };
  static constexpr std::array pads{KeyButton{"left", icon::arrow_left, {.left = true}},
                                   KeyButton{"up", icon::arrow_up, {.up = true}},
                                   KeyButton{"down", icon::arrow_down, {.down = true}},
                                   KeyButton{"right", icon::arrow_right, {.right = true}},
                                   KeyButton{"jump", "", {.jump = true}, "J"},
                                   KeyButton{"action", "", {.action = true}, "K"}};
  const bool jumps = playback.cursor().abilities().keys.jump;
  const std::span shown = std::span(pads).first(jumps ? 6 : 4);
  const Keys next = playback.next_keys();
  const bool recorded = playback.cursor().in_past() && !playback.chosen.any();
  ui.text(recorded ? (jumps ? "As recorded" : "Next tick, as recorded") : "Next tick holds", theme::muted);
  Widgets::align_right(static_cast<double>(shown.size()) * (ui.width_of({}) + ui.px(3)) - ui.px(3));
  for (const KeyButton& pad : shown) {
    if (pad.key != pads[0].key) ImGui::SameLine(0, static_cast<float>(ui.px(3)));
    const std::string tip =
        fmt::format("Hold {} on the next ticks. While paused, its key switches this too", pad.id);
    if (ui.button(pad.id, {.text = pad.text,
                           .icon = pad.icon,
                           .tip = tip,
                           .lit = (next | pad.key) == next,
                           .width = ui.width_of({})}))
      playback.chosen = playback.chosen ^ pad.key;
  }
}

class PhaseList {
 public:
  PhaseList(Widgets& ui, const Cursor& cursor)
      : ui_(ui), record_(*cursor.record()), current_(cursor.phase()) {}

  std::optional<std::size_t> hovered() const { return hovered_; }

  /// Returns the phase that was clicked.
  std::optional<std::size_t> show(RevealedPhase& revealed) {
    // Lines differ in height, so a very long tick is shown as a stretch round the cursor.
    constexpr std::size_t most = 150;
    const std::size_t count = record_.log.phases.size();
    const std::size_t first =
        count <= most ? 0 : std::min(std::max(current_.value_or(0), most / 2) - most / 2, count - most);
    const std::size_t end = std::min(first + most, count);
    // A scroll bar that appears wraps the lines anew, so the list's length counts too.
    const RevealedPhase wanted{record_.tick(), current_, ImGui::GetScrollMaxY()};
    const bool reveal = std::exchange(revealed, wanted) != wanted;
    std::optional<std::size_t> clicked;
    if (first > 0) ui_.text(counted(first, "earlier phase"), theme::muted, Type::small);
    for (std::size_t i = first; i < end; ++i) {
      if (line(i)) clicked = i;
      if (reveal && current_ == i) scroll_to_last_item();
    }
    if (end < count)
      ui_.text(counted(count - end, "later phase") + "; step on to see them", theme::muted, Type::small);
    return clicked;
  }

 private:
  static void scroll_to_last_item() {
    const Rect item = Widgets::last_item();
    const double top = ImGui::GetWindowPos().y;
    if (item.min.y < top || item.max.y + Widgets::row_height() > top + ImGui::GetWindowHeight())
      ImGui::SetScrollHereY();
  }

  std::string faults_in(std::size_t index) const {
    std::string faults;
    for (const Event& event : record_.log.events) {
      if (event.phase != index || !is_fault(event.kind)) continue;
      faults += fmt::format("{}{}  {}", faults.empty() ? "" : "\n", icon::warning,
                            event_text(event, record_.world().scene()));
    }
    return faults;
  }

  bool line(std::size_t index) {
    const Phase& phase = record_.log.phases[index];
    const std::string title = ui_.fitted(phase_title(phase), ui_.px(130), Type::strong);
    const std::string text = phase_text(phase, record_);
    const std::string faults = faults_in(index);
    const double column = std::max(std::min(ui_.px(104), Widgets::room() * 0.38),
                                   ui_.measure(title, Type::strong).x + ui_.px(14));
    const double wrap = std::max(Widgets::room() - column - ui_.px(4), ui_.px(40));
    const double text_height = ui_.measure(text, Type::body, wrap).y;
    const double height =
        text_height + (faults.empty() ? 0 : ui_.measure(faults, Type::body, wrap).y) + ui_.px(7);
    const bool current = current_ == index;
    const bool clicked = ui_.row(std::to_string(index).c_str(), current, {Widgets::room(), height});
    if (ImGui::IsItemHovered()) hovered_ = index;
    const Point corner = Widgets::last_item().min + Point{ui_.px(7), ui_.px(3.5)};
    const Color color = current_ && index > *current_ ? theme::muted : theme::text;
    ui_.draw_text(title, corner, {}, color, current ? Type::strong : Type::body);
    ui_.draw_text(text, corner + Point{column - ui_.px(7), 0}, {}, color, Type::body, wrap);
    ui_.draw_text(faults, corner + Point{column - ui_.px(7), text_height}, {}, theme::fault, Type::body,
                  wrap);
    return clicked;
  }

  Widgets& ui_;
  const TickRecord& record_;
  std::optional<std::size_t> current_;
  std::optional<std::size_t> hovered_;
};

}  // namespace

void phases_panel(Widgets& ui, Playback& playback, OnShow& shown, RevealedPhase& revealed) {
  const Widgets::Scope scope(ui, "phases");
  const Tick tick = shown.cursor().tick();
  shown.hovered_phase.reset();
  const bool is_steered = shown.cursor().abilities().can_be_steered;
  if (is_steered) key_pad(ui, playback);
  const std::string reason = playback.halt_reason();
  ui.draw_text(tick == 0 ? "THE START" : fmt::format("TICK {}", tick), Widgets::cursor() + Point{0, ui.px(2)},
               {}, theme::muted, Type::heading);
  ImGui::Indent(static_cast<float>(ui.px(72)));
  ui.paragraph(reason.empty() ? "" : "Stopped: " + reason, theme::accent_bright);
  ImGui::Unindent(static_cast<float>(ui.px(72)));
  if (tick == 0)
    return ui.paragraph(
        !is_steered
            ? "Each tick's rows are listed here, by their phases."
            : "Each tick's phases are listed here. Choose keys above and press Phase to go through one.",
        theme::muted, Type::body);

  constexpr std::size_t many_movers = 200;  // Listing a tick's phases would take longer than playing it.
  if (playback.running() && !playback.slow_motion && shown.snapshot().world->movers().size() > many_movers)
    return ui.paragraph("Pause to see this tick's phases.", theme::muted, Type::body);
  ImGui::BeginChild("list");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  PhaseList list(ui, shown.cursor());
  const auto clicked = list.show(revealed);
  if (!playback.running()) shown.hovered_phase = list.hovered();
  ImGui::PopStyleVar();
  ImGui::EndChild();
  if (clicked) playback.go_to_phase(clicked);
}

}  // namespace shadowbox
