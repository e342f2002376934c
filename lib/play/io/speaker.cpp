#include "play/io/speaker.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <numbers>

#include "support/text.hpp"

namespace reelmath::play {
namespace {

constexpr int kSampleRate = 16000;
constexpr std::size_t kMostAtOnce = 4;
/// Each reads a WAV file from its standard input.
constexpr std::array<std::string_view, 4> kPlayers{"paplay", "pw-play -", "aplay -q", "play -q -t wav -"};

struct Tune {
  std::vector<double> hertz;
  double seconds_each;
};

Tune tune_of(Cue cue) {
  if (cue == Cue::kSpin) return {{196, 247, 294}, 0.04};
  if (cue == Cue::kStop) return {{131}, 0.06};
  return {{523, 659, 784, 1047}, 0.1};
}

std::string little_endian(std::uint32_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i) & 0xffU);
  return text;
}

std::optional<pid_t> start_player(std::string_view command, const std::string& wav) {
  // A cue fits in a pipe's buffer, so it is written whole before the player starts.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) return std::nullopt;
  const bool written = write(ends[1], wav.data(), wav.size()) == std::ssize(wav);
  close(ends[1]);

  std::vector<std::string> words = split(command, ' ');
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  for (const int output : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, output, "/dev/null", O_WRONLY, 0);
  pid_t process = 0;
  const bool started =
      written && posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  return started ? std::optional(process) : std::nullopt;
}

}  // namespace

std::string synthesize(Cue cue) {
  const Tune tune = tune_of(cue);
  const int length = static_cast<int>(tune.seconds_each * kSampleRate);
  std::string samples;
  for (const double hertz : tune.hertz) {
    for (int i = 0; i < length; ++i) {
      const double loudness = 9000.0 * (length - i) / length;
      samples += little_endian(std::lround(loudness * std::sin(2 * std::numbers::pi * hertz * i / kSampleRate)), 2);
    }
  }
  // Plain samples, one channel, 16 bits.
  const std::string format = little_endian(1, 2) + little_endian(1, 2) + little_endian(kSampleRate, 4) +
                             little_endian(2 * kSampleRate, 4) + little_endian(2, 2) + little_endian(16, 2);
  const auto chunk = [](const std::string& name, const std::string& body) {
    return name + little_endian(body.size(), 4) + body;
  };
  return chunk("RIFF", "WAVE" + chunk("fmt ", format) + chunk("data", samples));
}

Speaker::~Speaker() {
  for (const Playing& playing : playing_) {
    kill(playing.process, SIGKILL);
    waitpid(playing.process, nullptr, 0);
  }
}

bool Speaker::play(Cue cue) {
  collect_finished();
  if (playing_.size() >= kMostAtOnce) return true;
  for (; player_ < kPlayers.size(); ++player_) {
    if (const std::optional<pid_t> process = start_player(kPlayers[player_], synthesize(cue))) {
      playing_.push_back({*process, player_});
      return true;
    }
  }
  return false;
}

/// A player that has failed, as it does without a sound device, is not tried again.
void Speaker::collect_finished() {
  std::erase_if(playing_, [this](const Playing& playing) {
    int status = 0;
    if (waitpid(playing.process, &status, WNOHANG) == 0) return false;
    if (status != 0) player_ = std::max(player_, playing.player + 1);
    return true;
  });
}

}  // namespace reelmath::play
