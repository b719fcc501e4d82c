// The pictures of a frame. Each kind gives { body, draw(picture) }. They are kept, since a chart is slow to make.

import { createBoard } from "../board/board.js"
import { boardKey } from "../board/key.js"
import { typesetWithin } from "../course/typesetting.js"
import { element, whenChanged } from "../dom.js"
import { prose } from "../maths.js"
import { chartKey, createChart } from "./chart.js"

const KINDS = { chart: createChart, board, words }

/** `choose` is given the settings and numbers that a click stands for. */
export function createPictures(root, choose) {
  const [row, sharedKey] = [element("div", { class: "row" }), element("div", { class: "shared-key" })]
  const made = { chart: [], board: [], words: [] }
  const drawSharedKey = whenChanged(([kind, entries]) =>
    sharedKey.replaceChildren(entries.length ? { chart: chartKey, board: boardKey }[kind](entries) : ""),
  )
  let shown = []

  const arrange = whenChanged((layout) => {
    const roots = (isBanner) => shown.filter((_, i) => layout[i][1] === isBanner).map(({ root }) => root)
    row.replaceChildren(...roots(false))
    root.replaceChildren(...roots(true), row, sharedKey)
    shown.forEach((panel, i) => panel.root.classList.toggle("leading", i === 0))
  })

  return {
    draw({ pictures, sharesKey }) {
      const used = { chart: 0, board: 0, words: 0 }
      shown = pictures.map(({ kind }) => (made[kind][used[kind]++] ??= panel(kind, choose)))
      arrange(pictures.map(({ kind, isBanner }) => [kind, isBanner]))
      const isSmall = ({ kind, isSquare }) => isSquare || (sharesKey && kind === "board")
      row.classList.toggle("pair", pictures.length === 2 && pictures.every(isSmall))
      const shares = ({ kind }) => sharesKey && kind === pictures[0].kind
      shown.forEach((one, i) => one.draw({ ...pictures[i], ...(shares(pictures[i]) && { key: [] }) }))
      const entries = pictures.filter(shares).flatMap(({ key }) => key)
      drawSharedKey([pictures[0].kind, [...new Map(entries.map((entry) => [entry.label ?? entry, entry])).values()]])
    },

    showMoment(moment) {
      for (const one of shown) one.showMoment?.(moment)
    },
  }
}

function panel(kind, choose) {
  const { body, key: keyOf, draw, showMoment } = KINDS[kind](choose)
  const [caption, key] = [element("figcaption"), element("div")]
  const root = element("figure", { class: `picture of-${kind}` }, caption, body, key)
  const drawCaption = whenChanged((title) => caption.replaceChildren(...prose(title)))
  const drawKey = whenChanged((entries) => key.replaceChildren(entries?.length ? keyOf(entries) : ""))
  return {
    root,
    showMoment,
    draw(picture) {
      root.classList.toggle("banner", picture.isBanner)
      root.style.setProperty("--room", picture.room)
      drawCaption(picture.title)
      drawKey(picture.key)
      draw(picture)
    },
  }
}

function board(choose) {
  const body = createBoard({
    class: "board",
    onclick: pick,
    onkeydown: (event) => event.key === "Enter" && pick(event),
  })
  let setting = null

  function pick(event) {
    const { row, column } = event.composedPath()[0].closest?.("[role=gridcell]")?.dataset ?? {}
    if (setting && row) choose([[setting, `${row},${column}`]])
  }

  return {
    body,
    key: boardKey,
    draw({ scene, click }) {
      setting = click
      body.classList.toggle("clickable", Boolean(click))
      body.style.setProperty("--shape", scene.rows[0].length / scene.rows.length)
      body.dispatchEvent(new CustomEvent("board-show", { detail: scene }))
    },
  }
}

/** Its HTML is the server's, made from a lab's own Markdown. */
function words() {
  const body = element("div", { class: "words", tabindex: 0 })
  const show = whenChanged((html) => {
    body.innerHTML = html
    typesetWithin(body)
  })
  return { body, draw: ({ html }) => show(html) }
}
