// The two commands that open the window: the sandbox, and `play`.

#include "app/commands/inputs.hpp"
#include "app/window/loop.hpp"

namespace shadowbox {
namespace {

/// `--set` comes as the first step of the history, so that it shows as unsaved and can be undone.
void adopt(Editor& bench, OpenedScene opened, const Arguments& arguments) {
  if (opened.map && arguments.settings.empty())
    return bench.desk.adopt(bench.desk.with_last_choices(std::move(opened)));
  const auto unchanged =
      arguments.settings.empty() || (opened.path.empty() && !opened.map) || opened.file.run || bench.play_only
          ? Error{}
          : open_scene(arguments.scene, opened.map ? opened.map->options : ImportOptions{});
  if (!unchanged) return bench.desk.adopt(std::move(opened));
  const Scene& changed = opened.file.scene;
  bench.desk.adopt(*unchanged);
  bench.session.change(
      "Settings from the command line",
      {.field = changed.field, .rules = values_of(changed.rules), .changed = changed.bodies});
}

}  // namespace

Result<Status> sandbox_command(const Arguments& arguments) {
  if (auto named = check_extension(arguments.output, ".png"); !named) return named.error();
  Arguments without_keys = arguments;
  without_keys.keys.reset();
  auto opened = read_scene(without_keys);
  if (!opened) return opened.error();
  const auto keys = read_keys(arguments);
  if (!keys) return keys.error();
  const auto phase = read_phase(arguments);
  if (!phase) return phase.error();
  const auto size = read_size(arguments, {1440, 900});
  if (!size) return size.error();

  const auto closed = run_window(*size, arguments.output, [&](Editor& bench) {
    adopt(bench, *std::move(opened), arguments);
    if (!keys->empty()) bench.session.show(*keys, *phase);
    if (arguments.output.empty()) bench.desk.offer_recovery();
  });
  return closed ? Result{Status::fine} : closed.error();
}

Result<Status> play_command(const Arguments& arguments) {
  if (auto named = check_extension(arguments.output, ".png"); !named) return named.error();
  auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  if (const auto playable = World(opened->file.scene).check_playable(); !playable)
    return Error{arguments.scene + ": " + playable.error().message};
  const auto size = read_size(arguments, {1280, 960});
  if (!size) return size.error();

  const auto closed = run_window(*size, arguments.output, [&](Editor& bench) {
    bench.play_only = true;
    adopt(bench, *std::move(opened), arguments);
    bench.set_mode(Mode::play);
  });
  return closed ? Result{Status::fine} : closed.error();
}

}  // namespace shadowbox
