// A glossary term's definition opens beside the term, on a click, a key, or a pointer that rests there.

import { typesetWithin } from "./typesetting.js"

const GAP = 8
const REST_MS = 350

let resting = null
let hovered = null

function open(term) {
  const definition = term.popoverTargetElement
  if (!definition) return null
  const anchor = term.getBoundingClientRect()
  definition.showPopover()
  typesetWithin(definition)
  const { width, height } = definition.getBoundingClientRect()
  const fitsBelow = anchor.bottom + GAP + height <= innerHeight || anchor.top - GAP - height < 0
  const left = Math.max(GAP, Math.min(anchor.left, document.documentElement.clientWidth - width - GAP))
  definition.style.left = `${scrollX + left}px`
  definition.style.top = `${scrollY + (fitsBelow ? anchor.bottom + GAP : anchor.top - GAP - height)}px`
  return definition
}

addEventListener("click", (event) => {
  const term = event.target.closest?.(".term")
  if (!term) return
  const definition = term.popoverTargetElement
  const wasPinned = definition?.matches(":popover-open") && definition !== hovered
  event.preventDefault()
  clearTimeout(resting)
  hovered = null
  if (wasPinned) definition.hidePopover()
  else open(term)
})

addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse") return
  clearTimeout(resting)
  if (target.closest?.(".definition")) return
  const term = target.closest?.(".term")
  resting = setTimeout(() => {
    hovered?.hidePopover()
    hovered = term && !term.popoverTargetElement?.matches(":popover-open") ? open(term) : null
  }, REST_MS)
})
