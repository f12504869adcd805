#include "core/formats/level/body_maker.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <unordered_map>

#include "core/formats/level/backdrop_maker.hpp"
#include "core/geometry/boxes.hpp"
#include "core/geometry/pieces.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/speeds.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

constexpr const char* too_many_bodies = "the map is over the limit of 1,000,000 bodies";
/// Before merging. A map with more has no hope of keeping to the limit on bodies.
constexpr std::size_t max_cell_boxes = 8 * max_bodies;
/// Splitting a polygon takes time by the square of its points, and a body takes room by their number.
constexpr std::size_t max_polygon_work = 40'000'000;
constexpr std::size_t max_points = 16'000'000;

struct CastPiece {
  Role role = Role::ignore;
  Piece piece;
};

/// What one value of a layer's cells becomes.
struct CellPlan {
  const Member* member = nullptr;
  const CellKind* kind = nullptr;
  /// From the cell's top left.
  std::vector<CastPiece> pieces;
  /// Its picture goes with its body.
  bool is_worn = false;
};

/// Where an object's picture is beside the unturned shape of its body, in the map's coordinates.
Box upright_place(const MapObject& object, const Piece& turned) {
  Point least = rotated(object.outlines[0].points[0] - object.anchor, -object.degrees);
  for (const Point point : object.outlines[0].points) {
    const Point upright = rotated(point - object.anchor, -object.degrees);
    least = {std::min(least.x, upright.x), std::min(least.y, upright.y)};
  }
  return shifted(whole_box(object.upright_picture.min, object.upright_picture.size()),
                 turned.position + turned.shape.unturned().bounds().min - nearest_pixel(least));
}

/// A ball is for scoring with, and crates are for filling several goals. Otherwise a goal is the way out.
Kind accepted_kind(const Casting& casting) {
  std::map<Role, std::size_t> counts;
  bool has_goal_cells = false;
  for (const Member& member : casting.members) {
    counts[member.role] += member.count;
    has_goal_cells = has_goal_cells || (member.role == Role::goal && member.object == nullptr);
  }
  const bool is_way_out = std::ranges::any_of(casting.members, [](const Member& member) {
    return member.role == Role::goal && member.given_by.empty() &&
           lower_case(member.clue.what).find("goal") == std::string::npos;
  });
  if (is_way_out) return Kind::player;
  if (counts[Role::ball] > 0) return Kind::ball;
  return (counts[Role::goal] > 1 || has_goal_cells) && counts[Role::crate] >= counts[Role::goal]
             ? Kind::crate
             : Kind::player;
}

class BodyMaker {
 public:
  BodyMaker(Level& level, const Casting& casting)
      : level_(level), casting_(casting), backdrop_(level), accepts_(accepted_kind(casting)) {
    scene_ = level.exported.value_or(Scene{{level.name}, {level.area.size()}});
  }

  Result<MadeBodies> make() && {
    for (std::size_t i = 0; i < level_.layers.size() && !error_; ++i) {
      const MapLayer& layer = level_.layers[i];
      const std::size_t first = backdrop_.content().layers.size();
      const bool are_tiles = layer.draws_itself && !layer.grids.empty() && !casting_.of_layer(i).empty() &&
                             casting_.of_layer(i)[0].cell != 0 &&
                             !level_.kinds[casting_.of_layer(i)[0].cell - 1].is_value;
      id_ = are_tiles ? static_cast<std::int32_t>(i + 1) : layer.kept.id;
      add_cells(layer, casting_.of_layer(i));
      backdrop_.draw_pictures(layer, casting_.of_layer(i));
      add_objects(layer, casting_.of_layer(i));
      backdrop_.keep_layer(layer, id_, casting_.of_layer(i), first);
    }
    if (level_.area.min != Vec2{})
      level_.notes.add(
          fmt::format("The map reaches above or left of its origin, so all of it was moved by ({}, {})",
                      -level_.area.min.x, -level_.area.min.y));
    if (error_) return *error_;
    if (auto finished = std::move(backdrop_).finish(scene_, origins_); !finished) return finished.error();
    return MadeBodies{std::move(scene_), std::move(origins_)};
  }

 private:
  void refuse(std::string cause) {
    if (!error_) error_ = Error{std::move(cause)};
  }

  /// A body that moves, or a label, is one piece.
  std::vector<CastPiece> pieces_for(const Member& member, const std::string& what) {
    std::vector<CastPiece> pieces;
    for (std::size_t i = 0; i < member.traits->outlines.size(); ++i) {
      const Outline& outline = member.traits->outlines[i];
      if (work_ > max_polygon_work || pieces.size() > max_bodies)
        refuse("the map's polygons are over the limit of what can be split in a few seconds");
      if (error_) return {};
      if (member.role_of_shape(i) == Role::ignore) continue;
      std::vector<Piece> own = pieces_of(outline, what, level_.notes);
      const std::size_t points = outline.points.size();
      if (outline.form == Outline::Form::polygon && (own.size() > 1 || points > max_polygon_points))
        work_ += points * points;
      for (Piece& piece : own) pieces.push_back({member.role_of_shape(i), std::move(piece)});
    }
    if (pieces.size() < 2 || member.role == Role::ignore ||
        !(is_mover(kind_of(member.role)) || member.role == Role::label || member.role == Role::pickup))
      return pieces;
    level_.notes.add("A body that moves or is collected must be convex, so these became their convex hulls",
                     what);
    std::vector<Piece> all;
    for (CastPiece& each : pieces) all.push_back(std::move(each.piece));
    return {{member.role, wrapped(all)}};
  }

  /// Null if it is left out. Its position is in the map's coordinates.
  Body* add_body(const Member& member, const CastPiece& cast, const std::string& name) {
    const auto& [role, piece] = cast;
    const Body* details = member.object != nullptr ? member.object->details.get() : nullptr;
    if (role == Role::player && has_player_ && !level_.exported) {
      level_.notes.add("Only the first player was kept. Left out",
                       fmt::format("the one at ({}, {})", piece.position.x, piece.position.y));
      return nullptr;
    }
    Body body = details != nullptr ? *details : Body{};
    body.name = name;
    body.position = piece.position - level_.area.min;
    if (role != Role::label) body.shape = piece.shape;
    body.one_way = role == Role::one_way;
    if (role == Role::label && details == nullptr) body.color = {255, 255, 255};
    // An export's label may have no text, and must come back with none.
    if (details == nullptr && role == Role::wall)
      body.kind = Kind::wall;
    else if (details == nullptr || details->kind != kind_of(role))
      body = as_kind(std::move(body), kind_of(role));
    if (member.object != nullptr && (details == nullptr || !level_.exported))
      body.properties = own_values_of(*member.traits);
    if (!level_.exported) {
      if (member.object != nullptr) body.from_object = member.object->kept;
      if (member.object != nullptr) body.type = member.object->type_name;
      if (member.object == nullptr || body.from_object != 0) body.from_layer = id_;
      if (role == Role::goal) body.accepts = accepts_;
      if (!member.path.empty() && body_property("path").belongs_to(body.kind)) body.path = member.path;
      if (role == Role::spring) body.spring = fine_pixel;
      if (member.object != nullptr) points_ += member.traits->bytes() / 256 + body.path.size();
    }
    const Vec2 size = piece.bounds().size();
    if (within_limits(body.position) != body.position ||
        (!piece.shape.is_polygon() && within_limits(size) != size))
      refuse(fmt::format("{} is beyond the limit of ±1,000,000 pixels",
                         name.empty() ? "a " + std::string(name_of(role)) : in_quotes(name)));
    if (scene_.bodies.size() == max_bodies) refuse(too_many_bodies);
    if ((points_ += piece.shape.points().size() + (name.size() + body.text.size() + body.type.size()) / 16) >
        max_points)
      refuse("the map is over the limit of 16,000,000 polygon points");
    if (error_) return nullptr;
    has_player_ = has_player_ || role == Role::player;
    origins_.push_back(&member);
    return &scene_.bodies.emplace_back(std::move(body));
  }

  void dress(Body& body, std::uint32_t tile, const Box& place) {
    backdrop_.dress(body, tile, place);
    points_ += body.art.image.size() / 16;
  }

  std::unordered_map<std::uint32_t, CellPlan> plan_cells(const MapLayer& layer,
                                                         std::span<const Member> members) {
    std::unordered_map<std::uint32_t, CellPlan> plans;
    for (const Member& member : members) {
      if (member.object != nullptr) break;
      CellPlan& plan =
          plans[member.cell] = {&member, &level_.kinds[member.cell - 1], {}, wears_its_picture(member)};
      if (member.role == Role::ignore && member.shape_roles.empty()) continue;
      plan.pieces = pieces_for(member, "tiles of " + in_quotes(layer.names[0]));
      if (member.traits->outlines.empty())
        plan.pieces = {{member.role, {{}, Shape::box(layer.grids[0].cell_size)}}};
    }
    return plans;
  }

  /// Boxes that wait to be merged, and the first member that gave any.
  struct Boxes {
    const Member* member = nullptr;
    std::vector<Box> all;
  };

  bool merges(Role role) const {
    return role == Role::goal ? accepts_ != Kind::crate
                              : (role == Role::hazard || role == Role::ladder ||
                                 (kind_of(role) == Kind::wall && role != Role::door));
  }

  void add_cell(const CellPlan& plan, Vec2 corner, std::map<Role, Boxes>& boxes) {
    for (const auto& [role, piece] : plan.pieces) {
      if (!piece.shape.is_box() || !merges(role)) {
        Body* body = add_body(*plan.member, {role, {piece.position + corner, piece.shape}},
                              role == Role::label ? plan.kind->type : "");
        const auto tile = plan.kind->tile;
        if (body != nullptr && tile && plan.is_worn)
          dress(*body, *tile, shifted(backdrop_.content().tiles[*tile].place, corner));
        continue;
      }
      Boxes& waiting = boxes[role];
      if (waiting.member == nullptr) waiting.member = plan.member;
      std::vector<Box>& same = waiting.all;
      const Box box = shifted(piece.bounds(), corner);
      if (!same.empty() && same.back().max.x == box.min.x &&
          interval(same.back(), Axis::y) == interval(box, Axis::y)) {
        same.back().max.x = box.max.x;
        continue;
      }
      same.push_back(box);
      if (++cell_boxes_ > max_cell_boxes) return refuse(too_many_bodies);
    }
  }

  void add_cells(const MapLayer& layer, std::span<const Member> members) {
    const auto plans = plan_cells(layer, members);
    std::map<Role, Boxes> boxes;
    for (const Grid& grid : layer.grids) {
      Layer picture = grid;
      picture.cells = TileCells(grid.cells.size());
      const CellPlan* plan = nullptr;
      grid.cells.each([&](std::size_t i, std::uint32_t cell) {
        if (error_) return;
        if (plan == nullptr || plan->member->cell != cell) plan = &plans.at(cell);
        if (!plan->pieces.empty()) add_cell(*plan, grid.cell_box(i).min, boxes);
        if ((work_ += plan->pieces.size() > 1 ? plan->pieces.size() : 0) > max_polygon_work)
          refuse(too_many_bodies);
        if (plan->kind->tile && !plan->is_worn && !layer.draws_itself)
          picture.cells.set(i, *plan->kind->tile + 1);
      });
      backdrop_.draw(layer, std::move(picture));
    }
    for (auto& [role, cells] : boxes) {
      // Each row of a one-way wall has a top of its own to land on.
      const std::vector<Box> merged = role == Role::one_way ? joined_boxes(std::move(cells.all), Axis::x)
                                                            : fewer_boxes(std::move(cells.all));
      // With room for the objects, since a body is dear to move.
      if (const std::size_t wanted = std::min<std::size_t>(scene_.bodies.size() + merged.size(), max_bodies);
          wanted > scene_.bodies.capacity())
        scene_.bodies.reserve(wanted + wanted / 2);
      for (const Box& box : merged) {
        if (error_) return;
        add_body(*cells.member, {role, {box.min, Shape::box(box.size())}}, "");
      }
    }
  }

  /// Returns whether its picture went with a body.
  bool add_object(const Member& member) {
    const MapObject& object = *member.object;
    const Role role = member.role;
    const std::string& name = object.name.empty() && role != Role::player ? object.type : object.name;
    const std::string what = name.empty() ? fmt::format("object {}", object.id) : in_quotes(name);
    if (object.is_text && role != Role::label) {
      level_.notes.add("Text can only be a label, so these were left out", what);
      return false;
    }
    const bool is_circle = object.details && object.details->shape.is_circle();
    const bool can_turn = object.degrees != 0 && object.outlines.size() == 1 && role != Role::label &&
                          member.shape_roles.empty();
    const auto turned = can_turn ? turned_piece(object.outlines[0], object.anchor, object.degrees, is_circle,
                                                what, level_.notes)
                                 : std::nullopt;
    std::vector<CastPiece> pieces;
    if (role == Role::label && object.stamps.empty()) {
      pieces = {{role, {nearest_pixel(object.anchor)}}};
    } else if (turned) {
      pieces = {{role, *turned}};
    } else if (is_circle && !object.outlines[0].points.empty()) {
      pieces = {{role, circle_in(object.outlines[0])}};
    } else {
      pieces = pieces_for(member, what);
    }
    if (pieces.empty() && member.shape_roles.empty()) {
      if ((role == Role::wall && member.doubt != Doubt::stays_shut) || role == Role::one_way) {
        level_.notes.add("A point cannot be a wall, so these were left out", what);
        return false;
      }
      if (role != Role::player) level_.notes.add("Points became boxes the size of a cell", what);
      pieces = {
          {role,
           {nearest_pixel(object.anchor - to_point(level_.cell_size) * 0.5), Shape::box(level_.cell_size)}}};
    }
    bool wears = false;
    for (const CastPiece& piece : pieces) {
      Body* body = add_body(member, piece, name);
      if (body != nullptr && wears) body->art.image = no_art;
      if (body == nullptr || wears || !wears_its_picture(member) || object.stamps.empty()) continue;
      const Stamp& stamp = object.stamps[0];
      if (object.stamps.size() == 1)
        dress(*body, stamp.tile, turned ? upright_place(object, *turned) : stamp.place);
      if (!body->art.image.empty() && !turned) body->art.rotation = stamp.rotation;
      wears = true;
    }
    return wears;
  }

  void add_objects(const MapLayer& layer, std::span<const Member> members) {
    std::vector<const MapObject*> drawn;
    for (const Member& member : members) {
      if (member.object == nullptr) continue;
      const bool is_worn = (member.role != Role::ignore || !member.shape_roles.empty()) && add_object(member);
      if (error_) return;
      if (!member.object->stamps.empty() && !is_worn) drawn.push_back(member.object);
    }
    if (layer.sorted_by_y)
      std::ranges::stable_sort(drawn, {}, [](const MapObject* object) { return object->anchor.y; });
    Layer picture;
    for (const MapObject* object : drawn)
      picture.stamps.insert(picture.stamps.end(), object->stamps.begin(), object->stamps.end());
    backdrop_.draw(layer, std::move(picture));
  }

  Level& level_;
  const Casting& casting_;
  Scene scene_;
  std::vector<const Member*> origins_;
  BackdropMaker backdrop_;
  Kind accepts_;
  /// Of the layer in hand.
  std::int32_t id_ = 0;
  bool has_player_ = false;
  std::size_t cell_boxes_ = 0;
  std::size_t work_ = 0;
  std::size_t points_ = 0;
  std::optional<Error> error_;
};

}  // namespace

Result<MadeBodies> make_bodies(Level& level, const Casting& casting) {
  return BodyMaker(level, casting).make();
}

}  // namespace shadowbox
