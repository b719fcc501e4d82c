// The instructor's Teach menu. While this tab leads a class, it tells the server what its explorer shows.

import { asQuery } from "../address.js"
import { oneAtATime, post } from "../server.js"
import { element } from "../dom.js"
import { keep, recall } from "../keepsakes.js"

const PAUSE_MS = 120
const HEARTBEAT_MS = 45_000
const RETRY_MS = 1500

const [button, menu, explore] = ["teach", "teach-menu", "to-explore"].map((id) => document.getElementById(id))
const isExplorer = document.getElementById("explorer") !== null
const problem = element("p", { role: "alert" })
const wayBack = element("a", { id: "to-lecture", class: "pill" }, "Back to the lecture")
/** {class, leader, link, runs, takes_over}, or null. `runs` is the seed of the latest Run. */
let leading = recall("leading", null)
let link = null
let classes = []

function setLeading(latest) {
  keep("leading", (leading = latest))
  button.textContent = leading ? "Leading" : "Teach"
  button.className = leading ? "pill" : "quiet"
  button.hidden = !isExplorer && !leading
  wayBack.hidden = isExplorer || !leading
  for (const way of [wayBack, explore, ...document.querySelectorAll("[data-leads]")]) {
    way.href = leading?.link ? `./?${leading.link}` : "./"
  }
}

function begin(id) {
  const leader = Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("")
  keep("class", id)
  setLeading({ class: id, leader, link, runs: 0, takes_over: true })
  report()
}

async function end() {
  const { class: id, leader } = leading
  setLeading(null)
  await post(`class/${id}/lecture/stop`, { leader }).catch(complain)
}

const report = oneAtATime(async () => {
  const sent = leading
  if (sent?.link == null) return
  let pause = PAUSE_MS
  try {
    await post(`class/${sent.class}/lecture`, sent)
    if (leading?.leader === sent.leader) setLeading({ ...leading, takes_over: false })
  } catch (refusal) {
    if (refusal.isPassing) {
      button.textContent = "Reconnecting…"
      pause = RETRY_MS
      report()
    } else if (leading?.leader === sent.leader) {
      setLeading(null)
      complain({ message: `Students no longer follow this tab. ${refusal.message}` })
    }
  }
  await new Promise((resume) => setTimeout(resume, pause))
})

function complain({ message }) {
  problem.textContent = message
  menu.showPopover()
}

function drawMenu() {
  const chosen = classes.find(({ id }) => id === (leading?.class ?? recall("class", null))) ?? classes[0]
  if (!chosen) return menu.replaceChildren(element("a", { class: "button", href: "class" }, "Create a class"), problem)
  const choose = ({ target }) => {
    keep("class", Number(target.value))
    drawMenu()
    menu.querySelector("select").focus()
  }
  const toggle = () => {
    problem.textContent = ""
    leading ? end() : begin(chosen.id)
    menu.hidePopover()
  }
  const options = classes.map(({ id, title }) => element("option", { value: id, selected: id === chosen.id }, title))
  menu.replaceChildren(
    element("select", { "aria-label": "Class", disabled: leading !== null, onchange: choose }, options),
    element("button", { type: "button", class: "primary", onclick: toggle }, leading ? "Stop leading" : "Follow me"),
    element(
      "a",
      { class: "button", href: `class/${chosen.id}/polls?${link ?? leading?.link ?? ""}` },
      "Ask a poll about this case",
    ),
    element("a", { class: "button", href: `class/${chosen.id}/door` }, "Show how to join"),
    problem,
  )
}

menu.addEventListener("toggle", async ({ newState }) => {
  if (newState !== "open") return
  if (classes.length) drawMenu()
  const reply = await fetch("class/names", { redirect: "manual" }).catch(() => null)
  if (!reply?.ok) {
    problem.textContent = reply?.type === "opaqueredirect" ? "You are signed out." : "Your classes cannot be reached."
    return menu.replaceChildren(problem, element("a", { class: "button", href: "class" }, "Go to your classes"))
  }
  const latest = await reply.json()
  const isNews = JSON.stringify(latest) !== JSON.stringify(classes) || latest.length === 0
  classes = latest
  if (isNews) drawMenu()
})

addEventListener("explorer-frame", ({ detail: frame }) => {
  link = asQuery(frame.link)
  if (!leading) return
  setLeading({ ...leading, link, runs: frame.run?.seed ?? leading.runs })
  report()
})
addEventListener("click", ({ target }) => {
  const id = target.closest("[data-leads]")?.dataset.leads
  if (!id) return
  if (Number(id) === leading?.class) setLeading({ ...leading, takes_over: true })
  else begin(Number(id))
})
setInterval(report, HEARTBEAT_MS)
button.before(wayBack)
setLeading(leading)
