#include "editor/tools/picking.hpp"
#include "editor/tools/tools.hpp"

#include <algorithm>
#include <memory>

namespace shadowbox {
namespace {

class SelectTool : public Tool {
 public:
  Reply press(const ToolContext& context, const Pointer& pointer) override {
    start_ = DragStart(pointer.at);
    on_click_.reset();
    const std::vector<BodyId> stack = bodies_at(context, pointer.at);
    if (const auto knob = turn_knob(context); knob && length(knob->to - pointer.at) < 1.2 * context.reach)
      return hand_to(turn_tool(), context, pointer);
    if (handle_at(context, pointer.at) && !pointer.shift) return hand_to(resize_tool(), context, pointer);
    if (stack.empty()) return hand_to(marquee_tool(), context, pointer);

    Selection selection = context.selection;
    const auto held = std::ranges::find_if(stack, [&](BodyId id) { return selection.contains(id); });
    if (pointer.shift && selection.contains(stack[0])) {
      on_click_ = selection;
      on_click_->toggle(stack[0]);
    } else if (pointer.shift) {
      selection.add(stack[0]);
    } else if (held == stack.end()) {
      selection = Selection({stack[0]});
    } else if (selection.size() > 1) {
      on_click_ = Selection({*held});
    } else {
      // A drag moves what is selected, and a click goes on to the body beneath it.
      on_click_ = Selection({held + 1 == stack.end() ? stack[0] : *(held + 1)});
    }
    hand_to(move_tool(), context, pointer);
    return {.selection = selection};
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    return start_.left_by(context, pointer) ? gesture_->drag(context, pointer) : Reply{};
  }

  Reply release(const ToolContext& context, const Pointer& pointer) override {
    return start_.left_by(context, pointer) ? gesture_->release(context, pointer)
                                            : Reply{.selection = on_click_};
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool pressed) const override {
    return pressed && start_.left() ? gesture_->preview(context, pointer, true)
                                    : resize_tool()->preview(context, pointer, false);
  }

 private:
  Reply hand_to(std::unique_ptr<Tool> gesture, const ToolContext& context, const Pointer& pointer) {
    gesture_ = std::move(gesture);
    return gesture_->press(context, pointer);
  }

  DragStart start_;
  std::unique_ptr<Tool> gesture_;
  std::optional<Selection> on_click_;
};

}  // namespace

std::unique_ptr<Tool> select_tool() { return std::make_unique<SelectTool>(); }

}  // namespace shadowbox
