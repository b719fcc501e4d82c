// A stepper. Each third-level heading starts a step, and earlier steps stay as a list of their titles.

import { element } from "../dom.js"

class LessonSteps extends HTMLElement {
  connectedCallback() {
    const steps = []
    for (const node of [...this.children]) {
      if (node.localName === "h3") steps.push({ heading: node, body: element("div", { class: "step-body" }) })
      else steps.at(-1)?.body.append(node)
    }
    let current = 0
    const back = element("button", { type: "button", onclick: () => go(current - 1) }, "Back")
    const next = element("button", { type: "button", class: "primary", onclick: () => go(current + 1) }, "Next step")
    const count = element("span", { role: "status" })
    const items = steps.map(({ heading, body }, i) => {
      heading.append(
        element("button", { type: "button", onclick: () => go(i) }, element("span", {}, [...heading.childNodes])),
      )
      return element("li", {}, heading, body)
    })
    const show = () => {
      items.forEach((item, i) => {
        item.className = i < current ? "done" : i === current ? "current" : ""
        item.querySelector("button").ariaExpanded = i === current
      })
      back.ariaDisabled = current === 0
      next.ariaDisabled = current === steps.length - 1
      count.textContent = `Step ${current + 1} of ${steps.length}`
    }
    const go = (step) => {
      current = Math.max(0, Math.min(step, steps.length - 1))
      show()
      items[current].scrollIntoView({ block: "nearest" })
    }
    this.addEventListener("keydown", ({ key, target }) => {
      const stride = { ArrowLeft: -1, ArrowRight: 1 }[key]
      if (stride && target.localName === "button") go(current + stride)
    })
    this.append(element("div", { class: "actions" }, back, next, count), element("ol", {}, items))
    show()
  }
}

customElements.define("lesson-steps", LessonSteps)
