#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace reelmath::play {

enum class Cue { kSpin, kStop, kWin };

/// The cue as a WAV file.
std::string synthesize(Cue cue);

/// Plays cues through the first of the system's players that works.
class Speaker {
 public:
  Speaker() = default;
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Starts the cue without waiting for it. False where no player works.
  bool play(Cue cue);

 private:
  struct Playing {
    pid_t process;
    std::size_t player;
  };
  void collect_finished();

  std::size_t player_ = 0;
  std::vector<Playing> playing_;
};

}  // namespace reelmath::play
