import { boardKey } from "../board/key.js"
import { download, element } from "../dom.js"
import { createSaveButton } from "./side-card.js"

const OWN_MAP_PREFIX = "own-"

/** The board with its choice of world, its outcome, Run, and its key. */
export function createBoardCard(worlds, board, channel, history) {
  const tell = (name, detail) => board.dispatchEvent(new CustomEvent(name, { detail }))
  const ownOptions = []
  const lecturers = element("option", { value: "", disabled: true }, "Lecturer’s map")
  const world = element(
    "select",
    { id: "world", "aria-label": "World", onchange: chooseWorld },
    Object.entries(worlds).map(([value, title]) => element("option", { value }, title)),
  )
  const outcome = element("p", { class: "outcome" })
  const announcement = element("p", { class: "unseen", "aria-live": "polite" })
  const saveButton = createSaveButton({ id: "save-board", class: "quiet" }, "board", async () => {
    await channel.waitUntilIdle()
    download("board.png", await new Promise((resolve) => tell("board-image", resolve)))
  })
  const holder = element("div", { class: "board" }, board)
  const root = element(
    "section",
    { class: "card board-card", "aria-label": "The world" },
    element(
      "div",
      { class: "bar" },
      world,
      outcome,
      element(
        "button",
        { type: "button", id: "run", class: "primary run push", onclick: () => channel.set("run", null) },
        "Run",
      ),
      saveButton,
    ),
    holder,
    boardKey(["viable", "doomed", "failure", "flagged", "path", "value", "best"]),
    announcement,
  )

  function chooseWorld() {
    const ownIndex = ownOptions.indexOf(world.selectedOptions[0])
    if (ownIndex < 0) history.edit("world", world.value)
    else history.edit("own-map", ownIndex)
  }

  function playRun({ states, falls, summary }) {
    outcome.className = "outcome running"
    announcement.textContent = ""
    const onStep = (time) => {
      if (time + 1 < states.length)
        outcome.textContent = `Step ${time}: ${falls[time]} of ${states[0].length} have fallen`
      else announcement.textContent = outcome.textContent = summary
    }
    tell("board-play", { states, onStep })
  }

  return {
    root,
    draw(frame) {
      tell("board-show", frame.scene)
      const isLecturers = frame.world === null && history.ownIndex < 0
      for (let index = ownOptions.length; index < history.ownMaps.length; index++) {
        const title = index === 0 ? "Your map" : `Your map ${index + 1}`
        ownOptions.push(world.appendChild(element("option", { value: OWN_MAP_PREFIX + index }, title)))
      }
      isLecturers ? world.append(lecturers) : lecturers.remove()
      if (!channel.isUnanswered("world") && !channel.isUnanswered("own-map"))
        world.value = frame.world ?? (isLecturers ? "" : OWN_MAP_PREFIX + history.ownIndex)
      holder.style.setProperty("--shape", `${frame.rows[0].length} / ${frame.rows.length}`)
      board.toggleAttribute("data-painting", frame.panel === "editor")
      if (frame.run) return playRun(frame.run)
      tell("board-play", null)
      outcome.className = `outcome ${frame.ending}`
      outcome.textContent = frame.outcome
    },
  }
}
