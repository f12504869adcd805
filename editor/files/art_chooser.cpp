#include "editor/files/art_chooser.hpp"

#include "core/io/saving.hpp"
#include "core/platform/files.hpp"
#include "editor/document/operations.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "editor/document/layer_edits.hpp"
#include "editor/document/type_edits.hpp"
#include "editor/files/art_files.hpp"
#include "editor/files/packs/art_names.hpp"
#include "editor/files/packs/art_role.hpp"
#include "editor/files/packs/dressing.hpp"

namespace shadowbox {

void ArtChooser::browse(std::string title, std::function<void(const std::filesystem::path&)> take) {
  std::error_code error;
  const bool remembers = std::filesystem::is_directory(preferences_.image_folder, error);
  prompts_.file_request = {std::move(title), image_extensions,
                           remembers ? std::filesystem::path(preferences_.image_folder) : file_.folder(), "",
                           std::move(take)};
}

void ArtChooser::remember_folder_of(const std::filesystem::path& path) {
  if (!path.string().starts_with(builtin_prefix))
    preferences_.image_folder = real_path(path).parent_path().string();
}

void ArtChooser::browse_for_art(std::optional<Gait> gait) {
  browse(gait ? fmt::format("Choose a strip, or the frames, for {}", name_of(*gait))
              : "Choose an image, several, or a character's folder",
         [this, gait](const std::filesystem::path& path) { set_art({path}, gait); });
  prompts_.file_request->take_several = [this, gait](const auto& paths) { set_art(paths, gait); };
}

void ArtChooser::browse_for_type(const std::function<void(const std::vector<std::filesystem::path>&)>& take) {
  browse("Choose an image, several, or a character's folder",
         [take](const std::filesystem::path& path) { take({path}); });
  prompts_.file_request->take_several = take;
}

void ArtChooser::browse_for_background() {
  browse("Choose a background", [this](const std::filesystem::path& path) { set_background(path.string()); });
}

bool ArtChooser::is_usable(const Result<void>& check) {
  if (!check) prompts_.alert("The image cannot be used", check.error().message);
  return static_cast<bool>(check);
}

bool ArtChooser::is_usable(const std::string& source) {
  const Result<Vec2>& size = images_.size_of(source);
  return is_usable(size ? check_paths({.field = {.background = source}}, real_path(file_.folder()))
                        : size.error());
}

std::optional<Outfit> ArtChooser::outfit_of(const std::vector<std::filesystem::path>& paths,
                                            std::optional<Gait> gait) {
  auto outfit = read_outfit(paths, images_, gait);
  if (!is_usable(outfit ? check_paths({.bodies = {{.art = {.animations = outfit->animations}}}},
                                      real_path(file_.folder()))
                        : outfit.error()))
    return std::nullopt;
  remember_folder_of(paths[0]);
  return *std::move(outfit);
}

void ArtChooser::tell_what_was_taken(std::string notice) {
  prompts_.tell(std::move(notice));
  prompts_.notice_seconds *= 3;  // There is much to read.
}

void ArtChooser::dress_type(const std::string& name, const std::vector<std::filesystem::path>& paths) {
  const auto outfit = find_type(editing_.scene(), name) != nullptr ? outfit_of(paths) : std::nullopt;
  if (!outfit) return;
  editing_.change("Set the art of the type " + name, change_type(editing_.scene(), name, [&](Body& body) {
                    Dressed result = dressed(body, *outfit, images_);
                    tell_what_was_taken(std::move(result.notice));
                    body = std::move(result.body);
                  }));
}

std::optional<std::string> ArtChooser::add_type(const std::vector<std::filesystem::path>& paths) {
  const auto outfit = outfit_of(paths);
  if (!outfit) return std::nullopt;
  const Scene& scene = editing_.scene();
  const Body plain = body_for_art(paths, *outfit, scene);
  const Dressed result = dressed(plain, *outfit, images_);
  const Edit edit = add_type_like(scene, result.body, plain.name);
  if (!edit.types) {
    prompts_.tell("No type was made: a scene may have 10,000", true);
    return std::nullopt;
  }
  tell_what_was_taken(result.notice);
  editing_.change("Make the type " + edit.types->back().name, edit);
  return edit.types->back().name;
}

void ArtChooser::set_art(const std::vector<std::filesystem::path>& paths, std::optional<Gait> gait) {
  const auto outfit = outfit_of(paths, gait);
  if (!outfit) return;
  std::string notice;
  const Edit edit = change_bodies(editing_.scene(), selection_, [&](Body& body) {
    Dressed result = dressed(body, *outfit, images_);
    if (notice.empty() || is_shaped(body.kind)) notice = std::move(result.notice);
    body = std::move(result.body);
  });
  tell_what_was_taken(std::move(notice));
  editing_.change("Set the art of " + subject(editing_.scene(), selection_), edit);
}

void ArtChooser::set_background(const std::string& image) {
  const bool is_file = !image.empty() && !image.starts_with(builtin_prefix);
  Field field = editing_.scene().field;
  field.background = is_file ? real_path(image).string() : image;
  field.fit = is_file ? Fit::cover : Fit::stretch;
  if (!image.empty() && !is_usable(field.background)) return;
  if (is_file) remember_folder_of(image);
  editing_.change("Set the background", {.field = field});
}

void ArtChooser::browse_for_tileset() {
  browse("Choose a tileset", [this](const std::filesystem::path& path) { add_tileset(path.string()); });
}

void ArtChooser::ask_for_tileset() {
  if (std::ranges::count(layers_of(editing_.scene().field).sheets, builtin_tiles, &Sheet::image) > 0)
    return browse_for_tileset();
  prompts_.questions.push_back({"Add a tileset",
                                "From an image of your own, or the tiles that come with Shadowbox?",
                                {{"Choose an image…", [this] { browse_for_tileset(); }},
                                 {"Built-in", [this] { add_tileset(std::string(builtin_tiles)); }},
                                 {"Cancel"}}});
}

void ArtChooser::add_tileset(const std::string& image) {
  const std::string source = image == builtin_tiles ? image : real_path(image).string();
  if (!is_usable(source)) return;
  remember_folder_of(source);
  const std::vector<Layer>& layers = layers_of(editing_.scene().field).layers;
  const auto grid = std::ranges::find_if(layers, holds_tiles);
  const Sheet own{.image = source,
                  .name = real_path(image).stem().string(),
                  .tile_size = grid != layers.end() ? grid->cell_size : Vec2{16, 16}};
  editing_.change("Add a tileset",
                  add_sheet(editing_.scene(), image == builtin_tiles ? builtin_sheet() : own));
}

void ArtChooser::locate(const std::string& missing) {
  prompts_.file_request = {
      "Where is " + std::filesystem::path(missing).filename().string() + '?', image_extensions,
      file_.folder(), "", [this, missing](const std::filesystem::path& found) {
        if (is_usable(real_path(found).string()))
          editing_.change(
              "Locate the art",
              become(editing_.scene(), with_art_located(editing_.scene(), missing, real_path(found))));
      }};
}

}  // namespace shadowbox
