#include "core/scene/tiles/tile_cells.hpp"

#include <algorithm>

namespace shadowbox {

TileCells::TileCells(const std::vector<std::uint32_t>& values) : TileCells(values.size()) {
  for (std::size_t first = 0; first < size_; first += length) {
    const std::uint32_t* from = values.data() + first;
    const std::uint32_t* end = from + std::min(length, size_ - first);
    if (std::all_of(from, end, [](std::uint32_t value) { return value == 0; })) continue;
    stretches_[first / length] = std::make_shared<Stretch>();
    std::copy(from, end, stretches_[first / length]->begin());
  }
}

bool TileCells::is_blank() const {
  return std::ranges::all_of(stretches_,
                             [](const auto& stretch) { return !stretch || *stretch == Stretch{}; });
}

void TileCells::set(std::size_t index, std::uint32_t value) {
  if ((*this)[index] == value) return;
  std::shared_ptr<Stretch>& stretch = stretches_[index / length];
  if (stretch.use_count() != 1) stretch = std::make_shared<Stretch>(stretch ? *stretch : Stretch{});
  (*stretch)[index % length] = value;
}

std::vector<std::size_t> TileCells::differences(const TileCells& other) const {
  std::vector<std::size_t> found;
  for (std::size_t first = 0; first < size_; first += length) {
    if (stretches_[first / length] == other.stretches_[first / length]) continue;
    for (std::size_t i = first; i < first + length; ++i) {
      if ((*this)[i] != other[i]) found.push_back(i);
    }
  }
  return found;
}

bool TileCells::operator==(const TileCells& other) const {
  static constexpr Stretch zeros{};
  return size_ == other.size_ &&
         std::ranges::equal(stretches_, other.stretches_, [](const auto& a, const auto& b) {
           return a == b || (a ? *a : zeros) == (b ? *b : zeros);
         });
}

}  // namespace shadowbox
