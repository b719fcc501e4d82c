import { element, setAttribute, whenChanged } from "../dom.js"
import { symbol, THRESHOLD_CLASS } from "../maths.js"

const MARK_GAP = 4
const RANK = { below: 0, on: 1, above: 2, absent: 3 }
const percent = (share) => `${100 * share}%`

/** The penalty slider, on bands coloured by regime, under its three marks. */
export function createRuler({ ticks }, slider, channel) {
  const buttons = Object.fromEntries(
    Object.keys(THRESHOLD_CLASS).map((name, i) => [
      name,
      element("button", {
        type: "button",
        id: `mark-${i}`,
        onclick: (event) => channel.set("penalty", event.currentTarget.value),
      }),
    ]),
  )
  const marks = element("div", { class: "marks" }, Object.values(buttons))
  const leaders = document.createElementNS("http://www.w3.org/2000/svg", "svg")
  leaders.setAttribute("class", "leaders")
  leaders.ariaHidden = true
  const bands = element("div", { class: "bands", "aria-hidden": "true" })
  const key = element("ul", { class: "key", "aria-label": "Regimes of the penalty" })
  const tickLabels = ticks.map(([at, text]) => element("span", { style: `left:${percent(at)}` }, text))
  const root = element(
    "section",
    { class: "ruler", "aria-label": "Thresholds" },
    element("div", { class: "setting" }, slider.caption, slider.box),
    element(
      "div",
      { class: "scale" },
      marks,
      leaders,
      element("div", { class: "track" }, bands, slider.range),
      element("div", { class: "ticks", "aria-hidden": "true" }, tickLabels),
    ),
    key,
  )
  let placed = []

  function placeMarks() {
    const width = marks.clientWidth
    const [drop, depth] = [leaders.clientHeight, bands.clientHeight]
    const labels = placed.map((mark) => ({ ...mark, x: mark.at * width, size: buttons[mark.name].offsetWidth }))
    labels.sort((a, b) => Math.round(100 * (a.x - b.x)) || RANK[a.side] - RANK[b.side])
    const lefts = spread(labels, width)
    labels.forEach(({ name }, i) => (buttons[name].style.left = `${lefts[i]}px`))
    leaders.innerHTML = labels
      .map(({ name, x, size, side, slipFree }, i) =>
        side === "on"
          ? `<path class="${THRESHOLD_CLASS[name]}" d="M${Math.min(Math.max(x, lefts[i] + size / 4), lefts[i] + 0.75 * size)} 0L${x} ${drop}v${depth}" ${slipFree ? 'stroke-dasharray="3 3"' : ""}/>`
          : "",
      )
      .join("")
  }

  const drawScale = whenChanged((newBands, newMarks, names) => {
    bands.replaceChildren(
      ...newBands.map(({ kind, from, to }) =>
        element(
          "div",
          { class: `regime-${kind}`, style: `left:min(${percent(from)}, 100% - 3px);width:${percent(to - from)}` },
          element("span", {}, names[kind]),
        ),
      ),
    )
    for (const { name, text, side, penalty, slipFree } of (placed = newMarks)) {
      const button = buttons[name]
      button.className = `${THRESHOLD_CLASS[name]} ${side} ${slipFree ? "slip-free" : ""}`
      button.replaceChildren(symbol(name), text, slipFree ? element("span", { class: "unseen" }, "without slip") : "")
      button.disabled = penalty === null
      button.value = penalty
      button.title = `${name} ${text}${slipFree ? ", without slip" : ""}${penalty === null ? "" : ": move the slider there"}`
    }
    placeMarks()
  })

  const drawKey = whenChanged((entries, current) =>
    key.replaceChildren(
      ...entries.map(({ kind, label, extent }) => {
        const item = element(
          "li",
          {},
          element("i", { class: `swatch regime-${kind}` }),
          element("b", {}, label),
          ` ${extent}`,
        )
        item.classList.toggle("empty", !extent)
        setAttribute(item, "aria-current", kind === current && "true")
        return item
      }),
    ),
  )

  const watcher = new ResizeObserver(placeMarks)
  for (const part of [marks, ...Object.values(buttons)]) watcher.observe(part)
  return {
    root,
    draw({ ruler }) {
      drawKey(ruler.key, ruler.current)
      drawScale(ruler.bands, ruler.marks, Object.fromEntries(ruler.key.map(({ kind, label }) => [kind, label])))
    },
  }
}

/** Left edges that keep the labels apart and inside `width`, each as near to its x as it can be. */
function spread(labels, width) {
  const groups = []
  for (const { x, size } of labels) {
    groups.push({ wishes: [x - size / 2], offsets: [0], size })
    for (;;) {
      const [before, group] = [groups.at(-2), groups.at(-1)]
      const wish = group.wishes.reduce((a, b) => a + b) / group.wishes.length
      group.left = Math.max(0, Math.min(wish, width - group.size))
      if (!before || before.left + before.size + MARK_GAP <= group.left) break
      const shift = before.size + MARK_GAP
      before.wishes.push(...group.wishes.map((left) => left - shift))
      before.offsets.push(...group.offsets.map((offset) => offset + shift))
      before.size = shift + groups.pop().size
    }
  }
  return groups.flatMap(({ left, offsets }) => offsets.map((offset) => left + offset))
}
