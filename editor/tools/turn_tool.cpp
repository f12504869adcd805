// Turns a body by the knob above it.
#include <fmt/core.h>

#include "core/geometry/heading.hpp"
#include "core/scene/words.hpp"
#include "editor/tools/tools.hpp"

namespace shadowbox {
namespace {

class TurnTool : public Tool {
 public:
  Reply press(const ToolContext& /*context*/, const Pointer& pointer) override {
    start_ = pointer.at;
    return {};
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    const Body* held = lone_body(context);
    if (held == nullptr) return {};
    Body body = *held;
    const Point middle = middle_of(at_start(body));
    const double wanted =
        degrees_of(body.shape) + heading_of(pointer.at - middle) - heading_of(start_ - middle);
    const double step = pointer.shift ? 15 : (pointer.ctrl ? 0.1 : 1);
    body.shape =
        body.shape.turned(std::llround(std::round(std::remainder(wanted, 360) / step) * step * fine_degree));
    note_ = {fine_text(body.shape.angle()) + "°", pointer.at};
    return {"Turn " + body.name, {.changed = {body}}};
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& /*pointer*/,
                      bool /*pressed*/) const override {
    return {.knob = turn_knob(context), .note = note_};
  }

 private:
  Point start_;
  std::optional<ToolPreview::Note> note_;
};

}  // namespace

const Body* lone_body(const ToolContext& context) {
  if (context.run != nullptr || context.selection.size() != 1) return nullptr;
  const std::vector<const Body*> bodies = context.selection.bodies(context.scene);
  return bodies.empty() || bodies[0]->locked || !is_shaped(bodies[0]->kind) ? nullptr : bodies[0];
}

std::optional<ToolPreview::Segment> turn_knob(const ToolContext& context) {
  const Body* body = lone_body(context);
  // Tiles stay on their grid.
  if (body == nullptr || (body->from_layer != 0 && body->from_object == 0)) return std::nullopt;
  const Point up = rotated({0, -1}, degrees_of(body->shape));
  const Point top = middle_of(at_start(*body)) + up * (body->shape.unturned().bounds().size().y / 2.0);
  return ToolPreview::Segment{top + up * (1.3 * context.reach), top + up * (3.6 * context.reach)};
}

std::unique_ptr<Tool> turn_tool() { return std::make_unique<TurnTool>(); }

}  // namespace shadowbox
