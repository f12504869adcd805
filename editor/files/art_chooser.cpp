#include "editor/files/art_chooser.hpp"

#include "core/io/saving.hpp"
#include "core/platform/files.hpp"
#include "editor/document/operations.hpp"

#include <algorithm>
#include "editor/document/layer_edits.hpp"
#include "editor/files/art_files.hpp"

namespace shadowbox {
namespace {

const std::vector<std::string> image_extensions{".png", ".bmp", ".jpg", ".jpeg"};

}  // namespace

bool ArtChooser::is_image(const std::filesystem::path& path) {
  return std::ranges::count(image_extensions, lower_case(path.extension().string())) > 0;
}

void ArtChooser::browse(void (ArtChooser::*take)(const std::string&)) {
  prompts_.file_request = {"Choose an image", image_extensions, file_.folder(), "",
                           [this, take](const std::filesystem::path& path) { (this->*take)(path.string()); }};
}

void ArtChooser::browse_for_art() { browse(&ArtChooser::set_art); }
void ArtChooser::browse_for_background() { browse(&ArtChooser::set_background); }

bool ArtChooser::is_usable(const std::string& source) {
  const Result<Vec2>& size = images_.size_of(source);
  const Result<void> usable =
      size ? check_paths({.field = {.background = source}}, real_path(file_.folder())) : size.error();
  if (!usable) prompts_.alert("The image cannot be used", usable.error().message);
  return static_cast<bool>(usable);
}

void ArtChooser::set_art(const std::string& image) {
  const std::string source = real_path(image).string();
  if (!is_usable(source)) return;
  editing_.change("Set the art of " + subject(editing_.scene(), selection_),
                  change_bodies(editing_.scene(), selection_, [&](Body& body) {
                    if (is_shaped(body.kind)) body.art = {.image = source, .unknown = body.art.unknown};
                  }));
}

void ArtChooser::set_background(const std::string& image) {
  Field field = editing_.scene().field;
  field.background = image.empty() || image.starts_with(builtin_prefix) ? image : real_path(image).string();
  if (image.empty() || is_usable(field.background)) editing_.change("Set the background", {.field = field});
}

void ArtChooser::browse_for_tileset() { browse(&ArtChooser::add_tileset); }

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
