#pragma once

#include "editor/debugger/playback.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

/// The stretch of the run that the timeline and the plots show.
struct TimeRange {
  double first = 0;
  double span = 40;
  /// Whether it grows with the run, until the user zooms.
  bool whole = true;
  Tick last_cursor = 0;
};

struct TimeParts {
  TimeRange& range;
  Playback& playback;
  /// Where a what-if parts from its pinned run.
  std::optional<Tick> parting;
};

/// The time axis that the timeline and the plots share. It fills the panel, scrubs, zooms and pans, and deals
/// out lanes for them to draw in. Tick n covers the stretch from n - 1 to n.
class TimeStrip {
 public:
  TimeStrip(Widgets& ui, const TimeParts& parts, std::size_t lanes, double label_width);

  /// The ticks in view that have been computed.
  Tick first() const;
  Tick last() const;
  double x(double time) const { return area_.min.x + (time - range_.first) / range_.span * area_.size().x; }
  double x(Tick tick) const { return x(static_cast<double>(tick)); }

  /// Draws a lane's groove and label, and returns its area.
  Rect lane(std::size_t index, std::string_view label, Color color = theme::muted, double indent = 0);
  /// The tick under the pointer, if that is in this area.
  std::optional<Tick> hovered(const Rect& area) const;
  /// Draws the scale and the cursor over the lanes.
  void finish();

 private:
  double time_at(double screen) const {
    return range_.first + (screen - area_.min.x) / area_.size().x * range_.span;
  }
  void take_input();
  void follow_run();

  Widgets& ui_;
  Playback& playback_;
  std::optional<Tick> parting_;
  TimeRange& range_;
  std::size_t lanes_;
  double label_left_;
  Rect area_;
  bool hovered_ = false;
};

}  // namespace shadowbox
