// Part of lane_ops.cpp: flood fills on many Bitboards at once.

/// Sets `seeds` to those of each set, and `clusters` to the cluster of the first. All are padded to whole vectors.
template <int kSize>
HWY_INLINE void flood_first_seeds(const std::uint64_t* sets, int count, std::uint64_t* seeds, std::uint64_t* clusters) {
  for (int i = 0; i < count; i += kWordsInVector) {
    const WordVector own = cluster_seeds<kSize>(hn::Load(kWords, sets + i));
    hn::Store(own, kWords, seeds + i);
    hn::Store(own & (hn::Zero(kWords) - own), kWords, clusters + i);
  }
  for (bool has_grown = true; has_grown;) {
    WordVector added = hn::Zero(kWords);
    for (int i = 0; i < count; i += kWordsInVector) {
      const auto grown = [cells = hn::Load(kWords, sets + i)](WordVector from)
                             HWY_ATTR { return (from | Beside(from).one()) & cells; };
      const WordVector before = grown(grown(hn::Load(kWords, clusters + i)));
      hn::Store(grown(before), kWords, clusters + i);
      added = added | (grown(before) ^ before);
    }
    has_grown = !hn::AllTrue(kWords, hn::Eq(added, hn::Zero(kWords)));
  }
}

template <int kSize>
HWY_INLINE void take_clusters_of(ClusterSearch& search, int smallest) {
  constexpr int kAtOnce = 32;
  const int count = std::exchange(search.open, 0);
  std::fill_n(&search.matches[count], kWordsInVector, 0);
  PerLane<std::uint64_t> seeds;
  for (int first = 0; first < count; first += kAtOnce)
    flood_first_seeds<kSize>(&search.matches[first], std::min(kAtOnce, count - first), &seeds[first],
                             &search.cells[first]);
  // Both lists shrink without a branch.
  int found = 0;
  int open = 0;
  for (int i = 0; i < count; ++i) {
    const std::uint64_t cluster = search.cells[i];
    const std::uint64_t rest = search.matches[i] & ~cluster;
    const std::uint16_t owner = search.owners[i];
    const int size = std::popcount(cluster);
    const bool has_more = (seeds[i] & ~cluster) != 0;
    search.cells[found] = cluster;
    search.sizes[found] = size;
    search.winners[found] = owner;
    found += static_cast<int>(size >= smallest);
    search.matches[open] = rest;
    search.owners[open] = owner;
    open += static_cast<int>(has_more);
  }
  search.found = found;
  search.open = open;
}

void take_clusters(ClusterSearch& search, int smallest) {
  if (smallest >= 5) return take_clusters_of<5>(search, smallest);
  smallest >= 3 ? take_clusters_of<3>(search, smallest) : take_clusters_of<1>(search, std::max(smallest, 1));
}
