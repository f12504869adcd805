#include "editor/view/overlays/reach_overlay.hpp"

#include <array>
#include <set>

#include "editor/view/theme.hpp"

namespace shadowbox {
namespace {

Image picture_of(const BodyReach& reach) {
  using Mark = BodyReach::Mark;
  Image image{reach.cells};
  for (const Mark mark : reach.marks) {
    const auto width = static_cast<std::size_t>(reach.cells.x);
    const bool stripe = (image.pixels.size() % width + image.pixels.size() / width) % 8 < 4;
    const Color stuck = theme::faded(theme::fault, stripe ? 0.8 : 0.3);
    const std::array colors{theme::faded(theme::line, 0.68), theme::faded(theme::apart, 0),
                            theme::faded(theme::apart, 0.22), stuck};
    image.pixels.push_back(colors[static_cast<std::size_t>(mark)]);
  }
  return image;
}

/// A live answer is replaced in a moment, so it is drawn in full until then.
bool looks_stale(const Proof<Checked>& checked) { return checked.stale && !checked.answer.is_live; }

/// Returns the top of the ring.
Point ring(Canvas& canvas, const Box& box, bool is_proved) {
  const Rect area = canvas.camera.to_screen(box);
  const Rect circle = Rect{area.centre(), area.centre()}.grown(length(area.size()) / 2 + 4 * canvas.scale);
  canvas.list.outline(round_outline(circle),
                      is_proved ? canvas.bold(theme::fault) : canvas.dashed(theme::touching));
  return {circle.centre().x, circle.min.y};
}

/// A line from where the player comes nearest to what it falls short of, with the reason.
void draw_reason(Canvas& canvas, const Reason& reason, bool with_words) {
  if (reason.text.empty() || !canvas.sees(grown(box_at(reason.to, {}), 1))) return;
  const Point from = canvas.camera.to_screen(box_at(reason.from, {})).min;
  const Point to = canvas.camera.to_screen(box_at(reason.to, {})).min;
  if (reason.from != reason.to) {
    canvas.list.line(from, to, {theme::touching, std::round(2 * canvas.scale), 4 * canvas.scale});
    canvas.list.outline(round_outline(Rect{to, to}.grown(3 * canvas.scale)), canvas.bold(theme::touching));
  }
  if (with_words) canvas.caption(reason.text, to - Point{0, 14 * canvas.scale}, {0.5, 1}, theme::touching);
}

}  // namespace

void ReachOverlay::draw(Canvas& canvas, const BackgroundSearch& searches) {
  if (!searches.reach_shown || !searches.checked() ||
      *searches.reach_shown >= searches.checked()->answer.reach.size())
    return;
  const BodyReach& reach = searches.checked()->answer.reach[*searches.reach_shown];
  const std::pair wanted{searches.checks(), *searches.reach_shown};
  if (std::exchange(pictured_, wanted) != wanted) image_ = std::make_shared<const Image>(picture_of(reach));
  const Rect field = canvas.camera.to_screen(searches.checked()->world->field());
  const double side = reach.cell * canvas.camera.zoom;
  canvas.list.rect(field, theme::faded(theme::white, looks_stale(*searches.checked()) ? 0.45 : 1),
                   {image_, field.min, {side, side}});
  const Proof<Checked>& checked = *searches.checked();
  const char* caveat = looks_stale(checked) ? ": stale" : (reach.is_proved ? "" : ", as far as was searched");
  canvas.caption("Where " + checked.world->body(reach.body).name + " can get to" + caveat,
                 canvas.camera.viewport.min, {}, looks_stale(checked) ? theme::touching : theme::apart);
}

void ReachOverlay::mark_findings(Canvas& canvas, const BackgroundSearch& searches) {
  const auto& checked = searches.checked();
  if (!checked || looks_stale(*checked)) return;
  const World& world = *checked->world;
  const Findings& findings = checked->answer.findings;
  // Each kind of ring is named once.
  std::set<std::string_view> named;
  const auto mark = [&](const Box& box, bool is_proved, const char* words) {
    if (!canvas.sees(box)) return;
    const Point top = ring(canvas, box, is_proved);
    if (named.insert(words).second)
      canvas.caption(words, top, {0.5, 1}, is_proved ? theme::fault : theme::touching);
  };
  // One reason is told in words, and the rest are in the Check tab.
  bool has_told = false;
  const auto explain = [&](const Reason& reason) {
    draw_reason(canvas, reason, !std::exchange(has_told, true));
  };
  if (findings.why_no_win) explain(*findings.why_no_win);
  for (const BodyIndex goal : findings.goals_ruled_out) mark(world.bounds(goal), true, "out of reach");
  for (std::size_t i = 0; findings.traps && i < findings.traps->size(); ++i) {
    const Trap& trap = (*findings.traps)[i];
    if (trap.reason) explain(*trap.reason);
    mark(shifted(world.bounds(world.player()), trap.position), trap.is_proved,
         trap.is_proved ? "stuck" : "no way out found");
  }
  for (std::uint32_t i = 0; i < findings.reached.size(); ++i) {
    const bool is_proved = findings.is_out_of_reach(i);
    if (findings.reached[i] || (!is_proved && findings.ending == Ending::under_way)) continue;
    if (const auto found = findings.ruled_out.find(i);
        found != findings.ruled_out.end() && !findings.why_no_win)
      explain(found->second);
    mark(world.bounds(world.parts().pickups()[i]), is_proved, is_proved ? "out of reach" : "not reached");
  }
}

}  // namespace shadowbox
