// The explorer page: builds its parts, and hands each frame from the server to all of them.

import { asQuery, remember } from "../address.js"
import { createBoard } from "../board/board.js"
import { Channel } from "../channel.js"
import { element, whenChanged } from "../dom.js"
import { keep, recall } from "../keepsakes.js"
import { follow } from "../live/following.js"
import { prose } from "../maths.js"
import { createBoardCard } from "./board-card.js"
import { createEditor, EDITS } from "./editor.js"
import { MapHistory } from "./history.js"
import { createNotices } from "./notices.js"
import { createRuler } from "./ruler.js"
import { createSideCard } from "./side-card.js"
import { createSlider } from "./sliders.js"

export function render({ model, view }) {
  const spec = JSON.parse(model.spec)
  const board = createBoard()
  const notices = createNotices()
  const channel = new Channel(model, view.model.document, hear, () => {
    notices.add({
      key: "connection",
      text: "The connection is lost. Your changes are kept, and the page will resume when the server is back.",
    })
    addEventListener("pagehide", () => keep("focus", page.getRootNode().activeElement?.id))
  })
  const history = new MapHistory(channel)
  const [penalty, ...others] = spec.sliders.map((slider) => createSlider(slider, channel))
  const verdict = createVerdict()
  const presets = createPresets(spec.scenarios, channel, history)
  const boardCard = createBoardCard(spec.worlds, board, channel, history)
  const editor = createEditor(spec.limits, board, channel, history)
  const side = createSideCard(editor, channel)
  const ruler = createRuler(spec.sliders[0], penalty, channel)
  const settings = others.map(({ caption, box, range }) => element("div", { class: "setting" }, caption, box, range))
  const sliders = element("section", { class: "sliders", "aria-label": "Settings" }, settings, presets.root)
  const page = element(
    "div",
    { class: "page" },
    notices.root,
    verdict.root,
    presets.note,
    boardCard.root,
    side.root,
    ruler.root,
    sliders,
  )

  function hear({ frame, sweep, labs }) {
    if (frame) draw(frame)
    else if (labs) editor.showLabLinks(labs)
    else if (sweep !== undefined && !isFollowing()) side.showSweep(sweep)
  }

  function draw(frame) {
    document.getElementById("loading")?.remove()
    if (frame.failure) notices.draw([{ key: "solver", text: frame.failure }])
    else if (!isFollowing() && frame.id >= channel.firstCurrentId) {
      history.saw(frame)
      drawParts(frame)
      keep("explorer query", asQuery(frame.link))
      page.dataset.frame = frame.id
      dispatchEvent(new CustomEvent("explorer-frame", { detail: frame }))
    }
    if (!hasBegun) begin()
  }

  function begin() {
    hasBegun = true
    isFollowing = follow(channel, lecturersPage)
    const focused = recall("focus", "")
    keep("focus", "")
    requestAnimationFrame(() => page.getRootNode().getElementById(focused)?.focus())
  }

  function drawParts(frame) {
    for (const part of [verdict, presets, boardCard, side, penalty, ...others, ruler]) part.draw(frame)
    notices.draw(frame.notices.filter(({ key }) => frame.panel !== "editor" || !EDITS.includes(key)))
    remember(frame.link)
  }

  const lecturersPage = {
    beforeFollowing: () => history.checkpoint(),
    showSweep: side.showSweep,
    show(frame) {
      history.saw(frame, { isOwn: false })
      drawParts(frame)
      // Without a query, Explore returns to the lecture.
      keep("explorer query", "")
      page.dataset.frame = "followed"
    },
  }
  let isFollowing = () => false
  let hasBegun = false

  model.on("after_render", () => channel.open())
  return page
}

function createVerdict() {
  const root = element("div", { class: "verdict", role: "status" })
  const draw = whenChanged(({ safe, headline, reason, remark }) => {
    root.classList.toggle("safe", safe)
    root.replaceChildren(
      element("p", { class: "finding" }, element("strong", {}, prose(headline)), " ", prose(reason)),
      " ",
      element("p", { class: "remark" }, prose(remark)),
    )
  })
  return { root, draw: (frame) => draw(frame.verdict) }
}

function createPresets(scenarios, channel, history) {
  const choose = () => history.edit("scenario", menu.value)
  const menu = element(
    "select",
    { id: "scenario", "aria-label": "Scenarios", onchange: choose },
    element("option", { value: "" }, "Scenarios…"),
    Object.entries(scenarios).map(([value, { title }]) => element("option", { value }, title)),
  )
  const reset = element(
    "button",
    { type: "button", id: "reset", title: "Put the five sliders back", onclick: () => channel.set("reset", null) },
    "Reset",
  )
  const words = element("p", { "aria-live": "polite" })
  const hide = element(
    "button",
    { type: "button", class: "quiet", "aria-label": "Hide the note", onclick: () => channel.set("scenario", "") },
    "Hide",
  )
  const restore = element("button", { type: "button", title: "Go back to the scenario’s own settings" }, "Restore")
  const note = element("div", { class: "note", role: "note" }, words, restore, hide)
  const drawNote = whenChanged((name, caveat) => {
    note.hidden = name === null
    note.classList.toggle("departed", caveat !== "")
    if (!caveat && restore.matches(":focus")) hide.focus()
    restore.hidden = !caveat
    restore.onclick = () => channel.set("scenario", name)
    words.replaceChildren(caveat && element("strong", {}, `${caveat} `), ...prose(scenarios[name]?.note ?? ""))
  })
  return {
    root: element("div", { class: "presets" }, menu, reset),
    note,
    draw({ scenario, caveat }) {
      if (!channel.isUnanswered("scenario")) menu.value = scenario ?? ""
      drawNote(scenario, caveat)
    },
  }
}
