import { element } from "../dom.js"
import { isNearlyCertain, percent, short, standing } from "./cells.js"

const GAP = 8
const PROBABILITIES = { risk: "Risk", "chance of staying": "Stays" }
const PRECISE = new Intl.NumberFormat("en", { minimumSignificantDigits: 4, maximumSignificantDigits: 4 })

/** Fill the tooltip with a cell's action values, and put it beside that cell. */
export function showTooltip(tooltip, cell, actions, beside) {
  const isOffered = (action, i) => cell.actionValues?.[i] != null || cell.chances?.[action] > 0
  const rows = actions.flatMap((action, i) => (isOffered(action, i) ? [actionRow(cell, action, i)] : []))
  const head = element(
    "tr",
    {},
    ["Move", cell.chances ? "Chance" : (PROBABILITIES[cell.valuesMean] ?? "Value"), "Note"].map((text) =>
      element("th", { scope: "col" }, text),
    ),
  )
  tooltip.replaceChildren(
    element("p", {}, element("b", {}, `Row ${cell.row}, column ${cell.column}`)),
    element(
      "p",
      {},
      standing(cell),
      cell.value != null && (cell.valuesMean || cell.kind === "failure")
        ? `, ${cell.valuesMean ?? "worth"} ${cell.valuesMean ? formatProbability(cell.value) : short(cell.value)}`
        : "",
    ),
    rows.length ? element("table", {}, element("thead", {}, head), element("tbody", {}, rows)) : "",
    cell.flag ? element("p", { class: "why" }, cell.flag) : "",
  )
  const bounds = beside.getBoundingClientRect()
  tooltip.hidden = bounds.bottom < 0 || bounds.top > innerHeight
  place(tooltip, bounds)
}

function actionRow(cell, action, i) {
  const [isBest, leaves] = [cell.best.includes(action), cell.critical.includes(action)]
  const formatValue = cell.valuesMean ? formatProbability : precise
  const text = cell.chances ? formatChance(cell.chances, action) : formatValue(cell.actionValues[i])
  const rank = cell.chances ? "" : cell.valuesMean ? cell.bestMeans : cell.best.length > 1 ? "tied" : "best"
  const notes = [isBest && rank, leaves && "unviable"].filter(Boolean)
  return element(
    "tr",
    { class: `${isBest ? "best" : ""} ${leaves ? "unsafe" : ""}` },
    element("th", { scope: "row" }, action),
    element("td", {}, text),
    element("td", {}, notes.join(", ")),
  )
}

/** A chance can round to 1 in floating point while another action's is still positive. */
function formatChance(chances, action) {
  const hasAlternative = Object.entries(chances).some(([other, chance]) => other !== action && chance > 0)
  return percent(Math.min(chances[action], hasAlternative ? 1 - Number.EPSILON : 1))
}

function formatProbability(value) {
  return isNearlyCertain(value, 0.9999) ? ">0.9999" : precise(value)
}

function precise(value) {
  return Math.abs(value) < 1e-3 || Math.abs(value) >= 1e6 ? short(value) : PRECISE.format(value).replace("-", "−")
}

function place(tooltip, cell) {
  const { width, height } = tooltip.getBoundingClientRect()
  const clamp = (value, most) => Math.max(GAP, Math.min(value, most - GAP))
  const sides = [cell.right + GAP, cell.left - GAP - width].filter((left) => left === clamp(left, innerWidth - width))
  const above = cell.top - GAP - height
  const top = sides.length ? cell.top + (cell.height - height) / 2 : above >= GAP ? above : cell.bottom + GAP
  tooltip.style.left = `${sides[0] ?? clamp(cell.left + (cell.width - width) / 2, innerWidth - width)}px`
  tooltip.style.top = `${clamp(top, innerHeight - height)}px`
}
