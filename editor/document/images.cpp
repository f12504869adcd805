#include "editor/document/images.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>

#include "assets/assets.hpp"
#include "core/platform/files.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

const stbi_uc* data_of(std::string_view bytes) { return reinterpret_cast<const stbi_uc*>(bytes.data()); }

Result<std::string> bytes_of(const std::string& source) {
  if (!source.starts_with(builtin_prefix)) return read_file(source);
  const std::string_view bytes = asset(fmt::format("sprites/{}.png", source.substr(builtin_prefix.size())));
  if (bytes.empty()) return Error{source + ": there is no such built-in image"};
  return std::string(bytes);
}

Result<Vec2> measure(std::string_view bytes) {
  Vec2 size;
  if (stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &size.x, &size.y, nullptr) == 0) {
    return Error{"not a PNG, BMP or JPEG image, or far over the limit of 16,384 pixels a side"};
  }
  size.y = std::abs(size.y);  // A BMP stored from the top gives a negative height.
  if (size.x > max_image_side || size.y > max_image_side) {
    return Error{fmt::format("{}x{} is over the limit of 16,384 pixels a side", size.x, size.y)};
  }
  return size;
}

template <class Read>
auto read_source(const std::string& source, Read read) -> decltype(read("")) {
  const auto bytes = bytes_of(source);
  if (!bytes) return bytes.error();
  auto result = read(*bytes);
  if (!result) return Error{fmt::format("{}: {}", source, result.error().message)};
  return result;
}

}  // namespace

Result<void> save_png(const std::filesystem::path& path, const Image& image) {
  std::string png;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, image.size.x, image.size.y, 4, image.pixels.data(), 0) == 0) {
    return Error{path.string() + ": there is not enough memory to make the PNG"};
  }
  return write_file(path, png);
}

Result<Image> decode_image(std::string_view bytes, std::optional<Color> color_key) {
  if (const auto size = measure(bytes); !size) return size.error();
  Image image;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &image.size.x, &image.size.y,
                            nullptr, 4),
      stbi_image_free);
  if (!decoded) return Error{"the image is damaged, cut off or too large to decode"};
  image.pixels.resize(static_cast<std::size_t>(image.size.x) * static_cast<std::size_t>(image.size.y));
  std::memcpy(static_cast<void*>(image.pixels.data()), decoded.get(), image.pixels.size() * sizeof(Color));
  // JPEG never gives back quite the colour that went in.
  const int tolerance = bytes.starts_with("\xFF\xD8") ? 48 : 0;
  const auto near = [&](int a, int b) { return std::abs(a - b) <= tolerance; };
  for (Color& pixel : image.pixels) {
    const bool keyed = color_key && near(pixel.r, color_key->r) && near(pixel.g, color_key->g) &&
                       near(pixel.b, color_key->b);
    if (keyed || pixel.a == 0) pixel = {0, 0, 0, 0};
  }
  return image;
}

ImageStore::Entry& ImageStore::entry(const std::string& source) {
  if (const auto known = entries_.find(source); known != entries_.end()) return known->second;
  return entries_.emplace(source, Entry{FileStamp::of(source), read_source(source, measure)}).first->second;
}

const Result<Vec2>& ImageStore::size_of(const std::string& source) { return entry(source).size; }

std::shared_ptr<const Image> ImageStore::find(const std::string& source, std::optional<Color> color_key) {
  Entry& known = entry(source);
  if (!known.size) return nullptr;
  for (const auto& [key, image] : known.by_key) {
    if (key == color_key) return image;
  }
  auto image = read_source(source, [&](std::string_view bytes) { return decode_image(bytes, color_key); });
  if (!image) {
    known.size = image.error();
    ++revision_;
    return nullptr;
  }
  constexpr std::size_t most_keys = 16;  // Dragging a colour picker tries hundreds.
  if (known.by_key.size() == most_keys) known.by_key.clear();
  return known.by_key.emplace_back(color_key, std::make_shared<const Image>(*std::move(image))).second;
}

bool ImageStore::refresh() {
  const auto changed = [](const auto& item) { return FileStamp::of(item.first) != item.second.stamp; };
  if (std::erase_if(entries_, changed) == 0) return false;
  ++revision_;
  return true;
}

}  // namespace shadowbox
