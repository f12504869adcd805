#include "editor/panels/debug/time_strip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace shadowbox {
namespace {

constexpr double scale_height = 16;

}  // namespace

TimeStrip::TimeStrip(Widgets& ui, const TimeParts& parts, std::size_t lanes, double label_width)
    : ui_(ui),
      playback_(parts.playback),
      parting_(parts.parting),
      range_(parts.range),
      lanes_(lanes),
      label_left_(Widgets::cursor().x) {
  const Point room = to_point(ImGui::GetContentRegionAvail()) - Point{label_width, 0};
  ImGui::SetCursorScreenPos(to_imgui(Widgets::cursor() + Point{label_width, 0}));
  ImGui::InvisibleButton("strip", to_imgui(Point{std::max(room.x, 1.0), std::max(room.y, 1.0)}),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  ui.mark("strip");
  area_ = Widgets::last_item();
  hovered_ = ImGui::IsItemHovered();
  take_input();
  follow_run();
}

void TimeStrip::take_input() {
  const ImGuiIO& io = ImGui::GetIO();
  if (hovered_ && io.MouseWheel != 0) {
    const double anchor = time_at(io.MousePos.x);
    range_.span = std::clamp(range_.span * std::pow(0.75, io.MouseWheel), 8.0, 1.1 * max_ticks);
    range_.first += anchor - time_at(io.MousePos.x);
    range_.whole = false;
  }
  if (!ImGui::IsItemActive()) return;
  if (io.MouseDown[0]) {
    const auto tick = static_cast<Tick>(std::max(std::ceil(time_at(io.MousePos.x) - 0.25), 0.0));
    playback_.seek(tick);
  } else if (!ImGui::IsItemActivated() && io.MouseDelta.x != 0) {
    range_.first -= io.MouseDelta.x / area_.size().x * range_.span;
    range_.whole = false;
  }
}

void TimeStrip::follow_run() {
  const auto length = static_cast<double>(playback_.cursor().run().length());
  const Tick cursor = playback_.cursor().tick();
  const auto now = static_cast<double>(cursor);
  if (range_.whole) {
    // It grows in leaps, so that the tracks hold still while the run goes on.
    range_.first = static_cast<double>(playback_.cursor().run().first());
    range_.span = 40;
    while (range_.span < (length - range_.first) * 1.02) range_.span *= 1.5;
  } else if (std::exchange(range_.last_cursor, cursor) != cursor &&
             (now < range_.first || now > range_.first + range_.span)) {
    range_.first = now - range_.span * 0.2;
  }
  range_.first = std::clamp(range_.first, 0.0, std::max(length - range_.span * 0.2, 0.0));
}

Tick TimeStrip::first() const { return static_cast<Tick>(range_.first); }

Tick TimeStrip::last() const {
  return std::min(static_cast<Tick>(range_.first + range_.span) + 1, playback_.cursor().run().computed());
}

Rect TimeStrip::lane(std::size_t index, std::string_view label, Color color, double indent) {
  const double height = (area_.size().y - ui_.px(scale_height)) / static_cast<double>(lanes_);
  const double top = area_.min.y + ui_.px(scale_height) + height * static_cast<double>(index);
  const Rect area{rounded({area_.min.x, top}),
                  rounded({area_.max.x, top + std::max(height - ui_.px(3), 1.0)})};
  ui_.draw_text(ui_.fitted(label, area_.min.x - label_left_ - indent - ui_.px(6), Type::small),
                {label_left_ + indent, area.centre().y}, {0, 0.5}, color, Type::small);
  Widgets::fill(area, theme::groove, ui_.px(3));
  return area;
}

std::optional<Tick> TimeStrip::hovered(const Rect& area) const {
  const Point pointer = to_point(ImGui::GetIO().MousePos);
  if (!hovered_ || !area.contains(pointer)) return std::nullopt;
  return static_cast<Tick>(std::max(std::ceil(time_at(pointer.x)), 0.0));
}

void TimeStrip::finish() {
  ui_.draw_text("Tick", {label_left_, area_.min.y}, {}, theme::muted, Type::small);
  ImGui::PushClipRect(to_imgui(area_.min - Point{1, 0}), to_imgui(area_.max), true);
  const double step = round_step(range_.span * ui_.px(70) / area_.size().x);
  for (double time = std::ceil(range_.first / step) * step; time < range_.first + range_.span; time += step) {
    Widgets::fill({{x(time), area_.min.y + ui_.px(2)}, {x(time) + 1, area_.min.y + ui_.px(scale_height)}},
                  theme::control_hover);
    ui_.draw_text(fmt::format("{:.0f}", time), {x(time) + ui_.px(4), area_.min.y}, {}, theme::muted,
                  Type::small);
  }
  const auto mark = [&](double time, Color color) {
    Widgets::fill({{x(time) - ui_.px(1), area_.min.y}, {x(time) + ui_.px(1), area_.max.y}}, color);
  };
  if (parting_) mark(static_cast<double>(*parting_), theme::touching);
  if (const auto tick = playback_.breakpoints.tick) mark(static_cast<double>(*tick), theme::accent_bright);
  auto now = static_cast<double>(playback_.cursor().tick());
  if (const auto phase = playback_.cursor().phase()) {
    now += static_cast<double>(*phase + 1) /
               static_cast<double>(playback_.cursor().record()->log.phases.size()) -
           1;
  }
  mark(now, theme::white);
  ImGui::PopClipRect();
}

}  // namespace shadowbox
