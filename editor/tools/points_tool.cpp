#include "core/geometry/shape.hpp"
#include "editor/document/operations.hpp"
#include "editor/tools/picking.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tools.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace shadowbox {
namespace {

struct Grip {
  BodyId body = 0;
  std::size_t index = 0;
  /// It is the middle of the edge after that corner, and dragging it adds one.
  bool on_edge = false;
  Point at;
};

/// Corners come first, so that they win over the middle of a short edge.
std::vector<Grip> grips_of(const ToolContext& context) {
  constexpr std::size_t most_bodies = 50;
  std::vector<Grip> grips;
  if (context.selection.size() > most_bodies) return grips;
  for (const Body* body : context.selection.bodies(context.scene)) {
    if (body->kind == Kind::label || body->shape.is_circle() || body->locked) continue;
    const std::vector<Vec2> points = corners(at_start(*body));
    for (std::size_t i = 0; i < points.size(); ++i) {
      grips.push_back({body->id, i, false, to_point(points[i])});
      grips.push_back(
          {body->id, i, true, (to_point(points[i]) + to_point(points[(i + 1) % points.size()])) * 0.5});
    }
  }
  std::ranges::stable_sort(grips, {}, &Grip::on_edge);
  return grips;
}

/// Drags a corner, adds one from the middle of an edge, and removes one on a double click.
class PointsTool : public Tool {
 public:
  Reply press(const ToolContext& context, const Pointer& pointer) override {
    start_ = DragStart(pointer.at);
    last_good_ = {};
    preview_ = {};
    const std::vector<Grip> grips = grips_of(context);
    const auto near = std::ranges::find_if(
        grips, [&](const Grip& grip) { return length(grip.at - pointer.at) < context.reach * 1.3; });
    grip_ = near == grips.end() ? std::nullopt : std::optional{*near};
    if (!grip_) {
      const std::vector<BodyId> stack = bodies_at(context, pointer.at);
      return {.selection = stack.empty() ? Selection{} : Selection({stack[0]})};
    }
    if (pointer.double_click && !grip_->on_edge) {
      last_good_ = reshape(context, *std::exchange(grip_, std::nullopt), std::nullopt);
    }
    return last_good_;
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    if (!grip_ || !start_.left_by(context, pointer)) return last_good_;
    const Snapped to = snap(context, pointer, grip_->at + pointer.at - start_.at(), Selection({grip_->body}));
    Reply reply = reshape(context, *grip_, to.corner);
    const bool bad = !reply.complaint.empty();
    preview_ = {
        .guides = to.guides,
        .note = ToolPreview::Note{bad ? reply.complaint : fmt::format("{}, {}", to.corner.x, to.corner.y),
                                  pointer.at, bad}};
    if (!bad) last_good_ = std::move(reply);
    return last_good_;
  }

  Reply release(const ToolContext& context, const Pointer& pointer) override {
    Reply reply = drag(context, pointer);
    if (!reply.edit.inserted.empty()) reply.selection = touched_by(reply.edit);
    return reply;
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& /*pointer*/,
                      bool pressed) const override {
    ToolPreview shown = pressed ? preview_ : ToolPreview{};
    for (const Grip& grip : grips_of(context)) (grip.on_edge ? shown.dots : shown.handles).push_back(grip.at);
    return shown;
  }

 private:
  /// Puts the grip's point somewhere, or removes it.
  static Reply reshape(const ToolContext& context, const Grip& grip, std::optional<Vec2> to) {
    const Body& body = context.scene.bodies[find_body(context.scene, grip.body)];
    std::vector<Vec2> points = corners(at_start(body));
    const auto place = points.begin() + static_cast<std::ptrdiff_t>(grip.index);
    if (!to) {
      if (points.size() == 3) return {.complaint = "A polygon needs at least three points"};
      points.erase(place);
    } else if (grip.on_edge) {
      points.insert(place + 1, *to);
    } else {
      *place = *to;
    }
    auto edit = shape_body(context.scene, body, points);
    if (!edit) return {.complaint = edit.error().message};
    return {"Reshape " + body.name, *std::move(edit)};
  }

  DragStart start_;
  std::optional<Grip> grip_;
  Reply last_good_;
  ToolPreview preview_;
};

}  // namespace

std::unique_ptr<Tool> points_tool() { return std::make_unique<PointsTool>(); }

}  // namespace shadowbox
