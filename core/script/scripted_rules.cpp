#include "core/script/scripted_rules.hpp"

#include <mutex>

#include "core/script/machine.hpp"

namespace shadowbox {
namespace {

constexpr std::size_t most_scripted_bodies = 100'000;

class ScriptedRules final : public Ruleset, public std::enable_shared_from_this<ScriptedRules> {
 public:
  ScriptedRules(std::shared_ptr<const Program> program, const Scene& scene)
      : Ruleset({.skips = true, .has_one_way_walls = true, .fractional = true, .scripted = true}),
        program_(std::move(program)) {
    first_.reserve(scene.bodies.size());
    for (const Body& body : scene.bodies) {
      const Rect box = to_rect(at_start(body).bounds());
      first_.push_back({box.min, box.size(), 0,
                        body.shape.is_polygon() ? program_->corners(body.shape) : nullptr,
                        body.shape.is_circle()});
    }
  }

  void tick(TickContext& context, Sweeper& /*sweeper*/, Keys keys) const override {
    std::unique_ptr<Workspace::Content>& content = context.workspace().content;
    try {
      if (const auto& failure = start(context.world()).failure) throw *failure;
      if (!content || static_cast<Seat&>(*content).rules.get() != this ||
          !static_cast<Seat&>(*content).machine.can_go_on_from(context.state().memory)) {
        content.reset();
        content = std::make_unique<Seat>(shared_from_this(), context.world());
      }
      static_cast<Seat&>(*content).machine.tick(context, keys);
    } catch (const RefusedTick&) {
      content.reset();
      if (context.has_limit()) throw;
    }
  }

  std::span<const StateVariable> variables() const override { return {}; }

  /// Only a guess, for searches that prove nothing: the keys that the source mentions.
  KeySets steering(const World& /*world*/) const override {
    unsigned named = 0;
    for (const char* key : {"action", "jump", "right", "left", "down", "up"})
      named = named * 2 + (program_->mentions(key) ? 1 : 0);
    KeySets sets = 0;
    for (unsigned set = 0; set < 64; ++set) {
      if ((named == 0 || (set & ~named) == 0) && (set & 3U) != 3 && (set & 12U) != 12) sets |= only(set);
    }
    return sets;
  }
  /// A key that a tick did not ask about cannot have changed it.
  KeySets worth_trying(const World& /*world*/, const State& /*state*/) const override { return only(0); }
  KeySets still_worth_trying(KeySets due, KeySet /*played*/, const World& /*world*/, const State& /*after*/,
                             const TickLog& log) const override {
    return due | log.other_keys;
  }

  Result<void> check_playable(const World& world) const override {
    const auto& failure = start(world).failure;
    return failure ? Error{failure->what()} : Result<void>{};
  }
  std::shared_ptr<const Telling> fails_at(const World& world) const override {
    const auto& failure = start(world).failure;
    return failure ? failure->where : nullptr;
  }

  void begin(const World& world, State& state) const override {
    const State& first = start(world).state;
    state.figures = first.figures;
    for (const auto& [body, figure] : first.figures) world.mirror(body, figure, state);
    state.memory = first.memory;
    state.won = first.won;
    state.lost = first.lost;
  }
  bool may_win() const override { return program_->mentions("win"); }
  bool may_lose() const override { return program_->mentions("lose"); }

  const Figure& first_figure(BodyIndex body) const override { return first_[body]; }
  std::vector<std::pair<std::string, double>> numbers(const World& world, const State& state,
                                                      BodyIndex body) const override {
    std::vector<std::pair<std::string, double>> found;
    // Any other variable is in a state only while it differs from what it was at the start.
    const std::string own = world.body(body).name + '.';
    for (MemoryNumber& number : contents_of(state.memory).numbers) {
      if (number.path.starts_with(own)) {
        found.emplace_back(number.path.substr(own.size()), number.value);
      } else if (body == world.player() &&
                 (number.path.starts_with("memory.") || number.path.starts_with("memory["))) {
        found.emplace_back(std::move(number.path), number.value);
      }
    }
    return found;
  }

  Rules usual_rules() const override { return ruleset_of(Model::script).usual_rules(); }
  bool reads_one_key(const Rules& /*rules*/) const override { return false; }

 private:
  /// A ticker's own machine.
  struct Seat : Workspace::Content {
    Seat(std::shared_ptr<const ScriptedRules> its_rules, const World& world)
        : rules(std::move(its_rules)), machine(*rules->program_, world, rules->first_) {}

    std::shared_ptr<const ScriptedRules> rules;
    Machine machine;
  };

  struct Start {
    /// Only what the script has done to it.
    State state;
    std::optional<RefusedTick> failure;
  };

  const Start& start(const World& world) const {
    std::call_once(started_, [&] {
      try {
        if (const auto& failure = program_->failure)
          throw RefusedTick(failure->text(), std::make_shared<const Telling>(
                                                 Telling{.text = failure->cause, .source = failure->where}));
        if (first_.size() > most_scripted_bodies)
          throw RefusedTick("a script can play with at most 100,000 bodies");
        if (world.player() == no_body) throw RefusedTick("playing needs exactly one player");
        start_.state.movers.resize(world.movers().size());
        start_.state.taken.resize((world.parts().pickups().size() + 63) / 64);
        Machine(*program_, world, first_).begin(start_.state);
      } catch (const RefusedTick& refused) {
        start_.failure = refused;
      }
    });
    return start_;
  }

  std::shared_ptr<const Program> program_;
  std::vector<Figure> first_;
  mutable std::once_flag started_;
  mutable Start start_;
};

}  // namespace

std::shared_ptr<const Ruleset> scripted_rules(std::shared_ptr<const Program> program, const Scene& scene) {
  return std::make_shared<const ScriptedRules>(std::move(program), scene);
}

}  // namespace shadowbox
