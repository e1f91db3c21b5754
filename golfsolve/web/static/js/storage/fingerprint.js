// A short name for a card string or a variant. A deal's outlives its bank's being rebuilt or reordered.
// Browsers hold these, so the formula never changes. The modulus is a prime that keeps the arithmetic exact.
export function fingerprint(text) {
  let hash = 0;
  for (let place = 0; place < text.length; place++) {
    hash = (hash * 131 + text.charCodeAt(place)) % 35_184_372_088_777;
  }
  return hash.toString(36);
}
