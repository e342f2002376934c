#include "simulate/streams.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <pcg_random.hpp>

#include "common/games.hpp"

namespace reelmath {
namespace {

struct OpenGenerator : pcg64_once_insecure {
  using pcg64_once_insecure::pcg64_once_insecure;
  PcgState raw() const { return {state_, increment()}; }
};

/// The share of picks that take the first option.
double share_of_first(const Weights& weights, int picks) {
  const ModeStream stream(1, 0, kBaseMode);
  int first = 0;
  for (SpinNumber spin_number = 0; spin_number < picks; ++spin_number)
    first += static_cast<int>(stream.pick(weights, {DrawName::Kind::kStop}, spin_number) == 0);
  return static_cast<double>(first) / picks;
}

}  // namespace

TEST_CASE("each instruction set draws pcg-cpp's own output, and rejects just the biased tickets") {
  constexpr std::uint16_t kTotal = 13'000;
  for (const LaneOps* ops : available_lane_ops()) {
    CAPTURE(ops->name);
    OpenGenerator generator(42, 54);
    IndexPlane tickets;
    IndexPlane rejected;
    const int rejections = ops->draw_tickets(generator.raw(), kTotal, kLanes, tickets, rejected);
    std::vector<std::uint16_t> biased;
    std::uint64_t word = 0;
    for (std::uint16_t lane = 0; lane < kLanes; ++lane) {
      word = lane % 4 == 0 ? generator() : word >> 16;
      const std::uint64_t product = (word & 0xFFFF) * kTotal;
      REQUIRE(tickets[lane] == product >> 16);
      if ((product & 0xFFFF) < 65'536 % kTotal) biased.push_back(lane);
    }
    CHECK_FALSE(biased.empty());
    CHECK(std::vector(rejected.begin(), rejected.begin() + rejections) == biased);
  }
}

TEST_CASE("a seed keeps giving the same draws") {
  // Worked out from the formulas in docs/methods.md by a separate program.
  const ModeStream stream(7, 3, ModeId(1));
  const auto ticket = [&](DrawName::Kind kind, SpinNumber spin_number, std::size_t total) {
    return stream.pick(Weights::equal(total), {.kind = kind, .item = 2}, spin_number);
  };
  CHECK(ticket(DrawName::Kind::kStop, 0, 1000) == 746);
  CHECK(ticket(DrawName::Kind::kStop, 1, 1000) == 410);
  CHECK(ticket(DrawName::Kind::kStop, 5, 1000) == 321);
  CHECK(ticket(DrawName::Kind::kStop, 1030, 1000) == 237);
  CHECK(ticket(DrawName::Kind::kStop, 9, 20'000) == 18'919);
  CHECK(ticket(DrawName::Kind::kPay, 4, 1000) == 277);
}

TEST_CASE("a seed keeps giving the same draws to a spin with a key") {
  // Worked out from the formulas in docs/methods.md by a separate program.
  using enum DrawName::Kind;
  const Game game = testing::game_of(R"json("bet": 1, "reels": [], "on_board": "pay('One', 1)")json");
  BlockChance chance(game, 7, 3);
  chance.begin_round(5, 2);
  chance.begin_spin(kBaseMode);
  CHECK(chance.pick_below(1000, {kStop}) == 424);
  CHECK(chance.pick_below(1000, {.kind = kStop, .item = 5}) == 673);
  CHECK(chance.pick_below(1000, {.kind = kCell, .evaluation = 2, .place = 18}) == 520);
  CHECK(chance.pick_below(1'000'000'000, {.kind = kStop, .item = 1}) == 910390195);
  CHECK(chance.pick_below(1000, {.kind = kLogic, .place = 3}) == 815);
}

TEST_CASE("stops are drawn without modulo bias") {
  // 65,536 is 4.5 times this total, so 16 bits without rejection would give every other ticket 5 of 9 picks.
  constexpr std::uint64_t kTotal = 14'564;
  const ModeStream stream(1, 0, kBaseMode);
  const Weights weights = Weights::equal(kTotal);
  constexpr int kPicks = 60'000;
  int favoured = 0;
  int favoured_tickets = 0;
  const auto is_favoured = [](std::uint64_t ticket) {
    return ((ticket + 1) * 65'536 + kTotal - 1) / kTotal - (ticket * 65'536 + kTotal - 1) / kTotal == 5;
  };
  for (std::uint64_t ticket = 0; ticket < kTotal; ++ticket) favoured_tickets += static_cast<int>(is_favoured(ticket));
  for (SpinNumber spin_number = 0; spin_number < kPicks; ++spin_number)
    favoured += static_cast<int>(is_favoured(stream.pick(weights, {DrawName::Kind::kStop}, spin_number)));
  CHECK(std::abs(double(favoured) / kPicks - double(favoured_tickets) / kTotal) < 0.01);

  // 2^64 modulo this total is a third of it, so a remainder would give the first third 6/16 of the picks.
  constexpr std::uint64_t kThird = std::uint64_t{1} << 60;
  CHECK(std::abs(share_of_first(Weights({kThird, 2 * kThird}), kPicks) - 1.0 / 3) < 0.01);
}

}  // namespace reelmath
