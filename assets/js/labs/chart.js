// A lab's chart, and its key.

import { Chart } from "../chart.js"
import { element } from "../dom.js"
import { prose } from "../maths.js"

const NO_FIELD = { image: [], x: [], y: [], dw: [], dh: [] }
const MARKERS = { circle: "●", square: "■", diamond: "◆", triangle: "▲", star: "★" }

export function createChart(choose) {
  const body = element("div", { class: "chart", role: "img", onclick: click, onpointermove: drag })
  const chart = new Chart("lab", body)
  const sent = {}
  let picture = null
  let moment = 0

  // A canvas is not redrawn for paper, so the print style sheet scales it from its size on the screen.
  addEventListener("beforeprint", () => {
    const { offsetWidth, offsetHeight } = body.lastElementChild ?? {}
    if (!offsetWidth) return
    body.style.setProperty("--screen-width", offsetWidth)
    body.style.setProperty("--screen-height", offsetHeight)
  })

  /** An unchanged axis would still make Bokeh lay the chart out again. */
  function update(models) {
    const changed = Object.entries(models).filter(([name, properties]) => {
      const [before, now] = [sent[name], JSON.stringify(properties)]
      sent[name] = now
      return before !== now
    })
    if (changed.length) chart.update(Object.fromEntries(changed))
  }

  function movers() {
    const { x, y, ...styles } = picture.movers
    const now = (places) => places[Math.min(moment, places.length - 1)]
    return { movers: { data: { x: x.map(now), y: y.map(now), ...styles } } }
  }

  function drag(event) {
    if (event.buttons === 1 && picture.isDragged) click(event)
  }

  function click(event) {
    const place = picture.click && chart.placeOf(event)
    if (place) choose(picture.click.map(([name, start, end], i) => [name, start + place[i] * (end - start)]))
  }

  return {
    body,
    key: chartKey,
    async draw(latest) {
      const field = JSON.stringify(latest.field)
      picture = latest
      body.ariaLabel = [picture.title, picture.axes].filter(Boolean).join(": ")
      body.classList.toggle("square", picture.isSquare)
      body.classList.toggle("dragged", picture.isDragged)
      body.classList.toggle("in-rows", picture.isInRows)
      body.classList.toggle("clickable", Boolean(picture.click))
      if (field !== sent.image) {
        const data = latest.field ? { image: [await inflate(latest.field)], ...latest.field.place } : NO_FIELD
        if (picture !== latest) return
        sent.image = field
        chart.update({ field: { data } })
      }
      update({ ...picture.models, ...movers() })
    },
    showMoment(latest) {
      moment = latest
      update(movers())
    },
  }
}

async function inflate({ image, shape }) {
  const packed = new Blob([Uint8Array.from(atob(image), (character) => character.charCodeAt(0))])
  const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer()
  return Bokeh.require("core/util/ndarray").ndarray(bytes, { dtype: "uint8", shape })
}

export function chartKey(entries) {
  const entry = ({ kind, colour, label, shades }) => {
    const shade = (percent) => `color-mix(in srgb, var(--${colour}-strong) ${percent}%, var(--${colour}))`
    const style = shades ? `--colour: ${shade(shades[0])}; --strong: ${shade(shades[1])}` : `--colour: var(--${colour})`
    const sample = element("i", { class: `sample ${kind}`, style, "aria-hidden": "true" }, MARKERS[kind] ?? "")
    return element("li", {}, sample, element("span", {}, prose(label)))
  }
  return element("ul", { class: "key", "aria-label": "Key to the chart" }, entries.map(entry))
}
