#include "editor/tools/picking.hpp"
#include "editor/tools/tools.hpp"

#include <memory>

namespace shadowbox {
namespace {

class MarqueeTool : public Tool {
 public:
  Reply press(const ToolContext& context, const Pointer& pointer) override {
    start_ = end_ = pointer.at;
    kept_ = pointer.shift ? context.selection : Selection{};
    return {.selection = kept_};
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    end_ = pointer.at;
    const Rect area = between(start_, end_);
    const Box box{to_pixel(area.min - Point{0.5, 0.5}), to_pixel(area.max + Point{0.5, 0.5})};

    Selection selection = kept_;
    for (const Body* body : context.bodies_near(box)) {
      if (picks(context, *body, box)) selection.add(body->id);
    }
    return {.selection = selection};
  }

  ToolPreview preview(const ToolContext& /*context*/, const std::optional<Pointer>& /*pointer*/,
                      bool /*pressed*/) const override {
    return {.areas = {between(start_, end_)}};
  }

 private:
  Point start_;
  Point end_;
  Selection kept_;
};

}  // namespace

std::unique_ptr<Tool> marquee_tool() { return std::make_unique<MarqueeTool>(); }

}  // namespace shadowbox
