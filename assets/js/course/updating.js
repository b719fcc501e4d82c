// Posting a change, and showing the HTML of what changed.

import { forgetAll } from "../keepsakes.js"
import { post, Refusal } from "../server.js"
import { typesetWithin } from "./typesetting.js"

const LEAVING_MS = 3000

/** Posts, and shows the answer. Returns a refusal, which is also written into `holder`'s `.problem`, or null. */
export async function change(holder, address, data) {
  const problem = holder.querySelector(".problem")
  problem.textContent = ""
  holder.ariaBusy = true
  try {
    const reply = await post(address, data)
    if (reply.startsWith("{")) await leave(JSON.parse(reply))
    else update(reply)
    return null
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal
    // A refusal can come with the page as it now stands.
    if (refusal.html) update(refusal.html)
    const place = problem.isConnected ? problem : document.querySelector("main .problem")
    place.textContent = (refusal.isPassing && holder.dataset.ifUnreached) || refusal.message
    return refusal
  } finally {
    holder.ariaBusy = null
  }
}

/** It takes a while, during which the form stays busy. */
function leave({ go, forget }) {
  if (forget) forgetAll()
  location.assign(new URL(go, document.baseURI))
  return new Promise((resume) => setTimeout(resume, LEAVING_MS))
}

/** Replaces each element whose `data-version` has changed, or that has `data-renew`. Others keep their state. */
export function update(html) {
  const template = document.createElement("template")
  template.innerHTML = html
  let focus = null
  for (const fresh of template.content.querySelectorAll("[data-version]")) {
    const old = document.getElementById(fresh.id)
    if (!old || old === fresh) continue
    if (old.dataset.version === fresh.dataset.version && !fresh.hasAttribute("data-renew")) continue
    old.replaceWith(fresh)
    typesetWithin(fresh)
    focus = fresh.matches("[data-focus]") ? fresh : (fresh.querySelector("[data-focus]") ?? focus)
  }
  focus?.focus()
}
