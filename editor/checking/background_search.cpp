#include "editor/checking/background_search.hpp"

#include "core/scene/settings.hpp"

namespace shadowbox {
namespace {

/// The worst news, or else the best.
BackgroundSearch::Summary summary_of(const Findings& findings, const World& world) {
  if (!findings.faults.empty() || !world.has_goal())
    return {fault_verdict(findings, world), !findings.complete() || !findings.faults.empty()};
  if (!findings.win) return {win_verdict(findings, world), true};
  if (findings.dead_end) return {dead_end_verdict(findings), true};
  if (std::ranges::count(findings.reached, false) > 0) return {pickup_verdict(findings, world), true};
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

template <class Search>
void BackgroundSearch::start(const Budget& budget, Search search) {
  notice_opening();
  job_.reset();  // First, so that two searches never hold memory at once.
  sweeping_ = false;
  job_ = std::make_unique<Job>(budget, std::move(search));
}

bool BackgroundSearch::is_refused() {
  std::string why = objection();
  refused_ = !why.empty();
  if (refused_) summary_ = {std::move(why), true};
  return refused_;
}

void BackgroundSearch::start_check(const Budget& budget) {
  if (is_refused()) return;
  start(budget, [world = editing_.start().world, guessed = guesses()](const Budget& watched,
                                                                      const Job::Publish& publish) {
    ReachRecorder reach(*world);
    const auto tell = [&](const Findings& so_far) {
      publish({.checked = Proof<Checked>{world, {so_far}, guessed}});
    };
    const Findings findings = check(
        *world, watched, {.reach = &reach, .meanwhile = tell, .guides_early = true, .offers_coarser = true});
    publish({.checked = Proof<Checked>{world, {findings, reach.result(findings.complete())}, guessed}});
  });
}

void BackgroundSearch::start_solve(const Budget& budget) {
  if (is_refused()) return;
  start(budget, [world = editing_.start().world, guessed = guesses()](const Budget& watched,
                                                                      const Job::Publish& publish) {
    const auto tell = [&](const Findings& findings) {
      publish({.solved = Proof<Findings>{world, findings, guessed}});
    };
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
      if (cell % (filled.cells.size() / 500 + 1) == 0)
        publish({.swept = Proof<ParameterSweep>{world, filled, plan.guessed}});
    }
    publish({.swept = Proof<ParameterSweep>{world, filled, plan.guessed}});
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
  std::optional<Answers> news = job_ ? job_->take_news() : std::nullopt;
  if (news && news->checked) {
    answers_.checked = std::move(news->checked);
    const Findings& findings = answers_.checked->answer.findings;
    summary_ = summary_of(findings, *answers_.checked->world);
    name_guesses(answers_.checked->guessed, summary_);
    ++checks_;
    solved_last_ = false;
    const Checked& checked = answers_.checked->answer;
    if (reach_shown >= checked.reach.size()) reach_shown.reset();
    // Where the player gets to is what explains most bad answers.
    const bool is_bad = findings.dead_end || std::ranges::count(findings.reached, false) > 0 ||
                        (findings.has_no_win && answers_.checked->world->has_goal());
    if (!reach_shown && !checked.reach.empty() && is_bad) reach_shown = 0;
  } else if (news && news->solved) {
    answers_.solved = std::move(news->solved);
    solved_last_ = true;
    summary_ = {win_verdict(answers_.solved->answer, *answers_.solved->world), !answers_.solved->answer.win};
    name_guesses(answers_.solved->guessed, summary_);
  } else if (news) {
    answers_.swept = std::move(news->swept);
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
  answers_ = {};
  reach_shown.reset();
}

}  // namespace shadowbox
