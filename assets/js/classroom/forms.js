// A form with `data-post` is sent as JSON. If it is refused, all that was typed stays where it is.

import { change } from "../course/updating.js"

/** A checkbox with a value adds it to a list, and one without is true or false. A dot in a name nests. */
function contents(form, button) {
  const data = {}
  for (const field of form.querySelectorAll("[name]")) {
    const [key, inner] = field.name.split(".")
    if (field.type === "radio" ? !field.checked : field.type === "submit" && field !== button) continue
    if (field.type !== "checkbox") data[key] = inner ? { ...data[key], [inner]: field.value } : field.value
    else if (!field.hasAttribute("value")) data[key] = field.checked
    else if (field.checked) (data[key] ??= []).push(field.value)
  }
  return data
}

/** The reply redraws the whole page, which must not undo what is being typed into its other forms. */
async function send(form, button) {
  const place = (field) => `${field.form?.dataset.post} ${field.closest("[id]").id} ${field.name}`
  const fields = () => [...document.querySelectorAll("main :is([type=text], [type=datetime-local], form textarea, [name=seen])")]
  const isEdited = (field) => field.form !== form && field.value !== field.defaultValue
  const editedForms = new Set(fields().flatMap((field) => (isEdited(field) ? [field.form] : [])))
  const isKept = (field) => (field.name === "seen" ? editedForms.has(field.form) : isEdited(field))
  const unsent = new Map(fields().flatMap((field) => (isKept(field) ? [[place(field), field.value]] : [])))
  const position = [...document.forms].indexOf(form)
  document.getElementById("toast")?.replaceChildren()
  if (await change(form, form.dataset.post, contents(form, button))) {
    return form.querySelector(".problem").scrollIntoView({ block: "nearest" })
  }
  for (const field of fields()) field.value = unsent.get(place(field)) ?? field.value
  if (document.activeElement !== document.body) return
  document.forms[position]?.querySelector(".actions button")?.focus({ preventScroll: true })
}

addEventListener("submit", (event) => {
  const form = event.target
  if (form.popover) form.hidePopover()
  if (!form.dataset.post) return
  event.preventDefault()
  if (!form.ariaBusy) send(form, event.submitter)
})

addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends-on-change] select")) target.form.requestSubmit()
})

addEventListener("click", async (event) => {
  const { target } = event
  // The second half of a double click would land on whatever button has taken the first one's place.
  if (event.detail > 1 && target.closest("[data-post] button")) event.preventDefault()
  if (target.matches("[data-reveals]")) {
    const field = target.parentElement.querySelector("input")
    field.type = field.type === "password" ? "text" : "password"
    target.ariaPressed = field.type === "text"
  } else if (target.matches("[data-copies]")) {
    getSelection().selectAllChildren(target.parentElement.querySelector("code"))
    // The newer clipboard interface is missing on plain HTTP, which is how a laptop serves a room.
    target.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now"
  }
})
