#include "editor/document/images.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "assets/assets.hpp"
#include "core/formats/png_seal.hpp"
#include "core/formats/write_guard.hpp"
#include "core/platform/files.hpp"
#include "core/scene/bodies.hpp"
#include "editor/document/mixture.hpp"

namespace shadowbox {
namespace {

constexpr std::string_view no_memory_for_image = "there is not enough memory for this image";

std::int64_t pixels_in(Vec2 size) { return std::int64_t{size.x} * size.y; }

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
    return Error{
        "not a PNG, BMP or JPEG image, or far over the limit of 16,384 pixels a side or 67,108,864 in all"};
  }
  size.y = std::abs(size.y);  // A BMP stored from the top gives a negative height.
  if (size.x > max_image_side || size.y > max_image_side) {
    return Error{fmt::format("{}x{} is over the limit of 16,384 pixels a side", size.x, size.y)};
  }
  if (pixels_in(size) > max_image_pixels)
    return Error{fmt::format("{}x{} is over the limit of 67,108,864 pixels in all", size.x, size.y)};
  return size;
}

template <class Read>
auto read_source(const std::string& source, Read read) -> decltype(read("")) {
  try {
    const auto bytes = bytes_of(source);
    if (!bytes) return bytes.error();
    auto result = read(*bytes);
    if (!result) return Error{fmt::format("{}: {}", source, result.error().message)};
    return result;
  } catch (const std::bad_alloc&) {
    return Error{fmt::format("{}: {}", source, no_memory_for_image)};
  }
}

}  // namespace

Result<void> save_png(const Destination& to, const Image& image) {
  std::string png;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, image.size.x, image.size.y, 4, image.pixels.data(), 0) == 0) {
    return Error{to.path.string() + ": there is not enough memory to make the PNG"};
  }
  return write_user_file(to, sealed_png(std::move(png)));
}

Result<Image> decode_image(std::string_view bytes, std::optional<Color> color_key) {
  if (const auto size = measure(bytes); !size) return size.error();
  Image image;
  errno = 0;  // stb_image does not always say that an allocation was what failed.
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &image.size.x, &image.size.y,
                            nullptr, 4),
      stbi_image_free);
  if (!decoded)
    return Error{std::string(errno == ENOMEM ? no_memory_for_image : "the image is damaged or cut off")};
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

Image reduced(const Image& image, Vec2 size) {
  const auto edge = [&](Axis axis, std::int32_t pixel) { return pixel * image.size[axis] / size[axis]; };
  Image result{size};
  result.pixels.reserve(static_cast<std::size_t>(pixels_in(size)));
  for (Vec2 at; at.y < size.y; ++at.y) {
    for (at.x = 0; at.x < size.x; ++at.x) {
      const Box part{{edge(Axis::x, at.x), edge(Axis::y, at.y)},
                     {edge(Axis::x, at.x + 1), edge(Axis::y, at.y + 1)}};
      Mixture all;
      for (Vec2 from = part.min; from.y < part.max.y; ++from.y) {
        for (from.x = part.min.x; from.x < part.max.x; ++from.x) all.add(image.at(from));
      }
      result.pixels.push_back(all.mean());
    }
  }
  return result;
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
  // Dragging a colour picker tries hundreds of keys.
  const std::int64_t most_keys =
      std::clamp<std::int64_t>(max_image_pixels / std::max<std::int64_t>(pixels_in(*known.size), 1), 2, 16);
  if (std::ssize(known.by_key) >= most_keys) known.by_key.clear();
  auto image = read_source(source, [&](std::string_view bytes) { return decode_image(bytes, color_key); });
  if (!image) {
    known.size = image.error();
    known.failed_to_decode = true;
    ++revision_;
    return nullptr;
  }
  return known.by_key.emplace_back(color_key, std::make_shared<const Image>(*std::move(image))).second;
}

std::vector<Error> ImageStore::decoding_errors() const {
  std::vector<Error> errors;
  for (const auto& [source, known] : entries_) {
    if (known.failed_to_decode) errors.push_back(known.size.error());
  }
  return errors;
}

bool ImageStore::refresh() {
  const auto changed = [](const auto& item) { return FileStamp::of(item.first) != item.second.stamp; };
  if (std::erase_if(entries_, changed) == 0) return false;
  ++revision_;
  return true;
}

}  // namespace shadowbox
