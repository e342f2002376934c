#pragma once

#include "play/draw/canvas.hpp"
#include "play/session.hpp"
#include "stats/result.hpp"

namespace reelmath::play {

/// How the last animation ran.
struct FrameRate {
  double per_second = 0;
  double seconds_each = 0;  // spent in drawing a frame and sending it
};

/// This play against the long run, which is null while it is being worked out, and the graph of the credits.
void draw_statistics(Canvas& canvas, Rect room, const Session& session, const Result* long_run, FrameRate frames);

}  // namespace reelmath::play
