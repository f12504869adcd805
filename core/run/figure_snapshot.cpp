#include "core/run/figure_snapshot.hpp"

#include <algorithm>
#include <bit>

namespace shadowbox {

std::shared_ptr<Snapshot> FigureSnapshot::after(std::span<const Phase> phases,
                                                const Snapshot& /*end*/) const {
  const auto later = std::static_pointer_cast<FigureSnapshot>(copy());
  const auto remove = [&](BodyIndex body) {
    Figure removed = later->figure(body);
    removed.gone = true;
    later->put(body, removed);
  };
  for (const Phase& phase : phases) {
    if (phase.kind == PhaseKind::take) remove(phase.other);
    if (phase.kind == PhaseKind::open) remove(phase.body);
    if (!phase.report) continue;
    for (const auto& [body, moved] : phase.report->figures) later->put(body, moved);
  }
  return later;
}

const Figure& FigureSnapshot::figure(BodyIndex body) const {
  const auto found = std::ranges::lower_bound(changed, body, {}, &BodyFigure::body);
  return found != changed.end() && found->body == body ? found->figure : first_figure(body);
}

void FigureSnapshot::put(BodyIndex body, const Figure& figure) {
  const auto found = std::ranges::lower_bound(changed, body, {}, &BodyFigure::body);
  const bool is_listed = found != changed.end() && found->body == body;
  if (figure == first_figure(body)) {
    if (is_listed) changed.erase(found);
  } else if (is_listed) {
    found->figure = figure;
  } else {
    changed.insert(found, {body, figure});
  }
}

Point FigureSnapshot::position(BodyIndex body) const {
  return figure(body).position - to_point(world->body(body).shape.unturned().bounds().min);
}

Placed FigureSnapshot::placed(BodyIndex body) const {
  const Shape& shape = world->body(body).shape;
  return {&shape, to_pixel(figure(body).position) - shape.unturned().bounds().min};
}

std::vector<BodyIndex> FigureSnapshot::displaced() const {
  std::vector<BodyIndex> bodies;
  for (const BodyFigure& each : changed) bodies.push_back(each.body);
  return bodies;
}

std::vector<BodyIndex> FigureSnapshot::gone() const {
  std::vector<BodyIndex> bodies;
  for (const BodyFigure& each : changed) {
    if (each.figure.gone) bodies.push_back(each.body);
  }
  return bodies;
}

std::size_t FigureSnapshot::pickups_taken() const {
  return static_cast<std::size_t>(std::ranges::count_if(changed, [this](const BodyFigure& each) {
    return each.figure.gone && world->body(each.body).kind == Kind::pickup;
  }));
}

/// Where every body is at a whole pixel it is that of the built-in rules, so that a script can be compared
/// with them.
std::uint64_t FigureSnapshot::digest() const {
  Digest hash;
  for (const BodyIndex body : world->movers()) hash.add_mover(placed(body).position, is_gone(body));
  if (pickups_taken() > 0) {
    const std::vector<BodyIndex>& pickups = world->parts().pickups();
    std::vector<std::uint64_t> taken((pickups.size() + 63) / 64);
    for (std::size_t i = 0; i < pickups.size(); ++i)
      taken[i / 64] |= std::uint64_t{is_gone(pickups[i])} << i % 64;
    for (const std::uint64_t word : taken) hash.add(word);
  }
  if (lost) hash.add(2);
  for (const auto& [body, now] : changed) {
    Figure told_above = first_figure(body);
    if (world->moves(body)) told_above.position = to_point(to_pixel(now.position));
    if (world->moves(body) || world->body(body).kind == Kind::pickup || world->body(body).needs.any())
      told_above.gone = now.gone;
    if (told_above == now) continue;
    hash.add(std::uint64_t{body} * 2 + (now.gone ? 1 : 0));
    for (const double part : {now.position.x, now.position.y, now.size.x, now.size.y})
      hash.add(std::bit_cast<std::uint64_t>(part));
    if (now.angle != first_figure(body).angle) hash.add(std::bit_cast<std::uint64_t>(now.angle));
  }
  return hash.value();
}

}  // namespace shadowbox
