#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace shadowbox {

/// The numbers in a layer's grid. Copies share every stretch of them that they have not changed, and a
/// stretch of zeros takes no room, so an edit costs by what it touches.
class TileCells {
 public:
  TileCells() = default;
  explicit TileCells(std::size_t count) : size_(count), stretches_((count + length - 1) / length) {}
  TileCells(const std::vector<std::uint32_t>& values);

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool is_blank() const;
  std::uint32_t operator[](std::size_t index) const {
    const Stretch* stretch = stretches_[index / length].get();
    return stretch != nullptr ? (*stretch)[index % length] : 0;
  }
  void set(std::size_t index, std::uint32_t value);

  /// Calls `visit(index, value)` for each that is not 0, in order.
  template <class Visit>
  void each(Visit&& visit) const {
    for (std::size_t first = 0; first < size_; first += length) {
      const Stretch* stretch = stretches_[first / length].get();
      for (std::size_t i = 0; stretch != nullptr && i < length; ++i) {
        if ((*stretch)[i] != 0) visit(first + i, (*stretch)[i]);
      }
    }
  }
  /// Where it differs from another of its size, in order.
  std::vector<std::size_t> differences(const TileCells& other) const;
  bool operator==(const TileCells& other) const;

 private:
  static constexpr std::size_t length = 1024;
  using Stretch = std::array<std::uint32_t, length>;

  std::size_t size_ = 0;
  std::vector<std::shared_ptr<Stretch>> stretches_;
};

}  // namespace shadowbox
