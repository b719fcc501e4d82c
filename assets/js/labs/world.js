// A choice of world, or a map of one's own as text.

import { asQuery } from "../address.js"
import { TILE_NAMES } from "../board/cells.js"
import { element, setAttribute, whenChanged } from "../dom.js"
import { keep, recall } from "../keepsakes.js"

const OWN = "own map"
const COPY = "copy"
const PRESET = "preset"
const EARLIER = "earlier map "
/** The user's maps in every lab of this tab, latest first: the typed `text`, and the `world` last made from it. */
const STORAGE_KEY = "lab maps"

/** A start belongs to its world, so a new world brings `ownStart` with it. */
export function createWorld({ name, label, help, options }, wishes, ownStart, presets) {
  const enter = (text) =>
    text === wishes.wanted[name] ? wishes.set(name, text) : wishes.change({ [name]: text, ...ownStart })
  const select = element(
    "select",
    { id: name, title: help, onchange: choose },
    [...options, [OWN, "Your own map…"]].map(([value, title]) => element("option", { value }, title)),
  )
  const presetOption = element("option", { value: PRESET, hidden: true, disabled: true }, "The map of this Try")
  select.lastElementChild.before(presetOption)
  const savedOptions = element("optgroup", { label: "Your maps" })
  const map = element("textarea", { "aria-label": "Map", rows: 5, wrap: "off", spellcheck: "false", onchange: use })
  map.addEventListener("input", saveDraft)
  const paint = element("a", {}, "Paint it in the explorer")
  const own = element(
    "div",
    { class: "own-map", hidden: true },
    map,
    element(
      "p",
      { class: "hint" },
      Object.entries(TILE_NAMES).flatMap(([tile, title]) => [element("kbd", {}, tile), `\u00a0${title} `]),
      paint,
    ),
    element("button", { type: "button", onclick: use }, "Use this map"),
  )
  let drawn = null
  let drawnRows = []
  let submitted = null
  let savedMaps = recall(STORAGE_KEY, [])
  /** The saved map that the text box shows. It is null while the box shows an unedited built-in map. */
  let currentMap = null

  // A page that returns from the back-forward cache has missed the maps of other labs.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return
    savedMaps = recall(STORAGE_KEY, [])
    currentMap &&= savedMaps.find((saved) => saved.text === map.value) ?? { ...currentMap }
    if (currentMap) saveMap(currentMap)
    else drawSavedOptions()
  })

  function saveMap(savedMap) {
    currentMap = savedMap
    savedMaps = [savedMap, ...savedMaps.filter((saved) => saved !== savedMap && saved.text.trim())]
    keep(STORAGE_KEY, savedMaps)
    drawSavedOptions()
  }

  function saveDraft() {
    saveMap(Object.assign(currentMap ?? {}, { text: map.value }))
    select.value = OWN
  }

  const drawOptions = whenChanged((entries) => {
    savedOptions.replaceChildren(...entries.map(([value, title]) => element("option", { value }, title)))
    if (entries.length) select.append(savedOptions)
    else savedOptions.remove()
  })

  function drawSavedOptions() {
    const entries = savedMaps.map((_, index) =>
      index ? [EARLIER + index, `Your earlier map ${index}`] : [COPY, "A new map, from the one shown…"],
    )
    drawOptions(entries)
  }

  /** Fills the text box for a newly drawn `world`. A map that came in a link is saved like a typed one. */
  function loadWorld(world, rows) {
    const text = rows.join("\n")
    const isBuiltIn = options.some(([value]) => value === world) || presets.some((query) => query[name] === world)
    const savedMap = savedMaps.find((saved) => saved.world === world || saved.text.trim() === text)
    if (savedMap || !isBuiltIn) saveMap(Object.assign(savedMap ?? { text }, { world }))
    else currentMap = null
    map.value = currentMap?.text ?? text
  }

  function choose() {
    const { value } = select
    own.hidden = options.some(([option]) => option === value)
    if (own.hidden) return enter(value)
    const index = value.startsWith(EARLIER) ? Number(value.slice(EARLIER.length)) : 0
    const savedMap = [COPY, PRESET].includes(value) ? null : savedMaps[index]
    currentMap = null
    map.value = savedMap?.text ?? drawnRows.join("\n")
    if (value !== PRESET) select.value = OWN
    map.focus()
    if (!savedMap) return
    saveMap(savedMap)
    use()
  }

  function use() {
    submitted = { savedMap: currentMap, text: `${map.value}\n` } // Even one row is then a map, and not a name.
    enter(submitted.text)
  }

  return {
    root: element("div", { class: "setting choice" }, element("label", { for: name, title: help }, label), select, own),
    draw({ text, rows }, isRefused) {
      setAttribute(map, "aria-invalid", isRefused && "true")
      const isEditing = !own.hidden && (text === drawn || select.matches(":focus") || own.matches(":focus-within"))
      const isSubmitted = wishes.wanted[name] === submitted?.text
      if (isSubmitted && submitted.savedMap && !wishes.isUnanswered(name)) {
        submitted.savedMap.world = text
        keep(STORAGE_KEY, savedMaps)
      }
      if (text !== drawn && !isSubmitted) loadWorld(text, rows)
      drawSavedOptions()
      drawn = text
      drawnRows = rows
      paint.href = `./?${asQuery({ map: rows.join("-"), panel: "editor" })}`
      if (wishes.isUnanswered(name)) return
      const isListed = options.some(([value]) => value === text)
      const isPreset = !isListed && !currentMap && presets.some((query) => query[name] === text)
      own.hidden = isListed && !isEditing
      presetOption.hidden = presetOption.disabled = !isPreset
      select.value = isPreset ? PRESET : own.hidden ? text : OWN
    },
  }
}
