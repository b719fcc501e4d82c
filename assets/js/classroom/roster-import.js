import { change } from "../course/updating.js"

class RosterImport extends HTMLElement {
  #file = null
  #options = {}

  connectedCallback() {
    const chooser = this.querySelector("[type=file]")
    chooser.addEventListener("change", async () => {
      if (chooser.files[0]) await this.#preview(chooser.files[0])
      chooser.value = ""
    })
    this.addEventListener("change", ({ target }) => target.matches("select") && this.#choose(target))
    this.addEventListener("click", ({ target: { dataset } }) => {
      if (this.ariaBusy) return
      if ("chooses" in dataset) chooser.click()
      else if ("pastes" in dataset) this.#preview(new Blob([this.querySelector("textarea").value]))
      else if ("cancels" in dataset) this.querySelector("#preview").replaceChildren()
      else if ("confirms" in dataset) this.#confirm()
    })
  }

  async #preview(file) {
    const limit = Number(this.dataset.mostBytes)
    this.querySelector("#preview").replaceChildren()
    if (file.size > limit) {
      this.querySelector(".problem").textContent = `That file is over the limit of ${limit >> 20} MB.`
      return
    }
    // A copy, since the file on the disk could be saved again between the preview and the import.
    this.#file = new Blob([await file.arrayBuffer()])
    this.#options = {}
    await change(this, this.dataset.address, this.#file)
  }

  /** Previews the file again with the choice made in `menu`. Choices that depended on it are guessed afresh. */
  async #choose(menu) {
    const { name, value } = menu
    const findMenus = () => [...this.querySelectorAll(`[name=${name}]`)]
    const [index, scrollLeft] = [findMenus().indexOf(menu), this.querySelector(".columns").scrollLeft]
    if (name === "column") {
      const chosen = findMenus().map((other, column) => [other.value, column])
      this.#options.columns = Object.fromEntries([...chosen, [value, index]].filter(([field]) => field))
    } else {
      if (name === "sheet_index") delete this.#options.header_line
      if (name === "sheet_index" || (name === "header_line" && value !== "0")) delete this.#options.columns
      this.#options[name] = value || null
    }
    for (const control of this.querySelectorAll("#preview select")) control.disabled = true
    const query = new URLSearchParams({ options: JSON.stringify(this.#options) })
    await change(this, `${this.dataset.address}?${query}`, this.#file)
    for (const control of this.querySelectorAll("#preview select")) control.disabled = false
    this.querySelector(".columns")?.scrollTo({ left: scrollLeft })
    findMenus()[index]?.focus({ preventScroll: true })
  }

  #confirm() {
    const query = new URLSearchParams({
      confirm: this.querySelector("#preview").dataset.fingerprint,
      options: JSON.stringify(this.#options),
      only: this.querySelector("[name=only]")?.checked ?? false,
    })
    change(this, `${this.dataset.address}?${query}`, this.#file)
  }
}

customElements.define("roster-import", RosterImport)
