#include <fmt/core.h>

#include "core/scene/properties.hpp"
#include "core/scene/route.hpp"
#include "editor/document/operations.hpp"
#include "editor/tools/picking.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tools.hpp"

namespace shadowbox {
namespace {

bool can_travel(const Body& body) { return body_property("path").belongs_to(body.kind) && !body.locked; }

/// The selected body whose path is shown. The rest of the selection gets the same one.
const Body* leader_of(const ToolContext& context) {
  const std::vector<const Body*> chosen = context.selection.bodies(context.scene);
  const auto first = std::ranges::find_if(chosen, [](const Body* body) { return can_travel(*body); });
  return first == chosen.end() ? nullptr : *first;
}

Point middle_at(const Body& body, Vec2 offset) {
  return to_rect(shifted(at_start(body).bounds(), offset)).centre();
}

/// A click adds a stop to the selection's path, a drag moves one, and a double click removes it.
class PathTool : public Tool {
 public:
  Reply press(const ToolContext& context, const Pointer& pointer) override {
    start_ = DragStart(pointer.at);
    preview_ = {};
    stop_.reset();
    removes_ = false;
    const Body* leader = leader_of(context);
    if (leader != nullptr) {
      path_ = leader->path;
      if (take_grip(context, *leader, pointer)) return drag(context, pointer);
    }
    // A path that is begun may well cross other bodies, so then one is picked only with Shift or if it has a
    // path.
    for (const BodyId id : bodies_at(context, pointer.at)) {
      const Body& body = context.scene.bodies[find_body(context.scene, id)];
      if (!can_travel(body) || context.selection.contains(id) ||
          (leader != nullptr && !leader->path.empty() && !pointer.shift && body.path.empty()))
        continue;
      Selection selection = pointer.shift ? context.selection : Selection{};
      selection.add(id);
      return {.selection = selection};
    }
    if (leader == nullptr)
      return {.complaint = "Click a wall, a hazard or a pickup first, and then each waypoint"};
    if (path_.size() == max_path_points) return {.complaint = "A path has at most 1,000 points"};
    stop_ = path_.size();
    path_.push_back(offset_for(context, *leader, pointer));
    if (path_.size() == 1 && path_[0] == Vec2{}) path_.clear(), stop_.reset();
    added_ = stop_;
    return drag(context, pointer);
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    const Body* leader = leader_of(context);
    if (leader == nullptr || (!stop_ && !removes_)) return {};
    if (stop_ && start_.left_by(context, pointer)) path_[*stop_] = offset_for(context, *leader, pointer);
    return {"Change the path of " + subject(context.scene, context.selection),
            change_bodies(context.scene, context.selection, [&](Body& body) {
              if (!can_travel(body)) return;
              body.speed = leader->speed;
              set_path(body, path_);
            })};
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool pressed) const override {
    ToolPreview shown = pressed ? preview_ : ToolPreview{};
    const Body* leader = leader_of(context);
    if (leader == nullptr) return shown;
    Point last = middle_at(*leader, {});
    for (const Vec2 stop : leader->path) {
      const Point at = middle_at(*leader, stop);
      shown.lines.push_back({last, at});
      shown.dots.push_back((std::exchange(last, at) + at) * 0.5);
      shown.handles.push_back(at);
    }
    if (pointer && !pressed) shown.guides.push_back({last, pointer->at});
    return shown;
  }

 private:
  /// Takes hold of the stop under the pointer, or of a new one in the middle of a leg.
  bool take_grip(const ToolContext& context, const Body& leader, const Pointer& pointer) {
    const auto is_at = [&](Point place) { return length(place - pointer.at) < context.reach * 1.3; };
    for (std::size_t i = 0; i < path_.size(); ++i) {
      if (!is_at(middle_at(leader, path_[i]))) continue;
      // A double click on bare ground has only just made this stop.
      removes_ = pointer.double_click && std::exchange(added_, std::nullopt) != i;
      if (removes_) path_.erase(path_.begin() + static_cast<std::ptrdiff_t>(i));
      if (!removes_) stop_ = i;
      added_.reset();
      return true;
    }
    for (std::size_t i = 0; i < path_.size() && path_.size() < max_path_points; ++i) {
      const Vec2 sum = path_[i] + (i > 0 ? path_[i - 1] : Vec2{});
      if (!is_at(middle_at(leader, {sum.x / 2, sum.y / 2}))) continue;
      path_.insert(path_.begin() + static_cast<std::ptrdiff_t>(i), {sum.x / 2, sum.y / 2});
      added_ = stop_ = i;
      return true;
    }
    return false;
  }

  /// A stop keeps level with the start or the stop before it, when it is nearly so.
  Vec2 offset_for(const ToolContext& context, const Body& leader, const Pointer& pointer) {
    const Box start = at_start(leader).bounds();
    const Vec2 wanted = to_pixel(pointer.at - middle_at(leader, {}));
    const Snapped snapped = snap(context, pointer, shifted(start, wanted), context.selection);
    Vec2 offset = within_limits(snapped.corner - start.min);
    for (const Vec2 level : {stop_ > 0U ? path_[*stop_ - 1] : Vec2{}, Vec2{}}) {
      for (const Axis axis : both_axes) {
        if (!pointer.ctrl && std::abs(wanted[axis] - level[axis]) < context.reach * 1.3)
          offset[axis] = level[axis];
      }
    }
    preview_ = {.areas = {to_rect(shifted(start, offset))},
                .note = ToolPreview::Note{
                    offset == Vec2{} ? "round and round" : fmt::format("{:+}, {:+} px", offset.x, offset.y),
                    pointer.at}};
    return offset;
  }

  DragStart start_;
  std::vector<Vec2> path_;
  /// The one in hand, and the one that the last press made.
  std::optional<std::size_t> stop_;
  std::optional<std::size_t> added_;
  bool removes_ = false;
  ToolPreview preview_;
};

}  // namespace

std::unique_ptr<Tool> path_tool() { return std::make_unique<PathTool>(); }

}  // namespace shadowbox
