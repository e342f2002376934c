#include "stake/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "stake/max_win.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::stake {
namespace {

constexpr double kLeastChance = 1.0 / kTotalWeight;

/// Books that pay the same and enter the same modes are weighed as one kind.
using Kind = std::pair<Cents, std::set<ModeId>>;
using Chances = std::vector<double>;  // of each kind

/// A division of the kinds into classes, and the chance that each class must have.
struct Margin {
  std::vector<std::size_t> class_of;
  std::vector<double> targets;

  std::vector<double> sums(const Chances& chances) const {
    std::vector<double> all(targets.size());
    for (std::size_t kind = 0; kind < chances.size(); ++kind) all[class_of[kind]] += chances[kind];
    return all;
  }

  void impose(Chances& chances) const {
    const std::vector<double> now = sums(chances);
    for (std::size_t kind = 0; kind < chances.size(); ++kind)
      chances[kind] *= targets[class_of[kind]] / now[class_of[kind]];
  }
};

/// Iterative proportional fitting. The last margin is met exactly.
void rake(Chances& chances, const std::vector<Margin>& margins) {
  constexpr int kSweeps = 25;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (const Margin& margin : margins) margin.impose(chances);
  }
}

class Scales {
 public:
  Scales(const std::map<Kind, double>& estimates, const Odds& odds) : odds_(odds) {
    for (const auto& [kind, chance] : estimates) {
      kinds_.push_back(kind);
      chances_.push_back(chance);
    }
  }

  std::optional<Chances> balance() {
    std::vector<Margin> margins = features();
    margins.push_back(bands());
    rake(chances_, margins);
    // What rounding and sampling have taken from the mean, or added, is made up by leaning toward larger or smaller
    // payouts. Where a slight lean will not do, fewer odds are held.
    margins.back() = held(true);
    if (std::optional<Chances> found = lean(margins, 0.5)) return found;
    if (std::optional<Chances> found = lean({held(false)}, 3)) return found;
    return lean({margin({1}, [](const Kind&) { return 0; })}, 30);
  }

 private:
  /// A class without a book hands its chance to the nearest with one, and to neither end if it can.
  Margin margin(std::vector<double> targets, const auto& class_of) const {
    Margin made{{}, std::move(targets)};
    for (const Kind& kind : kinds_) made.class_of.push_back(class_of(kind));
    const std::set<std::size_t> used(made.class_of.begin(), made.class_of.end());
    for (std::size_t each = 0; each < made.targets.size(); ++each) {
      if (used.contains(each)) continue;
      const auto heir = std::ranges::min_element(used, {}, [&](std::size_t other) {
        return std::pair(other == 0 || other + 1 == made.targets.size(), std::max(each, other) - std::min(each, other));
      });
      made.targets[*heir] += std::exchange(made.targets[each], 0);
    }
    // A class that the machine's figures have missed keeps what it has.
    const std::vector<double> now = made.sums(chances_);
    for (const std::size_t each : used) made.targets[each] = made.targets[each] > 0 ? made.targets[each] : now[each];
    const double total = std::reduce(made.targets.begin(), made.targets.end());
    for (double& target : made.targets) target /= total;
    return made;
  }

  Margin bands() const {
    return margin(odds_.by_band, [&](const Kind& kind) { return odds_.bands.of(kind.first); });
  }

  std::vector<Margin> features() const {
    std::vector<Margin> margins;
    for (const ModeId mode : odds_.entries.ids()) {
      const double chance = odds_.entries[mode];
      if (chance > 0 && chance < 1)
        margins.push_back(margin({1 - chance, chance}, [&](const Kind& kind) { return kind.second.count(mode); }));
    }
    return margins;
  }

  /// The max win, and perhaps the rounds without a win.
  Margin held(bool with_hits) const {
    const double top = odds_.by_band.back();
    const double none = with_hits ? 1 - odds_.hit_frequency : 0;
    return margin({none, 1 - none - top, top}, [&](const Kind& kind) {
      if (kind.first == kinds_.back().first) return 2;
      return kind.first == 0 && with_hits ? 0 : 1;
    });
  }

  /// Multiplies each chance by a power of its payout, and finds by bisection the power that gives the mean.
  std::optional<Chances> lean(const std::vector<Margin>& margins, double steepest) const {
    constexpr double kTolerance = 1e-10;
    Chances chances;
    const auto excess_at = [&](double power) {
      chances = chances_;
      for (std::size_t i = 0; i < kinds_.size(); ++i)
        chances[i] *= std::pow(1 + static_cast<double>(kinds_[i].first) / odds_.mean_payout, power);
      rake(chances, margins);
      double mean = 0;
      for (std::size_t i = 0; i < kinds_.size(); ++i) mean += chances[i] * static_cast<double>(kinds_[i].first);
      return mean / odds_.mean_payout - 1;
    };
    double power = 0;
    for (int halvings = 1; halvings < 50; ++halvings) {
      const double excess = excess_at(power);
      if (std::abs(excess) < kTolerance) return chances;
      power -= std::copysign(std::ldexp(steepest, -halvings), excess);
    }
    return std::nullopt;
  }

  const Odds& odds_;
  std::vector<Kind> kinds_;  // ascending
  Chances chances_;
};

/// Each weight takes up what rounding has left of the one before it, which pays about as much.
void make_whole(std::vector<Book>& books) {
  std::vector<Book*> by_payout;
  by_payout.reserve(books.size());
  for (Book& book : books) by_payout.push_back(&book);
  std::ranges::stable_sort(by_payout, std::greater(), &Book::payout);
  double owed = 0;
  std::uint64_t total = 0;
  for (Book* book : by_payout) {
    owed += book->chance * kTotalWeight;
    total += book->weight = std::max(1LL, std::llround(owed));
    owed -= static_cast<double>(book->weight);
  }
  std::ranges::max_element(books, {}, &Book::weight)->weight += kTotalWeight - total;
}

/// One unit of weight on a huge payout can show in the RTP. The heaviest book and the heaviest of another payout trade
/// weight to make up for it, which they hardly feel.
void settle(std::vector<Book>& books, double mean_payout) {
  Book& first = *std::ranges::max_element(books, {}, &Book::weight);
  Book& second = *std::ranges::max_element(
      books, {}, [&](const Book& book) { return book.payout == first.payout ? 0 : book.weight; });
  if (first.payout == second.payout) return;
  long double lacking = static_cast<long double>(mean_payout) * kTotalWeight;
  for (const Book& book : books) lacking -= static_cast<long double>(book.weight) * book.payout;
  const auto most = std::floor(static_cast<long double>(second.weight) / 2);
  const std::int64_t moved = std::llround(std::clamp(lacking / (second.payout - first.payout), -most, most));
  first.weight -= moved;
  second.weight += moved;
}

}  // namespace

Odds::Odds(const Game& game, const Payouts& payouts, const Result& figures, Cents largest)
    : mean_payout(figures.rtp.value * payouts.cost()),
      hit_frequency(figures.hit_frequency.value),
      bands(largest),
      by_band(bands.size()) {
  for (const ModeRow& mode : figures.modes) entries.push_back(mode.entry_probability.value);
  std::size_t band = 0;
  for (const DistributionRow& row : figures.distribution.value().rows) {
    band = row.win > 0 ? bands.of(std::max(payouts.of(win_of(game, row)), kStep)) : 0;
    by_band[band] += row.probability;
  }
  // The tail starts where the rows end, which may be well short of the largest payout.
  by_band[band] += figures.distribution->tail;
  if (figures.cap && largest == payouts.cap())
    by_band.back() = std::max(by_band.back(), figures.cap->probability.value);
}

void weigh_books(std::vector<Book>& books, const Odds& odds) {
  std::map<Kind, double> estimates;
  for (Book& book : books) estimates[{book.payout, book.modes}] += book.chance = std::max(book.chance, kLeastChance);
  const std::optional<Chances> chances = odds.mean_payout > 0 ? Scales(estimates, odds).balance() : std::nullopt;
  if (!chances) {
    throw InputError(odds.mean_payout > 0
                         ? fmt::format("no weights give {} the machine's RTP: give more --rounds or a longer --search",
                                       counted(books.size(), "book"))
                         : "the machine pays nothing, so there is no table to make");
  }
  for (std::size_t i = 0; auto& [kind, estimate] : estimates) estimate /= (*chances)[i++];
  for (Book& book : books) book.chance /= estimates.at({book.payout, book.modes});
  make_whole(books);
  settle(books, odds.mean_payout);
}

}  // namespace reelmath::stake
