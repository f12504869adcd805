#include "tests/app/screen.hpp"

#include <fmt/core.h>

#include "core/io/json/json_writer.hpp"

namespace shadowbox {

Screen::Screen(Vec2 size)
    : size_(size),
      server_({"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0",
               fmt::format("{}x{}x24", size.x, size.y)},
              {}, home.path()) {
  std::filesystem::create_directory(home / "work");
  if (!eventually([&] { return server_.output_so_far().ends_with('\n'); }))
    throw std::runtime_error("Xvfb did not start");
  display_ = ":" + std::to_string(std::stoi(server_.output_so_far()));
}

std::vector<std::string> Screen::environment() const {
  return {"DISPLAY=" + display_,
          "WAYLAND_DISPLAY",
          "LC_ALL=C.UTF-8",
          "XDG_CONFIG_HOME=" + (home / "config").string(),
          "XDG_STATE_HOME=" + (home / "state").string(),
          "SHADOWBOX_REPORT=" + (home / "report.json").string()};
}

Finished Screen::run(const Command& command, const std::vector<std::string>& extra) const {
  std::vector<std::string> all = environment();
  all.insert(all.end(), extra.begin(), extra.end());
  return Process(command, all, home / "work").wait();
}

void Screen::start(Command arguments) {
  program_.reset();
  std::filesystem::remove(home / "report.json");
  arguments.insert(arguments.begin(), SHADOWBOX_PROGRAM);
  arguments.insert(arguments.end(), {"--size", fmt::format("{}x{}", size_.x, size_.y)});
  program_ = std::make_unique<Process>(arguments, environment(), home / "work");
  if (!eventually([&] { return !report("frames").empty() && std::stoi(report("frames")) >= 3; }))
    throw std::runtime_error("no window");
  xdotool({"search", "--class", "Shadowbox", "windowmove", "0", "0", "windowfocus", "--sync"});
}

std::string Screen::report(std::string_view key) const {
  const auto bytes = read_file(home / "report.json");
  if (!bytes) return "";
  for (const Json& item : must(parse_json(*bytes)).root.items) {
    if (item.key == key) return item.type == Json::Type::string ? item.text : json_text(item);
  }
  return "";
}

testing::AssertionResult Screen::reports(std::string_view key, std::string_view value) const {
  if (eventually([&] { return report(key) == value; })) return testing::AssertionSuccess();
  return testing::AssertionFailure() << key << " stays " << report(key);
}

Rect Screen::area(const std::string& key) const {
  std::string json;
  if (!eventually([&] { return !(json = report(key)).empty(); }))
    throw std::runtime_error("the window shows no " + key);
  const std::vector<Json> parts = must(parse_json(json)).root.items;
  return {{std::stod(parts[0].text), std::stod(parts[1].text)},
          {std::stod(parts[2].text), std::stod(parts[3].text)}};
}

Point Screen::on_screen(Point field, double field_width) const {
  // The field is laid out a frame after the change that moves it.
  if (!reports("settled", "true")) throw std::runtime_error("the window never comes to rest");
  const Rect shown = area("field");
  return shown.min + field * (shown.size().x / field_width);
}

void Screen::xdotool(Command words) const {
  words.insert(words.begin(), "xdotool");
  const Finished done = run(words);
  if (done.status != 0) throw std::runtime_error("xdotool: " + done.err);
}

void Screen::move_to(Point screen) const {
  xdotool({"mousemove", fmt::format("{:.0f}", screen.x), fmt::format("{:.0f}", screen.y)});
}

void Screen::click_at(Point screen) const {
  move_to(screen);
  xdotool({"click", "1"});
}

void Screen::click(const std::string& name) const {
  // A dialog takes a frame or two to find its place.
  area("ui " + name);
  if (!reports("settled", "true")) throw std::runtime_error("the window never comes to rest");
  click_at(area("ui " + name).centre());
}

void Screen::drag(Point from, Point to, bool releases) const {
  move_to(from);
  xdotool({"mousedown", "1"});
  move_to(to);
  if (releases) xdotool({"mouseup", "1"});
}

Image Screen::pixels() const {
  // An X window dump: big-endian header fields, a colour table, then rows of blue, green, red and padding.
  const std::string dump = run({"xwd", "-root", "-silent"}).out;
  const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(dump.at(at)); };
  const auto field = [&](std::size_t index) {
    return std::size_t{byte(4 * index + 2)} << 8U | byte(4 * index + 3);
  };
  const std::size_t start = field(0) + 12 * field(19);
  Image image{size_};
  for (std::size_t y = 0; y < field(5); ++y) {
    for (std::size_t x = 0; x < field(4); ++x) {
      const std::size_t at = start + y * field(12) + x * field(11) / 8;
      image.pixels.push_back({byte(at + 2), byte(at + 1), byte(at)});
    }
  }
  return image;
}

}  // namespace shadowbox
