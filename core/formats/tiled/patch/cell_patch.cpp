#include "core/formats/tiled/patch/cell_patch.hpp"

#include <fmt/ranges.h>
#include "core/formats/tiled/cell_data.hpp"
#include "core/geometry/pieces.hpp"

namespace shadowbox {

namespace {

using Part = MapText::Part;
using Span = MapText::Span;

/// By a cell's place in its chunk or layer.
using CellIds = std::map<std::size_t, std::uint32_t>;

std::size_t cell_count(const Box& range) {
  return static_cast<std::size_t>(range.size().x) * static_cast<std::size_t>(range.size().y);
}

Vec2 pair_of(const MapText& map, const Part& part, const char* x, const char* y, Vec2 otherwise = {}) {
  return to_pixel({map.number(part, x, otherwise.x), map.number(part, y, otherwise.y)});
}

/// The length of what parts two numbers at the start of the text, or 0. XML may spell a line's end as
/// `&#13;`.
std::size_t separator_length(std::string_view text) {
  if (text.starts_with("&#")) return std::min(text.find(';'), text.size() - 1) + 1;
  return text.starts_with(',') || (!text.empty() && static_cast<unsigned char>(text[0]) <= ' ') ? 1 : 0;
}

bool is_usual_chunk(Vec2 size) { return std::min(size.x, size.y) >= 1 && std::max(size.x, size.y) <= 256; }

class CellPatcher {
 public:
  CellPatcher(MapText& map, const Part& layer, const Part& data, const CellPatch& cells)
      : map_(map),
        layer_(layer),
        data_(data),
        cells_(cells),
        unwritten_(cells),
        encoding_(lower_case(trimmed(map.field(data, "encoding")))),
        compression_(lower_case(trimmed(map.field(data, "compression")))) {}

  std::size_t written() const { return cells_.size() - unwritten_.size(); }

  /// `holder` has the cells of this part of the map.
  void patch(const Part& holder, const Box& range) {
    const CellIds ids = take(range);
    if (ids.empty()) return;
    if (encoding_ == "base64") return patch_base64(holder, range, ids);
    if (!map_.is_xml()) {
      if (const Part* list = MapText::child(holder, "data")) patch_numbers(list->inside, ids);
    } else if (encoding_ == "csv") {
      patch_numbers(holder.content, ids);
    } else {
      const std::vector<const Part*> tiles = map_.children(holder, "tile", "");
      for (const auto& [index, id] : ids) {
        if (index < tiles.size()) map_.set(*tiles[index], TiledObject().number("gid", id));
      }
    }
  }

  /// Writes all of a grid afresh. Returns how many tiles are left out.
  std::size_t resize(const Box& old, const Box& range) {
    const CellData before = read(old);
    CellData ids(cell_count(range));
    std::size_t lost = 0;
    const auto put = [&](Vec2 cell, std::uint32_t id) {
      if (!contains(range, box_at(cell, {1, 1}))) {
        lost += id != 0 ? 1 : 0;
        return;
      }
      const Vec2 at = cell - range.min;
      ids[cell_count({{}, {range.size().x, at.y}}) + static_cast<std::size_t>(at.x)] = id;
    };
    for (std::size_t i = 0; i < before.size(); ++i) {
      const auto at = static_cast<std::int32_t>(i);
      const Vec2 cell = old.min + Vec2{at % old.size().x, at / old.size().x};
      if (before[i] != 0 && !cells_.contains({cell.y, cell.x})) put(cell, before[i]);
    }
    for (const auto& [cell, id] : cells_) put({cell.second, cell.first}, id);
    write(ids, static_cast<std::size_t>(range.size().x));
    return lost;
  }

  void patch_chunks(const std::vector<const Part*>& chunks, Vec2 size) {
    std::vector<Box> old;
    for (const Part* chunk : chunks)
      patch(*chunk, old.emplace_back(
                        box_at(pair_of(map_, *chunk, "x", "y"), pair_of(map_, *chunk, "width", "height"))));
    if (!old.empty() && is_usual_chunk(old[0].size())) size = old[0].size();
    std::set<std::pair<std::int32_t, std::int32_t>> corners;
    for (const auto& [cell, id] : unwritten_)
      corners.emplace(static_cast<std::int32_t>(floor_divide(cell.first, size.y)) * size.y,
                      static_cast<std::int32_t>(floor_divide(cell.second, size.x)) * size.x);
    std::vector<Box> added;
    for (const auto& [y, x] : corners) {
      const Box wanted = box_at({x, y}, size);
      // A chunk's zeros erase whatever an earlier chunk has there, so none may overlap another.
      std::vector<Box> in_the_way;
      std::ranges::copy_if(old, std::back_inserter(in_the_way),
                           [&](const Box& each) { return overlap(each, wanted); });
      for (const Box& range : merged_boxes({wanted}, in_the_way)) {
        if (add_chunk(range)) added.push_back(range);
      }
    }
    if (added.empty() || map_.is_xml()) return;
    added.insert(added.end(), old.begin(), old.end());
    widen_bounds(added);
  }

 private:
  CellIds take(const Box& range) {
    CellIds ids;
    auto cell = cells_.lower_bound({range.min.y, range.min.x});
    while (cell != cells_.end() && cell->first.first < range.max.y) {
      const auto [y, x] = cell->first;
      if (x < range.min.x || x >= range.max.x) {
        cell = cells_.lower_bound({x < range.min.x ? y : y + 1, range.min.x});
        continue;
      }
      ids[static_cast<std::size_t>(y - range.min.y) * static_cast<std::size_t>(range.size().x) +
          static_cast<std::size_t>(x - range.min.x)] = cell->second;
      unwritten_.erase(cell++->first);
    }
    return ids;
  }

  /// Returns whether any cell needed it.
  bool add_chunk(const Box& range) {
    const CellIds taken = take(range);
    if (taken.empty()) return false;
    CellData ids(cell_count(range));
    for (const auto& [index, id] : taken) ids[index] = id;
    TiledObject chunk;
    chunk.number("x", range.min.x)
        .number("y", range.min.y)
        .number("width", range.size().x)
        .number("height", range.size().y);
    if (encoding_ == "base64") {
      chunk.text(map_.is_xml() ? "text" : "data", cells_to_base64(ids, compression_));
    } else if (!map_.is_xml()) {
      chunk.set("data", {Json::Type::packed, "", fmt::format("[{}]", fmt::join(ids, ","))});
    } else if (encoding_ == "csv") {
      chunk.text("text", fmt::format("{}", fmt::join(ids, ",")));
    } else {
      for (const std::uint32_t id : ids) chunk.add("tiles", TiledObject().number("gid", id));
    }
    map_.add(data_, "chunk", "chunks", chunk);
    return true;
  }

  /// In JSON a layer states the box round its chunks, and loaders size their arrays by it.
  void widen_bounds(const std::vector<Box>& chunks) {
    const Box stated =
        box_at(pair_of(map_, layer_, "startx", "starty"), pair_of(map_, layer_, "width", "height"));
    Box bounds = stated.size().x > 0 && stated.size().y > 0 ? stated : chunks[0];
    for (const Box& chunk : chunks) bounds = united(bounds, chunk);
    map_.set(layer_, TiledObject()
                         .number("startx", bounds.min.x)
                         .number("starty", bounds.min.y)
                         .number("width", bounds.size().x)
                         .number("height", bounds.size().y));
  }

  void patch_numbers(Span list, const CellIds& ids) {
    const std::string_view text = map_.text(list);
    std::size_t end = 0;
    std::size_t index = 0;
    for (const auto& [wanted, id] : ids) {
      std::size_t begin = 0;
      for (; index <= wanted; ++index) {
        begin = end;
        while (const std::size_t length = separator_length(text.substr(begin))) begin += length;
        end = begin;
        while (end < text.size() && separator_length(text.substr(end)) == 0) ++end;
      }
      map_.replace({list.begin + begin, list.begin + end}, std::to_string(id));
    }
  }

  /// Where a holder's text of cells is, less the blanks round it.
  Span text_of(const Part& holder) const {
    const Part* list = map_.is_xml() ? nullptr : MapText::child(holder, "data");
    const Span span = map_.is_xml()
                          ? holder.content
                          : (list != nullptr ? list->inside : map_.find(holder, "data").value_or(Span{}));
    const std::string_view written = trimmed(map_.text(span));
    const std::size_t begin =
        written.empty() ? span.begin
                        : span.begin + static_cast<std::size_t>(written.data() - map_.text(span).data());
    return {begin, begin + written.size()};
  }

  Result<CellData> decode(const Part& holder, const Box& range) const {
    SourceFiles files;
    const MapElement element = files.parse(std::string(map_.text(holder.whole)), {});
    const std::string_view text = map_.is_xml() ? element.content() : element.text("data");
    return encoding_ == "base64" ? cells_from_base64(text, compression_, cell_count(range))
                                 : cells_from_csv(text, cell_count(range));
  }

  void patch_base64(const Part& holder, const Box& range, const CellIds& ids) {
    auto cells = decode(holder, range);
    if (!cells || map_.text(text_of(holder)).empty()) return;
    for (const auto& [index, id] : ids) (*cells)[index] = id;
    map_.replace(text_of(holder), cells_to_base64(*cells, compression_));
  }

  bool has_tile_elements() const { return map_.is_xml() && encoding_.empty(); }

  CellData read(const Box& range) const {
    if (!has_tile_elements()) {
      auto cells = decode(data_, range);
      return cells ? *std::move(cells) : CellData{};
    }
    CellData cells;
    for (const Part* tile : map_.children(data_, "tile", "")) {
      const auto id = parse_cell(map_.unescaped(*tile, "gid"));
      cells.push_back(id ? *id : 0);
    }
    return cells;
  }

  void write(const CellData& ids, std::size_t columns) {
    if (encoding_ == "base64") return map_.replace(text_of(data_), cells_to_base64(ids, compression_));
    if (has_tile_elements()) {
      const std::vector<const Part*> tiles = map_.children(data_, "tile", "");
      for (std::size_t i = 0; i < std::max(tiles.size(), ids.size()); ++i) {
        if (i >= ids.size()) {
          map_.remove(*tiles[i]);
        } else if (i >= tiles.size()) {
          map_.add(data_, "tile", "", TiledObject().number("gid", ids[i]));
        } else {
          map_.set(*tiles[i], TiledObject().number("gid", ids[i]));
        }
      }
      return;
    }
    // Numbers and rows are parted as they were.
    const std::string_view old = map_.text(text_of(data_));
    const std::string comma = old.find(", ") != std::string_view::npos ? ", " : ",";
    const std::size_t feed = old.find('\n');
    std::string row_end = comma;
    if (feed != std::string_view::npos) {
      const std::size_t first = old.find_last_not_of('\r', feed - 1) + 1;
      row_end = ',' + std::string(old.substr(first, old.find_first_not_of(" \t", feed + 1) - first));
    }
    std::string text;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (i > 0) text += i % columns == 0 ? row_end : comma;
      text += fmt::format_int(ids[i]).c_str();
    }
    map_.replace(text_of(data_), std::move(text));
  }

  MapText& map_;
  const Part& layer_;
  const Part& data_;
  const CellPatch& cells_;
  CellPatch unwritten_;
  std::string encoding_;
  std::string compression_;
};

/// The part that has a layer's encoding, or null.
const Part* data_of(const MapText& map, const Part& layer) {
  return map.is_xml() ? MapText::child(layer, "data") : &layer;
}

/// The cells of a layer that is one grid. Absent if it is in chunks, or has no cells yet.
std::optional<Box> grid_of(const MapText& map, const Part& layer, const Part& data, const MapLink& link) {
  const bool has_grid = map.is_xml() ? data.content.end != 0 || MapText::child(data, "tile") != nullptr
                                     : MapText::child(layer, "data") != nullptr || map.find(layer, "data");
  if (!has_grid || !map.children(data, "chunk", "chunks").empty()) return std::nullopt;
  return box_at(pair_of(map, layer, "startx", "starty"), pair_of(map, layer, "width", "height", link.size));
}

}  // namespace

std::size_t patch_cells(MapText& map, const Part& layer, const CellPatch& cells, const MapLink& link,
                        Vec2 chunk_size) {
  const Part* data = data_of(map, layer);
  if (data == nullptr) return 0;
  CellPatcher patcher(map, layer, *data, cells);
  if (const auto grid = grid_of(map, layer, *data, link)) {
    patcher.patch(*data, *grid);
  } else {
    patcher.patch_chunks(map.children(*data, "chunk", "chunks"), chunk_size);
  }
  return patcher.written();
}

std::size_t resize_cells(MapText& map, const Part& layer, const CellPatch& cells, const MapLink& link,
                         Vec2 size) {
  map.set(layer, TiledObject().number("width", size.x).number("height", size.y));
  const Part* data = data_of(map, layer);
  const auto grid = data != nullptr ? grid_of(map, layer, *data, link) : std::nullopt;
  if (!grid) return cells.size() - patch_cells(map, layer, cells, link, chunk_size_of(map));
  return CellPatcher(map, layer, *data, cells).resize(*grid, box_at(grid->min, size));
}

Vec2 chunk_size_of(const MapText& map) {
  constexpr Vec2 usual{16, 16};
  const Part* settings = MapText::child(map.root(), "editorsettings");
  const Part* chosen = settings != nullptr ? MapText::child(*settings, "chunksize") : nullptr;
  const Vec2 size = chosen != nullptr ? pair_of(map, *chosen, "width", "height", usual) : usual;
  return is_usual_chunk(size) ? size : usual;
}

}  // namespace shadowbox
