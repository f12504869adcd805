#pragma once

// Images whose frames and figures are known.

#include "core/geometry/boxes.hpp"
#include "editor/document/images.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {

inline Image blank_image(Vec2 size, Color color = {0, 0, 0, 0}) {
  return {size,
          std::vector<Color>(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), color)};
}

inline void fill_box(Image& image, const Box& box, Color color) {
  for (std::int32_t y = box.min.y; y < box.max.y; ++y) {
    for (std::int32_t x = box.min.x; x < box.max.x; ++x)
      image.pixels.at(static_cast<std::size_t>(y) * static_cast<std::size_t>(image.size.x) +
                      static_cast<std::size_t>(x)) = color;
  }
}

inline std::vector<Box> row_of_frames(Vec2 frame, std::int32_t count) {
  std::vector<Box> frames;
  for (std::int32_t i = 0; i < count; ++i) frames.push_back(box_at({i * frame.x, 0}, frame));
  return frames;
}

/// The figure is a block with an eye that moves from frame to frame.
inline Image drawn_strip(Vec2 frame, std::int32_t count, const Box& figure) {
  Image image = blank_image({frame.x * count, frame.y});
  for (std::int32_t i = 0; i < count; ++i) {
    const Box block = shifted(figure, {i * frame.x, 0});
    fill_box(image, block, {200, 60, 20});
    fill_box(image, box_at(block.min + Vec2{i % figure.size().x, 1}, {1, 1}), {255, 255, 255});
  }
  return image;
}

inline std::string write_image(const TempFolder& folder, const std::filesystem::path& name,
                               const Image& image) {
  std::filesystem::create_directories((folder / name).parent_path());
  std::filesystem::remove(folder / name);
  must(save_png(folder / name, image));
  return (folder / name).string();
}

/// A folder `hero` of strips with frames of 32x32, and a figure of 20x26.
inline std::filesystem::path write_hero(const TempFolder& folder) {
  for (const auto& [name, count] : {std::pair{"Idle", 11},
                                    {"Run", 12},
                                    {"Jump", 1},
                                    {"Fall", 1},
                                    {"Double Jump", 6},
                                    {"Wall Jump", 5},
                                    {"Hit", 7}})
    write_image(folder, std::string("hero/") + name + " (32x32).png",
                drawn_strip({32, 32}, count, box_at({6, 6}, {20, 26})));
  return folder / "hero";
}

}  // namespace shadowbox
