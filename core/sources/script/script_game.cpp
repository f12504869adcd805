#include "core/sources/script/script_game.hpp"

#include "core/sources/script/costly_table.hpp"
#include "core/sources/script/endless.hpp"
#include "core/sources/script/machine.hpp"

namespace shadowbox {
namespace {

/// What all the simulations of one world share.
struct ScriptStart {
  std::shared_ptr<const Program> program;
  ScriptState state;
  std::optional<RefusedTick> failure;
};

class ScriptGame final : public Simulation {
 public:
  explicit ScriptGame(std::shared_ptr<const ScriptStart> start)
      : start_(std::move(start)), now_(start_->state) {}

  std::unique_ptr<Simulation> fresh() const override { return std::make_unique<ScriptGame>(start_); }
  Abilities abilities() const override {
    EventMask events = fault_mask & ~(mask_of(EventKind::teleport) | mask_of(EventKind::not_a_number));
    for (const EventKind kind : {EventKind::contact_begins, EventKind::contact_ends, EventKind::win,
                                 EventKind::pickup, EventKind::loss, EventKind::note})
      events |= mask_of(kind);
    return {true, true, keys_in(63), {.jump = true}, events};
  }
  const RefusedTick* start_failure() const override { return start_->failure ? &*start_->failure : nullptr; }
  const Snapshot& now() const override { return now_; }
  Caveats caveats() const override { return caveats_; }

  void start() override {
    // Its caches must start again too, and what cannot be saved always does.
    if (caveats_.caches != nullptr || caveats_.unsaved != nullptr) machine_.reset();
    caveats_ = {};
    now_ = start_->state;
  }

  void step(Keys keys, TickLog* log) override {
    if (start_->failure) throw RefusedTick(*start_->failure);
    other_keys_ = 0;
    if (log != nullptr) log->clear();
    if (log != nullptr && log->keeps_phases) log->phases.push_back({.body = now_.world->player()});
    if (now_.lost) return;
    try {
      if (!machine_ || !machine_->can_go_on_from(now_.memory))
        machine_.emplace(*start_->program, start_->state);
      machine_->tick(now_, keys, log);
    } catch (const RefusedTick&) {
      machine_.reset();
      throw;
    }
    other_keys_ = machine_->other_keys();
    caveats_ = machine_->caveats();
  }

  void save(std::string& bytes) const override {
    std::string key;
    now_.write_key(key);
    bytes.clear();
    put_bytes(bytes, now_.facing);
    put_bytes(bytes, now_.walking);
    put_text(bytes, now_.frames);
    bytes += key;
  }

  void load(std::string_view bytes) override {
    MemoryReader reader{bytes};
    now_.facing = reader.take<Facing>();
    now_.walking = reader.take<bool>();
    now_.frames = reader.take_text();
    now_.read_key(reader.rest);
  }

  void go_on_from(const Snapshot& old, const RunEdit& edit) override {
    const World& world = *now_.world;
    if (const auto* scripted = dynamic_cast<const ScriptState*>(&old)) {
      carry_over(*scripted, edit.edit);
    } else {
      take_places(old);
    }
    now_.lost = old.lost;
    const BodyIndex player = world.player();
    if (player == no_body) return;
    const bool is_turned = world.body(player).facing != old.world->body(player).facing;
    now_.facing = is_turned ? world.body(player).facing : old.pose(player).facing;
    now_.walking = old.pose(player).walking;
    for (const BodyIndex body : world.movers())
      now_.frames[world.slot(body)] = static_cast<char>(old.pose(body).frame);
    for (const Placement& placement : edit.placed) {
      const BodyIndex body = find_body(world.scene(), placement.body);
      Figure figure = now_.figure(body);
      figure.position = to_point(placement.position + world.bounds(body).min);
      now_.put(body, figure);
    }
  }

  void save_key(std::string& key) override { now_.write_key(key); }
  void load_key(std::string_view key) override { now_.read_key(key); }

  /// A key that a tick did not ask about cannot have changed it.
  KeySets keys_worth_trying() const override { return only(0); }
  KeySets keys_still_due(KeySets due, KeySet /*played*/, const TickLog& /*log*/) const override {
    return due | other_keys_;
  }

  /// The keys that the source mentions.
  KeySets likely_keys(std::int32_t /*cell*/) const override {
    unsigned named = 0;
    for (const char* key : {"action", "jump", "right", "left", "down", "up"})
      named = named * 2 + (start_->program->mentions(key) ? 1 : 0);
    KeySets sets = 0;
    for (unsigned set = 0; set < 64; ++set) {
      if ((named == 0 || (set & ~named) == 0) && (set & 3U) != 3 && (set & 12U) != 12) sets |= only(set);
    }
    return sets;
  }

  Situation situation(std::int32_t /*cell*/) const override {
    const LevelParts& parts = now_.world->parts();
    Digest rest;
    rest.add(now_.changed.size());
    for (const std::uint32_t pickup : parts.needed_pickups())
      rest.add(now_.is_gone(parts.pickups()[pickup]) ? 1U : 0U);
    return {.needed = rest.value()};
  }

  std::uint64_t motion_hash() const override { return now_.digest() + std::hash<std::string>()(now_.memory); }
  std::size_t tick_cost() const override { return 25; }

  std::string costly_part(const FoundStates& states) const override {
    return costly_table(start_->state, states);
  }
  std::string sign_of_no_end(const FoundStates& states, std::optional<std::size_t> depth) const override {
    return shadowbox::sign_of_no_end(start_->state, states, depth);
  }

 private:
  /// As under any model, a mover stays where it has got to, and takes on a new shape.
  void carry_over(const ScriptState& old, const Edit& edit) {
    now_.changed = old.changed;
    now_.memory = old.memory;
    now_.won = old.won;
    for (const BodyIndex body : find_bodies(old.world->scene(), edit.changed)) {
      const Figure& was = old.first_figure(body);
      const Figure& is = now_.first_figure(body);
      const Figure& had = old.figure(body);
      Figure carried = was.has_shape_of(is) ? had : is;
      carried.position = old.world->moves(body) || was.position == is.position ? had.position : is.position;
      carried.gone = had.gone;
      now_.put(body, carried);
    }
  }

  void take_places(const Snapshot& old) {
    for (BodyIndex body = 0; body < old.world->scene().bodies.size(); ++body) {
      Figure figure = now_.figure(body);
      if (old.world->moves(body))
        figure.position = old.position(body) + to_point(old.world->body(body).shape.unturned().bounds().min);
      figure.gone = figure.gone || old.is_gone(body);
      now_.put(body, figure);
    }
  }

  std::shared_ptr<const ScriptStart> start_;
  ScriptState now_;
  /// It is made for the first tick.
  std::optional<Machine> machine_;
  KeySets other_keys_ = 0;
  Caveats caveats_;
};

}  // namespace

std::unique_ptr<Simulation> script_game(std::shared_ptr<const Program> program,
                                        std::shared_ptr<const World> world) {
  constexpr std::size_t most_scripted_bodies = 100'000;
  const auto first = std::make_shared<std::vector<Figure>>();
  first->reserve(world->scene().bodies.size());
  for (const Body& body : world->scene().bodies) {
    const Shape& plain = body.shape.unturned();
    first->push_back(figure_of(at_start(body), plain.is_polygon() ? program->corners(plain) : nullptr));
  }
  const auto start =
      std::make_shared<ScriptStart>(ScriptStart{std::move(program), {std::move(world), first}});
  try {
    if (const auto playable = start->state.world->check_player(); !playable)
      throw RefusedTick(playable.error().message);
    if (const auto& failure = start->program->failure)
      throw RefusedTick(failure->text(), std::make_shared<const PhaseReport>(
                                             PhaseReport{.text = failure->cause, .source = failure->where}));
    if (first->size() > most_scripted_bodies)
      throw RefusedTick("a script can play with at most 100,000 bodies");
    Machine(*start->program, start->state).begin(start->state);
  } catch (const RefusedTick& refused) {
    start->failure = refused;
  }
  return std::make_unique<ScriptGame>(start);
}

}  // namespace shadowbox
