#include "editor/files/thumbnails.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "core/geometry/shape.hpp"
#include "core/platform/files.hpp"
#include "core/scene/words.hpp"
#include "editor/document/deadline.hpp"
#include "editor/files/packs/art_names.hpp"

namespace shadowbox {
namespace {

Image cut_out(const Image& image, const Box& part) {
  Image result{part.size()};
  for (Vec2 at = part.min; at.y < part.max.y; ++at.y) {
    for (at.x = part.min.x; at.x < part.max.x; ++at.x) result.pixels.push_back(image.at(at));
  }
  return result;
}

Thumbnail make_thumbnail(const std::filesystem::path& path) {
  constexpr std::uintmax_t most_bytes = 32U << 20U;
  constexpr std::int64_t most_pixels = std::int64_t{4096} * 4096;
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  if (error) return {nullptr, "unreadable"};
  if (bytes > most_bytes) return {nullptr, fmt::format("{} MB", bytes / 1'000'000)};
  ImageStore store;
  const Result<Vec2> size = store.size_of(path.string());
  if (!size) return {nullptr, "unreadable"};
  const std::string measure = fmt::format("{}x{}", size->x, size->y);
  if (std::int64_t{size->x} * size->y > most_pixels) return {nullptr, measure};
  auto image = store.find(path.string());
  if (!image) return {nullptr, "unreadable"};
  const std::vector<Box> frames = find_frames(*image, read_art_name(path).hints).frames;
  if (frames.size() > 1) image = std::make_shared<const Image>(cut_out(*image, frames[0]));
  if (const std::int32_t longest = std::max(image->size.x, image->size.y); longest > Thumbnails::side) {
    const Vec2 small = rescaled(image->size, {longest, longest}, {Thumbnails::side, Thumbnails::side});
    image = std::make_shared<const Image>(reduced(*image, {std::max(small.x, 1), std::max(small.y, 1)}));
  }
  return {image, frames.size() > 1 ? counted(frames.size(), "frame") : measure};
}

}  // namespace

const Thumbnail* Thumbnails::find(const std::filesystem::path& path) {
  const auto found = kept_.find(path);
  if (found == kept_.end()) {
    wanted_.push_back(path);
    return nullptr;
  }
  found->second.last_used = ++uses_;
  return &found->second.thumbnail;
}

bool Thumbnails::update() {
  std::vector<std::filesystem::path> wanted = std::exchange(wanted_, {});
  if (making_.valid() && making_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
    return true;
  const bool has_news = making_.valid();
  for (auto& [path, thumbnail] : has_news ? making_.get() : Made{})
    kept_[path] = {std::move(thumbnail), ++uses_};
  while (kept_.size() > most_kept)
    kept_.erase(std::ranges::min_element(kept_, {}, [](const auto& each) { return each.second.last_used; }));
  std::erase_if(wanted, [&](const std::filesystem::path& path) { return kept_.contains(path); });
  if (wanted.empty()) return has_news;
  // A batch is short, so that what has scrolled out of view is soon dropped. With no second core, as in a
  // browser, the next call does it.
  const std::launch launch =
      std::thread::hardware_concurrency() > 1 ? std::launch::async : std::launch::deferred;
  making_ = std::async(launch, [wanted = std::move(wanted)] {
    const Deadline deadline(0.03);
    Made made;
    for (const std::filesystem::path& path : wanted) {
      made.emplace_back(path, make_thumbnail(path));
      if (deadline.passed()) break;
    }
    return made;
  });
  return true;
}

}  // namespace shadowbox
