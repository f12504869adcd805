#pragma once

#include "editor/debugger/on_show.hpp"
#include "editor/debugger/playback.hpp"
#include "editor/tools/tools.hpp"

#include <functional>
#include <memory>
#include "editor/tools/tile_kit.hpp"

namespace shadowbox {

/// Paint and Erase are one kind, and `TileKit::mode` tells them apart.
enum class ToolKind : std::uint8_t { select, points, place, path, needs, polygon, paint, measure };

/// Holds the tool in hand, feeds it the pointer, and carries out its replies as one step a gesture.
class Toolbox {
 public:
  Toolbox(Editing& editing, Playback& playback, const OnShow& shown, Selection& selection,
          const Preferences& preferences, Prompts& prompts)
      : editing_(editing),
        playback_(playback),
        shown_(shown),
        selection_(selection),
        preferences_(preferences),
        prompts_(prompts) {}

  ToolKind kind() const { return kind_; }
  void choose(ToolKind kind);
  /// Takes up `ToolKind::place`, to make this.
  void hold(Thing thing);
  /// Null with any other tool.
  const Thing* held() const { return kind_ == ToolKind::place ? &thing_ : nullptr; }
  bool holds(const Thing& thing) const { return held() != nullptr && thing_ == thing; }

  void press(const Pointer& pointer);
  /// Absent when the pointer is off the field.
  void move(const std::optional<Pointer>& pointer);
  void release();
  void confirm();
  bool step_back() { return tool_->step_back(); }
  /// Takes back whatever is under way. Returns whether anything was.
  bool cancel();

  /// Moves the selection. Nudges add up to one step until `end_nudge`.
  void nudge(Vec2 by);
  void end_nudge();

  bool pressed() const { return pressed_; }
  bool busy() const { return pressed_ || nudged_.has_value(); }
  ToolPreview preview();
  /// The resize handle under the pointer, for the cursor's shape.
  std::optional<Vec2> hovered_handle();

  /// How near the pointer must be to take hold of something, in field pixels.
  double reach = 6;
  TileKit tiles;

 private:
  ToolContext context();
  void carry_out(const std::function<Reply(const ToolContext&)>& ask);
  void shift_movers(Vec2 by);

  Editing& editing_;
  Playback& playback_;
  const OnShow& shown_;
  Selection& selection_;
  const Preferences& preferences_;
  Prompts& prompts_;
  Thing thing_;
  ToolKind kind_ = ToolKind::select;
  std::unique_ptr<Tool> tool_ = select_tool();
  std::optional<Pointer> pointer_;
  bool pressed_ = false;
  /// As it was at the press.
  bool moves_in_run_ = false;
  Selection selection_before_;
  /// Where the movers being dragged in the run were.
  std::vector<Placement> origins_;
  std::optional<Vec2> nudged_;
};

}  // namespace shadowbox
