#include "core/scene/models.hpp"
#include "core/scene/words.hpp"
#include "editor/document/type_edits.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tools.hpp"
#include "editor/view/extent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace shadowbox {
namespace {

/// How far down a thing must go to stand on the floor that it is partly sunk in, or just above. Walls, and
/// things that may hang in the air, only come out of a floor.
std::int32_t way_to_floor(const ToolContext& context, const Body& body) {
  const Role role = role_of(body);
  if (!is_shaped(body.kind) || role == Role::wall || role == Role::one_way || role == Role::ladder) return 0;
  const Box box = at_start(body).bounds();
  const std::int32_t half = box.size().y / 2;
  const std::int32_t drop = role == Role::pickup || role == Role::hazard ? 0 : half;
  const Box feet{{box.min.x, box.max.y - half}, {box.max.x, box.max.y + drop + 1}};
  std::int32_t floor = feet.max.y;
  for (const Body* other : context.bodies_near(feet)) {
    const Box wall = at_start(*other).bounds();
    const bool is_floor = role_of(*other) == Role::wall || role_of(*other) == Role::one_way;
    if (is_floor && other->shape.is_box() && wall.min.x < box.max.x && box.min.x < wall.max.x &&
        wall.min.y >= feet.min.y)
      floor = std::min(floor, wall.min.y);
  }
  return floor < feet.max.y ? floor - box.max.y : 0;
}

/// A click places a body of the usual size, and a drag draws its box.
class PlaceTool : public Tool {
 public:
  explicit PlaceTool(Thing thing) : thing_(std::move(thing)) {}

  Reply press(const ToolContext& context, const Pointer& pointer) override {
    start_ = DragStart(pointer.at);
    return drag(context, pointer);
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    std::optional<Body> body = centred(context, pointer, start_.at(), preview_);
    if (!body) return {};
    if (start_.left_by(context, pointer) && is_shaped(body->kind)) draw_out(context, pointer, *body);
    if (body->id != 0) return {"Move " + body->name, {.changed = {*body}}, Selection({body->id})};
    std::string name = fmt::format("Add {}", body->name.empty() ? name_of(body->kind) : body->name);
    Edit edit = add_thing(context.scene, *std::move(body));
    const Selection placed({edit.inserted[0].body.id});
    return {std::move(name), std::move(edit), placed};
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool pressed) const override {
    ToolPreview shown = pressed ? preview_ : ToolPreview{};
    if (pointer && !pressed) shown.ghost = centred(context, *pointer, pointer->at, shown);
    shown.side_view = traits_of(context.scene.rules.model).jumps;
    return shown;
  }

 private:
  /// A scene takes one player, so placing another moves the first, which has its id.
  std::optional<Body> fresh(const Scene& scene) const {
    std::optional<Body> body = body_of(thing_, scene);
    if (!body || body->kind != Kind::player) return body;
    const auto player = std::ranges::find(scene.bodies, Kind::player, &Body::kind);
    if (player == scene.bodies.end()) return body;
    if (body->type.empty() || body->type == player->type) return *player;
    return as_kind(retyped(scene, *player, find_type(scene, body->type)), Kind::player);
  }

  std::optional<Body> centred(const ToolContext& context, const Pointer& pointer, Point at,
                              ToolPreview& preview) const {
    std::optional<Body> made = fresh(context.scene);
    if (!made) return made;
    Body& body = *made;
    const Box extent = extent_of(body, {});
    const Snapped snapped = snap(context, pointer, shifted(extent, to_pixel(at - to_rect(extent).centre())),
                                 Selection({body.id}));
    body.position = within_limits(snapped.corner - extent.min);
    const bool stands = traits_of(context.scene.rules.model).jumps && !pointer.ctrl;
    const std::int32_t down = stands ? way_to_floor(context, body) : 0;
    body.position = within_limits(body.position + Vec2{0, down});
    preview = down == 0 ? ToolPreview{.guides = snapped.guides} : ToolPreview{};
    return made;
  }

  void draw_out(const ToolContext& context, const Pointer& pointer, Body& body) {
    const Selection itself({body.id});
    const Vec2 from = snap(context, pointer, start_.at(), itself).corner;
    const Snapped to = snap(context, pointer, pointer.at, itself);
    const Box drawn = united({from, from}, {to.corner, to.corner});
    // A side that the drag leaves flat keeps the usual size.
    Vec2 size = size_of(body);
    for (const Axis axis : both_axes) {
      if (drawn.size()[axis] > 0) size[axis] = std::min(drawn.size()[axis], max_coordinate);
    }
    if (auto changed = resized(body, size); changed && from != to.corner) {
      body = *std::move(changed);
      body.position = within_limits(drawn.min - body.shape.unturned().bounds().min);
    }
    preview_ = {.guides = to.guides,
                .note = ToolPreview::Note{fmt::format("{} × {} px", size.x, size.y), pointer.at}};
  }

  Thing thing_;
  DragStart start_;
  ToolPreview preview_;
};

}  // namespace

std::unique_ptr<Tool> place_tool(Thing thing) { return std::make_unique<PlaceTool>(std::move(thing)); }

}  // namespace shadowbox
