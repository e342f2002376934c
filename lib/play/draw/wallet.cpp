#include "play/draw/wallet.hpp"

#include <cmath>

#include "play/draw/captions.hpp"
#include "support/text.hpp"

namespace reelmath::play {
namespace {

std::string bet_text(const Game& game) {
  const Settings& settings = game.settings();
  std::vector<std::string> parts;
  if (settings.bet) parts.push_back(*settings.bet);
  if (!game.machine().base().lines.empty() && *settings.lines > 1) parts.push_back(counted(*settings.lines, "line"));
  if (game.machine().max_coins > 1) parts.push_back(counted(settings.coins, "coin"));
  return credits_text(game.cost()) + (parts.empty() ? "" : " (" + joined(parts) + ")");
}

/// Spreads the numbers 0, 1, 2... evenly over the range from 0 to 1, by an irrational step.
double scattered(int number, double step) { return std::fmod((number + 1) * step, 1.0); }

}  // namespace

void draw_meters(Canvas& canvas, Rect line, const Session& session, Fraction win) {
  const std::vector<std::pair<std::string, std::string>> meters{
      {"CREDITS ", pad_right(credits_text(session.credits()), 9)},
      {"  BET ", pad_right(bet_text(session.game()), 9)},
      {"    WIN ", pad_right(credits_text(win), 7)}};
  int width = 0;
  for (const auto& [name, value] : meters) width += display_width(name + value);
  Rect place = line.centered(std::min(width, line.width), 1);
  for (const auto& [name, value] : meters) {
    place.x = canvas.write(place, name, kQuiet);
    place.x = canvas.write(place, value, kHeading);
  }
}

void draw_coin_stacks(Canvas& canvas, Rect room, const Session& session) {
  const int stack_width = room.width >= 14 ? 4 : 2;
  const int stacks = std::min(3, (room.width + 1) / (stack_width + 1));
  const double share = session.credits().to_double() / session.starting_credits().to_double() / 2;
  const int coins = static_cast<int>(std::ceil(std::min(share, 1.0) * stacks * room.height));
  const int left = room.centered(stacks * (stack_width + 1) - 1, 1).x;
  for (int coin = 0; coin < coins; ++coin) {
    const int level = coin / stacks;
    canvas.fill({left + coin % stacks * (stack_width + 1), room.bottom() - 1 - level, stack_width, 1},
                {.ink = level % 2 == 0 ? color::kGold : color::kBrass}, U'▆');
  }
}

void draw_falling_coins(Canvas& canvas, Rect room, int coins, double share) {
  for (int coin = 0; coin < coins; ++coin) {
    const double fallen = 2 * share - scattered(coin, 0.7548776662);
    if (fallen <= 0 || fallen >= 1) continue;
    const Point point{room.x + static_cast<int>(scattered(coin, 0.5698402910) * room.width),
                      room.y + static_cast<int>(fallen * fallen * room.height)};
    canvas.put(point, U'●', {color::kGold, canvas.at(point).style.paper, true});
  }
}

}  // namespace reelmath::play
