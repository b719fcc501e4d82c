// Driving. While a button or its key is held, its letter is added to the setting, once for each tick.

import { element } from "../dom.js"
import { keep, recall } from "../keepsakes.js"

const TICK_MS = 100
const PRESSES = [" ", "Enter"]

export function createKeys({ name, label, help, keys, most }, wishes) {
  const hint = element("p", { class: "hint" })
  let held = null
  /** The first press starts a drive of one's own, in place of the one that the page came with. */
  let own = recall(`lab ${name}`, null)
  const restore = element(
    "button",
    { type: "button", class: "quiet", hidden: true, onclick: () => wishes.set(name, own) },
    "Restore your drive",
  )

  function tick(letter) {
    const before = wishes.wanted[name] === own ? own : ""
    if (before.length < most) wishes.set(name, (own = before + letter))
  }

  function press(letter) {
    if (held?.letter === letter) return
    stop()
    held = { letter, timer: setInterval(tick, TICK_MS, letter) }
    buttons[letter].ariaPressed = true
    tick(letter)
  }

  function stop() {
    if (held === null) return
    clearInterval(held.timer)
    buttons[held.letter].ariaPressed = null
    held = null
  }

  const buttons = {}
  for (const [letter, [title, key]] of keys) {
    buttons[letter] = element(
      "button",
      {
        type: "button",
        "aria-keyshortcuts": key,
        onpointerdown: ({ button }) => button === 0 && press(letter),
        onpointerleave: stop,
        oncontextmenu: (event) => event.preventDefault(),
        onkeydown: (event) => PRESSES.includes(event.key) && (event.preventDefault(), press(letter)),
        onkeyup: (event) => PRESSES.includes(event.key) && (event.preventDefault(), stop()),
        onblur: () => held?.letter === letter && stop(),
        // A screen reader clicks with neither a pointer nor a key.
        onclick: ({ detail }) => detail === 0 && tick(letter),
      },
      title,
    )
  }
  const again = element(
    "button",
    { type: "button", class: "quiet", onclick: () => wishes.set(name, (own = "")) },
    "Start again",
  )
  const root = element(
    "div",
    { class: "keys", role: "group", "aria-label": label, title: help },
    element("div", { class: "setting" }, element("label", {}, label), again),
    element("div", { class: "buttons" }, Object.values(buttons)),
    hint,
    restore,
  )

  const letterOf = (event) => keys.find(([, [, key]]) => key === event.key)?.[0]
  addEventListener("keydown", (event) => {
    const isForUs = root.isConnected && !event.target.matches("input, select, textarea")
    if (!isForUs || !letterOf(event) || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    press(letterOf(event))
  })
  addEventListener("keyup", (event) => letterOf(event) === held?.letter && stop())
  for (const ending of ["pointerup", "pointercancel", "blur"]) addEventListener(ending, stop)

  return {
    root,
    stop,
    draw({ text }) {
      if (own !== null) keep(`lab ${name}`, own)
      restore.hidden = !own || wishes.wanted[name] === own
      const isFull = text.length >= most && text === own
      hint.textContent = isFull ? "That is the longest drive. Start again." : "Hold a button, or an arrow key."
    },
  }
}
