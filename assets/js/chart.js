// Shows a Bokeh figure that the server defines, and fills its named models with data.

import { element } from "./dom.js"

const RETRY_MS = 2000
const SLIDE = { width: 1800, height: 1100, fontSize: 34 }

export class Chart {
  #name
  #host
  #look = null
  #view = null
  #models = {}
  #applied = {}

  constructor(name, host) {
    this.#name = name
    this.#host = host
    new ResizeObserver(() => this.#matchLook()).observe(host)
    addEventListener("look", () => this.#matchLook())
  }

  /** `models` maps a model's name to its new properties. */
  update(models) {
    Object.assign(this.#models, models)
    this.#apply()
    if (this.#look === null) this.#matchLook()
  }

  /** Where a pointer is, as shares of the plot's width and height; null if it is outside. */
  placeOf({ clientX, clientY }) {
    if (this.#view === null) return null
    const { left, top } = this.#host.getBoundingClientRect()
    const { bbox } = this.#view.frame
    const place = [(clientX - left - bbox.left) / bbox.width, (bbox.bottom - (clientY - top)) / bbox.height]
    return place.every((share) => share >= 0 && share <= 1) ? place : null
  }

  /** A PNG large enough for a slide, drawn from `models` as they are at this call. */
  async image(models = { ...this.#models }) {
    const { width, height, fontSize } = SLIDE
    const stage = element("div", { style: `position:fixed;top:100vh;width:${width}px;height:${height}px` })
    document.body.append(stage)
    const view = await embed(lookOf(this.#name, fontSize, false), stage)
    fill(view, models)
    view.model.min_border = fontSize
    await view.ready
    await new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume)))
    const blob = await view.export("png").to_blob()
    discard(view)
    stage.remove()
    return blob
  }

  #apply() {
    if (this.#view === null) return
    fill(this.#view, this.#models, this.#applied)
    this.#applied = { ...this.#models }
  }

  async #matchLook() {
    if (this.#host.clientWidth === 0 || Object.keys(this.#models).length === 0) return
    const fontSize = Math.min(40, Math.max(10, Math.round(parseFloat(getComputedStyle(this.#host).fontSize))))
    const look = lookOf(this.#name, fontSize, this.#host.clientWidth < 31 * fontSize)
    if (look === this.#look) return
    this.#look = look
    const holder = element("div", { inert: true })
    this.#host.append(holder)
    const view = await embed(look, holder).catch((error) => console.warn("The chart will be fetched again.", error))
    if (!view) {
      holder.remove()
      if (look === this.#look) this.#look = null
      return setTimeout(() => this.#matchLook(), RETRY_MS)
    }
    const isCurrent = look === this.#look
    const outdated = isCurrent ? this.#view : view
    if (outdated) discard(outdated)
    if (!isCurrent) return
    this.#view = view
    this.#applied = {}
    this.#apply()
  }
}

function lookOf(name, fontSize, isNarrow) {
  return `${name}-${document.documentElement.dataset.theme}-${fontSize}-${isNarrow ? "narrow" : "wide"}`
}

async function embed(look, holder) {
  // A canvas does not redraw when a font arrives late.
  const fonts = [document.fonts.load("1em Inter", "pγ"), document.fonts.load("italic 1em KaTeX_Math")]
  const [item] = await Promise.all([fetch(`./charts/${look}.json`).then((reply) => reply.json()), ...fonts])
  const views = await Bokeh.embed.embed_item(item, holder)
  return views.get_one_by_id(item.root_id)
}

function fill(view, models, alreadyThere = {}) {
  for (const [name, properties] of Object.entries(models)) {
    if (properties === alreadyThere[name]) continue
    const { data } = properties
    view.model.document.get_model_by_name(name).setv({
      ...properties,
      ...(data && { data: Object.fromEntries(Object.entries(data).map(withGaps)) }),
    })
  }
}

/** JSON has null where Bokeh wants NaN. */
function withGaps([name, column]) {
  const filled = (value) => (Array.isArray(value) ? value.map(filled) : (value ?? NaN))
  return [name, filled(column)]
}

function discard(view) {
  const holder = view.el.parentElement
  const bokehDocument = view.model.document
  bokehDocument.clear()
  Bokeh.documents.splice(Bokeh.documents.indexOf(bokehDocument), 1)
  holder?.remove()
}
