// A board in a lesson or a question, with the controls that its author chose. The server solves each change.

import { createBoard } from "../board/board.js"
import { boardKey } from "../board/key.js"
import { element, whenChanged } from "../dom.js"
import { createRuler } from "../explorer/ruler.js"
import { createSlider } from "../explorer/sliders.js"
import { prose, typeset } from "../maths.js"
import { announceEdit } from "./fields.js"
import { oneAtATime, post } from "../server.js"

const UNREACHED = "The server cannot be reached, so the board has not followed that change."

class LiveBoard extends HTMLElement {
  #wish
  #labels
  #marks = {}
  #shares
  #scene
  #isFilling = false
  #unanswered = new Set()
  #controls = []
  #words = element("div", { class: "words", role: "status" })
  #formula = element("p", { class: "zb" })
  #problem = element("p", { class: "fault", role: "alert" })
  #key = element("div")
  board = createBoard({ class: "board" })

  connectedCallback() {
    const { wish, sliders, labels, frame } = JSON.parse(this.dataset.board)
    const { rows } = frame.scene
    this.#wish = wish
    this.#labels = labels
    this.#marks = JSON.parse(this.dataset.marks ?? "{}")
    this.#shares = JSON.parse(this.dataset.shares ?? "null")
    this.style.setProperty("--columns", rows[0].length)
    this.style.setProperty("--rows", rows.length)
    this.board.toggleAttribute("data-painting", this.hasAttribute("data-painting"))
    const controls = element(
      "div",
      { class: "controls" },
      sliders.map((spec) => this.#control(spec, frame)),
    )
    this.append(this.#words, this.board, this.#key, this.#formula, controls, this.#problem)
    // A page can have several boards, so their controls cannot keep the explorer's ids.
    for (const named of this.querySelectorAll("[id]")) named.removeAttribute("id")
    this.#draw(frame)
  }

  /** By cell, as in { "2,3": "picked" }. */
  set marks(marks) {
    this.#marks = marks
    this.#show()
  }

  fill() {
    this.#isFilling = true
    for (const box of this.querySelectorAll("[name]")) box.dispatchEvent(new Event("change"))
    this.#isFilling = false
  }

  #control(spec, frame) {
    const channel = {
      isUnanswered: (name) => this.#unanswered.has(name),
      set: (name, text) => {
        const holder = name in this.#wish ? this.#wish : this.#wish.settings
        if (slider.box.name && slider.box.value !== text) slider.box.value = text
        if (holder[name] === text) return
        holder[name] = text
        this.#unanswered.add(name)
        if (!this.#isFilling) announceEdit(this)
        this.#ask()
      },
    }
    const slider = createSlider(spec, channel)
    this.#controls.push(slider)
    slider.box.readOnly = spec.name in this.#wish
    slider.box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return
      event.preventDefault() // Trying a value must not hand in the form around the board.
      slider.box.dispatchEvent(new Event("change"))
    })
    if (this.dataset.field) slider.box.name = this.dataset.field
    if (spec.name !== "penalty" || !frame.ruler) {
      return element("div", { class: "setting" }, slider.caption, slider.box, slider.range)
    }
    this.#controls.push(createRuler(spec, slider, channel))
    return this.#controls.at(-1).root
  }

  #ask = oneAtATime(async () => {
    this.#unanswered.clear()
    const refused = ({ status, message }) => ({ notices: [{ text: status < 500 ? message : UNREACHED }] })
    const frame = await post("board", this.#wish).then(JSON.parse, refused)
    this.#problem.textContent = frame.notices[0]?.text ?? ""
    if (frame.scene) this.#draw(frame)
  })

  #draw(frame) {
    this.#scene = frame.scene
    this.#show()
    this.#say(frame.verdict, frame.lines)
    this.#drawFormula(frame.zb)
    for (const control of this.#controls) control.draw(frame)
  }

  #show() {
    const scene = { marks: this.#marks, labels: this.#labels, shares: this.#shares, ...this.#scene }
    this.board.dispatchEvent(new CustomEvent("board-show", { detail: scene }))
    this.#drawKey(keyFor(scene, "margin" in this.#wish))
  }

  #drawKey = whenChanged((kinds) => this.#key.replaceChildren(boardKey(kinds)))

  #drawFormula = whenChanged((tex) => tex && typeset(this.#formula, tex))

  #say = whenChanged((verdict, lines) => {
    const headline = verdict && element("strong", { class: verdict.safe ? "p-star" : "p-min" }, prose(verdict.headline))
    const finding = verdict ? element("p", {}, headline, " ", prose(verdict.reason)) : ""
    this.#words.replaceChildren(finding, lines.length ? element("p", {}, lines.join(" ")) : "")
  })
}

function keyFor({ rows, marks, shares, timeToFailure, measure, values, best, flags, path }, hasMargin) {
  const [tiles, marked] = [rows.join(""), Object.values(marks)]
  const doomed = timeToFailure?.filter((steps) => steps > 0).length ?? 0
  const shown = {
    measure,
    slope: tiles.replaceAll(/[^~]/g, "").length > doomed,
    doomed,
    failure: tiles.includes("X"),
    wall: tiles.includes("#"),
    goal: tiles.includes("G"),
    dock: tiles.includes("D"),
    value: values,
    best,
    flagged: flags,
    path,
    kept: hasMargin,
    lost: hasMargin,
    share: shares,
    ...Object.fromEntries(["right", "true", "missed", "extra"].map((kind) => [kind, marked.includes(kind)])),
  }
  return Object.keys(shown).filter((kind) => shown[kind])
}

customElements.define("live-board", LiveBoard)
