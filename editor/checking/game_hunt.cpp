#include "editor/checking/game_hunt.hpp"

#include "core/search/search_job_impl.hpp"

namespace shadowbox {

Progress GameHunt::progress() const { return job_->progress(); }

void GameHunt::drop_job() {
  is_dropped_ = true;
  job_.reset();
  is_dropped_ = false;
}

void GameHunt::start(double seconds, const Budget& budget) {
  drop_job();
  report_.reset();
  failure_.clear();
  start_ = link_.present_start();
  opening_ = link_.openings();
  launch_ = link_.launches();
  LinkRequest request = link_.run().request();
  request.launch.is_cancelled = [this] { return is_dropped_.load(); };
  job_ = std::make_unique<SearchJob<HuntReport>>(
      budget, [request, plan = start_, seconds](const Budget& watched,
                                                const SearchJob<HuntReport>::Publish& publish) {
        std::unique_ptr<Connection> connection = Connection::open(request.launch);
        auto setup = set_up_link(request, connection->greeting());
        if (!setup) throw RefusedTick(setup.error().message);
        start_by_plan(plan, *setup);
        publish(hunt(std::make_unique<LinkedGame>(std::move(connection), *setup), watched,
                     {.seconds = seconds, .meanwhile = publish}));
      });
}

bool GameHunt::update() {
  if (!link_.is_open() || opening_ != link_.openings()) {
    drop_job();
    report_.reset();
    failure_.clear();
  }
  if (!job_) return false;
  const bool has_ended = job_->finished();
  if (auto news = job_->take_news()) report_ = std::move(news);
  if (!has_ended) return false;
  failure_ = job_->failure();
  failing_keys_ = job_->failing_keys();
  job_.reset();
  return true;
}

bool GameHunt::is_stale() const {
  const LinkPlan now = link_.present_start();
  return launch_ != link_.launches() || now.level != start_.level || now.changes != start_.changes;
}

}  // namespace shadowbox
