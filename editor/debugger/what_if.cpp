#include "editor/debugger/what_if.hpp"

#include <fmt/core.h>

namespace shadowbox {
namespace {

/// The movers whose paths are drawn: the player, the selected, and then the first few.
std::vector<BodyIndex> followed_bodies(const World& world, const Selection& selection) {
  constexpr std::size_t most = 6;
  std::vector<BodyIndex> bodies{world.player()};
  for (const bool selected : {true, false}) {
    for (const BodyIndex body : world.pushables()) {
      if (bodies.size() < most && selection.contains(world.body(body).id) == selected) bodies.push_back(body);
    }
  }
  return bodies;
}

/// Gives `target` the value in `changed` if that differs from the one in `original`.
template <class Whole, class Part>
void carry_over(Whole& target, const Whole& original, const Whole& changed, Part Whole::*part) {
  if (changed.*part != original.*part) target.*part = changed.*part;
}

}  // namespace

bool WhatIf::follow(Cursor& other, const Selection& selection, double seconds) {
  pinned_.seek(other.tick());
  const bool computing = pinned_.catch_up(seconds);
  parting_ = first_difference(pinned_.timeline(), other.timeline());
  // Paths cover a few thousand ticks round the cursor, moving on in whole stretches.
  constexpr Tick stretch = 2000;
  const Tick first = (std::max<Tick>(other.tick() / stretch, 1) - 1) * stretch;
  const std::vector<BodyIndex> bodies = followed_bodies(*pinned_.timeline().start(), selection);
  const bool old_left = pinned_paths_.follow(pinned_, bodies, first, first + 3 * stretch, seconds);
  const bool new_left = new_paths_.follow(other, bodies, first, first + 3 * stretch, seconds);
  return computing || old_left || new_left;
}

Edit WhatIf::changes_to(const Scene& scene) const {
  const Scene& changed = copy_.scene();
  Edit edit{.field = scene.field};
  for (const Parameter& parameter : parameters()) {
    const std::int32_t value = parameter.get(changed.rules);
    if (value != parameter.get(original().rules)) edit.rules.push_back({&parameter, value});
  }
  carry_over(*edit.field, original().field, changed.field, &Field::size);
  carry_over(*edit.field, original().field, changed.field, &Field::background);
  for (std::size_t i = 0; i < changed.bodies.size(); ++i) {
    if (changed.bodies[i] == original().bodies[i]) continue;
    Body& body = edit.changed.emplace_back(scene.bodies[i]);
    const auto carry = [&](auto... parts) {
      (carry_over(body, original().bodies[i], changed.bodies[i], parts), ...);
    };
    carry(&Body::position, &Body::shape, &Body::facing, &Body::velocity, &Body::one_way, &Body::accepts,
          &Body::text, &Body::font_size, &Body::color, &Body::art, &Body::hidden, &Body::locked);
  }
  return edit;
}

std::string WhatIf::summary() const {
  const Edit edit = changes_to(original());
  std::string text;
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  for (const auto& [parameter, value] : edit.rules) {
    add(fmt::format("{} {} → {}", parameter->key, parameter->text(parameter->get(original().rules)),
                    parameter->text(value)));
  }
  if (edit.field != original().field) add("the field changed");
  if (!edit.changed.empty())
    add((edit.changed.size() == 1 ? edit.changed[0].name : fmt::format("{} bodies", edit.changed.size())) +
        " changed");
  return text;
}

}  // namespace shadowbox
