import { Chart } from "../chart.js"
import { afterPaint, download, element, whenChanged } from "../dom.js"
import { typeset } from "../maths.js"

const PANELS = { zb: "(Zb) chart", discount: "By discount", editor: "Edit map" }
const CHARTS = {
  zb: "Chart of both sides of (Zb), the Lemma 2 bound and the number of flagged cells, against the penalty",
  discount: "Chart of p_min, p_Z and p* against the discount",
}

/** A button that is busy, and ignores further clicks, until the asynchronous `saveImage` settles. */
export function createSaveButton(attributes, subject, saveImage) {
  const label = `Save ${subject} as an image`
  const button = element("button", { type: "button", "aria-label": label, ...attributes }, "Save")
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return
    button.ariaBusy = true
    await saveImage().finally(() => (button.ariaBusy = null))
  })
  return button
}

/** What stands beside the board: a chart with the formula for p*, or the editor. */
export function createSideCard(editor, channel) {
  const tabs = Object.entries(PANELS).map(([value, title]) =>
    element(
      "button",
      { type: "button", class: "quiet", id: `show-${value}`, value, onclick: () => channel.set("panel", value) },
      title,
    ),
  )
  const charts = Object.entries(CHARTS).map(([name, description]) => {
    const host = element("div", { class: "chart", role: "img", "aria-label": description })
    return { name, host, chart: new Chart(name, host) }
  })
  const save = createSaveButton({ id: "save-chart", class: "quiet push" }, "chart", saveChart)
  const [condition, symbols, numbers] = ["condition", "symbols", "numbers"].map((name) =>
    element("div", { class: name }),
  )
  const caveat = element("span", { class: "caveat" }, "without slip")
  const formula = element(
    "div",
    { class: "formula", role: "group", tabindex: 0, "aria-label": "(Zb) and the formula for p*" },
    condition,
    caveat,
    symbols,
    numbers,
  )
  const root = element(
    "section",
    { class: "card side", "aria-label": "Charts and editor" },
    element("div", { class: "bar" }, tabs, save),
    charts.map(({ host }) => host),
    formula,
    editor.root,
  )
  let frame = null
  let onUpdate = () => {}

  const getChartModels = (name) => ({ ...curves[name], ...frame.cursors[name] })

  /** Waits for the curves of the page's state. Leaving the panel meanwhile cancels the download. */
  async function saveChart() {
    await channel.waitUntilIdle()
    const { panel } = frame
    while (frame.panel === panel && curves[panel] === null) {
      await new Promise((resolve) => (onUpdate = resolve))
      await channel.waitUntilIdle()
    }
    const shown = charts.find(({ name }) => name === panel)
    if (shown && frame.panel === panel) download(`${panel}-chart.png`, await shown.chart.image(getChartModels(panel)))
  }

  const typesetters = [condition, symbols, numbers].map((line) => whenChanged((tex) => typeset(line, tex)))

  // The board and the verdict reach the screen first, then the chart, then the formula.
  const drawFormula = afterPaint(40, () => frame.formulas.forEach((tex, i) => typesetters[i](tex)))
  const drawChart = afterPaint(8, () => {
    const shown = charts.find(({ name }) => name === frame?.panel)
    if (!shown) return
    shown.host.ariaBusy = curves[shown.name] === null
    if (curves[shown.name]) shown.chart.update(getChartModels(shown.name))
  })
  const curves = { zb: null, discount: null }

  return {
    root,
    showSweep(latest) {
      curves.discount = latest
      onUpdate()
      drawChart()
    },
    draw(latest) {
      const opensEditor = frame !== null && frame.panel !== "editor" && latest.panel === "editor"
      frame = latest
      curves.zb = frame.zbCurves ?? curves.zb
      // On a phone the editor moves up, under the board.
      if (opensEditor) requestAnimationFrame(() => root.previousElementSibling.scrollIntoView({ block: "nearest" }))
      for (const tab of tabs) tab.ariaPressed = tab.value === frame.panel
      for (const { name, host } of charts) host.hidden = name !== frame.panel
      save.hidden = formula.hidden = frame.panel === "editor"
      editor.root.hidden = frame.panel !== "editor"
      condition.hidden = frame.panel !== "zb"
      caveat.hidden = !frame.hasSlip
      if (!editor.root.hidden) editor.draw(frame)
      drawChart()
      drawFormula()
      onUpdate()
    },
  }
}
