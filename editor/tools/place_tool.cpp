#include "core/scene/models.hpp"
#include "core/scene/words.hpp"
#include "editor/document/feels.hpp"
#include "editor/document/operations.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tools.hpp"
#include "editor/view/extent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace shadowbox {
namespace {

/// A click places a body of the usual size, and a drag draws its box.
class PlaceTool : public Tool {
 public:
  PlaceTool(Kind kind, Variety variety) : kind_(kind), variety_(variety) {}

  Reply press(const ToolContext& context, const Pointer& pointer) override {
    start_ = DragStart(pointer.at);
    return drag(context, pointer);
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    Body body = centred(context, pointer, start_.at(), preview_);
    if (start_.left_by(context, pointer) && kind_ != Kind::label) draw_out(context, pointer, body);
    const Body* player = existing_player(context.scene);
    Edit edit = player != nullptr ? Edit{.changed = {body}} : add_bodies(context.scene, {body});
    const Selection placed = touched_by(edit);
    // The first football brings the rules that let it be kicked.
    const Rules& rules = context.scene.rules;
    if (variety_ == Variety::round && traits_of(rules.model).has_momentum && !rules.kick && !rules.friction &&
        !rules.bounce)
      edit.rules = without_repeats({.rules = values_of(with_football(rules))}, context.scene).rules;
    return {fmt::format("{} {}", player != nullptr ? "Move" : "Add",
                        body.name.empty() || player != nullptr ? name_of(kind_) : body.name),
            std::move(edit), placed};
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool pressed) const override {
    ToolPreview shown = pressed ? preview_ : ToolPreview{};
    if (pointer && !pressed) shown.ghost = centred(context, *pointer, pointer->at, shown);
    shown.side_view = traits_of(context.scene.rules.model).jumps;
    return shown;
  }

 private:
  /// A scene takes one player, so placing another moves the first.
  const Body* existing_player(const Scene& scene) const {
    const auto player = std::ranges::find(scene.bodies, Kind::player, &Body::kind);
    return kind_ == Kind::player && player != scene.bodies.end() ? &*player : nullptr;
  }

  Body fresh(const Scene& scene) const {
    if (const Body* player = existing_player(scene)) return *player;
    Body body = new_body(kind_, {});
    vary(body, scene.rules);
    if (kind_ == Kind::goal) body.accepts = likely_scorer(scene);
    if (body.accepts == Kind::crate) body.shape = Shape::box({32, 32});
    return body;
  }

  void vary(Body& body, const Rules& rules) const {
    switch (variety_) {
      case Variety::plain: return;
      case Variety::one_way:
        body.one_way = true;
        body.shape = Shape::box({64, 8});
        return;
      case Variety::lift: body = {.name = "lift", .shape = Shape::box({64, 16}), .path = {{96, 0}}}; return;
      case Variety::spring:
        body = {.name = "spring",
                .shape = Shape::box({32, 16}),
                .spring = std::clamp(rules.jump.fine() * 3 / 2, fine_pixel, max_nudged_speed)};
        return;
      case Variety::door: body = {.name = "door", .shape = Shape::box({16, 64}), .needs = {true}}; return;
      case Variety::round: body.shape = Shape::circle(16); return;
    }
  }

  static Kind likely_scorer(const Scene& scene) {
    const auto has = [&](Kind kind) { return std::ranges::count(scene.bodies, kind, &Body::kind) > 0; };
    if (has(Kind::ball)) return Kind::ball;
    return has(Kind::crate) && !traits_of(scene.rules.model).jumps ? Kind::crate : Kind::player;
  }

  Body centred(const ToolContext& context, const Pointer& pointer, Point at, ToolPreview& preview) const {
    Body body = fresh(context.scene);
    const Box extent = extent_of(body, {});
    const Snapped snapped = snap(context, pointer, shifted(extent, to_pixel(at - to_rect(extent).centre())),
                                 Selection({body.id}));
    body.position = within_limits(snapped.corner - extent.min);
    preview = {.guides = snapped.guides};
    return body;
  }

  void draw_out(const ToolContext& context, const Pointer& pointer, Body& body) {
    const Selection itself({body.id});
    const Vec2 from = snap(context, pointer, start_.at(), itself).corner;
    const Snapped to = snap(context, pointer, pointer.at, itself);
    const Box drawn = united({from, from}, {to.corner, to.corner});
    // A side that the drag leaves flat keeps the usual size.
    Vec2 size = body.shape.bounds().size();
    for (const Axis axis : both_axes) {
      if (drawn.size()[axis] > 0) size[axis] = std::min(drawn.size()[axis], max_coordinate);
    }
    if (auto changed = resized(body, size); changed && from != to.corner) {
      body = *std::move(changed);
      body.position = within_limits(drawn.min - body.shape.bounds().min);
    }
    preview_ = {.guides = to.guides,
                .note = ToolPreview::Note{fmt::format("{} × {} px", size.x, size.y), pointer.at}};
  }

  Kind kind_;
  Variety variety_;
  DragStart start_;
  ToolPreview preview_;
};

}  // namespace

std::unique_ptr<Tool> place_tool(Kind kind, Variety variety) {
  return std::make_unique<PlaceTool>(kind, variety);
}

}  // namespace shadowbox
