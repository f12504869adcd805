#include "core/sources/link/game_driver.hpp"

namespace shadowbox {
namespace {

/// How far apart the states are that a game with slots keeps.
constexpr Tick slot_spacing = 128;

}  // namespace

void start_by_plan(const LinkPlan& plan, LinkSetup& setup) {
  if (plan.level) setup.level = plan.level->empty() ? std::nullopt : plan.level;
  if (const auto first = plan.changes.find(0); first != plan.changes.end()) {
    for (const auto& [name, value] : first->second) setup.values[name] = value;
  }
}

GameDriver::GameDriver(LinkRequest request) : request_(std::move(request)), thread_([this] { work(); }) {}

GameDriver::~GameDriver() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void GameDriver::change(LinkPlan plan, std::size_t same_frames) {
  const std::lock_guard lock(mutex_);
  plan_ = std::move(plan);
  same_frames_ = std::min(same_frames_, same_frames);
  if (same_frames < digests_.size()) {
    digests_.resize(same_frames);
    has_ended_ = false;
  }
  news_.frames.resize(std::min(news_.frames.size(), same_frames - std::min(same_frames, news_.first_tick)));
  changed_.notify_all();
}

void GameDriver::append(Keys keys) {
  const std::lock_guard lock(mutex_);
  plan_.keys.push_back(keys);
  shown_ = plan_.keys.size();
  changed_.notify_all();
}

void GameDriver::show(Tick tick) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(shown_, tick) != tick) changed_.notify_all();
}

void GameDriver::relaunch(LinkRequest request) {
  const std::lock_guard lock(mutex_);
  request_ = std::move(request);
  is_relaunching_ = true;
  news_ = {};
  changed_.notify_all();
}

bool GameDriver::has_news() const { return news_.greeting || news_.failure || !news_.frames.empty(); }

std::optional<GameDriver::News> GameDriver::take_news(std::chrono::microseconds wait,
                                                      const std::function<bool(const News&)>& is_wanted) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, wait, [this] { return has_news(); }) || !is_wanted(news_)) return std::nullopt;
  return std::exchange(news_, {});
}

double GameDriver::seconds_waited() const {
  const std::lock_guard lock(mutex_);
  return waiting_since_
             ? std::chrono::duration<double>(std::chrono::steady_clock::now() - *waiting_since_).count()
             : 0;
}

void GameDriver::work() {
  for (std::unique_lock lock(mutex_);; waiting_since_.reset()) {
    changed_.wait(lock, [this] { return is_called_off(); });
    if (is_closing_) return;
    is_relaunching_ = has_ended_ = false;
    repeats_ = true;
    digests_.clear();
    waiting_since_ = std::chrono::steady_clock::now();
    LinkRequest request = request_;
    lock.unlock();
    std::string failure;
    try {
      drive(std::move(request));
    } catch (const RefusedTick& refused) {
      failure = refused.what();
    } catch (const std::bad_alloc&) {
      failure = "there is not enough memory for the game's frames";
    }
    lock.lock();
    if (!is_called_off()) news_.failure = Error{failure};
    changed_.notify_all();
  }
}

void GameDriver::drive(LinkRequest request) {
  request.launch.is_watched = true;
  request.launch.is_cancelled = [this] { return is_called_off(); };
  std::unique_ptr<Connection> connection = Connection::open(request.launch);
  const auto asked = set_up_link(request, connection->greeting());
  if (!asked) throw RefusedTick(asked.error().message);
  LinkSetup setup = *asked;
  {
    const std::lock_guard lock(mutex_);
    if (is_called_off()) return;
    news_.greeting = {connection->greeting(), *asked};
    start_by_plan(plan_, setup);
    same_frames_ = max_ticks;
  }
  LinkedGame game(std::move(connection), setup,
                  [this](std::string_view line, Keys keys, const LinkedGame& sender) {
                    post(sender, {std::string(line), keys});
                  });
  while (const std::optional<Errand> errand = wait_for_errand(game)) {
    const auto first_change = errand->plan.changes.upper_bound(0);
    const Tick untuned = first_change == errand->plan.changes.end()
                             ? errand->from
                             : std::min(errand->from, first_change->first);
    if (errand->same_frames == 0) {
      start_by_plan(errand->plan, setup = *asked);
      game.start_with(setup.level, setup.values);
    } else if (game.tick() > errand->from || game.tick() >= errand->same_frames ||
               game.tick() + slot_spacing < untuned) {
      game.skip_along(std::span(errand->plan.keys).first(untuned));
    }
    for (const Keys keys : next_keys(game, *errand)) game.step(keys, nullptr);
    if (game.tick() % slot_spacing == 0) game.keep();
  }
}

std::optional<GameDriver::Errand> GameDriver::wait_for_errand(LinkedGame& game) {
  for (std::unique_lock lock(mutex_); !is_called_off();) {
    const Tick known = std::max<Tick>(digests_.size(), 1) - 1;
    const bool lacks_frames = digests_.empty() || (known < plan_.keys.size() && !has_ended_);
    const Tick to = lacks_frames ? plan_.keys.size() : (repeats_ ? std::min(shown_, known) : game.tick());
    if (lacks_frames || to != game.tick()) {
      waiting_since_ = std::chrono::steady_clock::now();
      return Errand{plan_, std::min(to, known), to, std::exchange(same_frames_, max_ticks)};
    }
    waiting_since_.reset();
    if (changed_.wait_for(lock, std::chrono::milliseconds(100)) == std::cv_status::no_timeout) continue;
    lock.unlock();
    game.check_alive();
    lock.lock();
  }
  return std::nullopt;
}

/// A stretch that ends before the next change of a parameter, and is short enough for a new plan to be heard
/// soon.
std::span<const Keys> GameDriver::next_keys(LinkedGame& game, const Errand& errand) {
  const Tick tick = game.tick();
  Tick end = std::min(errand.to, tick - tick % slot_spacing + slot_spacing);
  if (end <= tick || game.is_over()) return {};
  const auto& changes = errand.plan.changes;
  if (const auto here = changes.find(tick); tick > 0 && here != changes.end()) game.set(here->second);
  if (const auto next = changes.upper_bound(tick); next != changes.end()) end = std::min(end, next->first);
  const std::span keys = std::span(errand.plan.keys).subspan(tick, end - tick);
  game.foresee(keys);
  return keys;
}

void GameDriver::post(const LinkedGame& game, KeyedFrame frame) {
  const std::lock_guard lock(mutex_);
  const Tick tick = game.tick();
  waiting_since_ = std::chrono::steady_clock::now();
  if (is_called_off() || tick >= same_frames_ || tick > digests_.size()) return;
  if (tick < digests_.size()) {
    if (digests_[tick] == game.now().digest()) return;
    digests_.resize(tick);
    news_.parting = tick;
    repeats_ = false;
  }
  digests_.push_back(game.now().digest());
  has_ended_ = game.is_over();
  if (news_.frames.empty() || tick < news_.first_tick) news_.first_tick = tick;
  news_.frames.resize(tick - news_.first_tick);
  news_.frames.push_back(std::move(frame));
  changed_.notify_all();
}

}  // namespace shadowbox
