// A student's answer to a poll. The question and the results arrive by themselves.

import { QuestionForm } from "../course/answer-form.js"
import { enteredIn } from "../course/fields.js"
import { oneAtATime } from "../server.js"
import { change, update } from "../course/updating.js"
import { listen } from "../live/room.js"

class PollForm extends QuestionForm {
  /** What is shown after a reload is what was sent. */
  draftKey = null

  connectedCallback() {
    super.connectedCallback()
    const form = this.querySelector("form")
    const send = oneAtATime(async () => {
      const refusal = await change(form, this.dataset.address, { entered: this.parts.map(enteredIn) })
      form.querySelector(refusal ? ".problem" : ".receipt").scrollIntoView({ block: "nearest" })
    })
    // Unlike a change, a click also comes when a choice that could not be sent is tapped again.
    form.addEventListener("click", ({ target }) => target.type === "radio" && send())
  }

  message() {
    return {}
  }
}

customElements.define("poll-form", PollForm)
listen((_, { pollPage }) => {
  if (!pollPage) return
  const before = document.getElementById("poll")
  update(pollPage)
  if (!before.isConnected) document.querySelector("poll-form")?.scrollIntoView({ block: "nearest" })
})
