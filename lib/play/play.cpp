#include "play/play.hpp"

#include <chrono>

#include "play/io/recorder.hpp"
#include "play/io/terminal.hpp"
#include "play/screens/game_screen.hpp"
#include "play/screens/picker.hpp"
#include "play/screens/stack.hpp"
#include "support/errors.hpp"

namespace reelmath::play {
namespace {

/// The loop that gives the screens their keys and time, and sends on their frames and sounds.
class Player {
 public:
  Player(Shared& shared, std::optional<Recorder>& recorder) : shared_(shared), recorder_(recorder) {}

  /// Takes the screens, so that their threads end while signals are still held back.
  void run(ScreenStack screens) {
    double due = 0;
    screens.advance(0);
    while (screens.is_open()) {
      const double frame_start = now();
      show_frame(screens);
      const std::optional<double> interval = screens.frame_interval();
      const double drawing = now() - frame_start;
      // Frames keep to a steady beat, which a key does not move and a slow frame does not crowd.
      if (interval && due <= now()) due = std::max(due + *interval, frame_start + *interval / 2);
      const std::vector<int> keys =
          terminal_.wait_for_keys(interval ? std::optional(std::min(due - now(), *interval)) : std::nullopt);
      // After a sleep or a stop, the game goes on from where it was.
      const double elapsed = interval ? std::min(now() - frame_start, 0.25) : 0;
      if (interval == kFrameSeconds) measure_frame(elapsed, drawing);
      screens.advance(elapsed);
      for (const int key : keys) screens.press(key);
      if (!keys.empty()) screens.advance(0);
    }
  }

 private:
  using Clock = std::chrono::steady_clock;
  double now() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void show_frame(ScreenStack& screens) {
    Canvas frame(terminal_.size(), terminal_.look());
    screens.draw(frame);
    const std::string output = terminal_.show(std::move(frame));
    if (recorder_) recorder_->add(now(), terminal_.size(), output);
    for (const Cue cue : shared_.cues) {
      if (!speaker_.play(cue) && cue == Cue::kWin) terminal_.ring_bell();
    }
    shared_.cues.clear();
  }

  void measure_frame(double elapsed, double drawing) {
    ++frames_;
    elapsed_ += elapsed;
    drawing_ += drawing;
    if (elapsed_ < 0.5) return;
    shared_.frames = {frames_ / elapsed_, drawing_ / frames_};
    frames_ = elapsed_ = drawing_ = 0;
  }

  Shared& shared_;
  std::optional<Recorder>& recorder_;
  Terminal terminal_;
  Speaker speaker_;
  Clock::time_point start_ = Clock::now();
  double frames_ = 0;
  double elapsed_ = 0;
  double drawing_ = 0;
};

std::unique_ptr<Screen> first_screen(std::vector<Machine> machines, const Options& options, Shared& shared) {
  if (options.picker) return picker_screen(std::move(machines), options, shared);
  shared.session = std::make_shared<Session>(std::move(machines.front()), options.session);
  return std::make_unique<GameScreen>(shared, options.rounds, false);
}

}  // namespace

std::shared_ptr<const Session> play_on_terminal(std::vector<Machine> machines, const Options& options) {
  Shared shared{.sound = options.sound};
  ScreenStack screens(first_screen(std::move(machines), options, shared));
  std::optional<Recorder> recorder;
  if (options.record) recorder.emplace(*options.record);
  try {
    Player(shared, recorder).run(std::move(screens));
  } catch (const Interrupted&) {
    if (recorder) recorder->finish();
    throw;
  }
  if (recorder) recorder->finish();
  if (shared.session) shared.session->settle();
  return shared.session;
}

}  // namespace reelmath::play
