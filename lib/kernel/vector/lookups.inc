// Part of lane_ops.cpp: table look-ups in byte lanes.

/// Calls `use` with the quickest function that maps symbols through the table.
template <typename Use>
HWY_INLINE void with_lookup(const SymbolTable& table, const Use& use) {
  with_pages<1, 2>(table.size, [&]<int kPages>() HWY_ATTR { use(Pages<kPages>(table.bytes.data())); });
}

void map(const SymbolTable& table, std::span<const Plane> cells, int lanes, Plane* out) {
  with_lookup(table, [=](const auto& lookup) HWY_ATTR {
    for (std::size_t i = 0; i < cells.size(); ++i) {
#pragma GCC unroll 4
      for (int lane = 0; lane < lanes; lane += kWidth) store(lookup(load(cells[i], lane)), out[i], lane);
    }
  });
}

void sum(const SymbolTable& table, std::span<const Plane> cells, int lanes, Plane& out) {
  constexpr int kVectors = 4;
  with_lookup(table, [=, &out](const auto& lookup) HWY_ATTR {
    for (int lane = 0; lane < lanes; lane += kVectors * kWidth) {
      std::array<ByteVector, kVectors> totals;
      unrolled<0, kVectors>([&](int i) HWY_ATTR { totals[i] = hn::Zero(kBytes); });
      for (const Plane& cell : cells) {
        unrolled<0, kVectors>([&](int i) HWY_ATTR { totals[i] = totals[i] + lookup(load(cell, lane + i * kWidth)); });
      }
      unrolled<0, kVectors>([&](int i) HWY_ATTR { store(totals[i], out, lane + i * kWidth); });
    }
  });
}

void read_run(const SymbolTable& table, const Run& run, int lanes, Plane* sums, Plane& length) {
  with_lookup(table, [=, &length](const auto& lookup) HWY_ATTR {
    const ByteVector one = hn::Set(kBytes, 1);
    for (int lane = 0; lane < lanes; lane += kWidth) {
      ByteVector open = one;
      ByteVector reels = hn::Zero(kBytes);
      const Plane* column = run.first_column;
      for (int step = 0; step < run.reels; ++step, column += step < run.reels ? run.stride : 0) {
        ByteVector total = lookup(load(column[0], lane));
        for (int row = 1; row < run.rows; ++row) total = total + lookup(load(column[row], lane));
        open = hn::Min(open, total);
        reels = reels + open;
        store(hn::IfThenElse(nonzero(open), total, one), sums[step], lane);
      }
      store(reels, length, lane);
    }
  });
}

void pack_bits(const SymbolTable& table, std::span<const Plane> cells, int lanes, Plane& out) {
  with_lookup(table, [=, &out](const auto& lookup) HWY_ATTR {
    for (int lane = 0; lane < lanes; lane += kWidth) {
      ByteVector bits = hn::Zero(kBytes);
      for (std::size_t i = cells.size(); i-- > 0;) bits = bits + bits + lookup(load(cells[i], lane));
      store(bits, out, lane);
    }
  });
}

void spread(const ExpansionTables& tables, const Plane* board, std::span<const int> sources,
            std::span<const int> targets, int lanes, Plane* expanded) {
  with_lookup(tables.written, [=, &tables]<typename Lookup>(const Lookup& written_by) HWY_ATTR {
    const Lookup is_open(tables.is_open.bytes.data());
    for (int lane = 0; lane < lanes; lane += kWidth) {
      ByteVector written = hn::Zero(kBytes);
      for (const int source : sources) {
        const ByteVector own = written_by(load(board[source], lane));
        written = hn::IfThenElse(nonzero(own), own, written);
      }
      const ByteVector symbols = written - hn::Set(kBytes, 1);
      for (const int target : targets) {
        const auto stays = hn::Eq(hn::Min(written, is_open(load(board[target], lane))), hn::Zero(kBytes));
        store(hn::IfThenElse(stays, load(expanded[target], lane), symbols), expanded[target], lane);
      }
    }
  });
}
