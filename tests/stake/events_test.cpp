#include "stake/books/events.hpp"
#include "formats/json/writer.hpp"
#include "formats/machine_reader.hpp"
#include "stake/publishing.hpp"
#include "verify/script.hpp"

namespace reelmath::testing {
namespace {

using Names = std::vector<std::vector<std::string>>;

Names names_in(const Json& reels) {
  Names names;
  for (const Json& reel : reels.items()) {
    names.emplace_back();
    for (const Json& cell : reel.items()) names.back().push_back((cell.is_object() ? *cell.find("name") : cell).text());
  }
  return names;
}

/// Plays a book as web-sdk's clients do.
struct Client {
  explicit Client(const Json& book) {
    for (const Json& event : book.find("events")->items()) {
      const std::string& type = event.find("type")->text();
      if (type == "reveal") show(names_in(*event.find("board")));
      if (type == "tumbleBoard") tumble(event);
      if (type == "setTotalWin" || type == "finalWin") CHECK(number_at(event, "amount") == won);
      if (type != "winInfo") continue;
      for (const Json& win : event.find("wins")->items()) won += number_at(win, "win");
    }
  }

  void tumble(const Json& event) {
    for (const Json& at : event.find("explodingSymbols")->items())
      padded.at(number_at(at, "reel")).at(number_at(at, "row")).clear();
    Names next = names_in(*event.find("newSymbols"));
    for (std::size_t reel = 0; reel < next.size(); ++reel)
      std::ranges::remove_copy(padded[reel], std::back_inserter(next[reel]), "");
    show(next);
  }

  void show(const Names& board) {
    padded = board;
    Names& visible = boards.emplace_back();
    for (const std::vector<std::string>& reel : board) visible.emplace_back(reel.begin() + 1, reel.end() - 1);
  }

  Names padded;
  std::vector<Names> boards;
  std::int64_t won = 0;
};

std::vector<Names> boards_of(const Json& round) {
  std::vector<Names> boards;
  for (const Json& spin : round.find("spins")->items()) {
    for (const Json& board : spin.find("boards")->items()) boards.push_back(names_in(*board.find("cells")));
  }
  return boards;
}

/// The book of a round with these draws, one text for each spin.
std::string book_of(const std::string& machine, const std::vector<std::string>& draws) {
  const Game game(read_machine(machine, "game"));
  verify::RoundScript script;
  for (const std::string& spin : draws) script.spins.push_back(verify::parse_draws(spin).value());
  const stake::Payouts payouts(game, stake::Rounding::kDown);
  JsonWriter json(stake::kBookStyle);
  stake::BookWriter(json, game, payouts, payouts.cap().value_or(100'000)).write(play_script(game, script));
  std::string text = json.finish();
  std::erase(text, '"');
  return text;
}

constexpr const char* kPairs = R"({"format": 1, "name": "Pairs", "bet": 20, "max_win": 3,
  "symbols": {"A": {}, "S": {}, "W": {}, "X": {}}, "reels": [["A", "S", "X"], ["W", "S", "X"]],
  "wilds": [{"symbol": "W", "for": "A", "multiplier": 3}],
  "pays": [{"line": "A", "pay": {"2": 7}}, {"scatter": "S", "award": {"2": {"mode": "free", "spins": 2}}}],
  "modes": {"free": {"multiplier": 2}}})";

}  // namespace

TEST_CASE("a line win has the fields of math-sdk, and takes up the rounding") {
  CHECK(book_of(kPairs, {""}) ==
        "{payoutMultiplier:100,events:["
        "{index:0,type:reveal,board:[[{name:X},{name:A},{name:S,scatter:true}],"
        "[{name:X},{name:W,wild:true},{name:S,scatter:true}]],paddingPositions:[0,0],gameType:basegame,anticipation:[0,"
        "0]},"
        "{index:1,type:winInfo,totalWin:100,wins:[{symbol:A,kind:2,win:100,positions:[{reel:0,row:1},{reel:1,row:1}],"
        "meta:{winWithoutMult:35,globalMult:1,lineIndex:1,multiplier:3,lineMultiplier:3},rule:A}]},"
        "{index:2,type:setWin,amount:100,winLevel:3},{index:3,type:setTotalWin,amount:100},"
        "{index:4,type:finalWin,amount:100}],criteria:basegame,baseGameWins:1,freeGameWins:0}\n");
}

TEST_CASE("free spins are counted, retriggered, and ended by the cap") {
  const std::string scatters = "stop=1 stop.0.1=1";
  const std::string book = book_of(kPairs, {scatters, scatters, "", "", ""});
  std::size_t at = 0;
  for (const std::string part :
       {"paddingPositions:[1,1],gameType:basegame,anticipation:[0,1]}", "setTotalWin,amount:0}",
        "freeSpinTrigger,totalFs:2,positions:[{reel:0,row:1},{reel:1,row:1}]", "updateFreeSpin,amount:0,total:2}",
        "gameType:freegame", "updateGlobalMult,globalMult:2}", "freeSpinRetrigger,totalFs:4,",
        "updateFreeSpin,amount:1,total:4}", "setWin,amount:210,winLevel:4}", "winInfo,totalWin:90,",
        "wincap,amount:300}", "setTotalWin,amount:300},{index:18,type:freeSpinEnd,amount:300,winLevel:10}",
        "{index:19,type:finalWin,amount:300}]", "criteria:wincap,baseGameWins:0,freeGameWins:3}"}) {
    at = book.find(part, at);
    REQUIRE_MESSAGE(at != std::string::npos, part, " in ", book);
  }
}

TEST_CASE("a client that follows a book sees the boards of its replay, and wins its payout") {
  // The cap is low, so that none must be constructed.
  for (const std::string name : {"top-reel", "bombs", "walking-wilds"}) {
    INFO(name);
    const std::string machine =
        patched(read_file(source_path("machines/" + name + ".json")), R"({"max_win": 60, "bets": null})");
    const Publication published(machine, "--rounds 60 --search 10k --rounding down");
    const std::vector<Json> books = published.books();
    REQUIRE(books.size() == 60);
    for (std::size_t i = 0; i < books.size(); ++i) {
      const Client client(books[i]);
      CHECK(client.won == number_at(books[i], "payoutMultiplier"));
      if (i % 6 != 5) continue;
      std::vector<Names> boards = boards_of(published.replay(books[i]));
      if (client.won == 6000) boards.resize(client.boards.size());
      CHECK(client.boards == boards);
    }
  }
}

}  // namespace reelmath::testing
