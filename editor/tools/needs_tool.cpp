#include <algorithm>

#include "core/scene/properties.hpp"
#include "editor/document/operations.hpp"
#include "editor/tools/picking.hpp"
#include "editor/tools/tools.hpp"

namespace shadowbox {
namespace {

bool can_need(const Body& body) { return body_property("needs").belongs_to(body.kind) && !body.locked; }

/// The pickup at a point, or else the wall or goal.
const Body* target_at(const ToolContext& context, Point at) {
  const Body* found = nullptr;
  for (const BodyId id : bodies_at(context, at)) {
    const Body& body = context.scene.bodies[find_body(context.scene, id)];
    if (body.kind == Kind::pickup) return &body;
    if (found == nullptr && can_need(body)) found = &body;
  }
  return found;
}

const Body* first_needy(const ToolContext& context) {
  const std::vector<const Body*> chosen = context.selection.bodies(context.scene);
  const auto first = std::ranges::find_if(chosen, [](const Body* body) { return can_need(*body); });
  return first == chosen.end() ? nullptr : *first;
}

bool names(const Body& needy, const Body& pickup) {
  return std::ranges::count(needy.needs.names, pickup.name) > 0;
}

/// A click on a wall or a goal selects it, and a click on a pickup adds that to its needs or takes it off.
class NeedsTool : public Tool {
 public:
  Reply press(const ToolContext& /*context*/, const Pointer& /*pointer*/) override { return {}; }
  Reply drag(const ToolContext& /*context*/, const Pointer& /*pointer*/) override { return {}; }

  Reply release(const ToolContext& context, const Pointer& pointer) override {
    const Body* target = target_at(context, pointer.at);
    if (target == nullptr) return {};
    if (target->kind != Kind::pickup) return {.selection = Selection({target->id})};
    const Body* needy = first_needy(context);
    if (needy == nullptr)
      return {.complaint = "Click a wall or a goal first, and then each pickup that it needs"};
    const bool drops = names(*needy, *target);
    return {"Change the needs of " + subject(context.scene, context.selection),
            change_bodies(context.scene, context.selection, [&](Body& body) {
              if (!can_need(body)) return;
              body.needs.all = false;
              std::erase(body.needs.names, target->name);
              if (!drops) body.needs.names.push_back(target->name);
            })};
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool /*pressed*/) const override {
    const Body* target = pointer ? target_at(context, pointer->at) : nullptr;
    const Body* needy = first_needy(context);
    if (target == nullptr || target->kind != Kind::pickup || needy == nullptr) return {};
    const Rect area = to_rect(at_start(*target).bounds());
    return {.areas = {area},
            .guides = {{area.centre(), to_rect(at_start(*needy).bounds()).centre()}},
            .note = ToolPreview::Note{(names(*needy, *target) ? "stop needing " : "need ") + target->name,
                                      pointer->at}};
  }
};

}  // namespace

std::unique_ptr<Tool> needs_tool() { return std::make_unique<NeedsTool>(); }

}  // namespace shadowbox
