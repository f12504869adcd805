#pragma once

#include "editor/document/body_finder.hpp"
#include "editor/document/selection.hpp"
#include "editor/files/preferences.hpp"
#include "editor/view/overlays/tool_preview.hpp"

namespace shadowbox {

struct Pointer {
  /// In field coordinates.
  Point at;
  bool shift = false;
  /// Turns snapping off.
  bool ctrl = false;
  bool double_click = false;
};

inline Vec2 pixel_under(const Pointer& pointer) {
  return within_limits(to_pixel(pointer.at - Point{0.5, 0.5}));
}

struct ToolContext {
  /// As it was when the gesture began, so that a drag is always worked out from its origin.
  const Scene& scene;
  const Selection& selection;
  const Preferences& preferences;
  /// Of the scene on show, which may differ from `scene` by the gesture's own bodies.
  const BodyFinder& finder;
  /// How near the pointer must be to something to take hold of it, in field pixels.
  double reach = 6;
  /// In Debug mode the run, whose positions count instead of the scene's.
  const Snapshot* run = nullptr;
  /// Whether dragging a mover changes where it is in the run, rather than where it starts.
  bool moves_in_run = false;

  /// Those that may be in an area, in file order.
  std::vector<const Body*> bodies_near(const Box& area) const {
    std::vector<const Body*> found;
    for (const BodyIndex index : finder.near(area)) {
      if (index < scene.bodies.size()) found.push_back(&scene.bodies[index]);
    }
    return found;
  }

  Vec2 position(const Body& body) const {
    return run != nullptr ? run->placed(static_cast<BodyIndex>(&body - scene.bodies.data())).position
                          : body.position;
  }
};

/// What a tool wants done. Its edit replaces any that it made earlier in the same gesture.
struct Reply {
  std::string name;
  Edit edit;
  std::optional<Selection> selection;
  /// In Debug mode, how far the selected movers go in the run.
  std::optional<Vec2> shift;
  /// Why nothing could be done.
  std::string complaint;
};

/// Takes plain pointer events, and returns edits and previews. It never changes or draws anything.
class Tool {
 public:
  Tool() = default;
  Tool(const Tool&) = delete;
  Tool& operator=(const Tool&) = delete;
  virtual ~Tool() = default;

  virtual Reply press(const ToolContext& context, const Pointer& pointer) = 0;
  virtual Reply drag(const ToolContext& context, const Pointer& pointer) = 0;
  virtual Reply release(const ToolContext& context, const Pointer& pointer) { return drag(context, pointer); }
  /// Enter.
  virtual Reply confirm(const ToolContext& /*context*/) { return {}; }
  /// Backspace. Returns whether there was something of its own to take back.
  virtual bool step_back() { return false; }
  /// Whether it is in the middle of something between clicks.
  virtual bool unfinished() const { return false; }
  /// Here the context's scene is as it is now. `pressed` is whether the button is down.
  virtual ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                              bool pressed) const = 0;
};

/// Tells a drag from a click that wobbled.
class DragStart {
 public:
  DragStart() = default;
  explicit DragStart(Point at) : at_(at) {}

  Point at() const { return at_; }
  bool left_by(const ToolContext& context, const Pointer& pointer) {
    left_ = left_ || length(pointer.at - at_) > context.reach * 0.6;
    return left_;
  }
  bool left() const { return left_; }

 private:
  Point at_;
  bool left_ = false;
};

}  // namespace shadowbox
