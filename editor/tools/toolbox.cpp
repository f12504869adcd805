#include "editor/tools/toolbox.hpp"

#include "editor/document/operations.hpp"

namespace shadowbox {
namespace {

std::unique_ptr<Tool> make_tool(ToolKind kind) {
  switch (kind) {
    case ToolKind::select: return select_tool();
    case ToolKind::points: return points_tool();
    case ToolKind::player: return place_tool(Kind::player);
    case ToolKind::ball: return place_tool(Kind::ball);
    case ToolKind::crate: return place_tool(Kind::crate);
    case ToolKind::wall: return place_tool(Kind::wall);
    case ToolKind::one_way: return place_tool(Kind::wall, true);
    case ToolKind::goal: return place_tool(Kind::goal);
    case ToolKind::label: return place_tool(Kind::label);
    case ToolKind::polygon: return polygon_tool();
    case ToolKind::paint: return paint_tool(false);
    case ToolKind::erase: return paint_tool(true);
    case ToolKind::measure: return measure_tool();
  }
  return nullptr;
}

}  // namespace

void Toolbox::choose(ToolKind kind) {
  cancel();
  kind_ = kind;
  tool_ = make_tool(kind);
}

ToolContext Toolbox::context() {
  if (session_.mode() == Mode::edit)
    return {session_.scene(), session_.selection, preferences_, session_.finder(), reach};
  return {session_.scene(),         session_.selection,           preferences_, session_.finder(), reach,
          &session_.cursor().now(), session_.what_if() == nullptr};
}

void Toolbox::carry_out(const std::function<Reply(const ToolContext&)>& ask) {
  session_.edited().cancel();
  const Reply reply = ask(context());
  if (reply.selection) session_.selection = *reply.selection;
  if (!reply.complaint.empty()) session_.prompts.tell(reply.complaint, true);
  session_.adjust(reply.name, [&](const Scene&) { return reply.edit; });
  if (reply.shift) shift_movers(*reply.shift);
}

void Toolbox::shift_movers(Vec2 by) {
  if (origins_.empty()) {
    for (const Body* body : session_.selection.bodies(session_.scene())) {
      if (!is_mover(body->kind) || body->locked) continue;
      origins_.push_back(
          {body->id, session_.cursor().position_for_edit(find_body(session_.scene(), body->id))});
    }
  }
  std::vector<Placement> placements = origins_;
  for (Placement& placement : placements) placement.position = placement.position + by;
  if (!placements.empty()) session_.place(std::move(placements));
}

void Toolbox::press(const Pointer& pointer) {
  if (pressed_) return;
  end_nudge();
  session_.edited().commit();
  pointer_ = pointer;
  pressed_ = true;
  selection_before_ = session_.selection;
  carry_out([&](const ToolContext& now) { return tool_->press(now, pointer); });
}

void Toolbox::move(const std::optional<Pointer>& pointer) {
  if (pressed_ && !pointer) return;
  const std::optional<Pointer> old = std::exchange(pointer_, pointer);
  if (!pressed_ || !pointer) return;
  const bool same =
      old && old->at == pointer->at && old->shift == pointer->shift && old->ctrl == pointer->ctrl;
  const bool holds_still =
      session_.playback().running() && !origins_.empty();  // As ticks pass under the drag.
  if (!same || holds_still) carry_out([&](const ToolContext& now) { return tool_->drag(now, *pointer); });
}

void Toolbox::release() {
  if (!pressed_ || !pointer_) return;
  carry_out([this, pointer = *pointer_](const ToolContext& now) { return tool_->release(now, pointer); });
  session_.edited().commit();
  session_.selection.prune(session_.scene());
  pressed_ = false;
  origins_.clear();
}

void Toolbox::confirm() {
  if (busy()) return;
  session_.edited().commit();
  carry_out([this](const ToolContext& now) { return tool_->confirm(now); });
  session_.edited().commit();
}

bool Toolbox::cancel() {
  if (!busy() && !tool_->unfinished()) return false;
  if (busy()) {
    session_.edited().cancel();
    session_.sync();
  }
  if (!origins_.empty()) session_.place(std::exchange(origins_, {}));
  if (pressed_) session_.selection = selection_before_;
  session_.prompts.notice.clear();  // It was about what has just been dropped.
  pressed_ = false;
  nudged_.reset();
  tool_ = make_tool(kind_);
  return true;
}

void Toolbox::nudge(Vec2 by) {
  if (pressed_ || session_.selection.empty()) return;
  if (!nudged_) session_.edited().commit();
  const Vec2 total = within_limits(nudged_.value_or(Vec2{}) + by);
  nudged_ = total;
  session_.adjust("Nudge " + subject(session_.scene(), session_.selection),
                  [&](const Scene& scene) { return move_bodies(scene, session_.selection, total); });
}

void Toolbox::end_nudge() {
  if (std::exchange(nudged_, std::nullopt)) session_.edited().commit();
}

ToolPreview Toolbox::preview() { return tool_->preview(context(), pointer_, pressed_); }

std::optional<Vec2> Toolbox::hovered_handle() {
  return kind_ == ToolKind::select && pointer_ ? handle_at(context(), pointer_->at) : std::nullopt;
}

}  // namespace shadowbox
