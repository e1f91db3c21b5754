// The keys of the named games. A test holds them to the files in `golfsolve/game/variants/`.

const columns = (count, height) => Array(count).fill(height);

/** Cards that each lie under two neighbours, given by the first of those; and then a row of exposed cards. */
const overlapping = (firsts, exposed) => [...firsts.map((first) => [first, first + 1]), ...Array(exposed).fill([])];

const PEAKS = overlapping([4, 6, 8, 10, 11, 13, 14, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26, 27], 10);
const PYRAMID = overlapping([2, 4, 5, 7, 8, 9, 11, 12, 13, 14, 16, 17, 18, 19, 20, 22, 23, 24, 25, 26, 27], 7);

export const NAMED_VARIANTS = {
  golf: {},
  "free-start": { start: "free" },
  thieves: { jokers: 2 },
  "double-golf": { columns: columns(9, 7), decks: 2 },
  tripeaks: { covered_by: PEAKS, face_down: true, ranks: "wrap" },
  elevator: { covered_by: PYRAMID, face_down: true, ranks: "wrap" },
  escalator: { covered_by: PYRAMID, ranks: "wrap" },
  "black-hole": { columns: columns(17, 3), starter: "AS", ranks: "wrap" },
  "all-in-a-row": { columns: columns(13, 4), start: "free", ranks: "wrap" },
};
