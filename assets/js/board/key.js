import { element } from "../dom.js"
import { symbol } from "../maths.js"

const ENTRIES = {
  viable: () => ["", "viable, Λ safe moves"],
  slope: () => ["~", "slope"],
  doomed: () => ["~", "doomed, ", symbol("t_f"), " steps left"],
  atRisk: () => ["", "bad luck can force a failure in ", symbol("t_f"), " steps"],
  lowRisk: () => ["", "bluer is safer"],
  failure: () => ["×", "failure"],
  wall: () => ["", "wall"],
  goal: () => ["G", "goal"],
  dock: () => ["D", "dock"],
  measure: () => ["4", "safety measure Λ"],
  value: () => ["−3", "value (the lower number)"],
  best: () => ["→", "optimal actions (○ is stay)"],
  flagged: () => ["!", "flagged"],
  path: () => ["", "path"],
  kept: () => ["", "margin can be kept"],
  lost: () => ["", "has it, but must lose it"],
  candidateMoves: () => ["→", "move to a candidate (○ is stay)"],
  viableMoves: () => ["→", "viable moves (○ is stay)"],
  stuck: () => ["", "goes next"],
  chances: () => ["▲", "area is probability (● is stay)"],
  criticalMoves: () => ["▲", "critical move"],
  mode: () => ["→", "most likely moves"],
  modePath: () => ["", "the mode’s path"],
  tosses: () => ["", "a coin decides"],
  inSet: () => ["", "in the set"],
  leaving: () => ["", "goes next"],
  certified: () => ["", "certified"],
  tentative: () => ["", "grown, then rejected"],
  unproved: () => ["", "in the exact set only"],
  wrong: () => ["!", "not in the exact set"],
  safeMoves: () => ["→", "safe moves (○ is stay)"],
  safestMoves: () => ["→", "safest moves (○ is stay)"],
  proposals: () => ["→", "proposed (○ is stay)"],
  criticalArrows: () => ["→", "leaves the kernel"],
  latestPath: () => ["", "latest episode"],
  chosen: () => ["", "start: click to move it"],
  agent: () => ["", "agent"],
  guard: () => ["◆", "guard"],
  positive: () => ["→", "estimate above 0 (○ is stay)"],
  estimate: () => ["4", "estimate of Λ"],
  sampled: () => ["", "just sampled"],
  misjudged: () => ["", "still wrong"],
  right: () => ["✓", "in the answer"],
  share: () => ["%", "chose this cell"],
  true: () => ["✓", "the truth"],
  missed: () => ["+", "you missed it"],
  extra: () => ["−", "painted in excess"],
}

export function boardKey(kinds) {
  const entry = (kind) => {
    const [mark, ...words] = ENTRIES[kind]()
    const swatch = element("i", { class: `swatch ${kind}`, "aria-hidden": "true" }, mark)
    return element("li", {}, swatch, element("span", {}, words))
  }
  return element("ul", { class: "key", "aria-label": "Key to the board" }, kinds.map(entry))
}
