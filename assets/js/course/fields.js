// A part's answer is the list of its fields' values. An element that keeps hidden fields has `fill(entered)`.

import { element, setAttribute } from "../dom.js"

export function enteredIn(fieldset) {
  return new FormData(fieldset.form).getAll(fieldset.dataset.field)
}

export async function fill(fieldset, entered) {
  const own = [...fieldset.querySelectorAll("*")].filter(({ localName }) => localName.includes("-"))
  await Promise.all(own.map(({ localName }) => customElements.whenDefined(localName)))
  customElements.upgrade(fieldset)
  const texts = [...entered]
  for (const field of fieldset.querySelectorAll("[name]:not([type=hidden])")) {
    if (["checkbox", "radio"].includes(field.type)) field.checked = entered.includes(field.value)
    else if (texts.length) field.value = texts.shift()
  }
  for (const widget of own) widget.fill?.(entered)
}

/** Makes `values` the hidden fields of `widget`. */
export function hold(widget, values) {
  const name = widget.closest("fieldset").dataset.field
  for (const old of widget.querySelectorAll(":scope > [type=hidden]")) old.remove()
  widget.append(...values.map((value) => element("input", { type: "hidden", name, value })))
}

export function announceEdit(widget) {
  widget.dispatchEvent(new Event("input", { bubbles: true }))
}

export function showFault(fieldset, text = "") {
  const fault = fieldset.querySelector(".fault:not(live-board *)")
  fault.textContent = text
  fault.hidden = !text
  for (const field of fieldset.querySelectorAll("[aria-describedby$=-fault]")) {
    setAttribute(field, "aria-invalid", Boolean(text) && "true")
  }
}
