#include "common/random_machine.hpp"

#include <nlohmann/json.hpp>
#include <pcg_random.hpp>

#include "common/random_logic.hpp"
#include "formats/machine_reader.hpp"
#include "solve/best_play.hpp"

namespace reelmath::testing {
namespace {

using Json = nlohmann::json;

class MachineMaker {
 public:
  MachineMaker(FormatPart part, std::uint64_t seed, bool large)
      : random_(seed * 6 + static_cast<int>(part) * 2 + static_cast<int>(large)),
        boards_(part >= FormatPart::kBoards),
        memory_(part >= FormatPart::kMemory),
        logic_(part == FormatPart::kLogic),
        only_counts_(logic_ && seed % 3 == 0),
        large_(large),
        reels_(large ? between(4, 6) : between(2, memory_ ? 3 : 4)),
        rows_(large ? between(3, 5) : between(1, memory_ || reels_ == 4 ? 2 : 3)),
        tumbles_(boards_ && !only_counts_ && one_in(3)),
        has_lines_(!boards_ || one_in(2)) {
    for (int extra = large && one_in(2) ? between(1, 14) : 0; extra > 0; --extra)
      symbols_.push_back("E" + std::to_string(extra));
  }

  RandomMachine make() {
    file_ = {{"format", 1}, {"name", "Random"}, {"max_coins", 2}};
    for (const Json& name : symbols_) file_["symbols"][name.get<std::string>()] = Json::object();
    file_["symbols"]["A"]["tags"] = file_["symbols"]["B"]["tags"] = Json::array({"high"});
    add_window();
    add_wilds();
    add_rules();
    add_modes();
    if (boards_) add_board_keys();
    if (memory_ && !only_counts_) add_memory();
    if (logic_) add_logic();
    Settings settings{.coins = between(1, 2)};
    if (has_lines_ && one_in(4)) settings.lines = 1;
    if (file_.contains("bets")) settings.bet = "buy";
    RandomMachine made{file_.dump(), settings};
    if (!logic_) return made;
    const bool is_solvable = !large_ && made.has_few_paths() && file_["vars"]["keys"]["lasts"] != "session";
    made.settings.choose = {is_solvable ? any(R"(["best", "worst", "random"])").get<std::string>() : "random"};
    return made;
  }

 private:
  int between(int low, int high) { return low + static_cast<int>(random_(high - low + 1)); }
  bool one_in(int odds) { return between(1, odds) == 1; }
  Json any_of(const Json& options) { return options[between(0, static_cast<int>(options.size()) - 1)]; }
  Json any(const char* options) { return any_of(Json::parse(options)); }
  void maybe(Json& object, const char* key, const char* options, int odds = 3) {
    if (one_in(odds)) object[key] = any(options);
  }
  template <typename Make>
  Json for_each_reel(const Make& make) {
    Json all = Json::array();
    for (int reel = 0; reel < reels_; ++reel) all.push_back(make());
    return all;
  }

  Json strip() {
    Json stops = Json::array();
    const int weights = between(0, 7);
    for (int length = large_ ? any("[20, 70, 140, 600, 2500]").get<int>() : between(4, memory_ ? 5 : 7); length > 0;
         --length) {
      const int weight = weights == 0 ? between(1, 4) : between(1, 900'000);
      stops.push_back(weights < 2 - static_cast<int>(one_in(2)) ? Json::array({any_of(symbols_), weight})
                                                                : any_of(symbols_));
    }
    stops[0] = "X";
    return stops;
  }

  Json reel_list() {
    const bool by_odds = one_in(5) && (large_ || reels_ * rows_ <= (tumbles_ || memory_ ? 4 : 6));
    return for_each_reel([&]() -> Json {
      if (!by_odds) return strip();
      Json odds{{"X", 2}, {"A", 0.5}};
      for (int kinds = large_ ? 8 : 1; kinds > 0; --kinds) odds[any_of(symbols_).get<std::string>()] = between(1, 2);
      return {{"odds", odds}};
    });
  }

  void add_window() {
    file_["rows"] = rows_;
    file_["stop_row"] = between(0, rows_ - 1);
    if (one_in(4)) {
      file_["reel_sets"] = {{{"name", "one"}, {"weight", 3}, {"reels", reel_list()}},
                            {{"name", "two"}, {"weight", 1}, {"reels", reel_list()}}};
    } else {
      file_["reels"] = reel_list();
    }
    file_["lines"] = Json::array();
    for (int line = has_lines_ ? between(1, large_ ? 12 : 4) : 0; line > 0; --line) {
      file_["lines"].push_back(for_each_reel([&] { return between(0, rows_ - 1); }));
    }
    if (!has_lines_ || one_in(4)) file_["bet"] = any("[2, 5, 0.5]");
    if (has_lines_ || !one_in(3)) return;
    file_["rows"] = for_each_reel([&] { return rows_ + between(0, large_ || rows_ == 1 ? 1 : 0) * between(0, 1); });
    uneven_ = true;
  }

  void add_wilds() {
    file_["wilds"] = Json::array();
    if (!one_in(4))
      file_["wilds"].push_back({{"symbol", "W"}, {"except", {"S", "X"}}, {"multiplier", any("[1, 1, 2, 3]")}});
    if (one_in(3))
      file_["wilds"].push_back(
          {{"symbol", "V"}, {"for", "high"}, {"multiplier", any(large_ ? "[1, 2]" : "[1, 2, 1.5]")}});
    maybe(file_, "wild_multipliers", R"(["max", "sum"])", 2);
    maybe(file_, "wilds_alone", "[true]", 4);
    maybe(file_, "precedence", R"(["first"])", 4);
    maybe(file_, "multiplier", R"([2, 0.5, "4/3"])", 5);
  }

  Json pay() {
    if (boards_ && one_in(8)) return any(R"([{"draw": [1, 4, 0]}, {"draw": [2, 7], "weights": [3, 1]}])");
    return any("[1, 2, 3, 5, 8, 20, 0.5, [4, 10]]");
  }

  Json award() {
    if (boards_ && one_in(3)) {
      return any(R"([{"mode": "free", "spins": {"draw": [1, 3]}},
                     {"draw": [{"mode": "free", "spins": 1}, {"mode": "super", "spins": 2}], "weights": [2, 1]}])");
    }
    return {{"mode", any(R"(["free", "free", "free", "super", "base"])")}, {"spins", between(1, 2)}};
  }

  Json rule(const Json& selector) {
    const std::string kind = !boards_ || (has_lines_ && !one_in(4)) ? any(R"(["line", "line", "pattern"])")
                                                                    : any(R"(["ways", "ways", "cluster", "scatter"])");
    Json made{{kind, selector}};
    const bool counts_cells = kind == "cluster" || kind == "scatter";
    const int most = counts_cells ? reels_ * rows_ / 2 + 1 : reels_;
    const int least = std::max(tumbles_ ? 2 : 1,
                               kind == "cluster" ? std::min(most, between(3, 6)) : most - between(0, tumbles_ ? 1 : 2));
    for (int count = least; count <= most; ++count)
      made["pay"][std::to_string(count) + (count == most ? "+" : "")] = pay();
    if (kind == "pattern") {
      made["pattern"] = for_each_reel([&] { return one_in(2) ? selector : any(R"(["*", "high", "C"])"); });
      made["pattern"][0] = selector;
      made["pay"] = pay();
    } else if (one_in(10)) {
      made["award"][std::to_string(most)] = award();
    }
    if (kind == "line") maybe(made, "direction", R"(["right", "both", "adjacent", "any"])", 2);
    if (kind == "ways") maybe(made, "direction", R"(["right", "both"])");
    maybe(made, "fixed", "[true]", 10);
    maybe(made, "unit", R"(["bet", "credit"])", 8);
    return made;
  }

  Json counted(Json made) {
    maybe(made, "count", R"(["reels", "full_reels", "reels_from_left", "full_reels_from_left"])");
    maybe(made, "on_reels", "[[0, 1], [1]]", 6);
    return made;
  }

  void add_rules() {
    for (const Json& symbol : symbols_) {
      if (symbol != "S" && symbol != "X" && !one_in(4)) file_["pays"].push_back(rule(symbol));
    }
    if (one_in(2)) file_["pays"].push_back(rule("high"));
    Json scatter = counted({{"name", "Trigger"}, {"scatter", "S"}, {"pay", {{"2+", pay()}}}});
    scatter["award"][large_ ? "5+" : "2+"] = award();
    if (boards_) maybe(scatter, "after_tumbles", "[true]");
    maybe(scatter, "fixed", "[true]", 4);
    file_["pays"].push_back(scatter);
  }

  void add_modes() {
    Json free{{"multiplier", between(1, 3)}};
    if (one_in(3)) free["reels"] = reel_list();
    if (one_in(4)) free["extra_pays"] = Json::array({rule("C")});
    maybe(free, "retrigger", "[false]", 2);
    file_["modes"] = {{"free", free}, {"super", {{"extends", "free"}, {"multiplier", 5}, {"retrigger", false}}}};
  }

  void add_board_keys() {
    maybe(file_, "multiplier", R"([{"draw": [1, 2.5], "weights": [3, 1]}, {"draw": [0, 1, 2]}])", 5);
    for (int boost = one_in(3) ? between(1, 2) : 0; boost > 0; --boost) {
      Json made = counted({{"of", any(R"(["C", "high", "W"])")}});
      made["multiplier"] = any(R"([{"1": 2, "2+": 3}, {"2+": "3/2"}, {"0": 0}])");
      maybe(made, "scatters", "[false]");
      file_["boosts"].push_back(made);
    }
    if (one_in(4))
      file_["transforms"].push_back(any(R"([{"replace": "C", "with": {"draw": ["A", "W"], "weights": [2, 1]}},
                                                         {"replace": "high", "with": "V", "on_reels": [1]}])"));
    if (one_in(3))
      file_["transforms"].push_back(any(R"([{"expand": "W", "to": "reel", "except": "S"},
        {"expand": "V", "to": [[1, 0], [-1, 1]]}, {"expand": ["W", "A"], "to": [[0, -1]], "on_reels": [1]}])"));
    if (tumbles_) {
      file_["tumble"] = any(R"([{}, {"multipliers": [1, 2, 3]}, {"multipliers": [1, 1.5]}])");
      if (one_in(3) && (large_ || reels_ < 4)) file_["tumble"]["refill"] = for_each_reel([&] { return strip(); });
    }
    maybe(file_, "max_win", "[5, 40, 12.5]", 4);
    maybe(file_, "bets",
          R"([{"buy": {"cost": 10, "mode": "free", "spins": 2}}, {"buy": {"cost": 1.5, "mode": "base"}}])", 5);
  }

  void add_values() {
    file_["values"] = {{"W", any(R"([{"draw": [2, 3]}, 2])")},
                       {"C", any(R"([{"draw": [1, 2.5], "weights": [2, 1]}, {"draw": [0, 4]}])")}};
    if (one_in(3)) file_["wilds"] = {{{"symbol", "W"}, {"except", {"S", "X"}}, {"multiplier", "value"}}};
    if (one_in(3)) file_["boosts"] = {{{"of", "C"}, {"multiplier", "values"}, {"after_tumbles", one_in(2)}}};
    if (one_in(3))
      file_["pays"].push_back(
          {{"name", "Cash"}, {"scatter", "C"}, {"collect", true}, {"pay", {{"2+", 1}}}, {"contribution", 0.01}});
  }

  void add_hold(Json& mode) {
    mode.update(
        Json::parse(R"({"sticky": "C", "reset_spins": 2, "boosts": null, "transforms": null, "multiplier": 1, "pays": [
        {"scatter": "C", "collect": true, "after_feature": true, "pay": {"1+": 1}},
        {"name": "Many", "scatter": "C", "after_feature": true, "pay": {"3+": 7}}]})"));
    mode.erase("extra_pays");
    mode["reels"] = for_each_reel([&] { return Json{{"odds", {{"C", 1}, {"S", 0.25}, {"X", one_in(4) ? 9 : 6}}}}; });
    if (one_in(2))
      mode["pays"].push_back({{"scatter", "S"}, {"pay", {{"1+", 1}}}, {"award", {{"1+", {{"spins", 1}}}}}});
    maybe(mode, "keep_trigger", "[true]", 1 + static_cast<int>(one_in(4)));
  }

  void add_memory() {
    Json& free = file_["modes"]["free"];
    const bool can_hold = !tumbles_ && (large_ || reels_ * rows_ <= 4);
    const int kind = between(0, 4);
    if (kind == 0 || one_in(2)) add_values();
    if (kind == 0 && can_hold) add_hold(free);
    if (kind == 1 && can_hold) free.update({{"sticky", "W"}, {"keep_trigger", one_in(2)}, {"max_spins", 3}});
    if (kind == 2 && !has_lines_)
      file_["rows"] = for_each_reel([&] {
        return Json{{"draw", {rows_, rows_ + static_cast<int>(large_ || rows_ == 1)}}};
      });
    if (kind == 3 && !tumbles_ && !uneven_ && file_.contains("reels")) file_["reels"][1] = {{"same_as", 0}};
    maybe(one_in(4) ? file_ : free, "meter",
          R"([{"max": 3}, {"per": "win", "step": 0.5, "max": 2}, {"of": "C", "start": 0, "max": 2}])", 2);
    maybe(free, "max_spins", "[2, 4]");
    if (one_in(5))
      file_["pays"].push_back({{"name", "Last"}, {"scatter", "B"}, {"after_feature", true}, {"pay", {{"1+", pay()}}}});
  }

  void add_logic() {
    const std::string text = file_.dump();
    const bool holds = text.find("sticky") != std::string::npos || text.find("same_as") != std::string::npos;
    if (!only_counts_ && !holds && one_in(5)) file_["top_reel"] = {{"over", {1}}, {"reel", {"A", "W", "X"}}};
    if (!only_counts_ && one_in(5)) file_["symbols"]["B"]["copies"] = 2;
    add_random_logic(file_, random_, only_counts_);
  }

  pcg32 random_;
  bool boards_;
  bool memory_;
  bool logic_;
  bool only_counts_;
  bool large_;
  int reels_;
  int rows_;
  bool tumbles_;
  bool has_lines_;
  bool uneven_ = false;
  Json symbols_ = {"A", "B", "C", "S", "V", "W", "X"};
  Json file_;
};

}  // namespace

Game RandomMachine::game() const { return playable_game(read_machine(text, "random.json"), settings); }

bool RandomMachine::has_few_paths() const {
  const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
  return !has("tumble\"") && !has("odds") && !has(R"("mode":"base","spins")") && !has("round_win");
}

RandomMachine random_machine(FormatPart part, std::uint64_t seed, bool large) {
  return MachineMaker(part, seed, large).make();
}

}  // namespace reelmath::testing
