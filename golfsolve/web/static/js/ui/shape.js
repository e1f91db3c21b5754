// Where each card of a tableau is drawn. A point is `{across, down, band}`: in card widths, in rows, and which
// band of columns it stands in. A narrow screen folds a long line of columns into several bands.

const LEAST_ACROSS = 7; // The stock and the foundation need this much.
const MOST_BANDS = 6;
const OVERLAP_ROW = 1.3; // Cards that lie between two others are easier to read with more of them showing.

/** The ways to draw `variant`, with the fewest bands first. Each has `points`, and its size. */
export function shapesOf(variant) {
  const { columns, coordinates, piles } = variant;
  if (coordinates || !columns) {
    const points = coordinates ?? pointsOf(variant);
    return [centred(points.map(([across, down]) => ({ across, down: down * OVERLAP_ROW, band: 0 })))];
  }
  const mostBands = variant.movesByPlace ? MOST_BANDS : 1;
  const widths = new Set(Array.from({ length: mostBands }, (_, index) => Math.ceil(piles.length / (index + 1))));
  return [...widths].map((width) =>
    centred(
      piles.flatMap((pile, column) =>
        pile.map((_, down) => ({ across: column % width, down, band: Math.floor(column / width) })),
      ),
    ),
  );
}

/** For each place, a layer above those of all the cards that it covers. Otherwise, lower rows lie on top. */
export function layersOf(variant, { points }) {
  const depths = depthsOf(variant);
  const order = [...points.keys()].sort(
    (one, other) => depths[one] - depths[other] || points[one].down - points[other].down,
  );
  return points.map((_, place) => order.indexOf(place));
}

function centred(points) {
  const range = (part) => [Math.min, Math.max].map((most) => most(...points.map((point) => point[part])));
  const [[left, right], [top, bottom], [, lastBand]] = ["across", "down", "band"].map(range);
  const across = Math.max(right - left + 1, LEAST_ACROSS);
  const shift = (across - 1 - left - right) / 2;
  return {
    points: points.map((point) => ({ ...point, across: point.across + shift, down: point.down - top })),
    size: { span: across, rows: bottom - top, bands: lastBand + 1 },
  };
}

/** For each place, the length of the longest chain of cards beneath it. */
function depthsOf({ covers, exposedFirst }) {
  const depths = covers.map(() => 0);
  for (const place of exposedFirst.toReversed()) {
    for (const cover of covers[place]) depths[cover] = Math.max(depths[cover], depths[place] + 1);
  }
  return depths;
}

/** As in `game/tableau.py`: the exposed cards side by side, and each other one midway above its covers. */
function pointsOf(variant) {
  const { covers, exposedFirst } = variant;
  const [rows, places, across] = [depthsOf(variant), [...covers.keys()], []];
  const exposed = places.filter((place) => covers[place].length === 0);
  for (const place of exposedFirst) {
    const sum = covers[place].reduce((total, cover) => total + across[cover], 0);
    across[place] = covers[place].length > 0 ? sum / covers[place].length : exposed.indexOf(place);
  }
  const freeFrom = rows.map(() => 0); // Cards of one row must not overlap.
  for (const place of places.toSorted((one, other) => across[one] - across[other])) {
    across[place] = Math.max(across[place], freeFrom[rows[place]]);
    freeFrom[rows[place]] = across[place] + 1;
  }
  return places.map((place) => [across[place], rows[place]]);
}
