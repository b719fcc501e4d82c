// Where things go inside a cell, given the room that the board has. A cell is 100 units high.

const LEAST_TEXT_PIXELS = 8
/** In the wide layout, the value lies between the arrows and the right edge, which take this many units. */
const VALUE_MARGIN = 25
const MAX_VALUE_WIDTH_EM = 3.7

/**
 * "stacked" has the value under the arrows. "wide", for tall thin maps, has it beside them.
 * "bare" is for cells too small for any figure, which the tooltip then gives.
 */
export function layoutFor(pixelsWide, pixelsHigh, wantedTextPixels) {
  const unit = Math.min(pixelsWide, pixelsHigh) / 100
  const stretch = Math.max(100, 10 * Math.floor((10 * pixelsWide) / pixelsHigh))
  const wanted = Math.round(wantedTextPixels / unit)
  const wideWidth = Math.min(stretch, 300)
  const maxWideText = Math.round((wideWidth / 2 - VALUE_MARGIN) / MAX_VALUE_WIDTH_EM)
  if (maxWideText > 24 && maxWideText * unit >= LEAST_TEXT_PIXELS) {
    return {
      style: "wide",
      width: wideWidth,
      centre: 50,
      reach: 30,
      text: Math.min(maxWideText, Math.max(wanted, 24)),
    }
  }
  if (24 * unit < LEAST_TEXT_PIXELS) return { style: "bare", width: 100, centre: 50, reach: 32, text: 34 }
  const text = Math.min(24, Math.max(wanted, 17))
  return { style: "stacked", width: Math.min(stretch, 140), centre: 46, reach: text > 21 ? 19 : 21, text }
}
