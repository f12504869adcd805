#include "editor/document/operations.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tools.hpp"

#include <memory>

namespace shadowbox {
namespace {

/// A click adds a point. Clicking the first again, a double click or Enter makes the wall.
class PolygonTool : public Tool {
 public:
  Reply press(const ToolContext& /*context*/, const Pointer& /*pointer*/) override { return {}; }
  Reply drag(const ToolContext& /*context*/, const Pointer& /*pointer*/) override { return {}; }

  Reply release(const ToolContext& context, const Pointer& pointer) override {
    const Vec2 point = snap(context, pointer, pointer.at).corner;
    if (closes(context, pointer) || (points_.size() >= 3 && point == points_.back())) return confirm(context);
    if (points_.empty() || point != points_.back()) points_.push_back(point);
    return {};
  }

  Reply confirm(const ToolContext& context) override {
    if (points_.empty()) return {};
    if (points_.size() < 3) return {.complaint = "A polygon needs at least three points"};
    auto edit = shape_body(context.scene, {}, points_);
    if (!edit)
      return {.complaint = "No polygon yet: " + edit.error().message + ". Backspace takes a point back"};
    points_.clear();
    const Selection made = touched_by(*edit);
    return {"Draw a polygon", *std::move(edit), made};
  }

  bool step_back() override {
    if (points_.empty()) return false;
    points_.pop_back();
    return true;
  }

  bool unfinished() const override { return !points_.empty(); }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool /*pressed*/) const override {
    ToolPreview shown;
    for (const Vec2 point : points_) shown.handles.push_back(to_point(point));
    if (pointer) {
      const Snapped next = snap(context, *pointer, pointer->at);
      shown.guides = next.guides;
      shown.handles.push_back(to_point(closes(context, *pointer) ? points_[0] : next.corner));
      if (closes(context, *pointer)) shown.note = ToolPreview::Note{"click to close", pointer->at};
    }
    for (std::size_t i = 1; i < shown.handles.size(); ++i)
      shown.lines.push_back({shown.handles[i - 1], shown.handles[i]});
    return shown;
  }

 private:
  bool closes(const ToolContext& context, const Pointer& pointer) const {
    return points_.size() >= 3 && (length(pointer.at - to_point(points_[0])) < context.reach * 1.5 ||
                                   snap(context, pointer, pointer.at).corner == points_[0]);
  }

  std::vector<Vec2> points_;
};

}  // namespace

std::unique_ptr<Tool> polygon_tool() { return std::make_unique<PolygonTool>(); }

}  // namespace shadowbox
