// Keeps the board's SVG in step with a scene, touching only what changed.

import { describe, label, shortValue } from "./cells.js"
import { layoutFor } from "./layout.js"
import { ground, marks } from "./shapes.js"

const PLAIN_HEAT = 0.35

export class Drawing {
  svg = document.createElementNS("http://www.w3.org/2000/svg", "svg")
  rows = 0
  columns = 0
  layout = null
  #cells = []
  #layoutKey = ""

  constructor() {
    this.svg.setAttribute("role", "grid")
    this.svg.setAttribute("aria-label", "Board")
  }

  cellAt(row, column) {
    return this.#cells[row * this.columns + column].top
  }

  /** `room` is the board's width and height, and the size of text that the page uses, in pixels. */
  draw(scene, room) {
    if (scene.rows.length !== this.rows || scene.rows[0].length !== this.columns) this.#rebuild(scene.rows)
    this.#arrange(layoutFor(room.width / this.columns, room.height / this.rows, room.text))
    const facts = this.#cells.map((_, i) => describe(scene, Math.floor(i / this.columns), i % this.columns))
    const values = facts.filter((cell) => cell.kind === "viable").map((cell) => cell.value ?? 0)
    const [low, high] = [Math.min(...values), Math.max(...values)]
    const range = high - low > 1e-9 * Math.abs(high) ? high - low : Infinity
    const merit = (value) => (scene.valuesMean === "risk" ? 1 - value / (high || 1) : (value - low) / range)
    const heat = ({ value, share }) => share ?? (value == null ? PLAIN_HEAT : merit(value))
    facts.forEach((cell, i) => this.#drawCell(this.#cells[i], cell, heat(cell)))
    this.#drawRoute(scene.path ?? [])
  }

  #rebuild(rows) {
    this.rows = rows.length
    this.columns = rows[0].length
    const cells = (row) =>
      Array.from(
        rows[row],
        (_, column) => `<g role="gridcell" tabindex="-1" data-row="${row}" data-column="${column}"></g>`,
      )
    this.svg.innerHTML = `
      <g class="grounds" aria-hidden="true">${"<g></g>".repeat(this.rows * this.columns)}</g>
      <g class="route" aria-hidden="true"></g>
      ${rows.map((_, row) => `<g role="row">${cells(row).join("")}</g>`).join("")}
      <g class="agents" aria-hidden="true"></g>`
    const grounds = this.svg.querySelector(".grounds").children
    this.#cells = Array.from(this.svg.querySelectorAll("[role=gridcell]"), (top, i) => ({ top, base: grounds[i] }))
    this.#layoutKey = ""
  }

  #arrange(layout) {
    const key = JSON.stringify(layout)
    if (key === this.#layoutKey) return
    this.#layoutKey = key
    this.layout = layout
    this.svg.setAttribute("viewBox", `0 0 ${layout.width * this.columns} ${100 * this.rows}`)
    this.svg.setAttribute("class", layout.style)
    this.svg.style.fontSize = `${layout.text}px`
    for (const cell of this.#cells) {
      const { row, column } = cell.top.dataset
      for (const layer of [cell.top, cell.base])
        layer.setAttribute("transform", `translate(${layout.width * column} ${100 * row})`)
      cell.shown = {}
    }
  }

  #drawCell({ top, base, shown }, cell, heat) {
    const show = (part, content, apply) => {
      if (shown[part] !== content) apply((shown[part] = content))
    }
    show("ground", `${cell.tile}${cell.kind}${!cell.flag}${cell.mark}`, () => {
      base.innerHTML = ground(cell, this.layout)
      shown.heat = null
    })
    const chances = Object.entries(cell.chances ?? {}).map(([action, chance]) => action + chance.toFixed(3))
    const facts = [
      shown.ground,
      cell.share,
      cell.fall,
      cell.measure,
      cell.isBlank,
      chances,
      cell.best,
      "/",
      cell.critical,
    ]
    show("marks", facts.join(), () => {
      top.innerHTML = marks(cell, this.layout)
      top.classList.toggle("flagged", Boolean(cell.flag))
      shown.value = null
    })
    show("heat", heat.toFixed(2), (opacity) => base.querySelector(".heat")?.setAttribute("fill-opacity", opacity))
    show("value", cell.value == null ? "" : shortValue(cell), (text) => {
      const slot = top.querySelector(".value")
      if (slot) slot.firstChild.data = text
      shown.visibleText = top.textContent.trim().replaceAll(/\s+/g, " ")
    })
    show("label", label(cell, shown.visibleText), (text) => top.setAttribute("aria-label", text))
  }

  #drawRoute(path) {
    const route = this.svg.querySelector(".route")
    const { width, centre } = this.layout
    const points = path.map(([row, column]) => [width * (column + 0.5), 100 * row + centre])
    const [x, y] = points.at(-1) ?? []
    const markup = points.length
      ? `<path d="M${points.join("L")}"></path><circle cx="${x}" cy="${y}" r="23"></circle>`
      : ""
    if (route.innerHTML !== markup) route.innerHTML = markup
  }
}
