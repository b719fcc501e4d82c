// What a scene says about one cell, and how that reads.

const [TWO_DIGITS, THREE_DIGITS, WHOLE, SCIENTIFIC] = [
  { maximumSignificantDigits: 2 },
  { maximumSignificantDigits: 3 },
  { maximumFractionDigits: 0, useGrouping: false },
  { maximumSignificantDigits: 2, notation: "scientific" },
].map((options) => new Intl.NumberFormat("en", options))

export const TILE_NAMES = { ".": "floor", S: "start", G: "goal", D: "dock", "~": "slope", X: "failure", "#": "wall" }

const MARK_NAMES = {
  picked: "painted",
  right: "in the answer",
  true: "in the true answer",
  missed: "missed",
  extra: "painted in excess",
  kept: "keeps the margin",
  lost: "must lose the margin",
  stuck: "has no move to a candidate",
  tosses: "tosses a coin",
  inSet: "in the set",
  leaving: "goes next",
  certified: "certified",
  tentative: "grown, but not certified",
  unproved: "in the exact set only",
  wrong: "not in the exact set",
  misjudged: "still wrong",
  chosen: "the chosen start",
  agent: "the agent is here",
  guard: "the guard is here",
}

export function percent(share) {
  if (share > 0.999 && share < 1) return ">99.9%"
  return share > 0 && share < 0.001 ? short(share) : `${short(100 * share)}%`
}

/** `share` in whole percent. Only 0 reads as 0%, and only 1 as 100%. */
export function formatWholePercent(share) {
  const rounded = Math.round(100 * share)
  return rounded === 0 && share > 0 ? "<1%" : rounded === 100 && share < 1 ? ">99%" : `${rounded}%`
}

/** Whether `probability` is above `threshold`, yet below 1 by more than the solver's rounding error. */
export function isNearlyCertain(probability, threshold) {
  return probability > threshold && probability < 1 - 1e-12
}

export function short(value) {
  const size = Math.abs(value)
  if (size === 0) return "0"
  const format = size < 0.01 || size >= 1e5 ? SCIENTIFIC : size >= 1000 ? WHOLE : size < 0.1 ? TWO_DIGITS : THREE_DIGITS
  return format.format(value).replaceAll("-", "−").replace("E", "e")
}

/** Only a certainty reads as 1. */
export function shortValue({ value, valuesMean }) {
  return valuesMean && isNearlyCertain(value, 0.999) ? ">.999" : short(value)
}

/** Everything that the scene says about a cell. */
export function describe(scene, row, column) {
  const tile = scene.rows[row][column]
  const state = scene.states?.[row][column] ?? -1
  const among = (bits) => (scene.actions ?? []).filter((_, i) => (bits?.[state] >> i) & 1)
  const fall = scene.timeToFailure?.[state]
  return {
    row,
    column,
    tile,
    kind: tile === "#" ? "wall" : tile === "X" ? "failure" : fall > 0 ? "doomed" : "viable",
    fall,
    measure: scene.measure?.[state],
    value: scene.values?.[state],
    valuesMean: scene.valuesMean,
    isEstimate: scene.isEstimate,
    hasRandomMoves: scene.hasRandomMoves,
    actionValues: scene.actionValues?.[state],
    chances:
      scene.chances?.[state] && Object.fromEntries(scene.actions.map((name, i) => [name, scene.chances[state][i]])),
    best: among(scene.best),
    bestMeans: scene.bestMeans ?? "best",
    isCandidate: scene.kernelIsFinal === false,
    critical: among(scene.critical),
    flag: scene.flags?.[state],
    mark: scene.marks?.[[row, column]],
    share: scene.shares && tile !== "X" && tile !== "#" ? (scene.shares[[row, column]] ?? 0) : undefined,
    name: scene.labels?.[[row, column]],
    isBlank: !scene.best && !scene.values,
  }
}

export function standing({ tile, kind, fall, measure, isCandidate, valuesMean, hasRandomMoves, isEstimate }) {
  if (isEstimate && kind !== "failure") return `${TILE_NAMES[tile]}, Λ estimated at ${measure}`
  if (valuesMean) return TILE_NAMES[tile]
  if (kind === "viable" && isCandidate) return `${TILE_NAMES[tile]}, still a candidate`
  const steps = `${fall} step${fall === 1 ? "" : "s"}`
  if (kind === "doomed" && hasRandomMoves) return `${TILE_NAMES[tile]} outside the kernel, can fail within ${steps}`
  if (kind === "doomed") return `doomed ${TILE_NAMES[tile]}, fails within ${steps}`
  return kind === "viable" && measure != null ? `viable ${TILE_NAMES[tile]}, Λ = ${measure}` : TILE_NAMES[tile]
}

/** The accessible name. It ends with `visibleText` verbatim, so that speech input can address the cell (WCAG 2.5.3). */
export function label(cell, visibleText) {
  const value = cell.value == null ? "" : `, ${cell.valuesMean ?? "value"} ${shortValue(cell)}`
  const best = cell.best.length ? `, ${cell.bestMeans}: ${cell.best.join(", ")}` : ""
  const notes = [cell.name && `cell ${cell.name}`, MARK_NAMES[cell.mark], cell.flag && "flagged", standing(cell)]
  if (cell.share) notes.push(`chosen by ${formatWholePercent(cell.share)}`)
  const suffix = visibleText && `; shows ${visibleText}`
  return `Row ${cell.row}, column ${cell.column}: ${notes.filter(Boolean).join(", ")}${value}${best}${suffix}`
}
