// Plays sampled episodes as a swarm of dots.

const LONGEST_MS = 6000
const GOLDEN_ANGLE = 2.39996

/** Calls `onStep(time)` as it goes. Returns a function that stops it and clears the dots. */
export function play(drawing, scene, states, onStep) {
  const layer = drawing.svg.querySelector(".agents")
  const cells = []
  scene.states.forEach((line, row) => line.forEach((state, column) => (cells[state] = { row, column })))
  const tick = Math.min(300, LONGEST_MS / states.length)
  layer.style.setProperty("--tick", `${tick}ms`)
  layer.innerHTML = '<circle r="7"/>'.repeat(states[0].length)
  // As shares of a cell, so that the dots follow any change of layout.
  const offsets = states[0].map((_, i, all) => {
    const [radius, angle] = [0.38 * Math.sqrt(i / all.length), i * GOLDEN_ANGLE]
    return [0.5 + radius * Math.cos(angle), 0.5 + radius * Math.sin(angle)]
  })

  let timer
  const show = (time) => {
    states[time].forEach((state, i) => {
      const { row, column } = cells[state]
      const [x, y] = [column + offsets[i][0], row + offsets[i][1]]
      layer.children[i].style.transform = `translate(calc(${x} * var(--cell-width)), ${100 * y}px)`
      layer.children[i].classList.toggle("fallen", scene.rows[row][column] === "X")
    })
    onStep(time)
    if (time + 1 < states.length) timer = setTimeout(show, time === 0 ? 400 : tick, time + 1)
  }
  show(matchMedia("(prefers-reduced-motion: reduce)").matches ? states.length - 1 : 0)
  return () => {
    clearTimeout(timer)
    layer.replaceChildren()
  }
}
