// Part of feature_player.cpp: step 5. Vectors tell which rules may win in which lanes, and their seats then pay them.

class WinFinder {
 public:
  explicit WinFinder(Bank& bank) : bank_(bank) { bank.win_finder = this; }

  HWY_INLINE void find_wins(SomeLanes auto lanes) {
    const ModeTables& tables = *bank_.tables;
    if (!tables.expansions.empty()) {
      for (const int lane : lanes) Seat(bank_, lane).expand();
    }
    if (bank_.stream->later_lines != nullptr && !bank_.trial) {
      put_by(lanes);
    } else {
      for (const LineGroup& group : tables.line_groups) find_lines(group, lanes);
    }
    if (!tables.ways_rules.rules.empty()) find_ways(lanes);
    if (!tables.cluster_rules.rules.empty()) {
      const int size = tables.smallest_cluster;
      size < 3 ? find_clusters<1>(lanes) : size < 5 ? find_clusters<3>(lanes) : find_clusters<5>(lanes);
    }
    if (!tables.scatter_rules.front().rules.empty()) find_scatters(Timing::kEachBoard, lanes);
  }

  [[gnu::noinline]] void find_scatters(Timing timing, SomeLanes auto lanes) {
    constexpr std::size_t kMostAlone = 2;  // that are quicker to test one by one
    const RuleList& list = bank_.tables->scatter_rules[static_cast<int>(timing)];
    for (std::span<const RuleTable> rest = list.rules; const EightRules& eight : list.eights) {
      const std::span<const RuleTable> rules = rest.first(std::min<std::size_t>(8, rest.size()));
      rest = rest.subspan(rules.size());
      if (rules.size() <= kMostAlone) {
        for (const RuleTable& rule : rules) find_scatter(rule, lanes);
        continue;
      }
      signs_.find<TooFewCells>(eight, static_cast<int>(rules.size()), bank_.boards, bank_[kWindow], lanes);
      for (int i = 0, count = signs_.size(); i < count; ++i) {
        const auto [lane, rule, matches] = signs_[i];
        Seat(bank_, lane).find_scatter(rules[rule], matches);
      }
    }
  }

 private:
  using Boards = std::array<PackedBoard, kSeats>;

  HWY_INLINE const Boards& shown() const {
    return bank_.tables->expansions.empty() ? bank_.boards : bank_.expanded_boards;
  }

  HWY_INLINE void find_scatter(const RuleTable& rule, SomeLanes auto lanes) {
    const auto cells_in = [&boards = bank_.boards, &windows = bank_[kWindow], symbols = rule.natural](int lane)
                              HWY_ATTR { return Finder(boards[lane], cells_of(windows[lane]))(symbols); };
    const auto has_enough = [&, least = rule.least_count](int lane)
                                HWY_ATTR { return cells_in(lane).count() >= least; };
    for (const int lane : lanes.passing(has_enough)) Seat(bank_, lane).find_scatter(rule, cells_in(lane));
  }

  /// Calls `visit` with each eight rules that have any signs.
  template <typename Fails>
  HWY_INLINE void for_each_eight(const RuleList& list, SomeLanes auto lanes, const auto& visit) {
    for (int first = 0; const EightRules& eight : list.eights) {
      signs_.find<Fails>(eight, std::min<int>(8, std::ssize(list.rules) - first), shown(), bank_[kWindow], lanes);
      if (signs_.size() > 0) visit(&list.rules[first]);
      first += 8;
    }
  }

  HWY_INLINE void put_by(SomeLanes auto lanes) {
    const LaterLines& lines = *bank_.stream->later_lines;
    LaterLines::Boards& kept = *bank_.stream->put_by;
    if (kept.count + lanes.capacity() > LaterLines::kBoards) lines.pay(kept, bank_.batch, bank_.ledger);
    const Boards& boards = shown();
    const Column& rounds = bank_[kRound];
    const Lanes first = bank_.first;
    const std::span<const int> starts = lines.starts();
    PerLane<std::uint32_t>* const words = kept.words.data();
    int count = kept.count;
    for (const int lane : lanes) {
      for (std::size_t i = 0; i < 2 * kPackedSide && i < starts.size(); ++i)
        std::memcpy(&words[i][count], &boards[lane].cells[starts[i]], 4);
      kept.spins[count++] = 2 * rounds[lane] + static_cast<int>(first.has(lane));
    }
    kept.count = count;
  }

  [[gnu::noinline]] void find_lines(const LineGroup& group, SomeLanes auto lanes) {
    for (const int lane : lanes)
      lines_[lane] = static_cast<std::int64_t>(Seat(bank_, lane).sieve_lines(group, sieved_[lane]));
    for_each_bit(lanes, lines_,
                 [&](int lane, int line) HWY_ATTR { Seat(bank_, lane).find_line(group, line, sieved_[lane]); });
  }

  [[gnu::noinline]] void find_ways(SomeLanes auto lanes) {
    for_each_eight<TooFewReels>(bank_.tables->ways_rules, lanes, [&](const RuleTable* rules) HWY_ATTR {
      for (int i = 0, count = signs_.size(); i < count; ++i) {
        const auto [lane, rule, matches] = signs_[i];
        Seat(bank_, lane).find_ways(rules[rule], matches);
      }
    });
  }

  template <int kSize>
  [[gnu::noinline]] void find_clusters(SomeLanes auto lanes) {
    for_each_eight<NoCluster<kSize>>(bank_.tables->cluster_rules, lanes, [&](const RuleTable* rules) HWY_ATTR {
      ClusterSearch& search = bank_.batch.clusters;
      for (int i = 0, count = signs_.size(); i < count; ++i) {
        const auto [lane, rule, matches] = signs_[i];
        search.owners[i] = 8 * lane + rule;
        search.matches[i] = bits_of(matches);
      }
      for (search.open = signs_.size(); search.open > 0;) {
        bank_.batch.ops.take_clusters(search, bank_.tables->smallest_cluster);
        for (int i = 0; i < search.found; ++i)
          Seat(bank_, search.winners[i] / 8).pay_cluster(rules[search.winners[i] % 8], cells_of(search.cells[i]));
      }
    });
  }

  Bank& bank_;
  Signs signs_;
  Column lines_{};
  std::array<SievedLines, kSeats> sieved_;
};

/// In credits. From on_win it reads the board that is being paid, and so leaves all as it was.
Fraction Seat::would_pay() const {
  const auto before = std::pair(at(kBoardFactor), notes().boosts);
  bank_.trial = 0;
  at(kBoardFactor) = checked_multiply(at(kDrawnFactor), at(kMeter));
  if (tables_.has_early_boosts) notes().boosts = read_boosts(false);
  bank_.win_finder->find_wins(OneLane(lane_));
  std::tie(at(kBoardFactor), notes().boosts) = before;
  return *std::exchange(bank_.trial, std::nullopt);
}
