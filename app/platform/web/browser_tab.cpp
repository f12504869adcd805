#include "app/platform/web/browser_tab.hpp"

#include <fmt/core.h>

#include "app/platform/web/downloads.hpp"
#include "app/window/report.hpp"
#include "core/formats/write_guard.hpp"
#include "core/io/saving.hpp"
#include "core/platform/files.hpp"
#include "core/platform/web/page.hpp"
#include "editor/shell/links.hpp"

namespace shadowbox {
namespace {

constexpr const char* own_folder = "/shadowbox";
constexpr const char* user_folder = "/files";

/// What a saved scene needs and the user's computer may lack: its script, which is edited here, and the
/// images that came in a link. A save of several files has gathered those already.
std::set<std::filesystem::path> files_only_here(const Scene& scene,
                                                const std::set<std::filesystem::path>& saved) {
  if (saved.size() > 1) return {};
  const std::string links = (std::filesystem::path(user_folder) / links_folder / "").string();
  const std::set<std::string> images = images_of(scene);
  std::set<std::filesystem::path> found;
  for (const std::string& path : files_used(scene, {}, nullptr)) {
    if (FileStamp::of(path).exists && (!images.contains(path) || path.starts_with(links))) found.insert(path);
  }
  return found;
}

}  // namespace

BrowserTab::BrowserTab(StoredFiles& files, std::string address)
    : files_(files),
      ui_(make_host(std::move(address)), {"/shadowbox/config", "/shadowbox/state", user_folder}) {
  std::filesystem::create_directories(user_folder);
  std::filesystem::current_path(user_folder);
  after_user_write = [this](const std::filesystem::path& path) { saved_.insert(real_path(path)); };
}

Host BrowserTab::make_host(std::string address) {
  const auto edit_text = [this](const std::filesystem::path& path) -> Result<void> {
    const auto text = read_file(path);
    if (!text) return text.error();
    editor().debugger.set_mode(Mode::debug);
    tell_page("edit_script", real_path(path).string(), *text);
    return {};
  };
  return {[this] { return clipboard; },
          [this](const std::string& text) { tell_page("copy", clipboard = text); },
          [this](const std::shared_ptr<const Image>& image) { return renderer_.texture(image); },
          [this](const DrawList& list, Vec2 size) { return renderer_.draw_to_image(list, size); },
          edit_text,
          {},
          Page{std::move(address), [](bool folder) { tell_page("choose_files", {}, {}, folder ? 1 : 0); }}};
}

void BrowserTab::begin(std::string_view fragment, const std::string& source, const std::string& autosave,
                       Mode mode) {
  editor().opener.adopt(*open_scene("builtin:classic"));
  if (!fragment.empty()) {
    follow_link(fragment);
    if (editor().recovery.has_any())
      editor().prompts.tell("Your own unsaved work is still kept. File > Recover unsaved work opens it",
                            true);
    return;
  }
  if (editor().recovery.resume(autosave)) return editor().debugger.set_mode(mode);
  if (source.starts_with(builtin_prefix) ? static_cast<bool>(open_scene(source))
                                         : FileStamp::of(source).exists)
    editor().opener.open(source);
  if (editor().can_edit()) editor().debugger.set_mode(mode);
  if (!editor().prompts.waiting()) editor().recovery.offer_all();
}

void BrowserTab::follow_link(std::string_view fragment) {
  open_link(editor(), fragment);
  address_ = fragment;
  files_may_differ_ = true;
  ui_.wake();
}

void BrowserTab::take_arrivals(const std::filesystem::path& inbox) {
  editor().take_arrivals(inbox);
  files_may_differ_ = true;
  ui_.wake();
}

void BrowserTab::keep_work() {
  if (editor().tend_files(std::numeric_limits<double>::max())) ui_.wake();
  note_place();
  files_.store("/");
}

void BrowserTab::place_script_editor() {
  const auto area = ui_.landmarks().find("source.lines");
  const bool is_on_show = area != ui_.landmarks().end() && !ImGuiPort::popup_open();
  const Rect shown = is_on_show ? area->second : Rect{};
  tell_page("place_script", is_on_show ? editor().panels.source.file->path : "",
            fmt::format("[{}, {}, {}, {}]", shown.min.x, shown.min.y, shown.size().x, shown.size().y));
}

void BrowserTab::note_place() {
  Editor& now = editor();
  // An edited script has a file, but a link's scene has none from which to find that again.
  const auto& script = now.editing.scene().rules.script.code;
  if (std::exchange(opening_, now.editing.openings()) != now.editing.openings()) first_script_ = script;
  if (!now.file.link.empty() && now.file.path.empty() && script != first_script_) now.editing.mark_unsaved();

  std::string source = now.file.source().string();
  if (source.empty() && now.viewer.is_open()) source = now.viewer.source();
  if (source.empty() && now.file.link.empty()) source = std::string(builtin_prefix) + now.file.title;
  const bool shows_lesson = now.learning.course_index().has_value();
  if (shows_lesson) source = now.learning.source();
  tell_page("note_place", source, now.autosaver.folder().string(), now.mode() == Mode::edit ? 1 : 0);

  // A reload opens the link in the address, so that is there only while it stands for what is on show.
  const bool is_as_linked =
      now.autosaver.folder().empty() && !now.editing.document().modified() && now.file.path.empty();
  std::string link = is_as_linked ? now.file.link : "";
  // The demo has the bare address.
  const bool is_preset = shows_lesson || (now.file.title != "classic" &&
                                          std::ranges::count(presets(), now.file.title, &Preset::name) > 0);
  if (is_as_linked && is_preset && source.starts_with(builtin_prefix))
    link = "preset=" + source.substr(builtin_prefix.size());
  if (address_ != link) tell_page("show_link", address_ = link);
}

/// The user's files change only by a save, an arrival or a dialog, so they need not be looked at otherwise.
void BrowserTab::store_files() {
  const bool has_saved = !saved_.empty();
  if (std::ranges::any_of(saved_, [](const std::filesystem::path& path) {
        return path.extension() == ".json" && path.filename() != project_file_name;
      }))
    saved_.merge(files_only_here(editor().editing.scene(), saved_));
  if (has_saved) download(std::exchange(saved_, {}));
  const bool is_due = has_saved || turned_at_ - stored_at_ > 0.5;
  files_may_differ_ = files_may_differ_ || has_saved || editor().prompts.waiting();
  if (!is_due) return;
  stored_at_ = turned_at_;
  files_.store(std::exchange(files_may_differ_, editor().prompts.waiting()) ? "/" : own_folder);
}

double BrowserTab::turn(Vec2 size, double scale, bool is_damaged) {
  const double before = std::exchange(turned_at_, clock_.seconds());
  if (ui_.wait(turned_at_ - before) || is_damaged) {
    draw_frame(ui_, renderer_, size, scale);
    ++frames_;
    tell_page("drawn", window_title(editor()), {}, ImGui::GetMouseCursor());
    tell_page("typing", {}, {}, ImGuiPort::typing() ? 1 : 0);
    place_script_editor();
  }
  note_place();
  store_files();
  return ui_.idle_seconds();
}

std::string BrowserTab::report() const { return report_json(ui_, frames_); }

}  // namespace shadowbox
