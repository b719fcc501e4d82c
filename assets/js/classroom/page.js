// What every page of the class server does.

import { update } from "../course/updating.js"
import "./forms.js"
import "./poll-form.js"
import "./poll-link.js"
import "./roster-import.js"

const WATCH_MS = 1000

/** A projected count keeps itself up to date. */
async function watch() {
  if (document.querySelector("[data-watches]") && !document.hidden) {
    const before = document.querySelector("main")
    const reply = await fetch(location.href, { redirect: "manual" }).catch(() => null)
    const html = reply?.ok && (await reply.text().catch(() => null))
    if (html && before.isConnected) update(html)
  }
  setTimeout(watch, WATCH_MS)
}

function sumPoints() {
  const output = document.querySelector("[data-sums-points]")
  if (!output) return
  const ticked = [...output.form.querySelectorAll("[name=exercises]:checked")]
  const sum = ticked.reduce((sum, { value }) => sum + Number(output.form.elements[`points.${value}`].value), 0)
  output.textContent = `${ticked.length} ticked${sum ? `, ${Number(sum.toFixed(2))} points` : ""}`
}

for (const zone of document.querySelectorAll("[name=time_zone]")) {
  zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone
}
for (const stay of document.querySelectorAll("[name=stay]")) stay.checked = matchMedia("(pointer: coarse)").matches
addEventListener("input", sumPoints)
sumPoints()
setTimeout(watch, WATCH_MS)
