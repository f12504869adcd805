#include <shadowbox/game.hpp>

#include "core/io/scene_file.hpp"

namespace shadowbox {
namespace {

Result<Scene> scene_of(Result<SceneFile> file, std::vector<std::string>* warnings) {
  if (!file) return file.error();
  if (warnings != nullptr) warnings->insert(warnings->end(), file->warnings.begin(), file->warnings.end());
  return std::move(file->scene);
}

}  // namespace

Result<Scene> scene_from_file(const std::filesystem::path& path, std::vector<std::string>* warnings) {
  return scene_of(load_scene(path), warnings);
}

Result<Scene> scene_from_text(std::string text, std::vector<std::string>* warnings) {
  return scene_of(parse_scene(std::move(text)), warnings);
}

}  // namespace shadowbox
