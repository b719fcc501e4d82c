// The forms of an exercise and of a prediction. What is typed but not yet sent outlives a reload.

import { element } from "../dom.js"
import { keep, recall } from "../keepsakes.js"
import { enteredIn, fill, showFault } from "./fields.js"
import { ACCOUNT, oneAtATime } from "../server.js"
import { change } from "./updating.js"

/** A double click must not count as the confirmation. */
const SECOND_THOUGHT_MS = 500

export class QuestionForm extends HTMLElement {
  connectedCallback() {
    this.parts = [...this.querySelectorAll("fieldset")]
    const draft = this.draftKey ? recall(this.draftKey, []) : []
    this.parts.forEach((part, i) => {
      const sent = JSON.parse(part.dataset.entered)
      const isUnsent = !part.disabled || sent.length === 0
      const unsent = isUnsent && draft[i]
      fill(part, unsent || sent)
      if (unsent && !part.disabled && `${unsent}` !== `${sent}`) part.closest(".part")?.classList.add("edited")
      const wasTyped = part.querySelector("textarea, number-box") && draft[i]?.join("").trim()
      if (!isUnsent && wasTyped && `${draft[i]}` !== `${sent}`) {
        part.append(element("p", { class: "note typed" }, `Typed later, and not handed in: ${draft[i]}`))
      }
    })
    this.addEventListener("input", ({ target }) => {
      const part = target.closest("fieldset")
      if (!part) return
      if (this.draftKey) keep(this.draftKey, this.parts.map(enteredIn))
      showFault(part)
      part.closest(".part")?.classList.add("edited")
    })
    this.addEventListener("click", (event) => {
      // The second half of a double click would land on whatever button has taken the first one's place.
      if (event.detail > 1 && event.target.closest(".actions")) event.preventDefault()
    })
    this.addEventListener("submit", (event) => {
      event.preventDefault()
      if (!event.target.ariaBusy && this.#isConfirmed(event.submitter)) this.#send(event.target, event.submitter)
    })
  }

  #isConfirmed(button) {
    if (!button.dataset.confirm || (button.value === "another" && !this.querySelector(".edited"))) return true
    if (button.dataset.askedAt) return performance.now() - button.dataset.askedAt > SECOND_THOUGHT_MS
    const usual = button.textContent
    button.textContent = button.dataset.confirm
    button.dataset.askedAt = performance.now()
    const relent = () => {
      button.textContent = usual
      delete button.dataset.askedAt
    }
    button.addEventListener("blur", relent, { once: true })
    return false
  }

  async #send(form, button) {
    const entered = this.parts.map((part) => (part.disabled ? [] : enteredIn(part)))
    if (button.value === "forget" || button.value === "skip") keep(this.draftKey, [])
    const refusal = await change(form, this.dataset.address, { ...this.message(button), action: button.value, entered })
    this.parts.forEach((part, i) => showFault(part, refusal?.parts[i]))
    const faulty = this.parts.find((_, i) => refusal?.parts[i])
    const trouble = faulty ?? (refusal && document.querySelector(".problem:not(:empty)"))
    trouble?.scrollIntoView({ block: "nearest" })
    faulty?.querySelector("input:not([type=hidden]), textarea")?.focus()
    if (button.value === "solution") document.querySelector(".solution")?.scrollIntoView({ block: "nearest" })
    if (refusal || button.value !== "submit") return
    for (const part of this.querySelectorAll(".edited")) part.classList.remove("edited")
    this.querySelector(".mark:not(.right, .own)")?.scrollIntoView({ block: "nearest" })
  }
}

class AnswerForm extends QuestionForm {
  get draftKey() {
    return `draft ${this.dataset.draft}`
  }

  connectedCallback() {
    super.connectedCallback()
    const checklist = this.querySelector(".solution")
    const assess = async () => {
      const boxes = [...checklist.elements].filter((box) => box.checked !== box.defaultChecked)
      const ticks = Object.fromEntries(boxes.map((box) => [box.value, box.checked]))
      if (await change(checklist, this.dataset.address, { action: "assess", sheet: this.dataset.sheet, ticks })) return
      for (const box of boxes) {
        const isChecked = box.checked
        box.defaultChecked = ticks[box.value]
        box.checked = isChecked
      }
    }
    checklist?.addEventListener("change", oneAtATime(assess))
  }

  message(button) {
    return { sheet: this.dataset.sheet, hint: button.dataset.hint }
  }
}

class GuessForm extends QuestionForm {
  get draftKey() {
    return `draft ${ACCOUNT} ${this.dataset.address} ${this.dataset.fingerprint}`
  }

  message() {
    return { fingerprint: this.dataset.fingerprint }
  }
}

customElements.define("answer-form", AnswerForm)
customElements.define("guess-form", GuessForm)
