#include "tests/editor/driver.hpp"

#include "app/platform/fonts.hpp"
#include "core/io/unicode.hpp"

#include <cmath>
#include <memory>
#include <variant>

namespace shadowbox {
namespace {

using EventType = InputEvent::Type;

Host fake_host(std::string& clipboard, std::vector<std::filesystem::path>& edited) {
  use_system_fonts();
  return {[&clipboard] { return clipboard; }, [&clipboard](const std::string& text) { clipboard = text; },
          [](const std::shared_ptr<const Image>&) { return std::uintptr_t{1}; },
          [](const DrawList&, Vec2 size) -> Result<Image> {
            return Image{size, std::vector<Color>(static_cast<std::size_t>(size.x * size.y))};
          },
          [&edited](const std::filesystem::path& path) {
            edited.push_back(path);
            return Result<void>{};
          }};
}

}  // namespace

Driver::Driver(const std::string& source, Folders folders)
    : ui(fake_host(clipboard, edited), std::move(folders)) {
  editor.opener.adopt(must(open_scene(source)));
  settle();
}

void Driver::settle() {
  for (int spare = 3; spare > 0; spare = ui.has_work() || editor.debugger.working() ? 3 : spare - 1)
    ui.frame(size, screen_scale);
}

int Driver::wait(double seconds, double frame_seconds) {
  int frames = 0;
  for (long step = std::lround(seconds / frame_seconds); step > 0; --step) {
    if (!ui.wait(frame_seconds)) continue;
    ui.frame(size, screen_scale);
    ++frames;
  }
  return frames;
}

void Driver::send(InputEvent event) {
  event.modifiers = modifiers;
  ui.push(std::move(event));
}

void Driver::key_down(Key which) {
  send({.type = EventType::key_down, .key = which, .place = which});
  settle();
}

void Driver::key_up(Key which) {
  send({.type = EventType::key_up, .key = which, .place = which});
  settle();
}

void Driver::press(Key which, Modifiers with) {
  const Modifiers held = std::exchange(modifiers, with);
  send({.type = EventType::key_down, .key = which, .place = which});
  modifiers = held;
  key_up(which);
}

void Driver::type(std::string_view text) {
  for (const char32_t letter : letters_of(text)) {
    const Key which = letter < 'a' ? static_cast<Key>(letter)
                                   : (letter <= 'z' ? static_cast<Key>(letter - 'a' + 'A') : key::none);
    InputEvent typed{EventType::text};
    append_letter(typed.text, letter);
    send({.type = EventType::key_down, .key = which, .place = which});
    send(typed);
    send({.type = EventType::key_up, .key = which, .place = which});
  }
  settle();
}

Rect Driver::area(const std::string& name) const {
  if (!shows(name)) throw std::runtime_error("no control is named " + name);
  return ui.landmarks().at(name);
}

void Driver::move_to(Point screen) {
  send({.type = EventType::pointer, .point = rounded(screen)});
  settle();
}

void Driver::button(bool down, int which) {
  send({.type = down ? EventType::button_down : EventType::button_up, .button = which});
  settle();
}

void Driver::click_at(Point screen) {
  send({.type = EventType::pointer, .point = rounded(screen)});
  send({EventType::button_down});
  button(false);
  ImGui::GetIO().MouseClickedTime[0] =
      -1e9;  // No time passes here, so the next click would count as a double.
}

void Driver::enter(const std::string& name, std::string_view text) {
  click(name);
  type(text);
  press(key::enter);
}

void Driver::begin_drag(Point from_screen, Point to_screen) {
  move_to(from_screen);
  button(true);
  for (const double part : {0.3, 0.6, 1.0}) move_to(from_screen + (to_screen - from_screen) * part);
  ImGui::GetIO().MouseClickedTime[0] = -1e9;
}

void Driver::drag_field(Point from, Point to) {
  begin_drag(on_screen(from), on_screen(to));
  button(false);
}

std::vector<std::string> Driver::selected() {
  std::vector<std::string> names;
  for (const Body* each : editor.selection.bodies(scene())) names.push_back(each->name);
  return names;
}

std::vector<std::string> Driver::history() {
  std::vector<std::string> names;
  for (const Document::Step& step : editor.editing.document().steps()) names.push_back(step.name);
  return names;
}

std::vector<std::string> Driver::words() const {
  std::vector<std::string> found;
  for (const DrawList::Item& item : ui.picture().items()) {
    if (const Text* text = std::get_if<Text>(&item)) found.push_back(text->text);
  }
  return found;
}

}  // namespace shadowbox
