// Lines move between the offer and the proof by click, key or touch, and within the proof by dragging too.

import { announceEdit, hold } from "../fields.js"

class StepOrder extends HTMLElement {
  #chosen
  #offered
  #lines

  connectedCallback() {
    this.#chosen = this.querySelector("[data-chosen]")
    this.#offered = this.querySelector("[data-offered]")
    this.#lines = [...this.#offered.children]
    this.#chosen.replaceChildren()
    this.addEventListener("click", ({ target }) => {
      const [line, button] = [target.closest("li"), target.closest("button")]
      if (line && (button ? button.dataset.move : line.parentNode === this.#offered)) this.#move(line, button)
    })
    this.#allowDragging()
  }

  fill(positions) {
    const entered = positions.filter((position) => this.#lines[position])
    this.#chosen.replaceChildren(...entered.map((position) => this.#lines[position]))
    this.#offered.replaceChildren(...this.#lines.filter((line) => !entered.includes(line.dataset.position)))
    for (const line of this.#lines) line.draggable = line.parentNode === this.#chosen
    hold(this, entered)
  }

  get #order() {
    return [...this.#chosen.children].map((line) => line.dataset.position)
  }

  #move(line, button) {
    const [move, order] = [button?.dataset.move ?? "add", this.#order]
    const neighbour = line.nextElementSibling ?? line.previousElementSibling
    const from = order.indexOf(line.dataset.position)
    if (from >= 0) order.splice(from, 1)
    const to = { add: order.length, up: Math.max(0, from - 1), down: from + 1 }[move]
    if (to !== undefined) order.splice(to, 0, line.dataset.position)
    this.fill(order)
    announceEdit(this)
    const next = ["up", "down"].includes(move) ? button : neighbour?.querySelector(`[data-move=${move}]`)
    ;(next ?? line.querySelector(`[data-move=${move === "add" ? "remove" : "add"}]`)).focus({ preventScroll: true })
  }

  #allowDragging() {
    let dragged = null
    this.#chosen.addEventListener("dragstart", ({ target }) => (dragged = target.closest?.("li")))
    this.#chosen.addEventListener("dragover", (event) => {
      const over = event.target.closest("li")
      if (!dragged) return
      event.preventDefault()
      if (!over || over === dragged) return
      const { top, height } = over.getBoundingClientRect()
      over[event.clientY < top + height / 2 ? "before" : "after"](dragged)
    })
    this.#chosen.addEventListener("dragend", () => {
      dragged = null
      this.fill(this.#order)
      announceEdit(this)
    })
  }
}

customElements.define("step-order", StepOrder)
