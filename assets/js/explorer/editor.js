import { TILE_NAMES } from "../board/cells.js"
import { download, element, setAttribute } from "../dom.js"
import { keep, recall } from "../keepsakes.js"

export function createEditor(limits, board, channel, history) {
  const brushes = Object.entries(TILE_NAMES).map(([tile, name]) =>
    element("input", {
      type: "radio",
      name: "brush",
      id: `brush-${name}`,
      value: tile,
      checked: tile === recall("brush", "X"),
      onchange: () => keep("brush", tile),
    }),
  )
  const sizeField = (name) =>
    element("input", { type: "number", id: name, min: 1, max: limits[name], onchange: resize })
  const [columns, rows] = [sizeField("columns"), sizeField("rows")]
  const button = (id, text, onclick) => element("button", { type: "button", id, onclick }, text)
  const steps = {
    undo: button("undo", "Undo", () => history.step("undo")),
    redo: button("redo", "Redo", () => history.step("redo")),
  }
  const text = element("textarea", {
    id: "map-text",
    "aria-label": "Map as text",
    "aria-describedby": "map-status",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
  })
  const status = element("p", { class: "status", id: "map-status", "aria-live": "polite" })
  const labList = element("ul")
  const labMenu = element(
    "nav",
    { id: "lab-menu", popover: true, "aria-label": "Labs that take this map", onbeforetoggle: openLabMenu },
    element("p", {}, "Each lab opens with this map and the settings that apply to it."),
    labList,
  )
  const labButton = element("button", { type: "button", popovertarget: labMenu.id }, "Open in a lab")
  const root = element(
    "div",
    { class: "editor" },
    element(
      "fieldset",
      {},
      element("legend", { class: "unseen" }, "Paint with"),
      brushes.map((brush) => {
        const name = TILE_NAMES[brush.value]
        const swatch = element("i", { class: `swatch ${name}`, "aria-hidden": "true" }, brush.value)
        return element("label", { class: "tile" }, brush, swatch, name[0].toUpperCase() + name.slice(1))
      }),
    ),
    element(
      "div",
      { class: "bar" },
      element("label", { for: "columns" }, "Columns"),
      columns,
      element("label", { for: "rows" }, "Rows"),
      rows,
      element("span", { class: "bar push" }, steps.undo, steps.redo),
    ),
    text,
    element(
      "div",
      { class: "bar" },
      status,
      labButton,
      labMenu,
      button("download-map", "Download", downloadMap),
    ),
  )
  let map = ""
  let problem = null

  function resize() {
    history.edit(
      "size",
      [rows.valueAsNumber, columns.valueAsNumber].map((size) => (Number.isFinite(size) ? size : null)),
    )
  }

  async function downloadMap() {
    await channel.waitUntilIdle()
    download("map.txt", new Blob([`${map}\n`]))
  }

  function openLabMenu({ newState }) {
    if (newState !== "open") return
    labList.replaceChildren(element("li", {}, "Loading the labs…"))
    channel.waitUntilIdle().then(() => channel.requestLabLinks())
  }

  function updateControls() {
    for (const [direction, control] of Object.entries(steps)) control.ariaDisabled = !history.can(direction)
    text.readOnly = history.isTextStale
  }

  channel.onQueueChange = () => root.hidden || updateControls()

  board.addEventListener("board-paint", ({ detail: { row, column, isFirst } }) => {
    history.paint([brushes.find((brush) => brush.checked).value, row, column], isFirst)
  })
  text.addEventListener("input", () => history.typeMap(text.value.slice(0, limits.characters + 1)))
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase()
    const isInField = event.composedPath()[0].matches("textarea, [type=text]")
    if (root.hidden || isInField || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return
    event.preventDefault()
    history.step(key === "y" || event.shiftKey ? "redo" : "undo")
  })

  return {
    root,
    showLabLinks(links) {
      const createItem = ({ title, question, url }) =>
        element("li", {}, element("a", { href: url }, element("b", {}, title), " ", question))
      labList.replaceChildren(...links.map(createItem))
    },
    draw(frame) {
      const refusal = frame.notices.find(({ key }) => EDITS.includes(key))
      const previous = map
      map = frame.rows.join("\n")
      if (labMenu.matches(":popover-open")) channel.requestLabLinks()
      if (previous === "") history.resendDraft()
      if (refusal || previous !== map || [...EDITS, "world"].some((key) => channel.isInFlight(key))) problem = refusal
      // The draft is cut at the limit, but the box keeps all that was pasted.
      const expectedText = history.draft ?? map
      if (text.value.slice(0, limits.characters + 1) !== expectedText) text.value = expectedText
      if (!channel.isUnanswered("size")) [rows.value, columns.value] = [frame.rows.length, frame.rows[0].length]
      setAttribute(text, "aria-invalid", problem?.key === "map" && "true")
      status.classList.toggle("problem", Boolean(problem))
      status.textContent =
        problem?.text ?? `Kernel: ${frame.kernelSize} viable. Paint on the board, or paste a map above.`
    },
  }
}

/** The changes whose refusals the editor shows in its own status line. */
export const EDITS = ["map", "size", "paint"]
