import { change } from "./updating.js"

const LONGEST_WAIT_SECONDS = 3600

class CardReview extends HTMLElement {
  #timer

  connectedCallback() {
    this.addEventListener("click", (event) => {
      const { turn, rating, undo } = event.target.closest("button")?.dataset ?? {}
      // The ratings appear where the button that turns the card was, and the other way round.
      if (event.detail > 1 && undo === undefined) return
      if (turn !== undefined) this.#turn()
      if (rating) this.#rate(rating)
      if (undo !== undefined) this.#undo()
    })
    addEventListener("keydown", this.#press)
    if (this.dataset.wait) {
      this.#timer = setTimeout(() => this.#send(null), 1000 * Math.min(this.dataset.wait, LONGEST_WAIT_SECONDS) + 200)
    }
  }

  disconnectedCallback() {
    removeEventListener("keydown", this.#press)
    clearTimeout(this.#timer)
  }

  #press = (event) => {
    const key = event.key.toLowerCase()
    const isCommand = event.ctrlKey || event.metaKey
    const isOnControl = event.target.closest?.("a, button")
    if (event.repeat || event.altKey || (isCommand && key !== "z")) return
    if ([" ", "enter"].includes(key) && !isOnControl) this.#turn()
    else if (/^[1-4]$/.test(key)) this.#rate(key)
    else if (key === (isCommand ? "z" : "u")) this.#undo()
    else return
    event.preventDefault()
  }

  #turn() {
    const back = this.querySelector(".back")
    if (!back) return
    for (const side of this.querySelectorAll("[data-side]")) side.hidden = side.dataset.side === "front"
    back.hidden = false
    back.focus({ preventScroll: true })
  }

  #rate(rating) {
    const { card, reviews } = this.dataset
    if (this.querySelector(".back:not([hidden])")) this.#send({ action: "rate", card, reviews, rating })
  }

  #undo() {
    const { card, at } = this.querySelector("[data-undo]").dataset
    if (card) this.#send({ action: "undo", card, at })
  }

  #send(move) {
    if (!this.ariaBusy) change(this, this.dataset.address, { move })
  }
}

customElements.define("card-review", CardReview)
