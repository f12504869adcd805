#include "core/sources/script/script_state.hpp"

#include "core/run/simulation.hpp"
#include "core/sources/script/memory_code.hpp"

namespace shadowbox {
namespace {

/// All of a figure that a script can change, as a part of a key.
struct FigurePart {
  std::uint32_t bytes = sizeof(FigurePart) - sizeof(std::uint32_t);
  /// Times 2, plus whether it is gone.
  std::uint32_t body = 0;
  Point position;
  Point size;
  double angle = 0;
};
static_assert(sizeof(FigurePart) == 48);

}  // namespace

ScriptState::ScriptState(std::shared_ptr<const World> its_world,
                         std::shared_ptr<const std::vector<Figure>> first)
    : FigureSnapshot(std::move(its_world), std::move(first)), frames(world->movers().size(), 0) {
  if (world->player() != no_body) facing = world->body(world->player()).facing;
}

Pose ScriptState::pose(BodyIndex body) const {
  const bool is_player = body == world->player();
  return {is_player ? facing : world->body(body).facing, walking,
          static_cast<std::uint8_t>(world->moves(body) ? frames[world->slot(body)] : 0),
          is_player && walking ? Gait::run : Gait::idle};
}

std::vector<BodyNumber> ScriptState::numbers(BodyIndex body) const {
  std::vector<BodyNumber> found;
  // Any other variable is in a state only while it differs from what it was at the start.
  const std::string own = world->body(body).name + '.';
  for (MemoryNumber& number : contents_of(memory).numbers) {
    if (number.path.starts_with(own)) {
      found.push_back({number.path.substr(own.size()), number.value});
    } else if (body == world->player() &&
               (number.path.starts_with("memory.") || number.path.starts_with("memory["))) {
      found.push_back({std::move(number.path), number.value});
    }
  }
  return found;
}

void ScriptState::write_key(std::string& key) const {
  key.clear();
  put_bytes(key, static_cast<std::uint32_t>(memory.size() + 1));
  key += static_cast<char>((won ? 2 : 0) | (lost ? 1 : 0));
  key += memory;
  for (const auto& [body, now] : changed)
    put_bytes(key, FigurePart{.body = body * 2 + (now.gone ? 1 : 0),
                              .position = now.position,
                              .size = now.size,
                              .angle = now.angle});
}

void ScriptState::read_key(std::string_view key) {
  const std::string_view head = take_part(key);
  won = (head[0] & 2) != 0;
  lost = (head[0] & 1) != 0;
  memory = head.substr(1);
  changed.clear();
  for (MemoryReader reader{key}; !reader.rest.empty();) {
    const auto part = reader.take<FigurePart>();
    Figure& now = changed.emplace_back(BodyFigure{part.body / 2, first_figure(part.body / 2)}).figure;
    now.position = part.position;
    now.size = part.size;
    now.angle = part.angle;
    now.gone = part.body % 2 != 0;
  }
}

}  // namespace shadowbox
