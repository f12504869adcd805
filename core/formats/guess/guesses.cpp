#include "core/formats/guess/guesses.hpp"

#include <algorithm>

#include "core/formats/guess/doors.hpp"
#include "core/formats/guess/floor_plan.hpp"
#include "core/formats/guess/view_guess.hpp"

namespace shadowbox {

Role usual_role(Sign sign, bool side_view) {
  const auto from_the_side = [&](Role role) { return side_view ? role : Role::ignore; };
  switch (sign) {
    case Sign::collision:
    case Sign::wall:
    case Sign::filled: return Role::wall;
    case Sign::platform:
    case Sign::ground:
    case Sign::turf: return from_the_side(Role::wall);
    case Sign::one_way: return Role::one_way;
    case Sign::hazard:
    case Sign::enemy: return Role::hazard;
    case Sign::pickup:
    case Sign::key: return Role::pickup;
    case Sign::ladder: return from_the_side(Role::ladder);
    case Sign::spring: return from_the_side(Role::spring);
    case Sign::door: return Role::door;
    case Sign::portal:
    case Sign::goal: return Role::goal;
    case Sign::stairs: return side_view ? Role::ladder : Role::goal;
    case Sign::crate: return Role::crate;
    case Sign::box: return side_view ? Role::wall : Role::crate;
    case Sign::ball: return Role::ball;
    case Sign::label: return Role::label;
    case Sign::player:
    case Sign::spawn: return Role::player;
    default: return Role::ignore;
  }
}

namespace {

bool is_guessed(const Member& member) { return member.given_by.empty(); }
bool is_tile(const Member& member) { return member.object == nullptr && !member.traits->is_value; }
/// A tile that is a wall only by the name of its layer.
bool is_by_layer(const Member& member) {
  return is_guessed(member) && is_tile(member) && member.role == Role::wall &&
         member.clue.source == Clue::Source::layer;
}

std::size_t cells_where(std::span<const Member> members, const std::function<bool(const Member&)>& holds) {
  std::size_t cells = 0;
  for (const Member& member : members) cells += member.object == nullptr && holds(member) ? member.count : 0;
  return cells;
}

class Guesser {
 public:
  Guesser(const Level& level, Casting& casting, bool side_view)
      : level_(level), casting_(casting), side_view_(side_view) {}

  void guess() {
    for (Member& member : casting_.members) {
      if (!is_guessed(member)) continue;
      const bool furnishes =
          is_tile(member) && member.clue.source == Clue::Source::layer &&
          (member.clue.meaning.is_broad || (member.clue.sign == Sign::stairs && !side_view_));
      member.role = furnishes ? Role::ignore : usual_role(member.clue.sign, side_view_);
      if (member.role == Role::wall && frames_the_level(member)) member.role = Role::ignore;
      member.doubt = Doubt::none;
    }
    drop_pictures_of_walls();
    if (!casting_.has(Role::wall)) find_unnamed_walls();
    if (side_view_) make_platforms_one_way();
    settle_doors(casting_);
    keep_surest_players();
  }

 private:
  bool any(const std::function<bool(const Member&)>& holds) const {
    return std::ranges::any_of(casting_.members, holds);
  }

  /// A box such as "Bounds" that covers the whole level says where the camera or the player may go.
  bool frames_the_level(const Member& member) const {
    return member.object != nullptr && member.traits->outlines.size() == 1 &&
           member.traits->outlines[0].form == Outline::Form::box &&
           contains(grown(member.object->bounds(), level_.cell_size.x / 2), level_.area);
  }

  void drop(std::span<Member> members, const std::function<bool(const Member&)>& holds) const {
    for (Member& member : members) {
      if (is_guessed(member) && holds(member)) member.role = Role::ignore;
    }
  }

  /// Much that is named like a wall is only its picture, and something else collides.
  void drop_pictures_of_walls() {
    const auto is_collision_layer = [](const Member& member) {
      return member.role == Role::wall && member.clue.sign == Sign::collision &&
             member.clue.source >= Clue::Source::value;
    };
    const auto is_sure_value = [](const Member& member) {
      return member.role == Role::wall && !is_tile(member) && member.object == nullptr &&
             (member.clue.sign <= Sign::wall || !is_guessed(member));
    };
    const bool has_collision_layer = any(is_collision_layer);
    const bool has_sure_values = any(is_sure_value);
    const bool has_value_walls = any([](const Member& member) {
      return member.role == Role::wall && member.object == nullptr && !is_tile(member);
    });
    const auto is_drawn_wall = [](const Member& member) {
      return member.role == Role::wall && member.object != nullptr && !member.traits->number &&
             member.clue.source == Clue::Source::layer;
    };
    const bool has_drawn_walls = any(is_drawn_wall);
    const Point field = to_point(level_.area.size());
    const double area = field.x * field.y / level_.cell_size.x / level_.cell_size.y;

    for (std::size_t layer = 0; layer < level_.layers.size(); ++layer) {
      const std::span<Member> members = casting_.of_layer(layer);
      const auto cells = static_cast<double>(cells_where(members, [](const Member&) { return true; }));
      // Where many tiles say that they collide, the rest do not.
      const bool has_marks =
          4 * static_cast<double>(cells_where(members,
                                              [](const Member& member) {
                                                return member.role == Role::wall &&
                                                       (member.clue.sign == Sign::collision ||
                                                        member.clue.source == Clue::Source::shapes) &&
                                                       member.clue.source != Clue::Source::layer;
                                              })) >
          cells;
      const bool has_own_values = std::ranges::any_of(members, is_sure_value);
      drop(members, [&](const Member& member) {
        const Sign sign = member.clue.sign;
        if (sign == Sign::filled) return (has_sure_values && !has_own_values) || cells > 0.98 * area;
        if (sign == Sign::turf) return is_tile(member) || member.object != nullptr;
        if (is_tile(member) && member.clue.source == Clue::Source::shapes) return has_collision_layer;
        if (!is_by_layer(member) || sign == Sign::collision) return false;
        if (has_value_walls || (has_marks && sign != Sign::wall)) return true;
        return sign == Sign::ground && (has_collision_layer || has_drawn_walls || cells > 0.85 * area);
      });
      const auto is_doubtful = [](const Member& member) {
        return is_by_layer(member) && member.clue.sign != Sign::collision;
      };
      if ((has_collision_layer || has_drawn_walls) && std::ranges::any_of(members, is_doubtful) &&
          plans_++ < most_plans && is_mostly_under(level_.layers[layer], [&](const Member& member) {
            return is_collision_layer(member) || is_drawn_wall(member);
          }))
        drop(members, is_doubtful);
    }
  }

  bool is_mostly_under(const MapLayer& layer, const std::function<bool(const Member&)>& covers) const {
    const FloorPlan plan(level_, casting_, [&](const Member& member) {
      return member.layer == &layer ? 1 : (covers(member) ? 2 : 0);
    });
    std::int64_t lead = 0;
    plan.each_square(
        [&](Vec2 square) { lead += plan.at(square) == 3 ? 1 : (plan.at(square) == 1 ? -1 : 0); });
    return lead > 0;
  }

  /// No name says what is solid. It may be the bare shapes of an object layer, or a layer that looks like
  /// ground.
  void find_unnamed_walls() {
    const auto is_vague = [](const Member& member) {
      return is_guessed(member) && member.role == Role::ignore &&
             (member.clue.sign == Sign::none || member.clue.sign == Sign::foreground);
    };
    const auto adopt = [&](std::span<Member> members, const std::function<bool(const Member&)>& holds) {
      for (Member& member : members) {
        if (!is_vague(member) || !holds(member)) continue;
        member.role = Role::wall;
        member.clue.what = member.layer->names[0];
      }
    };
    const auto is_bare = [&](const Member& member) {
      return is_vague(member) && member.object != nullptr && !member.traits->number &&
             member.object->stamps.empty() && member.traits->name.empty() && member.traits->type.empty() &&
             member.traits->properties.empty() && !member.traits->outlines[0].points.empty();
    };
    for (std::size_t layer = 0; layer < level_.layers.size(); ++layer) {
      const std::span<Member> members = casting_.of_layer(layer);
      if (std::ranges::count_if(members, is_bare) > std::max<std::ptrdiff_t>(std::ssize(members) / 2, 3))
        adopt(members, is_bare);
    }
    adopt(casting_.members, [](const Member& member) { return member.traits->has_shapes; });
    if (casting_.has(Role::wall) || !side_view_) return;
    if (const auto layer = lone_layer(); layer && cells_where(casting_.of_layer(*layer), is_vague) > 0)
      return adopt(casting_.of_layer(*layer), is_tile);

    std::pair<int, std::size_t> best{sure_of_side_view - 1, 0};
    for (std::size_t layer = 0; layer < level_.layers.size(); ++layer) {
      if (cells_where(casting_.of_layer(layer), is_vague) == 0 || plans_++ >= most_plans) continue;
      const auto is_solid = [&](const Member& member) {
        return member.layer == &level_.layers[layer] && is_tile(member) && is_vague(member);
      };
      const int score = look_of_side_view(level_, casting_, is_solid).score;
      if (score >= sure_of_side_view && score >= best.first) best = {score, layer};
    }
    if (best.first >= sure_of_side_view) adopt(casting_.of_layer(best.second), is_tile);
  }

  /// The only layer of tiles that is not scenery, if it leaves much of the level open, as no sky does.
  std::optional<std::size_t> lone_layer() const {
    constexpr std::size_t fewest_cells = 24;
    const Point field = to_point(level_.area.size());
    const double area = field.x * field.y / level_.cell_size.x / level_.cell_size.y;
    std::optional<std::size_t> found;
    for (std::size_t layer = 0; layer < level_.layers.size(); ++layer) {
      const std::size_t cells = cells_where(casting_.of_layer(layer), [](const Member& member) {
        return member.clue.sign != Sign::scenery && !is_thing(member.clue.sign);
      });
      if (cells == 0) continue;
      if (found || cells < fewest_cells || static_cast<double>(cells) > 0.6 * area) return std::nullopt;
      found = layer;
    }
    return found;
  }

  /// Beside other walls, a thin "platform" that stands still is one that can be jumped through.
  void make_platforms_one_way() {
    if (!any([](const Member& member) {
          return member.role == Role::wall && member.clue.sign != Sign::platform &&
                 member.clue.sign != Sign::box;
        }))
      return;
    const auto is_platform = [](const Member& member) {
      return is_guessed(member) && member.role == Role::wall && member.clue.sign == Sign::platform &&
             !member.clue.meaning.moves;
    };
    const auto is_block = [&](const Member& member) {
      return member.object != nullptr &&
             member.object->bounds().size().y >
                 std::max(2 * level_.cell_size.y, member.object->bounds().size().x / 2);
    };
    // A class or a property gives one role, by the shape of most that have it. A layer may hold both sorts.
    std::map<std::string_view, std::int64_t> lead_of_blocks;
    for (const Member& member : casting_.members) {
      if (is_platform(member)) lead_of_blocks[member.clue.what] += is_block(member) ? 1 : -1;
    }
    for (std::size_t layer = 0; layer < level_.layers.size(); ++layer) {
      const std::span<Member> members = casting_.of_layer(layer);
      const bool is_thick =
          std::ranges::any_of(
              members, [&](const Member& member) { return is_by_layer(member) && is_platform(member); }) &&
          plans_++ < most_plans && is_thick_layer(level_.layers[layer]);
      for (Member& member : members) {
        if (!is_platform(member)) continue;
        const bool stays_solid = member.clue.source == Clue::Source::layer
                                     ? is_block(member) || (is_thick && is_by_layer(member))
                                     : lead_of_blocks[member.clue.what] > 0;
        if (!stays_solid) member.role = Role::one_way;
      }
    }
  }

  bool is_thick_layer(const MapLayer& layer) const {
    const FloorPlan plan(level_, casting_,
                         [&](const Member& member) { return member.layer == &layer ? 1 : 0; });
    std::int64_t lead = 0;
    plan.each_square([&](Vec2 square) {
      lead += plan.at(square) == 0 ? 0 : (plan.has(square - Vec2{0, 1}, 1) ? 3 : -2);
    });
    return lead > 0;
  }

  void keep_surest_players() {
    const auto sureness = [](const Member& member) {
      if (member.role != Role::player) return 0;
      if (!is_guessed(member)) return 6;
      const bool is_own = member.clue.source < Clue::Source::picture;
      if (member.clue.sign == Sign::player) return is_own ? 5 : 4;
      return is_own ? 3 : (member.traits->name.empty() ? 2 : 1);
    };
    int most = 0;
    for (const Member& member : casting_.members) most = std::max(most, sureness(member));
    drop(casting_.members,
         [&](const Member& member) { return member.role == Role::player && sureness(member) < most; });
  }

  /// Each takes a look at the whole level, and a map may have thousands of layers.
  static constexpr int most_plans = 24;

  const Level& level_;
  Casting& casting_;
  bool side_view_;
  int plans_ = 0;
};

}  // namespace

void guess_roles(const Level& level, Casting& casting, bool side_view) {
  Guesser(level, casting, side_view).guess();
}

std::optional<Role> guess_shape(const Clue& clue, Role of_tile) {
  if (clue.sign == Sign::scenery || clue.sign == Sign::helper)
    return of_tile == Role::wall ? std::optional{Role::ignore} : std::nullopt;
  if (kind_of(of_tile) != Kind::wall) return std::nullopt;
  if (clue.sign == Sign::platform) return Role::one_way;
  const Role role = usual_role(clue.sign, true);
  return role == Role::one_way || role == Role::hazard || role == Role::ladder || role == Role::spring
             ? std::optional{role}
             : std::nullopt;
}

}  // namespace shadowbox
