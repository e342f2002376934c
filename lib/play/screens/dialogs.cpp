#include "play/screens/dialogs.hpp"

#include <algorithm>

#include "play/draw/buttons.hpp"
#include "play/draw/captions.hpp"
#include "support/text.hpp"

namespace reelmath::play {
namespace {

class Dialog : public Screen {
 public:
  /// With `resumes`, P, Space and Escape close it without a choice.
  Dialog(std::string title, std::string text, std::vector<Button> choices, bool resumes, bool has_picker)
      : title_(std::move(title)), text_(std::move(text)), choices_(std::move(choices)), resumes_(resumes) {
    choices_.push_back({'r', "R", "Restart"});
    if (has_picker) choices_.push_back({'o', "O", "Other game"});
    choices_.push_back({'q', "Q", "Quit"});
  }

  void draw(Canvas& canvas) const override {
    const Rect box = canvas.area().centered(64, 7);
    canvas.fill(box, {});
    canvas.border(box, kHeading, Border::kDouble);
    canvas.write_centered(box.line(1), title_, kHeading);
    canvas.write_centered(box.line(3).inset(1, 0), text_);
    draw_buttons(canvas, box.line(5).inset(1, 0), choices_);
  }

  Transition press(int key) override {
    if (resumes_ && (key == 'p' || key == ' ' || key == key::kEscape)) return {.closes = true};
    if (std::ranges::count(choices_, key, &Button::key) == 0) return {};
    if (key == 'r') return {.closes = true, .key_for_next = key::kRestart};
    return {.closes = true, .key_for_next = key == 'o' ? key::kLeave : key};
  }

  bool is_overlay() const override { return true; }

 private:
  std::string title_;
  std::string text_;
  std::vector<Button> choices_;
  bool resumes_;
};

}  // namespace

std::unique_ptr<Screen> pause_dialog(bool has_picker) {
  return std::make_unique<Dialog>("PAUSED", "A restart fills the wallet again.",
                                  std::vector<Button>{{'p', "P", "Resume"}, {'.', ".", "Step"}}, true, has_picker);
}

std::unique_ptr<Screen> game_over_dialog(const Session& session, bool has_picker) {
  const Ledger& ledger = session.ledger();
  return std::make_unique<Dialog>("GAME OVER",
                                  "The credits lasted " + counted(ledger.rounds, "round") + ". The best win was " +
                                      credits_text(ledger.best_win) + ".",
                                  std::vector<Button>(), false, has_picker);
}

}  // namespace reelmath::play
