#include "editor/files/packs/outfit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/formats/natural_order.hpp"
#include "core/platform/files.hpp"
#include "core/scene/words.hpp"
#include "editor/files/listing.hpp"
#include "editor/files/packs/art_names.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

/// One file, or the numbered files of a series.
struct Clip {
  ArtName name;
  std::vector<fs::path> files;
};

/// Adds a folder's images, and those of its folders down to a depth. `room` counts down what may be listed.
Result<void> gather_images(const fs::path& folder, int depth, std::ptrdiff_t& room,
                           std::vector<fs::path>& files) {
  const auto entries = list_folder(folder, image_extensions);
  if (!entries) return entries.error();
  room -= std::ssize(*entries);
  for (const FolderEntry& entry : *entries) {
    if (!entry.is_folder) files.push_back(folder / entry.name);
  }
  for (const FolderEntry& entry : *entries) {
    if (!entry.is_folder || depth == 0 || room < 0) continue;
    if (auto inner = gather_images(folder / entry.name, depth - 1, room, files); !inner) return inner;
  }
  return {};
}

Result<std::vector<fs::path>> images_at(const fs::path& path) {
  if (std::error_code error; !fs::is_directory(path, error)) return std::vector{path};
  std::vector<fs::path> files;
  std::ptrdiff_t room = 5000;
  if (auto gathered = gather_images(path, 2, room, files); !gathered) return gathered.error();
  if (room < 0)
    return Error{path.string() +
                 ": it holds over 5,000 images and folders. Choose the folder of one character"};
  if (files.empty()) return Error{path.string() + ": there is no PNG, BMP or JPEG image in this folder"};
  return files;
}

std::vector<Clip> clips_of(const std::vector<fs::path>& files) {
  std::vector<Clip> clips;
  std::map<std::string, std::size_t> places;
  for (const fs::path& file : files) {
    ArtName name = read_art_name(file);
    const auto [place, is_new] =
        places.try_emplace(name.series.empty() ? file.string() : name.series, clips.size());
    if (is_new) clips.push_back({std::move(name)});
    std::vector<fs::path>& series = clips[place->second].files;
    if (series.empty() || series.back() != file) series.push_back(file);
  }
  return clips;
}

/// The plainest clip of each gait. Among a folder's many characters, only the first one's are taken.
std::map<Gait, const Clip*> clips_by_gait(const std::vector<Clip>& clips, bool has_one_owner) {
  std::vector<const Clip*> named;
  for (const Clip& clip : clips) {
    if (clip.name.gait) named.push_back(&clip);
  }
  std::ranges::stable_sort(named, {}, [](const Clip* clip) {
    return std::pair{*clip->name.gait, clip->name.doubt};
  });
  std::map<Gait, const Clip*> chosen;
  for (const Clip* clip : named) {
    if (clip->name.goes_with(named[0]->name)) chosen.try_emplace(*clip->name.gait, clip);
  }
  for (const Clip* clip : named) {
    if (!has_one_owner) chosen.try_emplace(*clip->name.gait, clip);
  }
  return chosen;
}

/// The one that seems to have the most frames, and then the tallest, without decoding any.
const Clip& longest_clip(const std::vector<Clip>& clips, ImageStore& images) {
  const auto length = [&](const Clip& clip) -> std::pair<std::ptrdiff_t, std::int32_t> {
    const Result<Vec2>& size = images.size_of(real_path(clip.files[0]).string());
    if (!size) return {};
    return {std::max<std::ptrdiff_t>(std::ssize(clip.files), size->x / std::max(size->y, 1)), size->y};
  };
  const auto looked_at = clips.begin() + std::min<std::ptrdiff_t>(std::ssize(clips), 32);
  return *std::ranges::max_element(clips.begin(), looked_at, {}, length);
}

class OutfitReader {
 public:
  explicit OutfitReader(ImageStore& images) : images_(images) {}

  Result<void> add(const Clip& clip, Gait gait) {
    const std::string source = real_path(clip.files[0]).string();
    auto image = decoded(source);
    if (!image) return image.error();
    // Art from before transparency has this colour round it.
    if (outfit.animations.empty() && (*image)->at({}) == Color{255, 0, 255}) {
      outfit.color_key = (*image)->at({});
      image = decoded(source);
      if (!image) return image.error();
    }
    StripHints hints = clip.name.hints;
    hints.is_animation = outfit.is_named;
    hints.is_tileset = hints.is_tileset && !outfit.is_named;
    const FoundFrames found = find_frames(**image, hints);
    Animation animation{.gait = gait, .frames = found.frames, .images = {source}};
    const bool is_series = clip.files.size() > 1 && found.frames.size() == 1 && !hints.is_tileset;
    for (std::size_t i = 1; is_series && i < clip.files.size(); ++i) {
      if (auto added = add_frame(clip.files[i], animation); !added) return added;
    }
    animation.rate = std::clamp(2 * static_cast<std::int32_t>(animation.frames.size()), 6, 20);
    outfit.is_sheet = found.is_sheet && !is_series;
    outfit.animations.push_back(std::move(animation));
    return {};
  }

  Outfit outfit;

 private:
  Result<std::shared_ptr<const Image>> decoded(const std::string& source) {
    if (auto image = images_.find(source, outfit.color_key)) return image;
    return images_.size_of(source).error();
  }

  Result<void> add_frame(const fs::path& file, Animation& animation) {
    const std::string source = real_path(file).string();
    const Result<Vec2> size = images_.size_of(source);
    if (!size) return size.error();
    pixels_ += std::int64_t{size->x} * size->y;
    if (std::ssize(animation.frames) >= most_frames || pixels_ > max_image_pixels)
      return Error{
          fmt::format("{}: an animation of numbered files may have {} frames, and 67,108,864 pixels in all",
                      source, most_frames)};
    if (const auto image = decoded(source); !image) return image.error();
    animation.frames.push_back({{}, *size});
    animation.images.push_back(source);
    return {};
  }

  ImageStore& images_;
  std::int64_t pixels_ = 0;
};

std::vector<std::string> unused_names(const std::vector<Clip>& clips,
                                      const std::map<Gait, const Clip*>& chosen) {
  std::vector<std::string> names;
  for (const Clip& clip : clips) {
    if (std::ranges::none_of(chosen, [&](const auto& each) { return each.second == &clip; }))
      names.push_back(clip.files[0].stem().string());
  }
  return names;
}

}  // namespace

Result<Outfit> read_outfit(const std::vector<fs::path>& paths, ImageStore& images, std::optional<Gait> gait) {
  std::vector<fs::path> files;
  bool has_character = false;
  for (const fs::path& given : paths) {
    const fs::path path = given.has_filename() ? given : given.parent_path();
    const auto found = images_at(path);
    if (!found) return found.error();
    files.insert(files.end(), found->begin(), found->end());
    has_character = has_character || (found->front() != path && !is_gait_folder(path));
  }
  if (files.empty()) return Error{"no image was given"};
  sort_naturally(files);
  const std::vector<Clip> clips = clips_of(files);
  std::map<Gait, const Clip*> chosen = clips_by_gait(clips, has_character);
  OutfitReader reader(images);
  reader.outfit.is_named = gait || !chosen.empty();
  reader.outfit.is_whole = !gait && (has_character || chosen.empty());
  if (gait || chosen.empty()) {
    const Clip* clip = gait && chosen.contains(*gait) ? chosen[*gait] : &longest_clip(clips, images);
    chosen = {{gait.value_or(Gait::idle), clip}};
  }
  for (const auto& [its_gait, clip] : chosen) {
    if (auto added = reader.add(*clip, its_gait); !added) return added.error();
  }
  reader.outfit.left_out = unused_names(clips, chosen);
  return std::move(reader.outfit);
}

}  // namespace shadowbox
