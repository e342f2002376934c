// Part of both kernels: clusters on Bitboards, one in each word of a vector.

constexpr int kWordsInVector = static_cast<int>(hn::MaxLanes(kWords));

/// The cells beside these, as Bitboard has them.
struct Beside {
  HWY_INLINE explicit Beside(WordVector cells)
      : left(hn::ShiftRight<8>(cells)),
        right(hn::ShiftLeft<8>(cells)),
        up(hn::ShiftRight<1>(cells) & hn::Set(kWords, 0x7F7F7F7F7F7F7F7F)),
        down(hn::ShiftLeft<1>(cells) & hn::Set(kWords, 0xFEFEFEFEFEFEFEFE)) {}

  // Those with so many neighbours, or more.
  HWY_INLINE WordVector one() const { return left | right | up | down; }
  HWY_INLINE WordVector two() const { return ((left | right) & (up | down)) | (left & right) | (up & down); }
  HWY_INLINE WordVector three() const { return (left & right & (up | down)) | (up & down & (left | right)); }

  WordVector left;
  WordVector right;
  WordVector up;
  WordVector down;
};

/// Some cells, of which every cluster of that size has one.
template <int kSize>
HWY_INLINE WordVector cluster_seeds(WordVector cells) {
  if (kSize < 3) return cells;
  const Beside beside(cells);
  const WordVector inner = cells & beside.two();
  return kSize < 5 ? inner : inner & (beside.three() | Beside(inner).two());
}
