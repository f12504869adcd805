#include "core/formats/tiled/cell_patch.hpp"

#include <fmt/ranges.h>
#include "core/formats/tiled/cell_data.hpp"

namespace shadowbox {

namespace {

using Part = MapText::Part;
using Span = MapText::Span;

class CellPatcher {
 public:
  CellPatcher(MapText& map, const Part& layer, CellPatch& cells)
      : map_(map),
        data_(map.is_xml() ? *MapText::child(layer, "data") : layer),
        cells_(cells),
        encoding_(lower_case(trimmed(map.field(data_, "encoding")))),
        compression_(lower_case(trimmed(map.field(data_, "compression")))) {}

  const Part& data() const { return data_; }

  /// `holder` has the cells of this part of the map.
  void patch(const Part& holder, const Box& range) {
    std::map<std::size_t, std::uint32_t> ids;
    for (auto cell = cells_.lower_bound({range.min.y, range.min.x});
         cell != cells_.end() && cell->first.first < range.max.y;) {
      const Vec2 at = Vec2{cell->first.second, cell->first.first} - range.min;
      const bool is_inside = at.x >= 0 && at.x < range.size().x;
      if (is_inside)
        ids[static_cast<std::size_t>(at.y) * static_cast<std::size_t>(range.size().x) +
            static_cast<std::size_t>(at.x)] = cell->second;
      cell = is_inside ? cells_.erase(cell) : std::next(cell);
    }
    if (ids.empty()) return;
    if (encoding_ == "base64") return patch_base64(holder, range, ids);
    if (encoding_ == "csv" || !map_.is_xml())
      return patch_numbers(map_.is_xml() ? holder.inside : MapText::child(holder, "data")->inside, ids);
    const std::vector<const Part*> tiles = map_.children(holder, "tile", "");
    for (const auto& [index, id] : ids) map_.set(*tiles[index], TiledObject().number("gid", id));
  }

  void add_chunks() {
    constexpr std::int32_t side = 16;
    std::map<std::pair<std::int64_t, std::int64_t>, CellData> chunks;
    for (const auto& [cell, id] : std::exchange(cells_, {})) {
      const std::pair corner{floor_divide(cell.first, side) * side, floor_divide(cell.second, side) * side};
      chunks.try_emplace(corner, side * side)
          .first->second[static_cast<std::size_t>((cell.first - corner.first) * side + cell.second -
                                                  corner.second)] = id;
    }
    for (const auto& [corner, ids] : chunks) {
      TiledObject chunk;
      chunk.number("x", corner.second).number("y", corner.first).number("width", side).number("height", side);
      const std::string text =
          encoding_ == "base64" ? cells_to_base64(ids, compression_) : fmt::format("{}", fmt::join(ids, ","));
      if (map_.is_xml() && encoding_.empty()) {
        for (const std::uint32_t id : ids) chunk.add("tiles", TiledObject().number("gid", id));
      } else {
        map_.is_xml()
            ? chunk.text("text", text)
            : chunk.set("data", encoding_ == "base64" ? Json{Json::Type::string, "", text}
                                                      : Json{Json::Type::packed, "", '[' + text + ']'});
      }
      map_.add(data_, "chunk", "chunks", chunk);
    }
  }

 private:
  void patch_numbers(Span list, const std::map<std::size_t, std::uint32_t>& ids) {
    constexpr std::string_view separators = " \t\r\n,";
    const std::string_view text = map_.text(list);
    std::size_t end = text.starts_with("<![CDATA[") ? 9 : 0;
    std::size_t index = 0;
    for (const auto& [wanted, id] : ids) {
      std::size_t begin = 0;
      for (; index <= wanted; ++index) {
        begin = std::min(text.find_first_not_of(separators, end), text.size());
        end = std::min(text.find_first_of(" \t\r\n,]", begin), text.size());
      }
      map_.replace({list.begin + begin, list.begin + end}, std::to_string(id));
    }
  }

  void patch_base64(const Part& holder, const Box& range, const std::map<std::size_t, std::uint32_t>& ids) {
    const Span span = map_.is_xml() ? holder.inside : *map_.find(holder, "data");
    const std::string_view written = trimmed(map_.text(span));
    std::string digits(written);
    std::erase(digits, '\\');  // JSON may escape a slash.
    auto cells = cells_from_base64(
        digits, compression_,
        static_cast<std::size_t>(range.size().x) * static_cast<std::size_t>(range.size().y));
    if (!cells) return void(cells_.insert({{-max_coordinate, 0}, 0}));
    for (const auto& [index, id] : ids) (*cells)[index] = id;
    const std::size_t begin = span.begin + static_cast<std::size_t>(written.data() - map_.text(span).data());
    map_.replace({begin, begin + written.size()}, cells_to_base64(*cells, compression_));
  }

  MapText& map_;
  const Part& data_;
  CellPatch& cells_;
  std::string encoding_;
  std::string compression_;
};

}  // namespace

std::size_t patch_cells(MapText& map, const Part& layer, CellPatch cells, const MapLink& link) {
  CellPatcher patcher(map, layer, cells);
  const auto pair = [&](const Part& part, const char* x, const char* y, Vec2 otherwise = {}) {
    return to_pixel({map.number(part, x, otherwise.x), map.number(part, y, otherwise.y)});
  };
  const std::vector<const Part*> chunks = map.children(patcher.data(), "chunk", "chunks");
  for (const Part* chunk : chunks)
    patcher.patch(*chunk, box_at(pair(*chunk, "x", "y"), pair(*chunk, "width", "height")));
  chunks.empty() ? patcher.patch(patcher.data(), box_at(pair(layer, "startx", "starty"),
                                                        pair(layer, "width", "height", link.size)))
                 : patcher.add_chunks();
  return cells.size();
}

}  // namespace shadowbox
