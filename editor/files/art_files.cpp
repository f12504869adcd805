#include "editor/files/art_files.hpp"

#include <fmt/format.h>
#include <functional>
#include <map>
#include <set>
#include "core/formats/write_guard.hpp"
#include "core/platform/files.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/named_files.hpp"
#include "core/scene/script_code.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

namespace fs = std::filesystem;

/// `move` is asked once about each file.
void move_images(Scene& scene, const std::function<fs::path(const fs::path&)>& move) {
  std::map<std::string, std::string> moved;
  const auto change = [&](std::string& image) {
    if (image.empty() || image.starts_with(builtin_prefix)) return;
    const auto [known, is_new] = moved.try_emplace(image);
    if (is_new) known->second = move(image).string();
    image = known->second;
  };
  change(scene.field.background);
  for (Body& body : scene.bodies) each_image_of(body.art, change);
  for (BodyType& type : scene.types) each_image_of(type.body.art, change);
  Backdrop::Content content = layers_of(scene.field);
  for (Sheet& sheet : content.sheets) change(sheet.image);
  if (!content.sheets.empty()) scene.field = with_layers(scene.field, std::move(content));
}

}  // namespace

Result<fs::path> save_with_art(Scene scene, const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error)))
    return Error{folder.string() + " is there already. Choose a new name for the folder"};
  std::vector<std::pair<fs::path, fs::path>> copies;
  std::set<std::string> names;  // In lower case, for a disk that cannot tell.
  move_images(scene, [&](const fs::path& image) {
    std::string name = image.filename().string();
    for (int number = 2; !names.insert(lower_case(name)).second; ++number)
      name = fmt::format("{}-{}{}", image.stem().string(), number, image.extension().string());
    return copies.emplace_back(image, real_path(folder) / "art" / name).second;
  });
  if (Script& script = scene.rules.script; script.code && !script.path.starts_with(builtin_prefix)) {
    for (const auto& file : script.code->files()) {
      if (file->stamp.exists || file == script.code->files()[0])
        copies.emplace_back(file->path, real_path(folder) / "script" / file->name);
    }
    script.path = (real_path(folder) / "script" / script.code->files()[0]->name).string();
  }
  for (const auto& [from, to] : copies) {
    if (!FileStamp::of(from).exists)
      return Error{from.string() + " is missing. Problems can locate an image"};
  }
  fs::create_directories(folder, error);
  for (const auto& [from, to] : copies) {
    if (!error) fs::create_directories(to.parent_path(), error);
    if (error) break;
    const auto bytes = read_file(from);
    if (!bytes) return bytes.error();
    if (auto written = write_user_file(to, *bytes); !written) return written.error();
  }
  if (error) return Error{fmt::format("{}: {}", folder.string(), error.message())};
  const fs::path path = folder / (folder.filename().string() + ".json");
  if (auto saved = save_scene(path, scene); !saved) return saved.error();
  return path;
}

Scene with_art_located(Scene scene, const fs::path& missing, const fs::path& found) {
  move_images(scene, [&](const fs::path& image) {
    if (image == missing || FileStamp::of(image).exists) return image == missing ? found : image;
    for (const fs::path& guess : {found.parent_path() / image.lexically_relative(missing.parent_path()),
                                  found.parent_path() / image.filename()}) {
      if (std::error_code error; fs::is_regular_file(guess, error)) return guess.lexically_normal();
    }
    return image;
  });
  return scene;
}

}  // namespace shadowbox
