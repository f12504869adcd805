#include "editor/document/pasting.hpp"

#include <algorithm>
#include <unordered_map>
#include "core/formats/tiled/patch/differences.hpp"
#include "core/scene/words.hpp"
#include "editor/document/clips.hpp"
#include "editor/document/layer_edits.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/tile_moves.hpp"
#include "editor/document/type_edits.hpp"

namespace shadowbox {

namespace {

/// Whether the clip has the tiles that made this body.
bool comes_with_tiles(const Backdrop::Content& clip, const Body& body) {
  return is_of_tiles(body) && !is_worn(role_of(body)) && clip.find_layer(body.from_layer);
}

bool can_take(const Layer& home, const Layer& layer) {
  if (home.name != layer.name || holds_tiles(home) != holds_tiles(layer)) return false;
  return holds_tiles(layer) ? home.cell_size == layer.cell_size && home.role == layer.role
                            : home.objects.empty() && home.tiled.empty();
}

/// For each of a clip's layers, the scene's that takes its tiles, if any does.
std::vector<std::optional<std::size_t>> homes_for(const Backdrop::Content& clip,
                                                  const Backdrop::Content& here) {
  std::vector<std::optional<std::size_t>> homes;
  std::vector<bool> taken(here.layers.size());
  for (const Layer& layer : clip.layers) {
    std::optional<std::size_t>& home = homes.emplace_back();
    for (std::size_t i = 0; i < here.layers.size(); ++i) {
      const bool is_itself = layer.id != 0 && here.layers[i].id == layer.id;
      if (!taken[i] && can_take(here.layers[i], layer) && (!home || is_itself)) home = i;
    }
    if (home) taken[*home] = true;
  }
  return homes;
}

class Paster {
 public:
  Paster(const Scene& scene, const Scene& clip)
      : scene_(scene),
        clip_(clip),
        theirs_(layers_of(clip.field)),
        content_(layers_of(scene.field)),
        homes_(homes_for(theirs_, content_)) {}

  Result<Pasted> paste(Vec2 wanted) && {
    for (const std::optional<std::size_t>& home : homes_) {
      if (home && content_.layers[*home].locked)
        return Error{"The layer " + in_quotes(content_.layers[*home].name) + " is locked"};
    }
    settle_offset(wanted);
    adopt_tiles();
    add_layers();
    std::vector<CellTiles> cells;
    for (std::size_t i = 0; i < homes_.size(); ++i) {
      auto laid = lay(theirs_.layers[i], *homes_[i]);
      if (!laid) return laid.error();
      cells.push_back(*std::move(laid));
    }
    if (is_over_a_limit())
      return Error{
          "The scene would be over the limit of 10,000 layers, 100,000 different tiles or 1,000,000 loose "
          "ones"};
    Pasted pasted{add_bodies(scene_, copies())};
    bring_types(scene_, clip_.types, pasted.edit);
    Edit& edit = pasted.edit;
    pasted.bodies = touched_by(edit);
    std::map<std::int32_t, std::vector<Body>> carried;
    for (const Insertion& each : edit.inserted) {
      if (!is_worn(role_of(each.body))) carried[each.body.from_layer].push_back(each.body);
    }
    if (content_ != layers_of(scene_.field)) edit.field = with_layers(scene_.field, content_);
    for (std::size_t i = 0; i < homes_.size(); ++i) {
      if (!cells[i].empty())
        paint_tiles(scene_, *homes_[i], cells[i],
                    {.renews = true, .carried = std::move(carried[content_.layers[*homes_[i]].id])}, edit);
    }
    return pasted;
  }

 private:
  /// The first layer of tiles lands in its home's cells, and any other that then does not has no home.
  void settle_offset(Vec2 wanted) {
    Vec2 step{1, 1};
    std::optional<Vec2> phase;
    for (std::size_t i = 0; i < homes_.size(); ++i) {
      const Layer& layer = theirs_.layers[i];
      step = common_step(step, layer.cell_size);
      if (phase || !homes_[i] || !holds_tiles(layer)) continue;
      const Vec2 gap = content_.layers[*homes_[i]].position - layer.position;
      phase = gap - whole_steps(gap, layer.cell_size);
    }
    offset_ = phase.value_or(Vec2{}) + whole_steps(wanted - phase.value_or(Vec2{}), step);
    for (std::size_t i = 0; i < homes_.size(); ++i) {
      if (!homes_[i]) continue;
      const Vec2 gap = content_.layers[*homes_[i]].position - theirs_.layers[i].position - offset_;
      if (gap != whole_steps(gap, theirs_.layers[i].cell_size)) homes_[i].reset();
    }
  }

  /// The scene's own tileset serves if these tiles collide alike there, or if nothing has been said of them
  /// yet, as of the tiles that an imported map does not use.
  std::uint32_t sheet_for(std::uint32_t number, const std::vector<Vec2>& corners) {
    const Sheet& sheet = theirs_.sheets[number];
    for (std::uint32_t i = 0; i < content_.sheets.size(); ++i) {
      Sheet& own = content_.sheets[i];
      if (image_identity(own.image) != image_identity(sheet.image) ||
          std::tie(own.color_key, own.tile_size, own.margin, own.spacing, own.offset) !=
              std::tie(sheet.color_key, sheet.tile_size, sheet.margin, sheet.spacing, sheet.offset))
        continue;
      std::vector<Vec2> odd = corners;
      std::erase_if(odd, [&](Vec2 corner) {
        return own.traits_at(corner).role == sheet.traits_at(corner).role &&
               own.traits_at(corner).shapes == sheet.traits_at(corner).shapes;
      });
      const auto is_settled = [&](Vec2 corner) {
        return own.traits_at(corner).role != Role::ignore ||
               std::ranges::any_of(content_.tiles, [&](const Tile& tile) {
                 return tile.sheet == i && tile.source.min == corner;
               });
      };
      if (std::ranges::any_of(odd, is_settled)) continue;
      for (const Vec2 corner : odd) {
        own.traits_for(corner).role = sheet.traits_at(corner).role;
        own.traits_for(corner).shapes = sheet.traits_at(corner).shapes;
      }
      return i;
    }
    // The single pictures of one tileset go on sharing a name.
    const auto [name, is_new] = sheet_names_.try_emplace(sheet.name);
    if (is_new && !sheet.name.empty()) name->second = free_sheet_name(content_, sheet.name);
    content_.sheets.emplace_back(sheet).name = name->second;
    return static_cast<std::uint32_t>(content_.sheets.size() - 1);
  }

  void adopt_tiles() {
    std::map<std::uint32_t, std::vector<Vec2>> corners;
    for (const Tile& tile : theirs_.tiles) corners[tile.sheet].push_back(tile.source.min);
    std::map<std::uint32_t, std::uint32_t> sheets;
    for (const auto& [sheet, used] : corners) sheets[sheet] = sheet_for(sheet, used);
    std::map<TileKey, std::uint32_t> known;
    for (std::uint32_t i = 0; i < content_.tiles.size(); ++i) known.emplace(key_of(content_.tiles[i]), i);
    for (Tile tile : theirs_.tiles) {
      tile.sheet = sheets[tile.sheet];
      const auto [found, is_new] =
          known.try_emplace(key_of(tile), static_cast<std::uint32_t>(content_.tiles.size()));
      if (is_new) content_.tiles.push_back(std::move(tile));
      tiles_.push_back(found->second);
    }
  }

  /// Each new one goes under the home of the layer above it, or else over all on its side of the bodies.
  void add_layers() {
    std::vector<Layer>& layers = content_.layers;
    for (std::size_t i = homes_.size(); i-- > 0;) {
      const Layer& from = theirs_.layers[i];
      if (homes_[i] && from.id != 0 && layers[*homes_[i]].id == 0)
        layers[*homes_[i]].id = free_layer_id(content_);
      if (homes_[i]) continue;
      std::size_t place = from.in_front
                              ? layers.size()
                              : static_cast<std::size_t>(std::ranges::count(layers, false, &Layer::in_front));
      if (i + 1 < homes_.size() && layers[*homes_[i + 1]].in_front == from.in_front) place = *homes_[i + 1];
      layers.insert(layers.begin() + static_cast<std::ptrdiff_t>(place),
                    {.name = from.name,
                     .position = holds_tiles(from) ? from.position + offset_ : Vec2{},
                     .cell_size = from.cell_size,
                     .tint = from.tint,
                     .id = free_layer_id(content_),
                     .hidden = from.hidden,
                     .in_front = from.in_front,
                     .parallax = from.parallax,
                     .role = from.role});
      for (std::optional<std::size_t>& home : homes_) {
        if (home && *home >= place) ++*home;
      }
      homes_[i] = place;
    }
  }

  Result<CellTiles> lay(const Layer& from, std::size_t home) {
    Layer& layer = content_.layers[home];
    for (const Stamp& stamp : from.stamps)
      layer.stamps.push_back({tiles_[stamp.tile],
                              box_at(within_limits(stamp.place.min + offset_), stamp.place.size()),
                              stamp.rotation});
    LaidTiles laid;
    from.cells.each([&](std::size_t index, std::uint32_t number) {
      laid.emplace_back(from.cell_box(index).min + offset_, content_.tiles[tiles_[number - 1]]);
    });
    // A new layer covers the field, as any other does.
    if (holds_tiles(from) && !holds_tiles(layer)) {
      if (const auto grown = grow_layer(content_, home, {{}, scene_.field.size}); !grown)
        return grown.error();
    }
    return make_room(content_, home, laid);
  }

  bool is_over_a_limit() const {
    std::size_t stamps = 0;
    for (const Layer& layer : content_.layers) stamps += layer.stamps.size();
    return content_.layers.size() > max_layers || stamps > max_stamps ||
           std::max(content_.tiles.size(), content_.sheets.size()) > max_tiles;
  }

  std::vector<Body> copies() const {
    std::vector<Body> bodies = clip_.bodies;
    for (Body& body : bodies) {
      body.position = body.position + offset_;
      body.locked = body.hidden = false;
      if (comes_with_tiles(theirs_, body)) {
        body.from_layer = content_.layers[*homes_[*theirs_.find_layer(body.from_layer)]].id;
        continue;
      }
      if (is_of_tiles(body) && body.art.image == no_art) body.art = {};
      if (body.from_object != 0) body.copy_of = body.from_object;
      // A tile that a body wears is a tile of its layer again wherever it lands exactly in a cell.
      if (!is_of_tiles(body) || !is_worn(role_of(body))) body.from_layer = 0;
      body.from_object = 0;
    }
    return bodies;
  }

  const Scene& scene_;
  const Scene& clip_;
  const Backdrop::Content& theirs_;
  Backdrop::Content content_;
  std::vector<std::optional<std::size_t>> homes_;
  Vec2 offset_;
  /// Where each of the clip's tiles is in the scene's list.
  std::vector<std::uint32_t> tiles_;
  std::map<std::string, std::string> sheet_names_;
};

}  // namespace

Result<Pasted> paste_clip(const Scene& scene, const Scene& clip, Vec2 offset) {
  return Paster(scene, clip).paste(offset);
}

Vec2 offset_beside(const Scene& scene, const Scene& clip, std::int32_t grid) {
  const auto area = tiled_area_of(clip);
  if (!area) return {grid, grid};
  const Backdrop::Content& theirs = layers_of(clip.field);
  const Backdrop::Content& here = layers_of(scene.field);
  const std::vector<std::optional<std::size_t>> homes = homes_for(theirs, here);
  // To leave the field is worse than to cover any number of tiles.
  const auto harm_of = [&](Vec2 offset) {
    std::size_t covered = 0;
    for (std::size_t i = 0; i < homes.size(); ++i) {
      if (!homes[i]) continue;
      const Layer& home = here.layers[*homes[i]];
      theirs.layers[i].cells.each([&](std::size_t index, std::uint32_t) {
        if (tile_number_at(home, home.cell_at(theirs.layers[i].cell_box(index).min + offset)) != 0) ++covered;
      });
    }
    return std::pair{!contains({{}, scene.field.size}, shifted(*area, offset)), covered};
  };
  const Vec2 size = area->size();
  const std::array sides{Vec2{size.x, 0}, Vec2{-size.x, 0}, Vec2{0, -size.y}, Vec2{0, size.y}};
  return *std::ranges::min_element(sides, {}, harm_of);
}

void relate_pasted(Scene& clip, const Backdrop::Content& source, const Scene& scene) {
  const auto objects_of = [](const Backdrop::Content& content) {
    std::unordered_map<std::int32_t, std::string_view> objects;
    for (const Layer& layer : content.layers) {
      for (const KeptObject& object : layer.objects) objects.emplace(object.number, object.tiled);
    }
    return objects;
  };
  const Backdrop::Content& here = layers_of(scene.field);
  const auto their_objects = objects_of(source);
  const auto our_objects = objects_of(here);
  std::map<std::pair<Role, std::string_view>, std::int32_t> namesakes;
  for (const Body& body : scene.bodies) {
    if (body.from_object != 0 && !has_made_up_name(body))
      namesakes.emplace(std::pair{role_of(body), without_number(body.name)}, body.from_object);
  }
  for (Body& body : clip.bodies) {
    if (comes_with_tiles(layers_of(clip.field), body)) continue;
    const std::int32_t number = body.from_object != 0 ? body.from_object : body.copy_of;
    const auto theirs = their_objects.find(number);
    const auto ours = our_objects.find(number);
    if (theirs != their_objects.end() && ours != our_objects.end() && theirs->second == ours->second)
      continue;
    const auto their_layer = source.find_layer(body.from_layer);
    const auto our_layer = here.find_layer(body.from_layer);
    if (number == 0 && their_layer && our_layer &&
        source.layers[*their_layer].name == here.layers[*our_layer].name)
      continue;
    if (is_of_tiles(body) && body.art.image == no_art) body.art = {};
    const auto namesake = namesakes.find({role_of(body), without_number(body.name)});
    body.copy_of = number != 0 && namesake != namesakes.end() ? namesake->second : 0;
    body.renamed_copy = body.renamed_copy && body.copy_of != 0;
    body.from_layer = body.from_object = 0;
  }
}

}  // namespace shadowbox
