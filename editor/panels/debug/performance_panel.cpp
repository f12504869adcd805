#include "core/search/proofs.hpp"
#include "editor/panels/debug/debug_panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace shadowbox {
namespace {

std::string milliseconds(double seconds) {
  return fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 2 : 1);
}

/// A name, a bar that is filled this far, and a value.
void bar_row(Widgets& ui, const char* id, std::string_view name, std::string_view help, double share,
             const std::string& value) {
  ImGui::InvisibleButton(id, to_imgui(Point{std::max(Widgets::room(), 1.0), ui.px(17)}));
  ui.mark(id);
  ui.tip(help);
  const Rect row = Widgets::last_item();
  const Rect bar{{row.min.x + ui.px(92), row.min.y + ui.px(1)}, row.max - Point{0, ui.px(1)}};
  ui.draw_text(name, {row.min.x, row.centre().y}, {0, 0.5}, theme::text);
  Widgets::fill(bar, theme::groove, ui.px(3));
  Widgets::fill({bar.min, {bar.min.x + bar.size().x * std::clamp(share, 0.0, 1.0), bar.max.y}}, theme::accent,
                ui.px(3));
  ui.draw_text(value, {bar.max.x - ui.px(6), bar.centre().y}, {1, 0.5}, theme::text, Type::small);
}

void frame_column(Widgets& ui, const PerformanceParts& parts) {
  const FrameTimes& times = parts.times;
  const double total = times.run + times.panels + times.picture + times.drawing;
  ui.text("A frame: " + milliseconds(total), theme::text, Type::strong);
  const auto row = [&](const char* id, const char* name, const char* help, double seconds) {
    bar_row(ui, id, name, help, seconds / std::max(total, 1.0 / 60), milliseconds(seconds));
  };
  row("run", "Ticks",
      "Playing and recording this frame's ticks. A full bar is a sixtieth of a second, or the whole frame",
      times.run);
  row("panels", "Panels", "The panels, and any edit made through them", times.panels);
  row("picture", "Picture", "Finding the bodies in view, and listing what to draw", times.picture);
  row("drawing", "OpenGL", "Handing that to the graphics driver, which may do its own work later",
      times.drawing);
}

/// On a scale of powers of ten, or all but the first would be empty.
void count_row(Widgets& ui, const char* id, const char* name, const char* help, std::size_t count,
               std::size_t most, const std::string& note = "") {
  bar_row(ui, id, name, help,
          std::log1p(static_cast<double>(count)) /
              std::log1p(static_cast<double>(std::max<std::size_t>(most, 1))),
          grouped(count) + note);
}

void tick_column(Widgets& ui, const PerformanceParts& parts, const PairCensus::Count& count) {
  const Timeline& timeline = parts.timeline;
  const Timeline::Work work = timeline.latest_work();
  ui.text(timeline.computed() == 0 ? "No tick yet" : fmt::format("Pairs in tick {}", timeline.computed()),
          theme::text, Type::strong);
  count_row(ui, "possible", "Possible",
            "Pairs of solids that are not both walls. These bars grow by powers of ten", count.possible,
            count.possible);
  count_row(ui, "offered", "Candidates", "Candidate pairs from the broad phase", work.candidates,
            count.possible);
  count_row(ui, "contacts", "Contacts", "Pairs that really met or overlapped", work.contacts, count.possible);
}

void overlap_column(Widgets& ui, const PairCensus::Count& count) {
  ui.text("All overlaps now", theme::text, Type::strong);
  count_row(ui, "broad", "Broad phase", "Pairs whose bounding boxes overlap, and the time to find them all",
            count.candidates, count.possible,
            fmt::format("{} in {}", count.cut ? " (cut)" : "", milliseconds(count.broad_seconds)));
  count_row(ui, "exact", "Exact test", "Those whose shadows overlap on every axis", count.overlapping,
            count.possible, " in " + milliseconds(count.exact_seconds));
}

void stress_row(Widgets& ui, const PerformanceParts& parts) {
  const bool is_open = parts.file.is_stress_scene();
  std::optional<std::int32_t>& wanted = parts.state.stress_bodies;
  ui.label("Stress test", "Opens a scene of this many wall tiles and drifting balls.");
  if (is_open) {
    const NumberField field{.min = 100,
                            .max = max_bodies,
                            .unit = "bodies",
                            .grain = 1000,
                            .full = 100'000,
                            .width = std::min(ui.px(420), Widgets::room())};
    const auto now = static_cast<std::int32_t>(parts.shown.scene().bodies.size());
    if (const auto chosen = ui.number("bodies", wanted.value_or(now), field)) wanted = chosen;
  } else if (ui.button("stress", {"Open the stress scene"})) {
    wanted = usual_stress_bodies;
  }
  // Not until the slider is let go, since a large scene takes a moment to make.
  if (wanted && !ui.dragging())
    parts.opener.open(
        fmt::format("{}{}-{}", builtin_prefix, stress_name, *std::exchange(wanted, std::nullopt)));
}

}  // namespace

void performance_panel(Widgets& ui, const PerformanceParts& parts) {
  stress_row(ui, parts);
  const PairCensus::Count count = parts.state.census.take(parts.shown.snapshot());
  const double width = std::max(std::floor((Widgets::room() - 2 * ui.px(20)) / 3), 1.0);
  const auto column = [&](const char* id, const auto& content) {
    ImGui::BeginChild(id, to_imgui(Point{width, Widgets::row_height() + ui.px(78)}), false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_imgui(Point{0, ui.px(2)}));
    content();
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::SameLine(0, static_cast<float>(ui.px(20)));
  };
  column("frame", [&] { frame_column(ui, parts); });
  column("tick", [&] { tick_column(ui, parts, count); });
  column("overlaps", [&] { overlap_column(ui, count); });
  ImGui::NewLine();
}

}  // namespace shadowbox
