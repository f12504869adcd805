#pragma once

#include "editor/debugger/session.hpp"
#include "editor/tools/tools.hpp"

namespace shadowbox {

enum class ToolKind : std::uint8_t {
  select,
  points,
  player,
  ball,
  crate,
  wall,
  one_way,
  goal,
  label,
  polygon,
  paint,
  erase,
  measure
};

/// Holds the tool in hand, feeds it the pointer, and carries out its replies as one step a gesture.
class Toolbox {
 public:
  Toolbox(Session& session, const Preferences& preferences) : session_(session), preferences_(preferences) {}

  ToolKind kind() const { return kind_; }
  void choose(ToolKind kind);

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

 private:
  ToolContext context();
  void carry_out(const std::function<Reply(const ToolContext&)>& ask);
  void shift_movers(Vec2 by);

  Session& session_;
  const Preferences& preferences_;
  ToolKind kind_ = ToolKind::select;
  std::unique_ptr<Tool> tool_ = select_tool();
  std::optional<Pointer> pointer_;
  bool pressed_ = false;
  Selection selection_before_;
  /// Where the movers being dragged in the run were.
  std::vector<Placement> origins_;
  std::optional<Vec2> nudged_;
};

}  // namespace shadowbox
