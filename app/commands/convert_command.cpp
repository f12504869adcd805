#include <fmt/core.h>

#include "app/commands/inputs.hpp"
#include "core/io/json_writer.hpp"

namespace shadowbox {

Result<Status> convert_command(const Arguments& arguments) {
  if (auto named = check_extension(arguments.output, ".json"); !named) return named.error();
  const auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  const SceneFile& file = opened->file;
  if (file.had_comments)
    warn(fmt::format("{} has comments, which {} will not have", arguments.scene, arguments.output));
  if (const auto saved = save_scene(arguments.output, file.scene, file.run); !saved) return saved.error();
  const std::size_t count = file.scene.bodies.size();
  print(arguments.json
            ? fmt::format("{{\"output\":{},\"bodies\":{}}}\n", json_string(arguments.output), count)
            : fmt::format("Wrote {} with {}.\n", arguments.output, counted(count, "body", "bodies")));
  return Status::fine;
}

}  // namespace shadowbox
