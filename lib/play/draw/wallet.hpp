#pragma once

#include "play/draw/canvas.hpp"
#include "play/session.hpp"

namespace reelmath::play {

/// The credits, the bet and the win so far, on one line.
void draw_meters(Canvas& canvas, Rect line, const Session& session, Fraction win);

/// The credits as stacks of coins. Those that the player started with fill half the room.
void draw_coin_stacks(Canvas& canvas, Rect room, const Session& session);

/// Coins on their way down through the room. None is in sight when `share` is 0 or 1.
void draw_falling_coins(Canvas& canvas, Rect room, int coins, double share);

}  // namespace reelmath::play
