#include "editor/view/overlays/reach_overlay.hpp"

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
    image.pixels.push_back(mark == Mark::unreached
                               ? theme::faded(theme::line, 0.68)
                               : (mark == Mark::stuck ? stuck : theme::faded(theme::apart, 0.22)));
  }
  return image;
}

}  // namespace

void ReachOverlay::draw(Canvas& canvas, const BackgroundSearch& searches) {
  if (!searches.reach_shown || !searches.checked()) return;
  const BodyReach& reach = searches.checked()->answer.reach[*searches.reach_shown];
  const std::pair wanted{searches.checks(), *searches.reach_shown};
  if (std::exchange(pictured_, wanted) != wanted) image_ = std::make_shared<const Image>(picture_of(reach));
  const Rect field = canvas.camera.to_screen(searches.checked()->world->field());
  const double side = reach.cell * canvas.camera.zoom;
  canvas.list.rect(field, theme::faded(theme::white, searches.checked()->stale ? 0.45 : 1),
                   {image_, field.min, {side, side}});
  const Proof<Checked>& checked = *searches.checked();
  const char* caveat =
      checked.stale ? ": stale" : (checked.answer.findings.complete() ? "" : ", as far as was searched");
  canvas.caption("Where " + checked.world->body(reach.body).name + " can get to" + caveat,
                 canvas.camera.viewport.min, {}, checked.stale ? theme::touching : theme::apart);
}

void ReachOverlay::ring_pickups(Canvas& canvas, const BackgroundSearch& searches) {
  constexpr std::size_t most_captions = 12;
  if (!searches.checked() || searches.checked()->stale || searches.running()) return;
  const World& world = *searches.checked()->world;
  const Findings& findings = searches.checked()->answer.findings;
  const bool is_proved = findings.knows_pickups();
  std::size_t captions = 0;
  for (std::size_t i = 0; i < findings.reached.size(); ++i) {
    const Box box = world.bounds(world.parts().pickups()[i]);
    if (findings.reached[i] || !canvas.sees(box)) continue;
    const Rect area = canvas.camera.to_screen(box);
    const Rect ring = Rect{area.centre(), area.centre()}.grown(length(area.size()) / 2 + 4 * canvas.scale);
    canvas.list.outline(round_outline(ring),
                        is_proved ? canvas.bold(theme::fault) : canvas.dashed(theme::touching));
    if (captions++ < most_captions)
      canvas.caption(is_proved ? "out of reach" : "not reached", {ring.centre().x, ring.min.y}, {0.5, 1},
                     is_proved ? theme::fault : theme::touching);
  }
}

}  // namespace shadowbox
