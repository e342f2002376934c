#include "tune/knobs/response.hpp"

#include <numeric>

namespace reelmath::tune {
namespace {

using Vector = std::vector<double>;

/// No value comes to more than 100 times the original, or less than a hundredth.
constexpr double kFurthestTurn = 4.6;

double dot(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

/// For a matrix that is positive definite, and so needs no pivots.
Vector solved(std::vector<Vector> matrix, Vector side) {
  for (std::size_t pivot = 0; pivot < side.size(); ++pivot) {
    for (std::size_t row = 0; row < side.size(); ++row) {
      const double factor = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
      for (std::size_t column = pivot; column < side.size(); ++column)
        matrix[row][column] -= factor * matrix[pivot][column];
      side[row] -= factor * side[pivot];
    }
  }
  for (std::size_t row = 0; row < side.size(); ++row) side[row] /= matrix[row][row];
  return side;
}

/// Gauss-Newton steps in the turns: the logarithms of the values over the original ones.
class KnobSolver {
 public:
  KnobSolver(const std::vector<Knob>& knobs, const Response& response, const std::vector<Aim>& aims,
             const Leeway& leeway)
      : knobs_(knobs), response_(response), aims_(aims), stiffness_(leeway.stiffness) {
    for (const Aim& aim : aims)
      inner_.push_back(
          aim.drawn_in(aim.is_return && leeway.stiffness >= 1 ? std::min(aim.half(), aim.scale) : 0.4 * aim.unit()));
    for (std::size_t k = 0; k < knobs.size(); ++k) {
      for (std::size_t i = 0; i < knobs[k].original.size(); ++i) {
        if (!leeway.is_fixed[k] && knobs[k].original[i] != 0) turns_.push_back(turn_of(k, i, leeway.reach));
      }
    }
  }

  Values run(Values values) {
    constexpr int kMostSteps = 60;
    Vector at(turns_.size());
    for (std::size_t t = 0; t < at.size(); ++t)
      at[t] = std::clamp(turned(values, turns_[t].knob, turns_[t].item), turns_[t].least, turns_[t].most);
    double cost = cost_at(at, values);
    for (int step = 0; step < kMostSteps; ++step) {
      const Vector goal = newton_goal(at, values);
      Vector next = at;
      double next_cost = cost;
      for (double share = 1; share > 1e-6 && next_cost >= cost; share /= 2) {
        for (std::size_t t = 0; t < at.size(); ++t)
          next[t] = std::clamp(std::lerp(at[t], goal[t], share), turns_[t].least, turns_[t].most);
        next_cost = cost_at(next, values);
      }
      if (!(next_cost < cost - 1e-9)) break;
      at = next;
      cost = next_cost;
    }
    cost_at(at, values);
    return values;
  }

 private:
  struct Turn {
    std::size_t knob = 0;
    std::size_t item = 0;
    double least = 0;
    double most = 0;
  };

  /// The turns of a draw's weights add up to 0, since only their ratios count.
  double turned(const Values& values, std::size_t knob, std::size_t item) const {
    const Vector& original = knobs_[knob].original;
    double sum = 0;
    double count = 0;
    for (std::size_t i = 0; knobs_[knob].is_draw && i < original.size(); ++i) {
      if (original[i] == 0) continue;
      sum += std::log(values[knob][i] / original[i]);
      ++count;
    }
    return std::log(values[knob][item] / original[item]) - (count > 0 ? sum / count : 0);
  }

  Turn turn_of(std::size_t knob, std::size_t item, double reach) const {
    const double original = knobs_[knob].original[item];
    const auto [least, most] = std::minmax({knobs_[knob].least / original, knobs_[knob].most / original});
    const double now = turned(response_.values, knob, item);
    const double low = std::max({now - reach, -kFurthestTurn, std::log(std::max(least, 0.0))});
    const double high = std::min({now + reach, kFurthestTurn, std::log(most)});
    return {knob, item, std::min(low, now), std::max(high, now)};
  }

  /// Also puts those turns into the values.
  double cost_at(const Vector& at, Values& values) const {
    for (std::size_t t = 0; t < at.size(); ++t)
      values[turns_[t].knob][turns_[t].item] = knobs_[turns_[t].knob].original[turns_[t].item] * std::exp(at[t]);
    const Figures figures = response_.predict(knobs_, values);
    double cost = stiffness_ * dot(at, at);
    for (std::size_t g = 0; g < aims_.size(); ++g) cost += std::pow(excess(g, figures[g]), 2);
    return cost;
  }

  double excess(std::size_t aim, double value) const {
    return (value - std::min(std::max(value, inner_[aim].low), inner_[aim].high)) / aims_[aim].unit();
  }

  /// Of one aim's excess, by each turn.
  Vector gradient(std::size_t aim, const Values& amounts) const {
    Vector by_turn;
    for (const Turn& turn : turns_) {
      const std::vector<Figures>& slopes = response_.slopes[turn.knob];
      double slope = slopes[turn.item][aim];
      for (std::size_t i = 0; knobs_[turn.knob].is_draw && i < slopes.size(); ++i)
        slope -= amounts[turn.knob][i] * slopes[i][aim];
      by_turn.push_back(amounts[turn.knob][turn.item] * slope / aims_[aim].unit());
    }
    return by_turn;
  }

  /// The least cost if the aims that are missed now stay so, and the turns that press on a limit stay there.
  Vector newton_goal(const Vector& at, Values& values) const {
    cost_at(at, values);
    const Figures figures = response_.predict(knobs_, values);
    Values amounts;
    for (std::size_t k = 0; k < knobs_.size(); ++k) amounts.push_back(amounts_of(knobs_[k], values[k]));
    std::vector<Vector> rows;
    Vector excesses;
    for (std::size_t g = 0; g < aims_.size(); ++g) {
      if (excess(g, figures[g]) == 0 && inner_[g].half() > 0) continue;
      rows.push_back(gradient(g, amounts));
      excesses.push_back(excess(g, figures[g]));
    }
    std::vector<bool> is_pinned(at.size());
    while (true) {
      Vector goal = least_squares(rows, excesses, at);
      bool is_free = true;
      for (std::size_t t = 0; t < at.size(); ++t) {
        if (is_pinned[t]) goal[t] = at[t];
        if (goal[t] == at[t] || std::clamp(goal[t], turns_[t].least, turns_[t].most) != at[t]) continue;
        is_pinned[t] = true;
        is_free = false;
        for (Vector& row : rows) row[t] = 0;
      }
      if (is_free) return goal;
    }
  }

  /// There are fewer aims than turns, so the system is solved in the aims.
  Vector least_squares(const std::vector<Vector>& rows, Vector excesses, const Vector& at) const {
    std::vector<Vector> products(rows.size());
    for (std::size_t g = 0; g < rows.size(); ++g) {
      for (const Vector& other : rows) products[g].push_back(dot(rows[g], other));
      products[g][g] += stiffness_;
      excesses[g] = dot(rows[g], at) - excesses[g];
    }
    const Vector pulls = solved(std::move(products), std::move(excesses));
    Vector goal(at.size());
    for (std::size_t g = 0; g < rows.size(); ++g) {
      for (std::size_t t = 0; t < goal.size(); ++t) goal[t] += pulls[g] * rows[g][t];
    }
    return goal;
  }

  const std::vector<Knob>& knobs_;
  const Response& response_;
  const std::vector<Aim>& aims_;
  std::vector<Aim> inner_;  // drawn in, since the model is a little off and rounding is to come
  double stiffness_;
  std::vector<Turn> turns_;
};

}  // namespace

std::vector<double> amounts_of(const Knob& knob, std::vector<double> values) {
  const double total = knob.is_draw ? std::accumulate(values.begin(), values.end(), 0.0) : 1;
  for (double& value : values) value /= total;
  return values;
}

Figures Response::predict(const std::vector<Knob>& knobs, const Values& other) const {
  Figures predicted = figures;
  for (std::size_t k = 0; k < knobs.size(); ++k) {
    const Vector from = amounts_of(knobs[k], values[k]);
    const Vector to = amounts_of(knobs[k], other[k]);
    for (std::size_t i = 0; i < to.size(); ++i) {
      for (std::size_t g = 0; g < predicted.size(); ++g) predicted[g] += slopes[k][i][g] * (to[i] - from[i]);
    }
  }
  return predicted;
}

Values solve_knobs(const std::vector<Knob>& knobs, const Response& response, const std::vector<Aim>& aims,
                   const Values& start, const Leeway& leeway) {
  return KnobSolver(knobs, response, aims, leeway).run(start);
}

double squared_miss(const std::vector<Aim>& aims, const Figures& figures) {
  double sum = 0;
  for (std::size_t g = 0; g < aims.size(); ++g)
    sum += std::pow(aims[g].miss(figures[g]) * aims[g].scale / aims[g].unit(), 2);
  return sum;
}

}  // namespace reelmath::tune
