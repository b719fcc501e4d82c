// A control for each setting. Each kind gives { root, draw(state, isRefused) }, and perhaps stop().

import { element, setAttribute } from "../dom.js"
import { createSlider } from "../explorer/sliders.js"
import { createKeys } from "./keys.js"
import { createStepper } from "./stepper.js"
import { createWorld } from "./world.js"

const KINDS = { slider, stepper, choice, seed, start, keys: createKeys, world: createWorld }

export function createControls({ controls, views, tries }, wishes, shown, folded) {
  const ownStart = Object.fromEntries(controls.filter(({ kind }) => kind === "start").map(({ name }) => [name, "S"]))
  const made = Object.fromEntries(
    controls.map((spec) => [spec.name, { spec, ...KINDS[spec.kind](spec, wishes, ownStart, tries) }]),
  )
  let view = null

  return {
    draw(frame, refused = null) {
      if (view !== frame.view) {
        view = frame.view
        shown.replaceChildren(...views[view].controls.map((name) => made[name].root))
        folded.replaceChildren(...views[view].more.map((name) => made[name].root))
      }
      for (const [name, control] of Object.entries(made)) {
        control.root.hidden = frame.unused.includes(name)
        control.draw(frame.settings[name], name === refused)
      }
      folded.parentElement.hidden = [...folded.children].every((child) => child.hidden)
    },

    /** So that a long first run of a view can be changed, and not only waited for. */
    offer(states) {
      if (view !== states.view) this.draw(states)
    },

    /** Sets each slider to its stop that is nearest to a number, and any other control to a text. */
    snap(entries) {
      const nearest = ([name, number]) => {
        const distance = ([position]) => Math.abs(position - number)
        return [name, made[name].spec.stops?.reduce((a, b) => (distance(b) < distance(a) ? b : a))[1] ?? number]
      }
      wishes.change(Object.fromEntries(entries.map(nearest)))
    },

    stop() {
      for (const control of Object.values(made)) control.stop?.()
    },
  }
}

/** One without stops counts up to a last number, which comes with each frame. */
function slider(spec, wishes) {
  const root = element("div", { class: "setting" })
  let made = null
  let last
  return {
    root,
    draw(state, isRefused) {
      if (made === null || last !== state.last) {
        last = state.last
        const counted = () => Array.from({ length: last - spec.first + 1 }, (_, i) => spec.first + i)
        made = createSlider({ ...spec, stops: spec.stops ?? counted().map((i) => [i, `${i}`]) }, wishes)
        root.replaceChildren(made.caption, made.box, made.range)
      }
      made.draw({ settings: { [spec.name]: state }, notices: isRefused ? [{ key: spec.name }] : [] })
    },
  }
}

function stepper(spec, wishes) {
  return createStepper(spec, wishes, slider(spec, wishes))
}

function choice({ name, label, help, options }, wishes) {
  const select = element(
    "select",
    { id: name, title: help, onchange: () => wishes.set(name, select.value) },
    options.map(([value, title]) => element("option", { value }, title)),
  )
  return {
    root: element("div", { class: "setting choice" }, element("label", { for: name, title: help }, label), select),
    draw: ({ text }) => wishes.isUnanswered(name) || (select.value = text),
  }
}

function seed(spec, wishes) {
  const next = () => wishes.set(spec.name, `${(Number(wishes.wanted[spec.name]) + 1) % (spec.most + 1) || 0}`)
  return typed(spec, wishes, element("button", { type: "button", onclick: next }, "Next seed"), "numeric")
}

function start(spec, wishes) {
  const hint = element("span", { class: "hint" }, "row, column")
  return typed({ ...spec, help: `${spec.help} It takes ${spec.takes}.` }, wishes, hint, "text")
}

function typed({ name, label, help }, wishes, beside, inputmode) {
  const box = element("input", { type: "text", id: name, inputmode, onchange: () => wishes.set(name, box.value) })
  return {
    root: element("div", { class: "setting typed" }, element("label", { for: name, title: help }, label), beside, box),
    draw({ text }, isRefused) {
      setAttribute(box, "aria-invalid", isRefused && "true")
      if (!isRefused) box.value = text
    },
  }
}
