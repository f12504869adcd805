#include "core/run/measures.hpp"
#include "core/scene/words.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tools.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace shadowbox {
namespace {

/// Shows a distance in pixels, and in the ticks that the player takes to cover its longer side.
class MeasureTool : public Tool {
 public:
  Reply press(const ToolContext& context, const Pointer& pointer) override {
    from_ = to_ = snap(context, pointer, pointer.at).corner;
    return {};
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    to_ = snap(context, pointer, pointer.at).corner;
    return {};
  }

  bool unfinished() const override { return from_ != to_; }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool pressed) const override {
    ToolPreview shown;
    if (pointer && !pressed) shown.dots.push_back(to_point(snap(context, *pointer, pointer->at).corner));
    if (from_ == to_) return shown;
    const Point from = to_point(from_);
    const Point to = to_point(to_);
    const Point span = between(from, to).size();
    const Rules& rules = context.scene.rules;
    const double ticks =
        std::ceil(std::max(span.x, span.y) * rules.tick_rate / pixels_per_second(rules) - 1e-9);
    shown.lines = {{from, to}};
    shown.guides = {{from, {to.x, from.y}}, {{to.x, from.y}, to}};
    shown.handles = {from, to};
    shown.note = ToolPreview::Note{fmt::format("{} px  (x {}, y {})  {}", rounded_text(length(span)), span.x,
                                               span.y, counted(static_cast<std::size_t>(ticks), "step")),
                                   to};
    return shown;
  }

 private:
  Vec2 from_;
  Vec2 to_;
};

}  // namespace

std::unique_ptr<Tool> measure_tool() { return std::make_unique<MeasureTool>(); }

}  // namespace shadowbox
