#include "editor/checking/background_search.hpp"

#include <algorithm>

#include "core/scene/edit.hpp"
#include "core/scene/settings.hpp"

namespace shadowbox {
namespace {

/// Names, art, labels' words and the pace make no difference to a search.
bool play_alike(const Scene& a, const Scene& b) {
  const auto same_rule = [&](const Parameter& rule) {
    return rule.key == "tick_rate" || !rule.applies_to(a.rules.model) ||
           rule.get(a.rules) == rule.get(b.rules);
  };
  const auto same_body = [](const Body& one, const Body& other) {
    const auto parts = [](const Body& body) {
      return std::tie(body.position, body.shape, body.facing, body.velocity, body.one_way, body.accepts);
    };
    return one.kind == other.kind && (one.kind == Kind::label || parts(one) == parts(other));
  };
  return a.field.size == b.field.size && std::ranges::all_of(parameters(), same_rule) &&
         std::ranges::equal(a.bodies, b.bodies, same_body);
}

/// A sweep holds whatever the settings that it varies are now.
bool sweep_holds(const ParameterSweep& sweep, Scene then, Scene now) {
  return apply_settings(sweep.settings(0), then) && apply_settings(sweep.settings(0), now) &&
         play_alike(then, now);
}

}  // namespace

template <class Search>
void BackgroundSearch::start(const Budget& budget, Search search) {
  job_.reset();  // First, so that two searches never hold memory at once.
  sweeping_ = false;
  job_ = std::make_unique<Job>(budget, std::move(search));
}

void BackgroundSearch::start_check(std::shared_ptr<const World> world, const Budget& budget) {
  start(budget, [world = std::move(world)](const Budget& watched, const Job::Publish& publish) {
    ReachRecorder reach(*world);
    const Findings findings = check(*world, watched, Aim::everything, &reach);
    publish({.checked = Proof<Checked>{world, {findings, reach.result(findings.complete())}}});
  });
}

void BackgroundSearch::start_solve(std::shared_ptr<const World> world, const Budget& budget) {
  start(budget, [world = std::move(world)](const Budget& watched, const Job::Publish& publish) {
    const auto tell = [&](const Findings& findings) {
      publish({.solved = Proof<Findings>{world, findings}});
    };
    tell(solve(*world, watched, Win::shortest, tell));
  });
}

void BackgroundSearch::start_sweep(std::shared_ptr<const World> world, ParameterSweep sweep,
                                   const Budget& budget) {
  answers_.swept = Proof<ParameterSweep>{world, sweep};
  start(budget, [world = std::move(world), plan = std::move(sweep)](const Budget& watched,
                                                                    const Job::Publish& publish) {
    ParameterSweep filled = plan;
    for (std::size_t cell = 0; cell < filled.cells.size() && watched.goes_on({}); ++cell) {
      filled.cells[cell] = try_cell(world->scene(), filled, cell, watched);
      if (cell % (filled.cells.size() / 500 + 1) == 0)
        publish({.swept = Proof<ParameterSweep>{world, filled}});
    }
    publish({.swept = Proof<ParameterSweep>{world, filled}});
  });
  sweeping_ = true;
}

void BackgroundSearch::mark_stale(const Scene& scene) {
  if (auto& checked = answers_.checked) checked->stale = !play_alike(checked->world->scene(), scene);
  if (auto& solved = answers_.solved) solved->stale = !play_alike(solved->world->scene(), scene);
  if (auto& swept = answers_.swept) swept->stale = !sweep_holds(swept->answer, swept->world->scene(), scene);
}

std::optional<BackgroundSearch::Summary> BackgroundSearch::update(const Scene& scene, bool scene_changed) {
  const bool ended = job_ && job_->finished();
  std::optional<Answers> news = job_ ? job_->take_news() : std::nullopt;
  if (news && news->checked) {
    answers_.checked = std::move(news->checked);
    const Findings& findings = answers_.checked->answer.findings;
    summary_ = {fault_verdict(findings), !findings.complete() || !findings.faults.empty()};
    reach_picture = {};
    if (reach_shown >= answers_.checked->answer.reach.size()) reach_shown.reset();
  } else if (news && news->solved) {
    answers_.solved = std::move(news->solved);
    summary_ = {win_verdict(answers_.solved->answer, *answers_.solved->world), !answers_.solved->answer.win};
  } else if (news) {
    answers_.swept = std::move(news->swept);
    summary_ = {job_->cancelled() ? "The sweep was cancelled" : "The sweep is done"};
  }
  if (news || scene_changed) mark_stale(scene);
  if (!ended) return std::nullopt;
  if (job_->failed()) summary_ = {"The search ran out of memory", true};
  job_.reset();
  return summary_;
}

void BackgroundSearch::clear() {
  job_.reset();
  answers_ = {};
  reach_shown.reset();
  reach_picture = {};
}

}  // namespace shadowbox
