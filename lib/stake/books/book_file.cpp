#include "stake/books/book_file.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "simulate/replay.hpp"
#include "stake/books/events.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "verify/views/spin_log.hpp"

namespace reelmath::stake {
namespace {

class Compressor {
 public:
  explicit Compressor(OutputFile& file) : file_(file) {
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  }

  void write(std::string_view bytes, bool last) {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    for (bool done = false; !done;) {
      ZSTD_outBuffer out{buffer_.data(), buffer_.size(), 0};
      const std::size_t left = ZSTD_compressStream2(context_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(left) != 0)
        throw WriteError(fmt::format("cannot compress the books: {}", ZSTD_getErrorName(left)));
      file_.write({buffer_.data(), out.pos});
      done = last ? left == 0 : in.pos == in.size;
    }
  }

 private:
  OutputFile& file_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::vector<char> buffer_ = std::vector<char>(ZSTD_CStreamOutSize());
};

/// Some books in a row, as text.
class Chapter {
 public:
  Chapter(const BookSource& source, const Selection& selection, int worker, StopCheck stop)
      : source_(source),
        selection_(selection),
        worker_(worker),
        replay_(source.game, source.seed, 0, stop),
        writer_(json_, source.game, source.payouts, selection.largest) {}

  Book add(std::size_t place) {
    const bool is_picked = place < selection_.picks.size();
    const std::size_t made = place - selection_.picks.size();
    const Round round = is_picked ? play(selection_.picks[place].sighting.round)
                                  : play_script(source_.game, selection_.constructed[made].script);
    if (is_picked && round.uncapped_win != selection_.picks[place].sighting.win)
      throw std::logic_error("the kernels and the plain evaluator differ on " +
                             name_of(selection_.picks[place].sighting));
    json_.field("id", place + 1);
    writer_.write(round);
    json_.key("replay").object([&] {
      is_picked ? write_seed(selection_.picks[place].sighting) : write_log(made);
      if (!source_.game.settings().set.empty()) json_.key("set").array(source_.game.settings().set);
    });
    json_.end_line();
    Book book{.payout = source_.payouts.of(round.win),
              .chance = is_picked ? selection_.picks[place].chance : selection_.constructed[made].chance};
    for (const Spin& spin : round.spins) book.modes.insert(spin.mode);
    return book;
  }

  std::string take() { return json_.take(); }

 private:
  Round play(std::uint64_t round) {
    replay_.go_to(round, source_.simulator, worker_);
    return replay_.next();
  }

  /// Each key is a flag of `spin`.
  void write_seed(const Sighting& sighting) {
    const Machine& machine = source_.game.machine();
    const Settings& settings = source_.game.settings();
    json_.field("seed", source_.seed);
    json_.field("round", sighting.round);
    if (settings.bet) json_.field("bet", settings.bet);
    if (machine.variant) json_.field("variant", machine.variant);
    if (!machine.line_choices.empty() && settings.lines != machine.line_choices.back())
      json_.field("lines", settings.lines);
    if (settings.coins > 1) json_.field("coins", settings.coins);
  }

  void write_log(std::size_t place) {
    json_.field("log", source_.log_name);
    json_.field("round", place + 1);
  }

  const BookSource& source_;
  const Selection& selection_;
  int worker_;
  Replay replay_;
  JsonWriter json_{kBookStyle};
  BookWriter writer_;
};

}  // namespace

std::vector<Book> write_books(OutputFile& file, const BookSource& source, const Selection& selection,
                              const RunControl& control) {
  constexpr std::size_t kBooksInChapter = 256;
  constexpr std::size_t kChaptersAtOnce = 16;
  std::vector<Book> books(selection.picks.size() + selection.constructed.size());
  Compressor compressor(file);
  for (std::size_t first = 0; first < books.size(); first += kChaptersAtOnce * kBooksInChapter) {
    control.report({"writing", static_cast<double>(first), static_cast<double>(books.size())});
    std::vector<std::string> texts(std::min(kChaptersAtOnce, (books.size() - first - 1) / kBooksInChapter + 1));
    run_tasks(texts.size(), control.threads, [&](int worker, std::uint64_t index) {
      Chapter chapter(source, selection, worker, StopCheck(control.stop));
      const std::size_t start = first + index * kBooksInChapter;
      for (std::size_t place = start; place < std::min(start + kBooksInChapter, books.size()); ++place) {
        if (control.stop_requested()) throw Interrupted();
        books[place] = chapter.add(place);
      }
      texts[index] = chapter.take();
      return true;
    });
    for (const std::string& text : texts) compressor.write(text, false);
  }
  compressor.write({}, true);
  return books;
}

std::string constructed_log(const Game& game, const Selection& selection) {
  const report::SpinLog log(game, true, true);
  std::string text;
  for (std::uint64_t number = 1; const Constructed& round : selection.constructed)
    text += log.lines_of(game, play_script(game, round.script), round.script.spins, number++, round.name);
  return text;
}

}  // namespace reelmath::stake
