// The header's buttons. A change of theme or of projector mode is announced as a "look" event.

import { remember } from "./address.js"
import { keep, recall } from "./keepsakes.js"
import { typeset } from "./maths.js"

const root = document.documentElement
const [dark, projector, guide] = ["dark", "projector", "guide"].map((id) => document.getElementById(id))

function showLook() {
  dark.ariaPressed = root.dataset.theme === "dark"
  projector.ariaPressed = root.hasAttribute("data-projector")
  dispatchEvent(new Event("look"))
}

/** The address takes the choice to others, and the tab takes it to its next page. */
function choose(look) {
  remember(look)
  keep("look", { ...recall("look", {}), ...look })
  showLook()
}

dark.addEventListener("click", () => {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark"
  choose({ theme: root.dataset.theme })
})

projector.addEventListener("click", () => {
  choose({ projector: root.toggleAttribute("data-projector") ? "1" : null })
})

// Explore returns to this tab's last explorer state, unless a lecture has already given the link a query.
document.getElementById("to-explore").addEventListener("click", (event) => {
  const link = event.currentTarget
  if (link.search || event.ctrlKey || event.metaKey || event.shiftKey) return
  const query = recall("explorer query", "")
  if (!query) return
  event.preventDefault()
  location.assign(`${link.href}?${query}`)
})

document.getElementById("guide-button")?.addEventListener("click", () => {
  for (const formula of guide.querySelectorAll("[data-tex]:empty")) typeset(formula, formula.dataset.tex)
  guide.showModal()
})

showLook()
