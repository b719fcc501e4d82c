// Shows how the server reads a number while it is typed.

import { oneAtATime, post } from "../../server.js"

class NumberBox extends HTMLElement {
  connectedCallback() {
    this.addEventListener("input", this.#preview)
  }

  fill() {
    this.#preview()
  }

  #preview = oneAtATime(async () => {
    const [text, output] = [this.querySelector("input").value, this.querySelector("output")]
    if (!output) return
    const { read, why } = text.trim() ? await post("read-number", { text }).then(JSON.parse, () => ({})) : {}
    output.textContent = read ? `Read as ${read}` : (why ?? "")
    output.classList.toggle("unread", Boolean(why))
  })
}

customElements.define("number-box", NumberBox)
