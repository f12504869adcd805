#include "editor/checking/background_search.hpp"

#include "core/scene/settings.hpp"
#include "core/search/search_job_impl.hpp"

namespace shadowbox {

template <class Archive>
void serialize(Archive& archive, Checked& value) {
  auto& [findings, reach, is_live] = value;
  archive(findings, reach, is_live);
}

template <class Archive>
void serialize(Archive& archive, SearchNews& value) {
  auto& [checked, solved, swept] = value;
  archive(checked, solved, swept);
}

namespace {

/// The worst news, or else the best.
BackgroundSearch::Summary summary_of(const Findings& findings, const World& world) {
  if (!findings.faults.empty() || !world.has_goal())
    return {fault_verdict(findings, world), !findings.complete() || !findings.faults.empty()};
  if (!findings.win) return {win_verdict(findings, world), true};
  if (findings.dead_end) return {dead_end_verdict(findings), true};
  if (std::ranges::count(findings.reached, false) > 0) return {pickup_verdict(findings, world), true};
  if (!world.traits().can_fault && !findings.complete())
    return {line_verdict(findings, world).text, !findings.knows_design()};
  return {findings.complete() ? win_verdict(findings, world) : fault_verdict(findings, world),
          !findings.complete()};
}

void name_guesses(const std::vector<std::string>& guessed, BackgroundSearch::Summary& summary) {
  if (!guessed.empty()) summary.text = "With " + guessed_text(guessed) + ". " + summary.text;
}

/// A sweep holds whatever the settings that it varies are now.
bool sweep_holds(const ParameterSweep& sweep, Scene then, Scene now) {
  return apply_settings(sweep.settings(0), then) && apply_settings(sweep.settings(0), now) &&
         play_alike(then, now);
}

}  // namespace

std::unique_ptr<BackgroundSearch::Job> BackgroundSearch::new_job(const Budget& budget,
                                                                 Job::Search search) const {
  return std::make_unique<Job>(Job{{budget, std::move(search)}, editing_.start().world, guesses()});
}

Progress BackgroundSearch::progress() const { return job_->progress(); }

void BackgroundSearch::start(const Budget& budget, Job::Search search) {
  notice_opening();
  job_.reset();  // First, so that two searches never hold memory at once.
  sweeping_ = false;
  job_ = new_job(budget, std::move(search));
}

bool BackgroundSearch::is_refused() {
  std::string why = objection();
  refused_ = !why.empty();
  if (refused_) summary_ = {std::move(why), true};
  return refused_;
}

BackgroundSearch::Job::Search BackgroundSearch::checking(bool is_live) const {
  return [world = editing_.start().world, is_live](const Budget& watched, const Job::Publish& publish) {
    ReachRecorder reach(*world);
    const auto tell = [&](const Findings& findings) {
      // A live check that is cut short, or has yet to draw anything, would only make the field flicker.
      if (is_live &&
          (findings.ending == Ending::interrupted || (findings.ending == Ending::under_way && reach.empty())))
        return;
      Checked checked{findings, {}, is_live};
      if (findings.ending != Ending::under_way || !reach.empty())
        checked.reach = reach.result(findings.complete());
      publish({.checked = std::move(checked)});
    };
    tell(check(*world, watched, {.reach = &reach, .meanwhile = tell, .is_quick = is_live}));
  };
}

void BackgroundSearch::start_check(const Budget& budget) {
  if (!is_refused()) start(budget, checking(false));
}

/// A job is dropped only once it has finished, so that no frame waits for one. It is not cancelled before its
/// first picture, or a drag would show none.
void BackgroundSearch::keep_live(bool is_on, bool is_editing) {
  notice_opening();
  auto& checked = answers_.checked;
  if (live_job_) {
    const bool ended = live_job_->finished();
    if (auto news = live_job_->take_news(); news && news->checked && is_on && live_revision_ &&
                                            (!checked || checked->stale || checked->answer.is_live)) {
      take_check({live_job_->world, *std::move(news->checked), live_job_->guessed});
      reach_shown = reach_shown.value_or(0);
      live_has_shown_ = true;
    }
    if (!is_on || !live_revision_ || (live_has_shown_ && checked && checked->stale)) live_job_->cancel();
    if (!ended) return;
    live_failure_ = live_job_->failure();
    if (live_job_->cancelled()) live_revision_.reset();
    live_job_.reset();
  }
  if (checked && checked->answer.is_live && (!is_on || !live_failure_.empty())) {
    checked.reset();
    reach_shown.reset();
  }
  if (!is_on) live_revision_.reset();
  const bool is_current = checked && !checked->stale && revision_ == editing_.revision() &&
                          (!checked->answer.is_live || checked->answer.findings.ending != Ending::under_way);
  if (is_current) live_failure_.clear();
  if (!is_on || !is_editing || is_current || live_revision_ == editing_.revision()) return;
  live_revision_ = editing_.revision();
  live_has_shown_ = false;
  const auto playable = check_playable(*editing_.start().world);
  live_failure_ = playable ? objection() : playable.error().message;
  if (live_failure_.empty()) live_job_ = new_job({.threads = 1}, checking(true));
}

void BackgroundSearch::take_check(Proof<Checked> checked) {
  checked.stale = !play_alike(checked.world->scene(), editing_.scene());
  if (reach_shown >= checked.answer.reach.size()) reach_shown.reset();
  answers_.checked = std::move(checked);
  ++checks_;
  solved_last_ = false;
}

void BackgroundSearch::start_solve(const Budget& budget) {
  if (is_refused()) return;
  start(budget, [world = editing_.start().world](const Budget& watched, const Job::Publish& publish) {
    const auto tell = [&](const Findings& findings) { publish({.solved = findings}); };
    tell(solve(*world, watched, Win::shortest, tell));
  });
}

void BackgroundSearch::start_sweep(ParameterSweep sweep, const Budget& budget) {
  if (is_refused()) return;
  notice_opening();
  const std::shared_ptr<const World> world = editing_.start().world;
  sweep.guessed = guesses();
  answers_.swept = Proof<ParameterSweep>{world, sweep, sweep.guessed};
  start(budget, [world, plan = std::move(sweep)](const Budget& watched, const Job::Publish& publish) {
    ParameterSweep filled = plan;
    for (std::size_t cell = 0; cell < filled.cells.size() && watched.goes_on({}); ++cell) {
      filled.cells[cell] = try_cell(world->scene(), filled, cell, watched);
      if (cell % (filled.cells.size() / 500 + 1) == 0) publish({.swept = filled});
    }
    publish({.swept = filled});
  });
  sweeping_ = true;
}

void BackgroundSearch::mark_stale(const Scene& scene) {
  if (auto& checked = answers_.checked) checked->stale = !play_alike(checked->world->scene(), scene);
  if (auto& solved = answers_.solved) solved->stale = !play_alike(solved->world->scene(), scene);
  if (auto& swept = answers_.swept) swept->stale = !sweep_holds(swept->answer, swept->world->scene(), scene);
}

std::optional<BackgroundSearch::Summary> BackgroundSearch::update() {
  notice_opening();
  if (std::exchange(refused_, false)) return summary_;
  const bool ended = job_ && job_->finished();
  std::optional<SearchNews> news = job_ ? job_->take_news() : std::nullopt;
  if (news && news->checked) {
    take_check({job_->world, *std::move(news->checked), job_->guessed});
    const Findings& findings = answers_.checked->answer.findings;
    summary_ = summary_of(findings, *answers_.checked->world);
    name_guesses(answers_.checked->guessed, summary_);
    const Checked& checked = answers_.checked->answer;
    // Where the player gets to is what explains most bad answers.
    const bool is_bad = findings.dead_end || std::ranges::count(findings.reached, false) > 0 ||
                        (findings.has_no_win && answers_.checked->world->has_goal());
    if (!reach_shown && !checked.reach.empty() && is_bad) reach_shown = 0;
  } else if (news && news->solved) {
    answers_.solved = Proof<Findings>{job_->world, *std::move(news->solved), job_->guessed};
    solved_last_ = true;
    summary_ = {win_verdict(answers_.solved->answer, *answers_.solved->world), !answers_.solved->answer.win};
    name_guesses(answers_.solved->guessed, summary_);
  } else if (news) {
    answers_.swept = Proof<ParameterSweep>{job_->world, *std::move(news->swept), job_->guessed};
    summary_ = {job_->cancelled() ? "The sweep was cancelled" : "The sweep is done"};
  }
  if (std::exchange(revision_, editing_.revision()) != editing_.revision() || news)
    mark_stale(editing_.scene());
  if (!ended) return std::nullopt;
  if (!job_->failure().empty()) {
    summary_ = {"The search has no answer: " + job_->failure(), true, job_->failing_keys()};
    if (answers_.checked && answers_.checked->answer.findings.ending == Ending::under_way)
      answers_.checked.reset();
  }
  job_.reset();
  return summary_;
}

void BackgroundSearch::notice_opening() {
  if (std::exchange(openings_, editing_.openings()) == editing_.openings()) return;
  job_.reset();
  live_revision_.reset();
  answers_ = {};
  reach_shown.reset();
}

}  // namespace shadowbox
