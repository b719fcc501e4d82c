// A lab's page. The server says what to show; this passes the controls on, and draws the answer.

import { remember } from "../address.js"
import { element, whenChanged } from "../dom.js"
import { prose } from "../maths.js"
import { createControls } from "./controls.js"
import { createFilm } from "./film.js"
import { createPictures } from "./pictures.js"
import { Wishes } from "./wishes.js"

const SHOW_WORK_AFTER_MS = 200

const root = document.querySelector("main.lab")
const spec = JSON.parse(root.dataset.spec)
const part = (selector) => root.querySelector(selector)
const [verdict, notice, working] = [".verdict", ".notice", ".working"].map(part)
const tabs = [...part(".tabs").children]
let linkNotices = spec.notices
let linkedQuery = null
let slowTimer = null

const wishes = new Wishes(spec.address, { ...spec.defaults, ...spec.query }, { draw, sketch, refuse, report, rest })
const controls = createControls(spec, wishes, part(".shown"), part(".folded"))
const pictures = createPictures(part(".pictures"), (entries) => controls.snap(entries))
const film = createFilm(part(".film"), pictures.showMoment)

function draw(frame) {
  root.classList.remove("sketching")
  showView(frame.view)
  drawVerdict(frame.verdict)
  pictures.draw(frame)
  film.load(frame.film)
  drawFigures(frame.figures)
  controls.draw(frame)
  remember(frame.link)
  linkedQuery = null
  tell(linkNotices.join(" "))
  linkNotices = []
  root.dataset.frame = Number(root.dataset.frame ?? 0) + 1
}

/** Only once the wait is long enough to show, so that a quick answer does not flicker. */
function sketch({ link, controls: states, sketch: scene }) {
  if (linkedQuery !== wishes.wanted) remember(link)
  linkedQuery = wishes.wanted
  if (working.hidden) return
  controls.offer(states)
  if (!scene) return
  root.classList.add("sketching")
  pictures.draw(scene)
  drawFigures(scene.figures)
}

function showView(view) {
  for (const tab of tabs) tab.ariaPressed = tab.value === view
}

const drawVerdict = whenChanged(({ headline, reason, tone }) => {
  verdict.dataset.tone = tone
  const unbroken = (text) => prose(text.replace(/ ([=≥≤<>]) /g, "\u00a0$1\u00a0"))
  verdict.replaceChildren(element("strong", {}, unbroken(headline)), " ", ...unbroken(reason))
})

const drawFigures = whenChanged((figures) => {
  const entry = ([name, text]) => element("div", {}, element("dt", {}, prose(name)), element("dd", {}, prose(text)))
  part(".figures").replaceChildren(...figures.map(entry))
})

function tell(text, ...more) {
  if (notice.textContent !== text) notice.replaceChildren(...(text ? [element("p", {}, text), ...more] : []))
}

/** The pictures stay as they were, and so do the controls, except for what was typed. */
function refuse({ key, text }, lastFrame) {
  tell(text)
  if (!lastFrame) return
  remember(lastFrame.link)
  linkedQuery = null
  showView(lastFrame.view)
  controls.draw(lastFrame, key)
}

/** With no share, nothing is known yet of how long it will take. */
function report({ doing, share } = {}) {
  working.querySelector("span").textContent = `${doing ?? "Working"}…`
  if (share === undefined) working.querySelector("progress").removeAttribute("value")
  else working.querySelector("progress").value = share
  // Until the server sends the short link, the address holds every requested setting.
  if (!working.hidden && linkedQuery !== wishes.wanted) remember(wishes.wanted)
  slowTimer ??= setTimeout(() => {
    if (linkedQuery !== wishes.wanted) remember(wishes.wanted)
    tell(linkNotices.join(" "))
    working.hidden = false
    part(".pictures").ariaBusy = true
  }, SHOW_WORK_AFTER_MS)
}

function rest() {
  clearTimeout(slowTimer)
  slowTimer = part(".pictures").ariaBusy = null
  if (working.contains(document.activeElement)) focusCurrentTab()
  working.hidden = true
}

function focusCurrentTab() {
  tabs.find((tab) => tab.ariaPressed === "true")?.focus()
}

function resumeRun(query) {
  tell("")
  showView(query.view)
  focusCurrentTab()
  wishes.change(query)
}

working.querySelector("button").addEventListener("click", () => {
  controls.stop()
  const cancelled = wishes.cancel()
  part(".task").replaceChildren()
  const resume = element("button", { type: "button", onclick: () => resumeRun(cancelled) }, "Run it after all")
  tell(root.dataset.frame ? "Cancelled. The settings are as they were." : "Cancelled.", resume)
})

function startOver(query) {
  controls.stop()
  part(".task").replaceChildren()
  wishes.change({ ...spec.defaults, ...query })
}

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    controls.stop()
    showView(tab.value)
    wishes.change({ view: tab.value })
  })
}
root.querySelectorAll(".tries button").forEach((button, i) => {
  button.replaceChildren(element("span", {}, prose(button.textContent)))
  button.addEventListener("click", () => {
    startOver(spec.tries[i])
    part(".task").replaceChildren(...prose(button.textContent))
    part(".task").scrollIntoView({ block: "nearest" })
  })
})
part(".reset").addEventListener("click", () => startOver({ view: wishes.wanted.view }))

showView(wishes.wanted.view)
tell(linkNotices.join(" "))
wishes.change({})
