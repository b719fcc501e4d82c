// Maths arrives as TeX in <span class="math">. What is folded away is typeset when it opens.

import { afterPaint } from "../dom.js"
import { typeset } from "../maths.js"

const LONGEST_UNBROKEN = 24
const REST_AFTER_MS = 60
const FOLDED = "details:not([open]) > :not(summary), [popover]:not(:popover-open)"

export function typesetWithin(root) {
  waitingIn(root).forEach(set)
}

/** What is on the screen now, and the rest once that has been painted. */
export function typesetPage() {
  const isNear = (span) => Math.abs(span.getBoundingClientRect().top - innerHeight / 2) < 0.75 * innerHeight
  waitingIn(document.body).filter(isNear).forEach(set)
  afterPaint(REST_AFTER_MS, () => typesetWithin(document.body))()
}

function waitingIn(root) {
  return [...root.querySelectorAll(".math:not(.set)")].filter((span) => !span.closest(FOLDED))
}

function set(span) {
  const displayMode = span.classList.contains("display")
  span.classList.toggle("long", span.textContent.length > LONGEST_UNBROKEN)
  typeset(span, span.textContent, { displayMode, throwOnError: false })
  span.classList.add("set")
  if (displayMode) wideFormulas.observe(span)
  else adoptPunctuation(span)
}

/** Otherwise a line could break between a formula and its comma. */
function adoptPunctuation(span) {
  const next = span.nextSibling
  const length = next?.data?.match(/^[.,;:?!)]+/)?.[0].length
  if (!length) return
  next.splitText(length)
  span.append(next)
}

// A formula that scrolls sideways must be within reach of the keyboard.
const wideFormulas = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0
    else target.removeAttribute("tabindex")
  }
})

addEventListener("toggle", ({ target }) => typesetWithin(target), true)
addEventListener("beforeprint", () => {
  for (const proof of document.querySelectorAll("details.proof")) proof.open = true
  typesetWithin(document.body)
})
