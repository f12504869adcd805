#include "editor/tools/toolbox.hpp"

#include "editor/document/operations.hpp"
#include "editor/document/tile_moves.hpp"

namespace shadowbox {
namespace {

std::unique_ptr<Tool> make_tool(ToolKind kind, const Thing& thing, TileKit& tiles) {
  switch (kind) {
    case ToolKind::select: return select_tool();
    case ToolKind::points: return points_tool();
    case ToolKind::place: return place_tool(thing);
    case ToolKind::path: return path_tool();
    case ToolKind::needs: return needs_tool();
    case ToolKind::polygon: return polygon_tool();
    case ToolKind::paint: return paint_tool(tiles);
    case ToolKind::measure: return measure_tool();
  }
  return nullptr;
}

}  // namespace

void Toolbox::choose(ToolKind kind) {
  cancel();
  kind_ = kind;
  tool_ = make_tool(kind, thing_, tiles);
  if (kind != ToolKind::paint) return;
  selection_ = {};
  tiles.take_up(layers_of(editing_.scene().field));
}

void Toolbox::hold(Thing thing) {
  cancel();
  // The inspector then shows the type.
  if (!thing.type.empty()) selection_ = {};
  thing_ = std::move(thing);
  choose(ToolKind::place);
}

ToolContext Toolbox::context() {
  const Snapshot* run = shown_.mode() == Mode::edit ? nullptr : &shown_.cursor().now();
  return {editing_.scene(), selection_, preferences_, shown_.finder(), reach, run, moves_in_run_};
}

void Toolbox::carry_out(const std::function<Reply(const ToolContext&)>& ask) {
  std::optional<Vec2> shift;
  editing_.revise([&](const Scene&) {
    Reply reply = ask(context());
    if (reply.selection) selection_ = *reply.selection;
    if (!reply.complaint.empty()) prompts_.tell(reply.complaint, true);
    shift = reply.shift;
    return Editing::NamedEdit{std::move(reply.name), std::move(reply.edit)};
  });
  if (shift) shift_movers(*shift);
}

void Toolbox::shift_movers(Vec2 by) {
  if (origins_.empty()) {
    for (const Body* body : selection_.bodies(editing_.scene())) {
      if (!is_mover(body->kind) || body->locked) continue;
      origins_.push_back(
          {body->id, shown_.cursor().before_edit().placed(find_body(editing_.scene(), body->id)).position});
    }
  }
  std::vector<Placement> placements = origins_;
  for (Placement& placement : placements) placement.position = placement.position + by;
  if (!placements.empty()) playback_.place(std::move(placements));
}

void Toolbox::press(const Pointer& pointer) {
  if (pressed_) return;
  end_nudge();
  editing_.commit();
  pointer_ = pointer;
  pressed_ = true;
  moves_in_run_ = shown_.moves_in_run();
  selection_before_ = selection_;
  carry_out([&](const ToolContext& now) { return tool_->press(now, pointer); });
}

void Toolbox::move(const std::optional<Pointer>& pointer) {
  if (pressed_ && !pointer) return;
  const std::optional<Pointer> old = std::exchange(pointer_, pointer);
  if (!pressed_ || !pointer) return;
  const bool same =
      old && old->at == pointer->at && old->shift == pointer->shift && old->ctrl == pointer->ctrl;
  const bool holds_still = playback_.running() && !origins_.empty();  // As ticks pass under the drag.
  if (!same || holds_still) carry_out([&](const ToolContext& now) { return tool_->drag(now, *pointer); });
}

void Toolbox::release() {
  if (!pressed_ || !pointer_) return;
  carry_out([this, pointer = *pointer_](const ToolContext& now) { return tool_->release(now, pointer); });
  editing_.commit();
  selection_.prune(editing_.scene());
  pressed_ = false;
  origins_.clear();
}

void Toolbox::confirm() {
  if (busy()) return;
  editing_.commit();
  carry_out([this](const ToolContext& now) { return tool_->confirm(now); });
  editing_.commit();
}

bool Toolbox::cancel() {
  if (!busy() && !tool_->unfinished()) return false;
  if (busy()) editing_.cancel();
  if (!origins_.empty()) playback_.place(std::exchange(origins_, {}));
  if (pressed_) selection_ = selection_before_;
  prompts_.notice.clear();  // It was about what has just been dropped.
  pressed_ = false;
  nudged_.reset();
  tool_ = make_tool(kind_, thing_, tiles);
  return true;
}

void Toolbox::nudge(Vec2 by) {
  if (pressed_ || selection_.empty()) return;
  if (!nudged_) editing_.commit();
  if (const auto cell = step_for_moving(editing_.scene(), selection_))
    by = {sign(by.x) * cell->x, sign(by.y) * cell->y};
  const Vec2 total = within_limits(nudged_.value_or(Vec2{}) + by);
  nudged_ = total;
  editing_.adjust("Nudge " + subject(editing_.scene(), selection_),
                  [&](const Scene& scene) { return move_bodies(scene, selection_, total); });
}

void Toolbox::end_nudge() {
  if (std::exchange(nudged_, std::nullopt)) editing_.commit();
}

ToolPreview Toolbox::preview() { return tool_->preview(context(), pointer_, pressed_); }

std::optional<Vec2> Toolbox::hovered_handle() {
  return kind_ == ToolKind::select && pointer_ ? handle_at(context(), pointer_->at) : std::nullopt;
}

}  // namespace shadowbox
