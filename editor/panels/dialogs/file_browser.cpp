#include "editor/panels/dialogs/dialogs.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include "core/platform/files.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

class Browser {
 public:
  Browser(Widgets& ui, BrowserState& state, Prompts& prompts, fs::path home, FileRequest request)
      : prompts_(prompts), ui_(ui), state_(state), home_(std::move(home)), request_(std::move(request)) {
    if (state_.open) return;
    state_ = {.open = true, .name = request_.suggested_name};
    enter(request_.folder);
  }

  void show() {
    ui_.text(request_.title, theme::text, Type::strong);
    folder_row();
    const std::vector<FolderEntry> shown = narrowed();
    listing(shown);
    ui_.label(saves() ? "Name" : "File", "A name in this folder, or a whole path");
    if (std::exchange(state_.wants_keyboard, false) || ImGui::IsWindowAppearing())
      ImGuiPort::focus_next_widget();
    const std::string before = state_.name;
    bool accepted = ui_.live_text(
        "name", state_.name, saves() ? "" : "Type to narrow the list. Up, Down and Enter choose; .. goes up");
    if (state_.name != before)
      std::tie(state_.filter, state_.line) = std::pair{state_.name, std::optional<std::size_t>{}};
    ui_.text(state_.error, theme::touching);

    if (ui_.checkbox("all", "All files", state_.all_files)) {
      state_.all_files = !state_.all_files;
      enter(state_.folder);
    }
    Widgets::align_right(ui_.px(2 * 90 + 6));
    accepted = ui_.button("accept", {.text = saves() ? "Save" : "Open", .lit = true, .width = ui_.px(90)}) ||
               accepted || opened_twice_;
    ImGui::SameLine();
    if (ui_.button("cancel", {.text = "Cancel", .width = ui_.px(90)}) || ui_.pressed(key::escape))
      return prompts_.file_request.reset();
    if (!accepted) return;
    // The only one that is left needs no choosing.
    if (!saves() && !state_.line && shown.size() == 1 && state_.name == state_.filter &&
        !FileStamp::of(resolved(state_.name)).exists)
      state_.line = 0;
    if (state_.line < shown.size() && state_.line) state_.name = shown[*state_.line].name;
    accept();
  }

 private:
  bool saves() const { return !request_.suggested_name.empty(); }

  void enter(const fs::path& folder) {
    auto entries = list_folder(folder, state_.all_files ? std::vector<std::string>{} : request_.extensions);
    state_.error = entries ? "" : entries.error().message;
    state_.wants_keyboard = true;
    if (!entries && !state_.folder.empty()) return;
    state_.folder = folder.lexically_normal();
    if (!state_.folder.has_filename()) state_.folder = state_.folder.parent_path();
    state_.entries = entries ? *std::move(entries) : std::vector<FolderEntry>{};
    state_.filter.clear();
    state_.line.reset();
  }

  std::vector<FolderEntry> narrowed() const {
    const std::string wanted =
        state_.filter.find_first_of("/\\") == std::string::npos ? lower_case(trimmed(state_.filter)) : "";
    std::vector<FolderEntry> found = state_.entries;
    std::erase_if(found, [&](const FolderEntry& entry) {
      return lower_case(entry.name).find(wanted) == std::string::npos;
    });
    return found;
  }

  /// The name that is typed becomes a folder.
  void make_folder() {
    const fs::path path = resolved(state_.filter);
    std::error_code error;
    if (trimmed(state_.filter).empty() || (fs::create_directories(path, error), error)) {
      state_.error = error ? fmt::format("{}: {}", path.string(), error.message())
                           : "Type the new folder's name, and press this again";
      state_.wants_keyboard = true;
      return;
    }
    state_.name = request_.suggested_name;
    enter(path);
  }

  void folder_row() {
    if (ui_.button("up", {.icon = icon::arrow_up, .tip = "The folder above"}))
      enter(state_.folder.parent_path());
    ImGui::SameLine();
    if (ui_.button("home", {.icon = icon::home, .tip = "Your home folder"})) enter(home_);
    ImGui::SameLine();
    if (ui_.button("new_folder",
                   {.text = "New folder", .tip = "Makes a folder of the name that is typed below"}))
      make_folder();
    ImGui::SameLine();
    if (const auto typed = ui_.text_field("folder", state_.folder.string())) enter(resolved(*typed));
  }

  void listing(const std::vector<FolderEntry>& shown) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(theme::backdrop));
    ImGui::BeginChild("entries", to_imgui(Point{0, -3 * (Widgets::row_height() + ui_.px(5))}));
    ImGui::PopStyleColor();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    if (const bool down = ui_.pressed(key::down); (down || ui_.pressed(key::up)) && !shown.empty()) {
      state_.line = !state_.line ? (down ? 0 : shown.size() - 1)
                                 : (*state_.line + (down ? 1 : shown.size() - 1)) % shown.size();
      ImGui::SetScrollY(static_cast<float>(static_cast<double>(*state_.line) * Widgets::row_height() -
                                           ImGui::GetWindowHeight() / 2));
    }
    std::optional<fs::path> chosen_folder;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown.size()), static_cast<float>(Widgets::row_height()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const FolderEntry& entry = shown[static_cast<std::size_t>(i)];
        const bool clicked =
            ui_.row(std::to_string(i).c_str(),
                    state_.line ? *state_.line == static_cast<std::size_t>(i) : entry.name == state_.name,
                    {Widgets::room(), Widgets::row_height()});
        const bool twice = ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
        if (clicked) state_.line.reset();
        if (!entry.is_folder && (clicked || twice)) state_.name = entry.name;
        if (entry.is_folder && twice) chosen_folder = state_.folder / entry.name;
        if (entry.is_folder && clicked && !saves()) state_.name = entry.name;
        opened_twice_ = opened_twice_ || (twice && !entry.is_folder);
        const Rect area = Widgets::last_item();
        ui_.draw_text(entry.is_folder ? icon::folder : icon::file, {area.min.x + ui_.px(16), area.centre().y},
                      {0.5, 0.5}, entry.is_folder ? theme::y_axis : theme::muted);
        ui_.draw_text(ui_.fitted(entry.name, area.size().x - ui_.px(40)),
                      {area.min.x + ui_.px(32), area.centre().y}, {0, 0.5}, theme::text);
      }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (!chosen_folder) return;
    ImGuiPort::release_widget();
    if (!saves()) state_.name.clear();
    enter(*chosen_folder);
  }

  fs::path resolved(std::string_view typed) const {
    typed = trimmed(typed);
    if (typed == "~" || typed.starts_with("~/"))
      return home_ / typed.substr(std::min<std::size_t>(typed.size(), 2));
    return (state_.folder / typed).lexically_normal();
  }

  /// Enter and Esc both keep the file.
  void ask_about_loss(const fs::path& path, std::string_view loss) {
    const auto replace = [&prompts = prompts_, overwrite = request_.overwrite, path] {
      prompts.file_request.reset();
      overwrite(path);
    };
    prompts_.questions.push_back(
        {"Lose what is in this file?",
         fmt::format("{} is {}.\n\nReplacing it loses all that it holds, and cannot be undone.",
                     path.filename().string(), loss),
         {{"Choose another name"}, {"Replace it", replace}, {"Cancel", [&prompts = prompts_] {
                                                               prompts.file_request.reset();
                                                             }}}});
  }

  void accept() {
    fs::path path = resolved(state_.name);
    std::error_code error;
    if (fs::is_directory(path, error)) {
      ImGuiPort::release_widget();
      state_.name = request_.suggested_name;
      return enter(path);
    }
    if (saves() && std::ranges::count(request_.extensions, lower_case(path.extension().string())) == 0)
      path += request_.extensions[0];
    const bool exists = fs::exists(path, error);
    if (!saves() && !exists) {
      state_.error = "There is no file " + path.string();
      state_.wants_keyboard = true;
    } else if (const std::string_view loss = request_.loss ? request_.loss(path) : ""; !loss.empty()) {
      ask_about_loss(path, loss);
    } else if (saves() && exists) {
      prompts_.questions.push_back(
          {"Replace the file?",
           path.string() + " already exists.",
           {{"Replace", [&prompts = prompts_, path] { prompts.choose_file(path); }}, {"Cancel"}}});
    } else {
      state_.open = false;
      prompts_.choose_file(path);
    }
  }

  Prompts& prompts_;
  Widgets& ui_;
  BrowserState& state_;
  fs::path home_;
  FileRequest request_;
  bool opened_twice_ = false;
};

}  // namespace

void file_browser(Widgets& ui, BrowserState& state, Prompts& prompts, const std::filesystem::path& home) {
  const Widgets::Scope scope(ui, "browser");
  if (const auto& request = prompts.file_request)
    Browser(ui, state, prompts, home.empty() ? "/" : home, *request).show();
}

}  // namespace shadowbox
