// What the page wants, against what it shows. One request is in flight, and the latest wish wins.

import { oneAtATime, post } from "../server.js"

const RETRY_MS = 1500
const PAGE = crypto.getRandomValues(new Uint32Array(2)).join("-")

export class Wishes {
  /** Every key of the lab's link. */
  wanted
  #address
  #page
  #shown = null
  #frame = null
  #unanswered = new Set()
  #isWanted = false
  #cancellations = 0

  /** `page` has `draw(frame)`, `sketch(reply)`, `refuse(refusal, lastFrame)`, `report(progress)` and `rest()`. */
  constructor(address, wanted, page) {
    this.#address = address
    this.wanted = wanted
    this.#page = page
  }

  set(name, text) {
    if (this.wanted[name] !== text || !this.#frame) this.change({ [name]: text })
    else if (!this.#isWanted) this.#page.draw(this.#frame)
  }

  change(entries) {
    this.wanted = { ...this.wanted, ...entries }
    for (const name in entries) this.#unanswered.add(name)
    if (!this.#isWanted) this.#page.report()
    this.#isWanted = true
    this.#ask()
  }

  isUnanswered(name) {
    return this.#unanswered.has(name)
  }

  /** Returns what was wanted. The server works only while it is asked, so there is nothing to tell it. */
  cancel() {
    const cancelled = this.wanted
    this.#cancellations++
    this.wanted = this.#shown ?? this.wanted
    this.#settle()
    if (this.#frame) this.#page.draw(this.#frame)
    return cancelled
  }

  #settle() {
    this.#isWanted = false
    this.#unanswered.clear()
    this.#page.rest()
  }

  #ask = oneAtATime(async () => {
    if (!this.#isWanted) return
    const [sent, cancellations] = [this.wanted, this.#cancellations]
    const reply = await this.#send(sent)
    if (cancellations !== this.#cancellations) return
    if (reply.progress) {
      this.#page.report(reply.progress)
      if (reply.controls && sent === this.wanted) this.#page.sketch(reply)
      return void this.#ask()
    }
    const isLatest = sent === this.wanted
    if (isLatest) this.#settle()
    if (!reply.refusal) {
      ;[this.#shown, this.#frame] = [sent, reply]
      if (!isLatest) this.#page.rest()
      this.#page.draw(reply)
      if (!isLatest) this.#page.report()
    } else if (isLatest) {
      this.wanted = this.#shown ?? this.wanted
      this.#page.refuse(reply.refusal, this.#frame)
    }
  })

  async #send(query) {
    try {
      return JSON.parse(await post(this.#address, { page: PAGE, query }))
    } catch ({ isPassing, status, message }) {
      if (status === 500) return { refusal: { text: "The server could not work that out." } }
      if (!isPassing) return { refusal: { text: message } }
      const progress = { doing: status === 429 ? "Waiting for a turn" : "The server cannot be reached. Trying again" }
      this.#page.report(progress)
      await new Promise((resume) => setTimeout(resume, RETRY_MS))
      return { progress }
    }
  }
}
