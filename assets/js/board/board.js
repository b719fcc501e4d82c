// The board component. It speaks with the page around it through DOM events on its element.
//
// It sends:  "board-paint"  {row, column, isFirst}  while the element has the attribute data-painting
// It takes:  "board-show"   a scene
//            "board-play"   {states, onStep}, or null to clear the dots
//            "board-image"  a function, which is given a promise of a PNG

import { element } from "../dom.js"
import { describe } from "./cells.js"
import { Drawing } from "./drawing.js"
import { play } from "./episodes.js"
import { boardImage } from "./image.js"
import { showTooltip } from "./tooltip.js"

const STYLES = new URL("../../css/board.css", import.meta.url)
/** How far a finger moves sideways before it starts a stroke. */
const STROKE_THRESHOLD_PX = 10
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
}

export function createBoard(attributes = {}) {
  const host = element("div", attributes)
  const drawing = new Drawing()
  const { svg } = drawing
  const tooltip = element("div", { class: "tooltip", id: "cell-details", role: "tooltip", hidden: true })
  const frame = element("div", { class: "frame" }, svg, tooltip)
  let scene = null
  let room = null
  let focus = null
  let inspected = null
  let lastPainted = null
  let stopPlaying = null
  /** `{cell, x, y}` of a finger that may yet tap, draw or scroll. */
  let pendingTouch = null
  let isTouching = false

  const isPainting = () => host.hasAttribute("data-painting")
  const within = ([row, column]) => [clamp(row, drawing.rows - 1), clamp(column, drawing.columns - 1)]

  function draw() {
    if (!scene || !room) return
    drawing.draw(scene, room)
    const startRow = scene.rows.findIndex((row) => row.includes("S"))
    moveFocus(focus ?? [startRow, scene.rows[startRow].indexOf("S")])
    inspect(inspected)
  }

  function show(latest) {
    scene = latest
    draw()
  }

  function moveFocus(cell) {
    focus = within(cell)
    const [previous, next] = [svg.querySelector('[tabindex="0"]'), drawing.cellAt(...focus)]
    if (previous === next) return
    previous?.setAttribute("tabindex", -1)
    next.setAttribute("tabindex", 0)
  }

  function inspect(cell) {
    svg.querySelector("[aria-describedby]")?.removeAttribute("aria-describedby")
    inspected = cell && !isPainting() ? within(cell) : null
    tooltip.hidden = true
    if (!inspected) return
    const target = drawing.cellAt(...inspected)
    target.setAttribute("aria-describedby", tooltip.id)
    showTooltip(tooltip, describe(scene, ...inspected), scene.actions ?? [], target)
  }

  function paint([row, column], isFirst) {
    host.dispatchEvent(new CustomEvent("board-paint", { detail: { row, column, isFirst } }))
  }

  /** A quick pointer skips cells between two events, so paint the whole line. */
  function paintTo(cell) {
    const [from, steps] = [lastPainted, Math.max(...cell.map((end, axis) => Math.abs(end - lastPainted[axis])))]
    for (let i = 1; i <= steps; i++) {
      paint(
        cell.map((end, axis) => Math.round(from[axis] + ((end - from[axis]) * i) / steps)),
        false,
      )
    }
    lastPainted = cell
  }

  function startTouchStroke() {
    paint((lastPainted = pendingTouch.cell), true)
    pendingTouch = null
  }

  function cellOf(target) {
    const { row, column } = target?.closest("[role=gridcell]")?.dataset ?? {}
    return row === undefined ? null : [Number(row), Number(column)]
  }

  svg.addEventListener("pointerdown", (event) => {
    const cell = cellOf(event.target)
    pendingTouch = null
    if (!cell || !isPainting() || event.button !== 0 || !event.isPrimary) return
    svg.setPointerCapture(event.pointerId)
    const canScroll = event.pointerType !== "mouse" && getComputedStyle(svg).touchAction !== "none"
    if (canScroll) pendingTouch = { cell, x: event.clientX, y: event.clientY }
    else paint((lastPainted = cell), true)
  })
  svg.addEventListener("pointerup", (event) => {
    if (pendingTouch) startTouchStroke()
    else if (event.pointerType === "touch") inspect(cellOf(event.target))
  })
  svg.addEventListener("pointercancel", () => (pendingTouch = null))
  svg.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return
    if (pendingTouch) {
      const [dx, dy] = [event.clientX - pendingTouch.x, event.clientY - pendingTouch.y].map(Math.abs)
      if (dx > Math.max(dy, STROKE_THRESHOLD_PX)) startTouchStroke()
    }
    const cell = cellOf(svg.getRootNode().elementFromPoint(event.clientX, event.clientY))
    if (lastPainted && cell) paintTo(cell)
    else if (event.pointerType !== "touch" && `${cell}` !== `${inspected}`) inspect(cell)
  })
  svg.addEventListener("lostpointercapture", () => (lastPainted = null))
  svg.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && inspect(null))
  // On an SVG element, Chromium takes a focus listener as a wish to be a tab stop.
  frame.addEventListener("focusin", ({ target }) => {
    moveFocus(cellOf(target))
    inspect(focus)
  })
  frame.addEventListener("focusout", () => inspect(null))
  svg.addEventListener("keydown", (event) => {
    const step = STEPS[event.key]
    if (event.altKey || event.ctrlKey || event.metaKey) return
    if (step) {
      drawing.cellAt(...within(focus.map((index, axis) => index + step[axis]))).focus()
      if (event.shiftKey && isPainting()) paint(focus, false)
    } else if (isPainting() && [" ", "Enter"].includes(event.key)) paint(focus, true)
    else return
    event.preventDefault()
  })
  addEventListener("keydown", (event) => {
    isTouching = false
    if (event.key === "Escape") inspect(null)
  })
  // A finger has no "leave", so its tooltip goes with the next touch or scroll.
  addEventListener("pointerdown", (event) => {
    isTouching = event.pointerType === "touch"
    if (isTouching) inspect(null)
  })
  addEventListener("scroll", () => inspect(isTouching ? null : inspected))

  host.addEventListener("board-play", ({ detail }) => {
    stopPlaying?.()
    stopPlaying = detail && play(drawing, scene, detail.states, detail.onStep)
  })
  host.addEventListener("board-image", ({ detail: take }) => take(boardImage(scene, svg)))
  new ResizeObserver(
    ([
      {
        contentRect: { width, height },
      },
    ]) => {
      room = width && height ? { width, height, text: parseFloat(getComputedStyle(frame).fontSize) } : null
      draw()
    },
  ).observe(frame)
  host.addEventListener("board-show", ({ detail }) => show(detail))
  host.attachShadow({ mode: "open" }).append(element("link", { rel: "stylesheet", href: STYLES }), frame)
  return host
}

function clamp(index, last) {
  return Math.max(0, Math.min(index, last))
}
