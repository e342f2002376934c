#include "stake/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "simulate/streams.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace reelmath::stake {
namespace {

constexpr int kAllRounds = static_cast<int>(kBlockRounds);

/// As many rounds as take 100 million spins on the kernels.
std::uint64_t usual_rounds(const Game& game, Simulator& simulator) {
  constexpr double kSpins = 1e8;
  constexpr double kCostOfPlainSpin = 30;
  double work = 0;
  simulator.look_at(0, 0, kAllRounds, [&](const BlockOutcome& block) {
    for (const ModeId mode : game.modes().ids())
      work += static_cast<double>(block.modes[mode].spins) * (simulator.plays_plainly(mode) ? kCostOfPlainSpin : 1);
  });
  // Two digits, so that it is easy to give to `analyze`.
  std::uint64_t unit = 1;
  const auto rounds = static_cast<std::uint64_t>(kSpins * kBlockRounds / work);
  while (rounds / unit >= 100) unit *= 10;
  return std::max<std::uint64_t>(rounds / unit * unit, 1);
}

/// The run opens by keeping every round, as neighbours are cheap to play again. After that, each band takes a few more.
class Search {
 public:
  Search(const Game& game, const Payouts& payouts, Simulator& simulator, const Options& options)
      : game_(game),
        payouts_(payouts),
        simulator_(simulator),
        books_(options.books),
        found_{.rounds = options.search ? *options.search : usual_rounds(game, simulator),
               .bands = Bands(payouts.cap())},
        late_(found_.bands.size()) {
    found_.by_band.resize(found_.bands.size());
    found_.by_feature.resize(game.modes().size());
    found_.was_won.resize(game.prizes().size());
  }

  Findings run(const RunControl& control) {
    while (goes_on()) {
      control.report({"searching", static_cast<double>(played()), static_cast<double>(found_.rounds)});
      const std::vector<char> wanted = wanted_wins();
      std::vector<Block> blocks(next_blocks(control.threads));
      run_tasks(blocks.size(), control.threads, [&](int worker, std::uint64_t offset) {
        blocks[offset] = play(worker, blocks_ + offset, wanted);
        return !control.stop_requested();
      });
      if (control.stop_requested()) throw Interrupted();
      for (const Block& block : blocks) {
        if (goes_on()) take(block);
      }
    }
    return std::move(found_);
  }

 private:
  struct Block {
    std::vector<Sighting> wanted;
    Indexed<ModeId, std::vector<Sighting>> entries;  // the rounds that enter each mode
    std::vector<PrizeCount> prizes;
  };

  std::uint64_t played() const { return blocks_ * kBlockRounds; }
  /// Until it has more winning rounds than books, or it is plain that few rounds win.
  bool is_opening() const { return 2 * opening_wins_ < 3 * books_ && played() < 15 * books_; }
  bool goes_on() const { return is_opening() || played() < found_.rounds; }

  std::uint64_t next_blocks(std::uint64_t threads) const {
    if (is_opening()) return threads;
    return std::min({(found_.rounds - played() - 1) / kBlockRounds + 1, std::max(threads, blocks_), 256 * threads});
  }

  /// To reach a late round again takes half a block. With this many, they all cost about as much as the search.
  /// Rounds without a win are mostly plentiful from the opening, but not in a bought feature.
  bool takes_late(std::size_t band) const {
    constexpr std::uint64_t kFewest = 20;
    if (band == 0) return found_.by_band[0].size() < std::min(kFewest, books_);
    return late_[band] < std::max(kFewest, found_.rounds / kBlockRounds / 16);
  }

  /// By ticks. Wins past its end are all wanted.
  std::vector<char> wanted_wins() const {
    constexpr std::int64_t kMostTicks = 1 << 20;
    std::vector<char> wanted(is_opening() ? 0 : std::min(found_.best.win.ticks(), kMostTicks));
    const auto place = [&](std::size_t band) {
      if (band == found_.bands.size()) return wanted.end();
      return wanted.begin() + std::min(payouts_.least_paying(found_.bands.start(band)).ticks(), std::ssize(wanted));
    };
    for (std::size_t band = 0; band < found_.bands.size(); ++band) {
      if (takes_late(band)) std::fill(place(band), place(band + 1), 1);
    }
    return wanted;
  }

  Block play(int worker, std::uint64_t index, const std::vector<char>& wanted) const {
    Block block;
    simulator_.look_at(worker, index, kAllRounds, [&](const BlockOutcome& outcome) {
      const std::int64_t listed = std::ssize(wanted);
      const char* const is_wanted = wanted.data();
      for (std::uint64_t round = index * kBlockRounds; const std::int64_t win : outcome.wins) {
        if (win >= listed || is_wanted[win] != 0) block.wanted.push_back({round, Credits(win)});
        ++round;
      }
      for (const ModeCount& mode : outcome.modes) {
        std::vector<int> rounds = mode.rounds;
        std::ranges::sort(rounds);
        std::vector<Sighting>& entries = block.entries.emplace_back();
        for (const int round : rounds) entries.push_back({index * kBlockRounds + round, Credits(outcome.wins[round])});
      }
      block.prizes.assign(outcome.prizes.begin(), outcome.prizes.end());
    });
    return block;
  }

  void take(const Block& block) {
    const bool opens = is_opening();
    for (const Sighting& sighting : block.wanted) take(sighting, opens);
    for (const ModeId mode : game_.modes().ids()) {
      if (mode != game_.start().mode) take_entries(mode, block.entries[mode]);
    }
    for (const PrizeId prize : game_.prizes().ids()) {
      if (block.prizes[prize.value()].hits > 0) found_.was_won[prize] = true;
    }
    ++blocks_;
    if (opens) found_.rounds = std::max(found_.rounds, played());
  }

  void take(const Sighting& sighting, bool opens) {
    if (payouts_.is_refused(sighting.win) && opens) payouts_.refuse(sighting.win, name_of(sighting));
    if (payouts_.vanishes(sighting.win)) return;
    if (sighting.win > found_.best.win) found_.best = sighting;
    const std::size_t band = found_.bands.of(payouts_.of(sighting.win));
    if (opens) {
      opening_wins_ += band > 0 ? 1 : 0;
    } else if (takes_late(band)) {
      ++late_[band];
    } else {
      return;
    }
    if (found_.by_band[band].size() < books_) found_.by_band[band].push_back(sighting);
  }

  void take_entries(ModeId mode, const std::vector<Sighting>& entries) {
    std::vector<Sighting>& kept = found_.by_feature[mode];
    for (const Sighting& sighting : entries) {
      if (kept.size() < kRoundsOfFeature && !payouts_.vanishes(sighting.win)) kept.push_back(sighting);
    }
  }

  const Game& game_;
  const Payouts& payouts_;
  Simulator& simulator_;
  std::uint64_t books_;
  Findings found_;
  std::vector<std::uint64_t> late_;  // the rounds that each band has taken since the opening
  std::uint64_t blocks_ = 0;
  std::uint64_t opening_wins_ = 0;
};

}  // namespace

std::string name_of(const Sighting& sighting) { return fmt::format("round {}", sighting.round); }

void Findings::end_at(Credits most) {
  const auto is_above = [&](const Sighting& sighting) { return sighting.win > most; };
  ceiling = most;
  best = {};
  for (std::vector<Sighting>& entries : by_feature) std::erase_if(entries, is_above);
  for (std::vector<Sighting>& band : by_band) {
    std::erase_if(band, is_above);
    for (const Sighting& sighting : band) best = sighting.win > best.win ? sighting : best;
  }
}

Findings search_rounds(const Game& game, const Payouts& payouts, Simulator& simulator, const Options& options,
                       const RunControl& control) {
  return Search(game, payouts, simulator, options).run(control);
}

}  // namespace reelmath::stake
