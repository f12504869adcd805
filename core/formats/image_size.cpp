#include "core/formats/image_size.hpp"

#include <stb_image.h>
#include <array>
#include <filesystem>

#include "core/geometry/boxes.hpp"
#include "core/platform/files.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

std::optional<Vec2> image_size(std::string_view bytes) {
  Vec2 size;
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &size.x, &size.y, nullptr) == 0)
    return std::nullopt;
  return Vec2{std::clamp(size.x, 1, max_coordinate),
              std::max(std::abs(std::clamp(size.y, -max_coordinate, max_coordinate)), 1)};
}

std::optional<Vec2> ImageSizes::operator()(const std::string& path) {
  const auto [known, fresh] = known_.try_emplace(path);
  std::error_code error;
  if (!fresh || !std::filesystem::is_regular_file(path, error)) return known->second;
  if (const auto bytes = read_file(path)) known->second = image_size(*bytes);
  return known->second;
}

bool is_foreign_image(const std::string& path) {
  static constexpr std::array<std::string_view, 4> drawn{".png", ".bmp", ".jpg", ".jpeg"};
  std::error_code error;
  return std::filesystem::is_regular_file(path, error) &&
         !parse_word(std::filesystem::path(path).extension().string(), drawn);
}

}  // namespace shadowbox
