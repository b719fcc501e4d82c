// The SVG of one cell. Only numbers, fixed words and labels of letters and digits ever go into this markup.

const HEADINGS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] }

const MARK_SIGNS = { picked: "●", right: "✓", missed: "+", extra: "−", wrong: "!", guard: "◆" }

const box = (name, inset, { width }) =>
  `<rect class="${name}" x="${inset}" y="${inset}" width="${width - 2 * inset}" height="${100 - 2 * inset}" rx="${10 - inset}"/>`

/** The layer beneath the path. Its `.heat` is shaded by value. */
export function ground({ tile, kind, flag, mark }, layout) {
  return [
    box(`ground ${flag ? "flagged" : kind}`, 2, layout),
    kind === "viable" && !flag ? box("heat", 2, layout) : "",
    mark ? box(`mark ${mark}`, 5, layout) : "",
    tile === "~" ? `<path class="texture" d="${hatching(layout)}"/>` : "",
    "GD".includes(tile) ? box("goal-ring", 5, layout) : "",
    tile === "S" && layout.style === "bare" ? box("start-ring", 5, layout) : "",
  ].join("")
}

/** The layer above the path. Its `.value` is filled in apart, since it changes most often. */
export function marks(cell, layout) {
  const { tile, kind, flag, best, critical } = cell
  const plain = cell.chances ? [] : best
  const unsafe = plain.filter((action) => critical.includes(action))
  const others = plain.filter((action) => !critical.includes(action))
  const top = 8 + layout.text
  return [
    kind === "failure" ? `<path class="cross" d="${cross(layout)}"/>` : "",
    flag ? box("flag", 5, layout) : "",
    others.length ? `<path class="arrows ${kind}" d="${arrows(others, best, layout)}"/>` : "",
    unsafe.length ? `<path class="arrows unsafe" d="${arrows(unsafe, best, layout)}"/>` : "",
    cell.chances ? petals(cell, layout) : "",
    "SGD".includes(tile) && sign(cell) !== tile
      ? `<text class="letter ${tile}" x="${layout.width - 12}" y="${top + 3}">${tile}</text>`
      : "",
    layout.style === "bare" ? "" : figures(cell, layout, top),
    tile === "~" && kind !== "doomed" && sign(cell) !== tile && layout.style === "stacked"
      ? `<text class="letter slope" x="${layout.width - 12}" y="${top + 3}">~</text>`
      : "",
    cell.mark === "true" ? `<text class="name true" x="23" y="31">✓</text>` : "",
    centrepiece(cell, layout),
    box("target", 0, layout),
  ].join(" ")
}

/** A label, the sign of the cell's mark, or else its tile's, where no arrow or value needs the room. */
function sign({ tile, mark, name, share, isBlank }) {
  if (share) return `${Math.round(100 * share)}%`
  return name ?? MARK_SIGNS[mark] ?? (isBlank && "SGD~".includes(tile) ? tile : "")
}

function centrepiece(cell, { width, centre }) {
  const text = sign(cell)
  if (text && cell.best.length) return `<text class="name aside" x="${width - 16}" y="88">${text}</text>`
  if (cell.share) return `<text class="name share" x="${width / 2}" y="54" dy="0.36em">${text}</text>`
  const kind = cell.name ? "label" : MARK_SIGNS[cell.mark] ? cell.mark : { "~": "slope", G: "goal", D: "goal" }[text]
  const y = cell.isBlank ? 50 : centre - 4
  const disc = cell.name ? `<circle class="label" cx="${width / 2}" cy="${y}" r="25"/>` : ""
  return text && `${disc}<text class="name ${kind ?? ""}" x="${width / 2}" y="${y}" dy="0.36em">${text}</text>`
}

function figures({ kind, flag, fall, measure }, { style, width, text }, top) {
  const isWide = style === "wide"
  const [badgeX, badgeY, radius] = isWide ? [0.27 * width, 50, 24] : [width / 2, 6, 14]
  const timeToFailure = `<tspan class="symbol">t</tspan><tspan class="symbol" dy="3" font-size="75%">f</tspan><tspan dy="-3" dx="4">${fall}</tspan>`
  return [
    measure != null && kind !== "failure" ? `<text class="measure" x="12" y="${top}">${measure}</text>` : "",
    kind === "doomed" ? `<text class="fall" x="${width - 9}" y="${top}">${timeToFailure}</text>` : "",
    flag ? `<circle class="badge" cx="${badgeX}" cy="${badgeY}" r="${radius}"/>` : "",
    flag ? `<text x="${badgeX}" y="${badgeY + 0.56 * radius}" font-size="${1.55 * radius}">!</text>` : "",
    `<text class="value ${kind}" x="${isWide ? width - 11 : width / 2}" y="${isWide ? 86 : 84 + text / 5}"> </text>`,
  ].join(" ")
}

function hatching({ width }) {
  let strokes = ""
  for (let sum = 28; sum < width + 80; sum += 24) {
    const [left, right] = [Math.max(3, sum - 97), Math.min(width - 3, sum - 3)]
    strokes += `M${left} ${sum - left}L${right} ${sum - right}`
  }
  return strokes
}

function cross({ width, centre, reach }) {
  const arm = 0.55 * reach
  return `M${width / 2 - arm} ${centre - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`
}

/** A wedge for each move and a disc for "stay", each with an area in proportion to its probability. */
function petals({ chances, best, critical, value }, { style, width, reach }) {
  const centre = value != null && style === "stacked" ? 38 : 50
  const shapes = Object.entries(chances).map(([action, chance]) => {
    const size = Math.sqrt(chance) * reach
    if (size < 0.6) return ""
    const kind = `petal${best.includes(action) ? " mode" : ""}${critical.includes(action) ? " unsafe" : ""}`
    if (action === "stay") return `<circle class="${kind}" cx="${width / 2}" cy="${centre}" r="${0.53 * size}"/>`
    const [dx, dy] = HEADINGS[action]
    const point = (along, across) => `${width / 2 + dx * along - dy * across} ${centre + dy * along + dx * across}`
    const base = 0.5 * reach - 0.3 * size
    return `<path class="${kind}" d="M${point(base, 0.62 * size)}L${point(base + 1.42 * size, 0)}L${point(base, -0.62 * size)}Z"/>`
  })
  return shapes.join("")
}

/** A lone arrow runs through the centre; tied ones fan out from it, and "stay" is a ring. */
function arrows(actions, all, { width, centre, reach }) {
  const ring = reach / (all.length === 1 ? 2.5 : 4)
  const [tail, tip] = all.length === 1 ? [-0.75 * reach, 0.8 * reach] : [all.includes("stay") ? ring : 0, reach]
  const head = reach / (all.length > 2 ? 4 : 3)
  const strokes = actions.map((action) => {
    if (action === "stay")
      return `M${width / 2 - ring} ${centre}a${ring} ${ring} 0 1 0 ${2 * ring} 0a${ring} ${ring} 0 1 0 ${-2 * ring} 0`
    const [dx, dy] = HEADINGS[action]
    const point = (along, across) => `${width / 2 + dx * along - dy * across} ${centre + dy * along + dx * across}`
    return `M${point(tail, 0)}L${point(tip, 0)}M${point(tip - head, head)}L${point(tip, 0)}L${point(tip - head, -head)}`
  })
  return strokes.join("")
}
