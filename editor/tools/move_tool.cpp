#include "editor/document/operations.hpp"
#include "editor/tools/picking.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tools.hpp"

#include <fmt/core.h>

#include <memory>

namespace shadowbox {
namespace {

class MoveTool : public Tool {
 public:
  Reply press(const ToolContext& /*context*/, const Pointer& pointer) override {
    start_ = pointer.at;
    return {};
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    const auto bounds = selection_bounds(context);
    if (!bounds) return {};
    const Vec2 wanted = to_pixel(pointer.at - start_);
    const Snapped snapped = snap(context, pointer, shifted(*bounds, wanted), context.selection);
    Vec2 by = snapped.corner - bounds->min;
    if (pointer.shift) by[std::abs(wanted.x) >= std::abs(wanted.y) ? Axis::y : Axis::x] = 0;
    preview_ = {.guides = snapped.guides,
                .note = ToolPreview::Note{fmt::format("{:+}, {:+} px", by.x, by.y), pointer.at}};

    Reply reply{"Move " + subject(context.scene, context.selection),
                move_bodies(context.scene, context.selection, by)};
    if (context.moves_in_run) {
      std::erase_if(reply.edit.changed, [](const Body& body) { return is_mover(body.kind); });
      reply.shift = by;
    }
    return reply;
  }

  ToolPreview preview(const ToolContext& /*context*/, const std::optional<Pointer>& /*pointer*/,
                      bool /*pressed*/) const override {
    return preview_;
  }

 private:
  Point start_;
  ToolPreview preview_;
};

}  // namespace

std::unique_ptr<Tool> move_tool() { return std::make_unique<MoveTool>(); }

}  // namespace shadowbox
