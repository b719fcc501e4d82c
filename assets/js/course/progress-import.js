import { change } from "./updating.js"

class ProgressImport extends HTMLElement {
  connectedCallback() {
    const chooser = this.querySelector("input")
    this.querySelector("button").addEventListener("click", () => chooser.click())
    chooser.addEventListener("change", async () => {
      const [[file], limit] = [chooser.files, Number(this.dataset.mostBytes)]
      if (!file) return
      this.querySelector("#news").textContent = "Importing…"
      const isTooLarge = file.size > limit
      if (isTooLarge) this.querySelector(".problem").textContent = `That file is over the limit of ${limit >> 20} MB.`
      if (isTooLarge || (await change(this, "progress", file))) this.querySelector("#news").textContent = ""
      chooser.value = ""
    })
  }
}

customElements.define("progress-import", ProgressImport)
