#include "core/formats/level/backdrop_maker.hpp"

#include <algorithm>
#include <filesystem>
#include <unordered_set>
#include "core/formats/image_size.hpp"
#include "core/scene/models.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {

bool wears_its_picture(const Member& member) {
  const bool is_picture = member.object != nullptr && member.object->stamps.size() == 1 &&
                          member.layer->visible && member.role != Role::label;
  return member.role != Role::ignore && (is_worn(member.role) || !member.path.empty() || is_picture);
}

BackdropMaker::BackdropMaker(Level& level) : level_(level), backdrop_(level.pictures.content) {
  for (Sheet& sheet : backdrop_.sheets) {
    sheet_found_.push_back(sheet.image == builtin_tiles || level.image_sizes(sheet.image));
    if (sheet_found_.back() || !is_foreign_image(sheet.image)) continue;
    level.notes.add("Only PNG, BMP and JPEG images are drawn, so placeholder art is used for",
                    std::filesystem::path(sheet.image).filename().string());
    sheet.image.clear();
  }
}

void BackdropMaker::dress(Body& body, std::uint32_t tile_index, const Box& place) const {
  const Tile& tile = backdrop_.tiles[tile_index];
  if (sheet_found_[tile.sheet]) shadowbox::dress(body, backdrop_, tile, shifted(place, level_.area.min * -1));
}

void BackdropMaker::draw(const MapLayer& layer, Layer picture) {
  const bool is_kept = layer.kept.id != 0 && (!picture.cells.empty() || !picture.stamps.empty());
  if (!is_kept && (!layer.visible || (picture.stamps.empty() && picture.cells.is_blank()))) return;
  picture.hidden = !layer.visible;
  picture.name = layer.names[0];
  picture.tint = layer.tint;
  picture.position = picture.cells.empty() ? Vec2{} : picture.position - level_.area.min;
  is_too_far_ = is_too_far_ || within_limits(picture.position) != picture.position;
  for (Stamp& stamp : picture.stamps)
    stamp.place = box_at(within_limits(stamp.place.min - level_.area.min), within_limits(stamp.place.size()));
  stamps_ += picture.stamps.size();
  backdrop_.layers.push_back(std::move(picture));
}

void BackdropMaker::draw_pictures(const MapLayer& layer, std::span<const Member> members) {
  std::unordered_set<std::uint32_t> worn;
  for (const Member& member : members) {
    if (member.object == nullptr && wears_its_picture(member)) worn.insert(member.cell);
  }
  for (Layer picture : layer.pictures) {
    for (std::size_t i = 0; i < picture.cells.size() && !worn.empty(); ++i) {
      if (worn.contains(layer.grids[0].cells[i])) picture.cells.set(i, 0);
    }
    draw(layer, std::move(picture));
  }
}

void BackdropMaker::keep_layer(const MapLayer& layer, std::int32_t id, std::span<const Member> members,
                               std::size_t first) {
  if (first == backdrop_.layers.size() && !layer.kept.tiled.empty() && layer.kept.id != 0)
    backdrop_.layers.push_back({.name = layer.names[0], .tint = layer.tint, .hidden = !layer.visible});
  for (Layer& drawn : std::span(backdrop_.layers).subspan(first))
    std::tie(drawn.parallax, drawn.locked, drawn.in_front) =
        std::tie(layer.kept.parallax, layer.kept.locked, layer.kept.in_front);
  if (first == backdrop_.layers.size()) return;
  Layer& drawn = backdrop_.layers[first];
  std::tie(drawn.id, drawn.role, drawn.tiled, drawn.objects) =
      std::tie(id, layer.kept.role, layer.kept.tiled, layer.kept.objects);
  for (KeptObject& object : drawn.objects) object.position = object.position - to_point(level_.area.min);
  if (id != 0 && !drawn.cells.empty() && !members.empty() && !level_.exported)
    cast_layers_.emplace_back(first, members);
}

/// Tiles have roles of their own, unless their layer's name gave them all one.
void BackdropMaker::settle_roles() {
  const auto traits_of = [this](const Member& member) -> TileTraits& {
    const Tile& tile = backdrop_.tiles[level_.kinds[member.cell - 1].tile.value_or(0)];
    return backdrop_.sheets[tile.sheet].traits_for(tile.source.min);
  };
  bool shapes_are_walls = false;
  // By a tile's class and properties: the role that all such tiles in use have, so that one which is not in
  // use yet can be painted.
  std::map<std::string, Role> roles_by_traits;
  for (const auto& [index, members] : cast_layers_) {
    const auto is_by_layer = [role = members[0].role](const Member& member) {
      return member.role == role && role != Role::ignore &&
             std::ranges::count(member.layer->names,
                                member.given_by.empty() ? member.clue.what : member.given_by) > 0;
    };
    if (std::ranges::all_of(members, is_by_layer)) backdrop_.layers[index].role = members[0].role;
    for (const Member& member : backdrop_.layers[index].role ? std::span<const Member>{} : members) {
      if (member.role != Role::ignore && member.object == nullptr) traits_of(member).role = member.role;
      if (member.object == nullptr && (!member.traits->properties.empty() || !member.traits->type.empty()) &&
          !traits_of(member).tiled.empty()) {
        Role& shared = roles_by_traits.try_emplace(traits_of(member).tiled, member.role).first->second;
        if (shared != member.role) shared = Role::ignore;
      }
      shapes_are_walls = shapes_are_walls || (member.role == Role::wall && member.traits->has_shapes);
    }
  }
  for (Sheet& sheet : backdrop_.sheets) {
    for (auto& [corner, traits] : sheet.traits) {
      const auto alike = roles_by_traits.find(traits.tiled);
      if (alike != roles_by_traits.end() && traits.role == Role::ignore) traits.role = alike->second;
      if (shapes_are_walls && traits.role == Role::ignore && !traits.shapes.empty()) traits.role = Role::wall;
    }
  }
  for (const auto& [index, members] : cast_layers_) {
    const auto is_idle = [](const Member& member) { return member.role == Role::ignore; };
    const auto would_collide = [this](const Member& member) {
      return member.object == nullptr &&
             backdrop_.traits_of(backdrop_.tiles[level_.kinds[member.cell - 1].tile.value_or(0)]).role !=
                 Role::ignore;
    };
    if (std::ranges::all_of(members, is_idle) && std::ranges::any_of(members, would_collide))
      backdrop_.layers[index].role = Role::ignore;
  }
}

/// Whether the map's pictures show a body that stays where it is. An enemy or a spring that is a bare shape
/// is drawn by its game.
bool BackdropMaker::is_pictured(const Member& member) const {
  if (wears_its_picture(member) || member.role == Role::label) return false;
  if (member.object == nullptr)
    return member.traits->name.empty() || !member.layer->pictures.empty() || !member.layer->visible ||
           covered_;
  const bool is_bare = member.object->stamps.empty() || !member.layer->visible;
  return !is_bare || (member.role != Role::spring && member.clue.sign != Sign::enemy &&
                      (member.role != Role::hazard || member.clue.source > Clue::Source::name));
}

Result<void> BackdropMaker::finish(Scene& scene, std::span<const Member* const> origins) && {
  if (is_too_far_) return Error{"a layer is beyond the limit of ±1,000,000 pixels"};
  settle_roles();
  if (backdrop_.layers.size() > max_layers ||
      std::max(backdrop_.tiles.size(), backdrop_.sheets.size()) > max_tiles || stamps_ > max_stamps)
    return Error{
        "the map's pictures are over the limit of 10,000 layers, 100,000 different tiles or 1,000,000 "
        "loose ones"};
  if (backdrop_.layers.empty() && !level_.exported) backdrop_ = {backdrop_.color};
  covered_ = std::ranges::any_of(backdrop_.layers,
                                 [](const Layer& layer) { return !layer.hidden && !layer.cells.is_blank(); });
  const bool shows = covered_ || std::ranges::any_of(backdrop_.layers, [](const Layer& layer) {
                       return !layer.hidden && !layer.stamps.empty();
                     });
  std::stable_partition(backdrop_.layers.begin(), backdrop_.layers.end(),
                        [](const Layer& layer) { return !layer.in_front; });
  if (shows && !level_.exported && std::ranges::find(sheet_found_, true) != sheet_found_.end()) {
    // Such bodies are drawn as bare shapes, so that the pictures show through them.
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
      if (is_pictured(*origins[i])) scene.bodies[i].art.image = no_art;
    }
  }
  if (backdrop_ != Backdrop::Content{})
    scene.field.backdrop = {std::make_shared<const Backdrop::Content>(std::move(backdrop_))};
  return {};
}

}  // namespace shadowbox
