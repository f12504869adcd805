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

  void patch_base64(const Part& holder, const Box& range, const CellIds& ids) {
    const Span span = map_.is_xml() ? holder.content : map_.find(holder, "data").value_or(Span{});
    const std::string_view written = trimmed(map_.text(span));
    SourceFiles files;
    const MapElement element = files.parse(std::string(map_.text(holder.whole)), {});
    auto cells = cells_from_base64(map_.is_xml() ? element.content() : element.text("data"), compression_,
                                   cell_count(range));
    if (!cells || written.empty()) return;
    for (const auto& [index, id] : ids) (*cells)[index] = id;
    const std::size_t begin = span.begin + static_cast<std::size_t>(written.data() - map_.text(span).data());
    map_.replace({begin, begin + written.size()}, cells_to_base64(*cells, compression_));
  }

  MapText& map_;
  const Part& layer_;
  const Part& data_;
  const CellPatch& cells_;
  CellPatch unwritten_;
  std::string encoding_;
  std::string compression_;
};

}  // namespace

std::size_t patch_cells(MapText& map, const Part& layer, const CellPatch& cells, const MapLink& link,
                        Vec2 chunk_size) {
  const Part* data = map.is_xml() ? MapText::child(layer, "data") : &layer;
  if (data == nullptr) return 0;
  CellPatcher patcher(map, layer, *data, cells);
  const std::vector<const Part*> chunks = map.children(*data, "chunk", "chunks");
  const bool has_grid = map.is_xml() ? data->content.end != 0 || MapText::child(*data, "tile") != nullptr
                                     : MapText::child(layer, "data") != nullptr || map.find(layer, "data");
  if (chunks.empty() && has_grid) {
    patcher.patch(*data, box_at(pair_of(map, layer, "startx", "starty"),
                                pair_of(map, layer, "width", "height", link.size)));
  } else {
    patcher.patch_chunks(chunks, chunk_size);
  }
  return patcher.written();
}

Vec2 chunk_size_of(const MapText& map) {
  constexpr Vec2 usual{16, 16};
  const Part* settings = MapText::child(map.root(), "editorsettings");
  const Part* chosen = settings != nullptr ? MapText::child(*settings, "chunksize") : nullptr;
  const Vec2 size = chosen != nullptr ? pair_of(map, *chosen, "width", "height", usual) : usual;
  return is_usual_chunk(size) ? size : usual;
}

}  // namespace shadowbox
