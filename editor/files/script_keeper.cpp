#include "editor/files/script_keeper.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "assets/assets.hpp"
#include "core/platform/files.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/words.hpp"
#include "core/sources/script/load_script.hpp"
#include "editor/document/deadline.hpp"

namespace shadowbox {

namespace {

namespace fs = std::filesystem;

std::vector<std::string_view> lines_in(const Script::Code& code, const std::string& name) {
  std::vector<std::string_view> lines;
  for (const auto& file : code.files()) {
    for (std::string_view rest = file->text; file->name == name && !rest.empty();) {
      const std::size_t end = std::min(rest.find('\n'), rest.size() - 1);
      lines.push_back(trimmed(rest.substr(0, end + 1)));
      rest.remove_prefix(end + 1);
    }
  }
  return lines;
}

/// The nearest line that reads as this one did, or else the one with its number.
SourceLine moved_line(SourceLine line, const Script::Code& old, const Script::Code& fresh) {
  const auto before = lines_in(old, line.file);
  const auto after = lines_in(fresh, line.file);
  for (std::int32_t apart = 0; line.line <= std::ssize(before) && apart < std::ssize(after) + line.line;
       ++apart) {
    for (const std::int32_t number : {line.line + apart, line.line - apart}) {
      if (number >= 1 && number <= std::ssize(after) &&
          after[static_cast<std::size_t>(number - 1)] == before[static_cast<std::size_t>(line.line - 1)])
        return {line.file, number};
    }
  }
  return line;
}

}  // namespace

void ScriptKeeper::write_and_choose(const std::string& name, const std::string& text) {
  the_.saver.export_file("script", ".lua", [this, text](const Destination& to) -> Result<void> {
    if (auto written = write_user_file(to, text); !written) return written;
    choose(to.path);
    edit(to.path.string());
    return {};
  });
  // A starter never suggests taking the place of someone's work.
  std::string& suggested = the_.prompts.file_request->suggested_name;
  suggested = name + ".lua";
  for (int number = 2; FileStamp::of(the_.file.folder() / suggested).exists; ++number)
    suggested = fmt::format("{}-{}.lua", name, number);
}

void ScriptKeeper::create() { write_and_choose(the_.file.stem(), std::string(asset("scripts/starter.lua"))); }

void ScriptKeeper::browse() {
  the_.prompts.file_request = {
      "Choose a Lua script", {".lua"}, the_.file.folder(), "", [this](const fs::path& path) {
        choose(path);
      }};
}

void ScriptKeeper::choose(const fs::path& path) {
  const Script chosen = load_script(real_path(path).string());
  if (chosen == script()) use(chosen);
  the_.editing.change(
      "Play by " + path.filename().string(),
      without_repeats(
          {.script = chosen, .rules = {{find_parameter("model"), static_cast<std::int64_t>(Model::script)}}},
          the_.editing.scene()));
}

void ScriptKeeper::edit(const std::string& path) {
  if (path.starts_with(builtin_prefix))
    return write_and_choose(path.substr(builtin_prefix.size()), script().code->files()[0]->text);
  // The system might run a file of another kind, and a scene can name any.
  const Result<void> opened = lower_case(fs::path(path).extension().string()) == ".lua"
                                  ? the_.edit_text(path)
                                  : Error{"its name does not end in .lua"};
  if (!opened)
    the_.prompts.alert("Open the script in your editor",
                       fmt::format("{} was not opened: {}.\n\nWhenever it is saved, it is played again here.",
                                   path, opened.error().message));
}

const ScriptKeeper::Rejected* ScriptKeeper::rejected() const {
  return rejected_ && kept_ == script().code ? &*rejected_ : nullptr;
}

bool ScriptKeeper::look() {
  const Script& latest = rejected() != nullptr ? rejected()->script : script();
  if (!is_scripted(the_.editing.scene().rules) || !latest.code || latest.path.starts_with(builtin_prefix) ||
      the_.prompts.waiting() || the_.editing.in_gesture())
    return false;
  if (std::ranges::all_of(latest.code->files(),
                          [](const auto& file) { return FileStamp::of(file->path) == file->stamp; }))
    return false;
  reload();
  return true;
}

void ScriptKeeper::reload() {
  const Script fresh = load_script(script().path);
  const Timeline& old = the_.playback.timeline();
  Timeline trial = with_script(old, fresh);
  const RefusedTick* at_start = trial.game().start_failure();
  const std::shared_ptr<const PhaseReport> failure = at_start != nullptr ? at_start->where : nullptr;
  // An error that comes later than this stops the new run, as any does.
  for (const Deadline deadline(1);
       !failure && trial.computed() < std::min(trial.length(), old.length()) && !deadline.passed();)
    trial.compute_to(trial.computed() + 1);
  const PhaseReport* error = failure ? failure.get() : trial.refused_at();
  if (error == nullptr || old.game().start_failure() != nullptr) return use(fresh);
  rejected_ = {fresh, *error, failure ? 0 : trial.length() + 1};
  kept_ = script().code;
  the_.prompts.tell(fmt::format("Not reloaded. {}", ScriptError{error->source, error->text}.text()), true);
}

void ScriptKeeper::use(const Script& fresh) {
  Timeline old = the_.playback.timeline();
  std::set<SourceLine> marks;
  for (const SourceLine& line : old.marked_lines)
    marks.insert(script().code ? moved_line(line, *script().code, *fresh.code) : line);
  rejected_.reset();
  the_.editing.renew_script(fresh);
  the_.playback.replace(with_script(old, fresh));
  the_.playback.mark_lines(std::move(marks));
  the_.playback.outdate_replaced();
  the_.what_if.leave_ghost(std::make_shared<Timeline>(std::move(old)), "The script has changed");
  the_.prompts.tell("Reloaded " + fs::path(fresh.path).filename().string());
}

}  // namespace shadowbox
