// Makes a scene of a level and its roles.

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "core/formats/finishing.hpp"
#include "core/formats/guesses.hpp"
#include "core/geometry/pieces.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

constexpr const char* too_many_bodies = "the map is over the limit of 1,000,000 bodies";
/// Before merging. A map with more has no hope of keeping to the limit on bodies.
constexpr std::size_t max_cell_boxes = 8 * max_bodies;
/// Splitting a polygon takes time by the square of its points, and a body takes room by their number.
constexpr std::size_t max_polygon_work = 40'000'000;
constexpr std::size_t max_points = 16'000'000;

/// Spells each role's subject as the level does, and notes those that it lacks.
Roles matched_roles(const Roles& given, const std::vector<Subject>& subjects, Notes& notes) {
  std::unordered_map<std::string, const Subject*> loose;
  std::vector<std::string_view> names;
  for (const Subject& subject : subjects) {
    names.emplace_back(subject.what);
    loose.emplace(lower_case(subject.what), &subject);
    if (!subject.alias.empty())
      loose.emplace(lower_case(subject.what.substr(0, subject.what.rfind(':') + 1) + subject.alias),
                    &subject);
  }
  const std::set<std::string_view> exact(names.begin(), names.end());
  Roles roles;
  for (const auto& [what, role] : given) {
    if (exact.contains(what)) {
      roles[what] = role;
    } else if (const auto found = loose.find(lower_case(trimmed(what))); found != loose.end()) {
      roles.emplace(found->second->what, role);
    } else if (role != Role::ignore) {
      notes.add("Given a role, but not in this level",
                in_quotes(what) + (names.empty() ? ""
                                                 : fmt::format(" (the nearest is {})",
                                                               in_quotes(nearest_word(what, names)))));
    }
  }
  return roles;
}

/// What one value of a layer's cells becomes.
struct CellPlan {
  Role role = Role::ignore;
  /// From the cell's top left.
  std::vector<Piece> pieces;
  const CellKind* kind = nullptr;
};

class Assembler {
 public:
  Assembler(Level& level, const Roles& roles)
      : level_(level), roles_(roles), backdrop_(level.pictures.content) {
    scene_ = level.exported.value_or(Scene{{level.name}, {level.area.size()}});
    for (const Sheet& sheet : backdrop_.sheets) {
      std::error_code ignored;
      sheet_found_.push_back(std::filesystem::is_regular_file(sheet.image, ignored));
    }
  }

  /// `fruitful` gets the names of the layers and groups that bodies came from.
  Result<Scene> assemble(Model model, std::set<std::string_view>& fruitful) && {
    for (const MapLayer& layer : level_.layers) {
      layer_role_ = role_of_layer(layer);
      const std::size_t before = scene_.bodies.size();
      add_cells(layer);
      for (const Layer& picture : layer.pictures) draw(layer, picture);
      add_objects(layer);
      if (error_) return *error_;
      if (scene_.bodies.size() > before) fruitful.insert(layer.names.begin(), layer.names.end());
    }
    if (level_.area.min != Vec2{})
      level_.notes.add(
          fmt::format("The map reaches above or left of its origin, so all of it was moved by ({}, {})",
                      -level_.area.min.x, -level_.area.min.y));
    finish_backdrop();
    if (error_) return *error_;
    if (!level_.exported) {
      settle_goals(scene_, goal_cells_, level_.notes);
      const Vec2 player_size = settle_player(scene_, player_is_point_, level_.cell_size, level_.notes);
      scene_.rules = scaled_rules(model, player_size);
    }
    if (scene_.bodies.size() > max_bodies) return Error{too_many_bodies};
    name_bodies(scene_);
    return std::move(scene_);
  }

 private:
  void refuse(std::string cause) {
    if (!error_) error_ = Error{std::move(cause)};
  }

  Role role_of_layer(const MapLayer& layer) const {
    for (const std::string& name : layer.names) {
      if (const auto found = roles_.find(name); found != roles_.end()) return found->second;
    }
    return Role::ignore;
  }

  Role role_of(const std::vector<Subject>& subjects) const {
    for (const Subject& subject : subjects) {
      if (const auto found = roles_.find(subject.what); found != roles_.end()) return found->second;
    }
    return layer_role_;
  }

  /// A body that moves, or a label, is one piece.
  std::vector<Piece> pieces_for(const Traits& traits, Role role, const std::string& what) {
    std::vector<Piece> pieces;
    for (const Outline& outline : traits.outlines) {
      if (work_ > max_polygon_work || pieces.size() > max_bodies)
        refuse("the map's polygons are over the limit of what can be split in a few seconds");
      if (error_) return {};
      std::vector<Piece> own = pieces_of(outline, what, level_.notes);
      const std::size_t points = outline.points.size();
      if (outline.form == Outline::Form::polygon && (own.size() > 1 || points > max_polygon_points))
        work_ += points * points;
      std::ranges::move(own, std::back_inserter(pieces));
    }
    if (pieces.size() < 2 || !(is_mover(kind_of(role)) || role == Role::label)) return pieces;
    level_.notes.add("A body that moves is one convex shape, so these were wrapped in one", what);
    return {wrapped(pieces)};
  }

  /// Null if it is left out. Its position is in the map's coordinates.
  Body* add_body(Role role, const Piece& piece, const std::string& name, const Body* details = nullptr) {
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
    if (details == nullptr || details->kind != kind_of(role)) body = as_kind(std::move(body), kind_of(role));
    const Vec2 size = piece.bounds().size();
    if (within_limits(body.position) != body.position ||
        (!piece.shape.is_polygon() && within_limits(size) != size))
      refuse(fmt::format("{} is beyond the limit of ±1,000,000 pixels",
                         name.empty() ? "a " + std::string(name_of(role)) : in_quotes(name)));
    if (scene_.bodies.size() == max_bodies) refuse(too_many_bodies);
    if ((points_ += piece.shape.points().size() + (name.size() + body.text.size()) / 16) > max_points)
      refuse("the map is over the limit of 16,000,000 polygon points");
    if (error_) return nullptr;
    has_player_ = has_player_ || role == Role::player;
    return &scene_.bodies.emplace_back(std::move(body));
  }

  /// Gives a body that moves the picture that the map drew for it, at `place` in the map's coordinates.
  void dress(Body& body, std::uint32_t tile_index, const Box& place) {
    const Tile& tile = backdrop_.tiles[tile_index];
    if (!sheet_found_[tile.sheet]) return;
    const Sheet& sheet = backdrop_.sheets[tile.sheet];
    points_ += sheet.image.size() / 16;
    body.art = {sheet.image, sheet.color_key};
    if (tile.source != Box{}) body.art.frames = {{tile.source}};
    if (tile.flips != 0) level_.notes.add("The pictures of bodies that move are not flipped or rotated");
    const Box bounds = shifted(at_start(body).bounds(), level_.area.min);
    if (bounds == place || place.size().x < 1 || place.size().y < 1) return;
    body.art.offset = within_limits(place.min - bounds.min);
    body.art.size = place.size();
  }

  void draw(const MapLayer& layer, Layer picture) {
    if (!layer.visible || (picture.stamps.empty() &&
                           std::ranges::all_of(picture.cells, [](std::uint32_t cell) { return cell == 0; })))
      return;
    picture.name = layer.names[0];
    picture.tint = layer.tint;
    picture.position = picture.cells.empty() ? Vec2{} : picture.position - level_.area.min;
    if (within_limits(picture.position) != picture.position)
      refuse("a layer is beyond the limit of ±1,000,000 pixels");
    for (Stamp& stamp : picture.stamps)
      stamp.place =
          box_at(within_limits(stamp.place.min - level_.area.min), within_limits(stamp.place.size()));
    stamps_ += picture.stamps.size();
    backdrop_.layers.push_back(std::move(picture));
  }

  std::unordered_map<std::uint32_t, CellPlan> plan_cells(const MapLayer& layer) {
    std::unordered_map<std::uint32_t, CellPlan> plans;
    std::size_t left_out = 0;
    for (const auto& [cell, count] : count_cells(layer)) {
      const CellKind& kind = level_.kinds[cell - 1];
      const std::vector<Subject> subjects = subjects_of(layer, kind);
      CellPlan& plan = plans[cell] = {role_of(subjects), {}, &kind};
      if (plan.role != Role::ignore) {
        plan.pieces = pieces_for(kind, plan.role, "tiles of " + in_quotes(layer.names[0]));
        if (plan.pieces.empty()) plan.pieces = {{{}, Shape::box(layer.grids[0].cell_size)}};
      } else if (kind.name.empty()) {
        left_out += count;
      } else {
        leave_out(subjects[0].what + (kind.type.empty() ? "" : " " + kind.type), counted(count, "cell"));
      }
    }
    if (left_out > 0) leave_out(layer.names[0], counted(left_out, "cell"));
    return plans;
  }

  void leave_out(const std::string& what, const std::string& amount) {
    level_.notes.add("With no role, these make no bodies", fmt::format("{} ({})", in_quotes(what), amount));
  }

  /// The boxes of walls and goals wait in `boxes` to be merged.
  void add_cell(const CellPlan& plan, Vec2 corner, std::map<Role, std::vector<Box>>& boxes) {
    for (const Piece& piece : plan.pieces) {
      if (piece.shape.is_polygon() || kind_of(plan.role) != Kind::wall) {
        Body* body = add_body(plan.role, {piece.position + corner, piece.shape},
                              plan.role == Role::label ? plan.kind->type : "");
        const auto tile = plan.kind->tile;
        if (body != nullptr && tile && is_mover(body->kind))
          dress(*body, *tile, shifted(backdrop_.tiles[*tile].place, corner));
        if (body != nullptr && body->kind == Kind::goal && plan.pieces.size() == 1 &&
            !piece.shape.is_polygon())
          goal_cells_.push_back(scene_.bodies.size() - 1);
        continue;
      }
      std::vector<Box>& same = boxes[plan.role];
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

  void add_cells(const MapLayer& layer) {
    const auto plans = plan_cells(layer);
    std::map<Role, std::vector<Box>> boxes;
    for (const Grid& grid : layer.grids) {
      Layer picture = grid;
      const CellPlan* plan = nullptr;
      for (std::size_t i = 0; i < grid.cells.size() && !error_; ++i) {
        if (grid.cells[i] == 0) continue;
        if (i == 0 || grid.cells[i - 1] != grid.cells[i]) plan = &plans.at(grid.cells[i]);
        if (!plan->pieces.empty()) add_cell(*plan, grid.cell_box(i).min, boxes);
        if ((work_ += plan->pieces.size() > 1 ? plan->pieces.size() : 0) > max_polygon_work)
          refuse(too_many_bodies);
        const bool stays = plan->kind->tile && (plan->role == Role::ignore || !is_mover(kind_of(plan->role)));
        picture.cells[i] = stays ? *plan->kind->tile + 1 : 0;
      }
      draw(layer, std::move(picture));
    }
    const bool plain = layer.pictures.empty() && std::ranges::any_of(plans, [](const auto& entry) {
                         return !entry.second.kind->name.empty();
                       });
    for (auto& [role, cells] : boxes) {
      // Each row of a one-way wall has a top of its own to land on.
      for (const Box& box :
           role == Role::one_way ? joined_boxes(std::move(cells), Axis::x) : fewer_boxes(std::move(cells))) {
        if (error_) return;
        if (add_body(role, {box.min, Shape::box(box.size())}, "") != nullptr && plain && layer.visible)
          undrawn_.insert(scene_.bodies.size() - 1);
      }
    }
  }

  /// Returns whether its picture went with a body.
  bool add_object(const MapObject& object, Role role) {
    const std::string& name = object.name.empty() && role != Role::player ? object.type : object.name;
    const std::string what = name.empty() ? fmt::format("object {}", object.id) : in_quotes(name);
    std::vector<Piece> pieces;
    if (role == Role::label && !object.stamp) {
      pieces = {{nearest_pixel(object.anchor)}};
    } else if (object.details && object.details->shape.is_circle() && !object.outlines[0].points.empty()) {
      pieces = {circle_in(object.outlines[0])};
    } else {
      pieces = pieces_for(object, role, what);
    }
    if (object.is_text && role != Role::label) {
      level_.notes.add("Text can only be a label, so these were left out", what);
      return false;
    }
    const bool sizeless = pieces.empty();
    if (sizeless && kind_of(role) == Kind::wall)
      level_.notes.add("A point cannot be a wall, so these were left out", what);
    if (sizeless && kind_of(role) != Kind::wall) {
      level_.notes.add("Points became boxes the size of a cell", what);
      pieces = {
          {nearest_pixel(object.anchor - to_point(level_.cell_size) * 0.5), Shape::box(level_.cell_size)}};
    }
    for (const Piece& piece : pieces) {
      Body* body = add_body(role, piece, name, object.details.get());
      if (body == nullptr || !is_mover(body->kind)) continue;
      if (role == Role::player) player_is_point_ = sizeless;
      if (!object.stamp) continue;
      const bool turned = object.stamp->rotation != 0;
      if (turned) level_.notes.add("The pictures of bodies that move are not flipped or rotated");
      dress(*body, object.stamp->tile, turned ? piece.bounds() : object.stamp->place);
      return true;
    }
    return false;
  }

  void add_objects(const MapLayer& layer) {
    std::vector<const MapObject*> drawn;
    std::map<std::string_view, std::size_t> left_out;
    for (const MapObject& object : layer.objects) {
      const Role role = role_of(subjects_of(layer, object));
      if (role == Role::ignore) ++left_out[object.type.empty() ? layer.names[0] : object.type];
      const bool dressed = role != Role::ignore && add_object(object, role);
      if (error_) return;
      if (object.stamp && !dressed) drawn.push_back(&object);
    }
    for (const auto& [what, count] : left_out) leave_out(std::string(what), counted(count, "object"));
    if (layer.sorted_by_y)
      std::ranges::stable_sort(drawn, {}, [](const MapObject* object) { return object->anchor.y; });
    Layer picture;
    for (const MapObject* object : drawn) picture.stamps.push_back(*object->stamp);
    draw(layer, std::move(picture));
  }

  /// Walls are drawn as bare shapes where the map has pictures to show through them.
  void finish_backdrop() {
    if (backdrop_.layers.size() > max_layers || backdrop_.tiles.size() > max_tiles || stamps_ > max_stamps)
      return refuse(
          "the map's pictures are over the limit of 10,000 layers, 100,000 different tiles or 1,000,000 "
          "loose ones");
    if (backdrop_.layers.empty()) backdrop_ = {backdrop_.color};
    if (!backdrop_.layers.empty() && std::ranges::find(sheet_found_, true) != sheet_found_.end()) {
      for (std::size_t i = 0; i < scene_.bodies.size(); ++i) {
        Body& body = scene_.bodies[i];
        if ((body.kind == Kind::wall || body.kind == Kind::goal) && !level_.exported && !undrawn_.contains(i))
          body.art.image = no_art;
      }
    }
    if (backdrop_ != Backdrop::Content{})
      scene_.field.backdrop = {std::make_shared<const Backdrop::Content>(std::move(backdrop_))};
  }

  Level& level_;
  const Roles& roles_;
  Scene scene_;
  Backdrop::Content backdrop_;
  std::vector<bool> sheet_found_;
  Role layer_role_ = Role::ignore;
  bool has_player_ = false;
  bool player_is_point_ = false;
  /// The walls of IntGrid layers with no tiles, and the goals that are one cell each.
  std::unordered_set<std::size_t> undrawn_;
  std::vector<std::size_t> goal_cells_;
  std::size_t cell_boxes_ = 0;
  std::size_t work_ = 0;
  std::size_t points_ = 0;
  std::size_t stamps_ = 0;
  std::optional<Error> error_;
};

}  // namespace

Result<Import> assemble(Level level, MapContents contents, const ImportOptions& options) {
  const Vec2 size = level.area.size();
  if (within_limits(size) != size)
    return Error{fmt::format("the map is {}x{} pixels, over the limit of 1,000,000 a side", size.x, size.y)};
  contents.subjects = list_subjects(level);
  contents.has_rules = level.exported.has_value();
  const Model model = options.model ? *options.model : guess_model(level, contents.subjects);
  contents.roles = options.roles ? matched_roles(*options.roles, contents.subjects, level.notes)
                                 : guess_roles(level, model);
  for (const auto& [what, role] : options.changes) {
    contents.roles.erase(what);
    if (role) contents.roles[what] = *role;
  }
  std::set<std::string_view> fruitful;
  auto scene = Assembler(level, contents.roles).assemble(model, fruitful);
  if (!scene) return scene.error();
  for (Subject& subject : contents.subjects) subject.made_bodies = fruitful.contains(subject.what);
  if (!options.roles && options.changes.empty() && !level.exported &&
      std::ranges::count(scene->bodies, Kind::wall, &Body::kind) == 0)
    level.notes.add(
        "No name in the map says what is solid, so there are no walls until something is given that role");
  return Import{*std::move(scene), level.notes.lines(), std::move(contents)};
}

}  // namespace shadowbox
