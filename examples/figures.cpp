#include <iostream>
#include <reelmath/reelmath.hpp>

int main(int argc, char** argv) try {
  namespace rm = reelmath::api;
  const rm::Machine machine = rm::Machine::load(argc > 1 ? argv[1] : "red-white-blue");
  const rm::Game game(machine, {.coins = 1});

  const rm::Figures figures = game.analyze();
  std::cout << machine.name() << (figures.is_exact() ? ": exact" : ": simulated") << " RTP " << figures.rtp.value
            << '\n';

  const rm::Figures run = game.simulate({.rounds = 1'000'000, .seed = 7});
  std::cout << "Simulated RTP " << run.rtp.value << ", standard error " << run.rtp.std_error.value_or(0) << '\n';

  const rm::Round best = game.play({.seed = 7, .round = run.simulation->best_round});
  std::cout << "Round " << best.index << " won " << best.win << " credits\n";
} catch (const reelmath::api::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
