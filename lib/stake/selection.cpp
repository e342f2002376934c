#include "stake/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::stake {
namespace {

/// The first rounds of a kind are all of its kind up to the last of them. So each stands for one round in that many.
double chance_of_each(std::span<const Sighting> first_rounds) {
  return 1 / static_cast<double>(first_rounds.back().round + 1);
}

class Shelf {
 public:
  explicit Shelf(std::uint64_t room) : room_(room) {}

  std::uint64_t free() const { return room_ - picks_.size(); }
  void add(const Sighting& sighting) { picks_.try_emplace(sighting.round, Selection::Pick{sighting, 1}); }
  /// A round of several kinds was looked for as long as the rarest of them.
  void weigh(std::span<const Sighting> first_rounds, double chance) {
    for (const Sighting& sighting : first_rounds) {
      double& known = picks_.at(sighting.round).chance;
      known = std::min(known, chance);
    }
  }

  /// Each next book goes to the band with the best claim to it, by the method of highest averages.
  void fill(const std::vector<std::vector<Sighting>>& bands) {
    std::vector<std::size_t> taken(bands.size());
    std::priority_queue<std::pair<double, std::size_t>> claims;
    const auto claim = [&](std::size_t band) {
      if (taken[band] == bands[band].size()) return;
      const double root = std::sqrt(static_cast<double>(bands[band].size()) * chance_of_each(bands[band]));
      // Every band gets one before any gets two, and first that of no win.
      const double first = band == 0 ? 4 : 2 + root;
      claims.emplace(taken[band] == 0 ? first : root / (static_cast<double>(taken[band]) + 0.5), band);
    };
    for (std::size_t band = 0; band < bands.size(); ++band) claim(band);
    while (free() > 0 && !claims.empty()) {
      const std::size_t band = claims.top().second;
      claims.pop();
      add(bands[band][taken[band]++]);
      claim(band);
    }
    for (std::size_t band = 0; band < bands.size(); ++band) {
      const auto first_rounds = std::span(bands[band]).first(taken[band]);
      if (!first_rounds.empty()) weigh(first_rounds, chance_of_each(first_rounds));
    }
  }

  std::vector<Selection::Pick> picks() const {
    std::vector<Selection::Pick> all;
    all.reserve(picks_.size());
    for (const auto& [round, pick] : picks_) all.push_back(pick);
    return all;
  }

 private:
  std::uint64_t room_;
  std::map<std::uint64_t, Selection::Pick> picks_;
};

}  // namespace

Selection select_books(const Findings& found, std::vector<Constructed> constructed, const Payouts& payouts,
                       std::uint64_t books) {
  constexpr std::uint64_t kBooksForEachRare = 4;
  constructed.resize(std::min<std::uint64_t>(constructed.size(), books / kBooksForEachRare));
  Shelf shelf(books - constructed.size());
  shelf.add(found.best);
  shelf.weigh({&found.best, 1}, 1 / static_cast<double>(found.rounds));
  const std::uint64_t of_feature = books / kBooksForEachRare / found.by_feature.size();
  for (const std::vector<Sighting>& entries : found.by_feature) {
    const auto first_rounds = std::span(entries).first(std::min<std::uint64_t>(entries.size(), of_feature));
    for (const Sighting& sighting : first_rounds) shelf.add(sighting);
    if (!first_rounds.empty()) shelf.weigh(first_rounds, chance_of_each(first_rounds));
  }
  shelf.fill(found.by_band);
  if (shelf.free() > 0) {
    throw InputError(fmt::format("nearly every win is rounded to nothing, which leaves too few rounds for {}",
                                 counted(books, "book")));
  }

  Selection selection{shelf.picks(), std::move(constructed)};
  for (const Selection::Pick& pick : selection.picks) {
    if (payouts.is_refused(pick.sighting.win)) payouts.refuse(pick.sighting.win, name_of(pick.sighting));
    selection.largest = std::max(selection.largest, payouts.of(pick.sighting.win));
  }
  for (const Constructed& round : selection.constructed) {
    if (payouts.is_refused(round.win)) payouts.refuse(round.win, "a rare round");
    selection.largest = std::max(selection.largest, payouts.of(round.win));
  }
  return selection;
}

}  // namespace reelmath::stake
