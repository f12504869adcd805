#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "core/formats/tiled/tmx_writer.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/saving.hpp"

#include <fmt/core.h>

namespace shadowbox {
namespace {

Result<void> export_file(const std::string& output, const SceneFile& file) {
  const auto notes = export_tmx(output, file.scene);
  if (!notes) return notes.error();
  if (file.run) warn(output + ": a map cannot hold a run, so only its scene is there");
  for (const std::string& note : *notes) warn(fmt::format("{}: {}", output, note));
  return {};
}

}  // namespace

Result<Status> convert_command(const Arguments& arguments) {
  const bool exports = static_cast<bool>(check_extension(arguments.output, ".tmx"));
  if (auto named = check_extension(arguments.output, ".json"); !named && !exports)
    return Error{named.error().message + " or .tmx"};
  const auto opened = read_scene(arguments);
  if (!opened) return opened.error();

  const SceneFile& file = opened->file;
  if (file.had_comments)
    warn(fmt::format("{} has comments, which {} will not have", arguments.scene, arguments.output));
  const auto saved =
      exports ? export_file(arguments.output, file) : save_scene(arguments.output, file.scene, file.run);
  if (!saved) return saved.error();
  const std::size_t count = file.scene.bodies.size();
  print_line(arguments.json
                 ? fmt::format("{{\"output\":{},\"bodies\":{}}}", json_string(arguments.output), count)
                 : fmt::format("Wrote {} with {}.", arguments.output, counted(count, "body", "bodies")));
  return Status::fine;
}

}  // namespace shadowbox
