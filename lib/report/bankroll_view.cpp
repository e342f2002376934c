#include "report/bankroll_view.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "report/result_json.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace reelmath::report {
namespace {

using tune::Bankroll;
using tune::Outlook;

constexpr std::array<int, 5> kRoundPercentiles{5, 25, 50, 75, 95};
constexpr std::array<std::uint64_t, 5> kStreakLengths{5, 10, 20, 50, 100};
constexpr std::uint64_t kSurvivalPoints = 100;

/// A share of the sessions, with its error if they were simulated.
Figure session_share(const Outlook& outlook, double share) {
  if (!outlook.sessions) return {share};
  return {share, std::sqrt(share * (1 - share) / static_cast<double>(*outlook.sessions - 1))};
}

/// A function of a figure, with the error carried through it.
Figure derived(const Figure& figure, const auto& function) {
  const double value = function(figure.value);
  if (!figure.std_error) return {value};
  return {value, std::abs(function(std::min(1.0, figure.value + *figure.std_error)) - value)};
}

Figure streak_chance(const Bankroll& game, std::uint64_t length, std::uint64_t rounds) {
  return derived(game.result.hit_frequency,
                 [&](double hits) { return tune::losing_streak_probability(hits, length, rounds); });
}

Figure mean_streak(const Bankroll& game) {
  return derived(game.result.hit_frequency, [](double hits) { return 1 / hits; });
}

/// Builds a table with a column for each game.
struct GameColumns {
  explicit GameColumns(const std::vector<Bankroll>& all) : games(all) {
    if (games.size() == 1) return;
    table.header.emplace_back();
    for (const Bankroll& game : games) table.header.push_back(game.label);
  }
  void row(const std::string& label, const auto& value_of) {
    std::vector<Value>& cells = table.rows.emplace_back(1, Value(label));
    for (const Bankroll& game : games) cells.push_back(value_of(game));
    const bool all_carry_state =
        std::ranges::all_of(games, [](const Bankroll& game) { return game.game.has_sessions(); });
    if (all_carry_state && cells.back().text.empty()) table.rows.pop_back();
  }

  const std::vector<Bankroll>& games;
  Table table;
};

Section sessions_section(const tune::Session& session, const std::vector<Bankroll>& games, std::uint64_t seed) {
  GameColumns columns(games);
  columns.row("Cost of a round", [](const Bankroll& game) { return amount(game.result.cost); });
  columns.row("RTP", [](const Bankroll& game) { return percent(game.result.rtp); });
  columns.row("Chance of ruin", [](const Bankroll& game) { return percent(game.outlook.ruin, 2).in(Tone::kStrong); });
  if (session.goal)
    columns.row("Chance of the goal", [](const Bankroll& game) { return percent(game.outlook.goal_reached, 2); });
  columns.row("Chance of ending ahead", [](const Bankroll& game) { return percent(game.outlook.ahead, 2); });
  columns.row("Mean final credits", [](const Bankroll& game) { return fixed(game.outlook.mean_credits, 2); });
  columns.row("Mean rounds played", [](const Bankroll& game) { return fixed(game.outlook.mean_rounds, 1); });
  for (const int percentile : kRoundPercentiles) {
    columns.row(fmt::format("{}% end within", percentile),
                [&](const Bankroll& game) { return whole(game.outlook.rounds_percentile(percentile / 100.0)); });
  }
  Section section{"Sessions"};
  section.add(columns.table);
  CurveChart chart{"The chance of still playing"};
  for (const Bankroll& game : games) chart.curves.push_back({game.label, game.outlook.survival});
  section.blocks.emplace_back(std::move(chart));
  for (const Bankroll& game : games) {
    const auto sessions = game.outlook.sessions;
    section.note(fmt::format(
        "{} ({}): {}.", game.label, describe_settings(game.result.settings, {}),
        sessions ? fmt::format("simulated, {}, seed {}, with 95% intervals", counted(*sessions, "session"), seed)
                 : "exact"));
  }
  return section;
}

Section final_credits_section(const std::vector<Bankroll>& games) {
  Section section{"Final credits"};
  for (const Bankroll& game : games) {
    const Outlook& outlook = game.outlook;
    BarChart chart{game.label};
    for (int band = 0; band <= Outlook::kBands; ++band) {
      const std::string from = amount(band * outlook.band_width).text;
      const double share = outlook.final_credits.at(band);
      chart.bars.push_back(
          {band == Outlook::kBands ? from + " or more"
                                   : from + " to under " + amount((band + 1) * outlook.band_width).text,
           share, describe_value(percent(session_share(outlook, share), 2)), static_cast<int>(section.blocks.size())});
    }
    section.blocks.emplace_back(std::move(chart));
  }
  return section;
}

Section dry_spells_section(const tune::Session& session, const std::vector<Bankroll>& games) {
  GameColumns columns(games);
  columns.row("Wins below the bet",
              [](const Bankroll& game) { return percent(tune::small_win_share(game.result), 2); });
  columns.row("Mean losing streak",
              [](const Bankroll& game) { return game.game.has_sessions() ? "" : one_in(game.result.hit_frequency); });
  for (const std::uint64_t length : kStreakLengths) {
    columns.row(fmt::format("{} losses in a row", length), [&](const Bankroll& game) {
      return game.game.has_sessions() ? "" : percent(streak_chance(game, length, session.rounds), 2);
    });
  }
  Table waits{"The wait for a feature, in rounds", {"Game", "Mode", "Mean", "Median", "95% within"}};
  for (const Bankroll& game : games) {
    for (const ModeRow& mode : game.result.modes) {
      const double chance = mode.entry_probability.value;
      if (chance <= 0 || chance >= 1 || game.game.has_sessions()) continue;
      waits.rows.push_back({games.size() > 1 ? game.label : "", mode.name, one_in(mode.entry_probability),
                            fixed(*tune::rounds_to_wait(chance, 0.5), 0),
                            fixed(*tune::rounds_to_wait(chance, 0.95), 0)});
    }
  }
  Section section{"Dry spells"};
  section.add(columns.table);
  section.add(waits);
  const auto carries_state = [](const Bankroll& game) { return game.game.has_sessions(); };
  if (std::ranges::any_of(games, carries_state))
    section.note("Streaks and waits take rounds to be independent, so a game with session variables has none.");
  if (std::ranges::all_of(games, carries_state)) return section;
  section.note("A loss is a round that wins nothing. The chance of a streak is for all " +
               counted(session.rounds, "round") + ", as if the credits lasted.");
  return section;
}

void write_curves(JsonWriter& json, const Outlook& outlook, std::uint64_t rounds) {
  const std::uint64_t points = std::min(rounds, kSurvivalPoints);
  json.key("survival").objects(Indices<Row>(points + 1), [&](Row point) {
    const std::uint64_t round = rounds * point.value() / points;
    json.field("rounds", round);
    write_figure(json, "probability", session_share(outlook, outlook.survival[round]), outlook.sessions.has_value());
  });
  json.key("final_credits").objects(outlook.final_credits, [&](const double& share) {
    const auto band = static_cast<double>(&share - outlook.final_credits.data());
    json.field("from", band * outlook.band_width);
    json.field("below", band < Outlook::kBands ? std::optional((band + 1) * outlook.band_width) : std::nullopt);
    write_figure(json, "probability", session_share(outlook, share), outlook.sessions.has_value());
  });
}

void write_dry_spells(JsonWriter& json, const Bankroll& game, std::uint64_t rounds) {
  const bool simulated = !game.result.is_exact();
  write_figure(json, "small_win_share", tune::small_win_share(game.result), simulated);
  if (game.game.has_sessions()) return;
  write_figure(json, "mean_losing_streak", mean_streak(game), simulated);
  json.key("losing_streaks").objects(kStreakLengths, [&](std::uint64_t length) {
    json.field("length", length);
    write_figure(json, "probability", streak_chance(game, length, rounds), simulated);
  });
  json.key("waits").objects(game.result.modes, [&](const ModeRow& mode) {
    json.field("mode", mode.name);
    write_figure(json, "mean", derived(mode.entry_probability, [](double chance) { return 1 / chance; }), simulated);
    json.field("median", tune::rounds_to_wait(mode.entry_probability.value, 0.5));
    json.field("p95", tune::rounds_to_wait(mode.entry_probability.value, 0.95));
  });
}

void write_bankroll(JsonWriter& json, const tune::Session& session, const Bankroll& game, std::uint64_t seed) {
  const Outlook& outlook = game.outlook;
  const bool simulated = outlook.sessions.has_value();
  write_game_fields(json, game.game);
  json.field("method", simulated ? "simulated" : "exact");
  if (simulated) json.field("sessions", outlook.sessions);
  if (simulated) json.field("seed", seed);
  json.field("cost", game.result.cost);
  json.field("credits", session.credits);
  json.field("rounds", session.rounds);
  json.field("goal", session.goal);
  write_figure(json, "ruin_probability", outlook.ruin, simulated);
  if (session.goal) write_figure(json, "goal_probability", outlook.goal_reached, simulated);
  write_figure(json, "ahead_probability", outlook.ahead, simulated);
  write_figure(json, "mean_credits", outlook.mean_credits, simulated);
  write_figure(json, "mean_rounds", outlook.mean_rounds, simulated);
  json.field("median_rounds", outlook.rounds_percentile(0.5));
  json.key("rounds_percentiles").object([&] {
    for (const int percentile : kRoundPercentiles)
      json.field(std::to_string(percentile), outlook.rounds_percentile(percentile / 100.0));
  });
  write_curves(json, outlook, session.rounds);
  write_dry_spells(json, game, session.rounds);
}

}  // namespace

Document bankroll_document(const tune::Session& session, const std::vector<Bankroll>& games, std::uint64_t seed) {
  const std::string goal = session.goal ? ", cashing out at " + amount(*session.goal).text : "";
  return {.title = games.size() == 1 ? games.front().label : counted(games.size(), "game") + " compared",
          .subtitle = fmt::format("{} credits, up to {}{}", amount(session.credits).text,
                                  counted(session.rounds, "round"), goal),
          .sections = {sessions_section(session, games, seed), final_credits_section(games),
                       dry_spells_section(session, games)},
          .kind = "Bankroll"};
}

std::string bankroll_json(const tune::Session& session, const std::vector<Bankroll>& games, std::uint64_t seed) {
  JsonWriter json;
  write_bankroll(json, session, games.front(), seed);
  if (games.size() > 1)
    json.key("games").objects(games, [&](const Bankroll& game) { write_bankroll(json, session, game, seed); });
  return json.finish();
}

}  // namespace reelmath::report
