// A stroke paints if it starts on an unpainted cell, and unpaints otherwise.

import { element } from "../../dom.js"
import { announceEdit, hold } from "../fields.js"

class CellPainter extends HTMLElement {
  #painted = new Set()
  /** The painted cells before each stroke or Clear. */
  #undoStack = []
  #undoButton = element("button", { type: "button", class: "quiet", onclick: () => this.#undo() }, "Undo")

  connectedCallback() {
    const paintable = new Set(JSON.parse(this.dataset.paintable))
    let isAdding = true
    let isStrokeRecorded = false
    const paint = ({ detail: { row, column, isFirst } }) => {
      const cell = `${row},${column}`
      if (isFirst) [isAdding, isStrokeRecorded] = [!this.#painted.has(cell), false]
      if (this.#isDisabled || !paintable.has(cell) || this.#painted.has(cell) === isAdding) return
      if (!isStrokeRecorded || this.#undoStack.length === 0) this.#undoStack.push([...this.#painted])
      isStrokeRecorded = true
      this.#painted[isAdding ? "add" : "delete"](cell)
      this.fill(this.#painted)
      announceEdit(this)
    }
    this.addEventListener("board-paint", paint, true)
    const clearButton = this.querySelector(".note button")
    clearButton.before(this.#undoButton)
    clearButton.addEventListener("click", () => {
      if (this.#painted.size) this.#undoStack.push([...this.#painted])
      this.fill([])
      announceEdit(this)
    })
    this.addEventListener("keydown", (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return
      event.preventDefault()
      this.#undo()
    })
  }

  get #isDisabled() {
    return this.closest("fieldset").disabled
  }

  #undo() {
    if (this.#isDisabled || this.#undoStack.length === 0) return
    this.fill(this.#undoStack.pop())
    announceEdit(this)
  }

  fill(entered) {
    const cells = [...entered]
    this.#painted = new Set(cells)
    hold(this, cells)
    this.querySelector("live-board").marks = Object.fromEntries(cells.map((cell) => [cell, "picked"]))
    this.querySelector("output").textContent = `${cells.length} painted.`
    this.#undoButton.ariaDisabled = this.#undoStack.length === 0
  }
}

customElements.define("cell-painter", CellPainter)
