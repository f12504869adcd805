// The `object` properties that name an object which is gone, wherever in a map they are.
#include <algorithm>
#include <limits>
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/patch/map_draft.hpp"
#include "core/io/json/json_writer.hpp"

namespace shadowbox {

namespace {

class ReferenceFollower {
 public:
  explicit ReferenceFollower(MapDraft& draft) : draft_(draft) {}

  std::string follow_in_map(std::string bytes) {
    MapText text(std::move(bytes));
    visit(text, text.root(), text.root());
    for (const auto& [id, owners] : referrers_) warn(draft_.gone.at(id), owners);
    return std::move(text).changed();
  }

  void follow_in_scene(Scene& scene) const {
    if (!has_followed_) return;
    std::map<std::int32_t, const KeptObject*> sources;
    for (const Layer& layer : draft_.old_layers.layers) {
      for (const KeptObject& kept : layer.objects) sources[kept.number] = &kept;
    }
    for (Body& body : scene.bodies) {
      const auto source = sources.find(body.from_object != 0 ? body.from_object : body.copy_of);
      if (source != sources.end()) follow_in_body(TiledObject(source->second->tiled), body);
    }
    Backdrop::Content content = layers_of(scene.field);
    follow_in_kept(content.tiled);
    for (Layer& layer : content.layers) follow_in_kept(layer.tiled);
    scene.field = with_layers(scene.field, std::move(content));
  }

 private:
  /// Null unless the value is the id of an object that is gone.
  const MapDraft::GoneObject* gone_named_by(std::string_view value) const {
    const auto id = parse_whole(value, 1, std::numeric_limits<std::int32_t>::max());
    const auto found = id ? draft_.gone.find(*id) : draft_.gone.end();
    return found != draft_.gone.end() ? &found->second : nullptr;
  }

  static std::string name_of_owner(const MapText& text, const MapText::Part& owner) {
    if (&owner == &text.root()) return "the map";
    const std::string name = text.unescaped(owner, "name");
    const std::string_view list = text.is_xml() ? owner.name : owner.parent->name;
    if (list.starts_with("tileset")) return "the tileset " + in_quotes(name);
    if (list != "object" && list != "objects") return "the layer " + in_quotes(name);
    return name.empty() ? fmt::format("object {}", text.id(owner)) : in_quotes(name);
  }

  /// `owner` is the map, or the layer, object or tileset that the part is in.
  void visit(MapText& text, const MapText::Part& part, const MapText::Part& owner) {
    const bool is_tileset =
        text.is_xml() ? owner.name == "tileset" : owner.parent != nullptr && owner.parent->name == "tilesets";
    const MapDraft::GoneObject* gone =
        text.field(part, "type") == "object" ? gone_named_by(text.field(part, "value")) : nullptr;
    if (gone != nullptr && gone->heir != 0 && !is_tileset) {
      text.replace(*text.find(part, "value"), std::to_string(gone->heir));
      const std::string line = name_of_owner(text, owner) + " refers to the pasted " + gone->name;
      if (std::ranges::count(draft_.changes, line, &MapChange::line) == 0)
        draft_.changes.push_back({line, line, static_cast<std::size_t>(gone->heir)});
      has_followed_ = true;
    } else if (gone != nullptr) {
      referrers_[gone->id].insert(name_of_owner(text, owner));
    }
    for (const MapText::Part* child : part.children) {
      const std::string_view tag = child->name;
      const bool owns = text.is_xml()
                            ? tag == "object" || tag == "tileset" || tag == "group" || is_layer_type(tag)
                            : part.name == "objects" || part.name == "tilesets" || part.name == "layers";
      visit(text, *child, owns && !is_tileset ? *child : owner);
    }
  }

  /// It takes the place of the plain line, and comes first so that a long list cannot hide it.
  void warn(const MapDraft::GoneObject& gone, const std::set<std::string>& owners) {
    constexpr std::size_t most = 4;
    std::vector<std::string_view> names(owners.begin(), owners.end());
    const std::string more = fmt::format("{} more", names.size() - std::min(names.size(), most - 1));
    if (names.size() > most) {
      names.resize(most);
      names.back() = more;
    }
    std::erase_if(draft_.changes, [&](const MapChange& change) { return change.topic == gone.topic; });
    draft_.changes.insert(draft_.changes.begin(),
                          {fmt::format("{} is deleted, but {} still {} to it", gone.name,
                                       listed(names, "and"), names.size() == 1 ? "refers" : "refer"),
                           gone.topic});
  }

  /// Returns whether it changed.
  bool follow_id(Json& value) const {
    const MapDraft::GoneObject* gone = gone_named_by(value.text);
    if (gone == nullptr || gone->heir == 0) return false;
    value.text = std::to_string(gone->heir);
    return true;
  }

  bool follow_typed(Json& json) const {
    const bool is_reference =
        json.type == Json::Type::object && MapElement(nullptr, nullptr, &json).text("type") == "object";
    bool is_changed = false;
    for (Json& item : json.items) {
      if (is_reference && item.key == "value" ? follow_id(item) : follow_typed(item)) is_changed = true;
    }
    return is_changed;
  }

  void follow_in_kept(std::string& tiled) const {
    TiledObject kept(tiled);
    if (follow_typed(kept.json)) tiled = kept.text();
  }

  /// A body's values have no types, so those come from the property that the value was read from.
  bool follow_plain(const MapElement& typed, Json& plain) const {
    if (typed.text("type") == "object") return follow_id(plain);
    const bool is_list = typed.text("type") == "list";
    const std::vector<MapElement> members = typed.items(is_list ? "value" : "members");
    bool is_changed = false;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const auto item =
          is_list ? plain.items.begin() + static_cast<std::ptrdiff_t>(std::min(i, plain.items.size()))
                  : std::ranges::find(plain.items, members[i].text("name"), &Json::key);
      if (item != plain.items.end() && follow_plain(members[i], *item)) is_changed = true;
    }
    return is_changed;
  }

  void follow_in_body(const TiledObject& source, Body& body) const {
    for (const MapElement& typed : source.fields().items("properties")) {
      const auto property = std::ranges::find(body.properties, typed.text("name"), &UnknownKey::key);
      if (property == body.properties.end()) continue;
      Json value = json_of(property->json);
      if (follow_plain(typed, value)) property->json = json_text(value);
    }
  }

  MapDraft& draft_;
  /// By the id of an object that is gone.
  std::map<std::int64_t, std::set<std::string>> referrers_;
  bool has_followed_ = false;
};

}  // namespace

std::string follow_gone_objects(MapDraft& draft, std::string bytes, Scene& wanted) {
  if (draft.gone.empty()) return bytes;
  ReferenceFollower follower(draft);
  bytes = follower.follow_in_map(std::move(bytes));
  follower.follow_in_scene(wanted);
  return bytes;
}

}  // namespace shadowbox
