// Turns the board into a PNG for slides.

import { Drawing } from "./drawing.js"

const LONG_SIDE = 2400
/** The image is laid out for a slide, whatever the screen, so that the largest map still has its values. */
const SLIDE = { width: LONG_SIDE, height: 1350, text: 52 }
const MARGIN = 16
const STYLES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "opacity",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "text-anchor",
  "transform",
]
/** An SVG drawn as an image can load nothing, so its fonts travel inside it. */
const FONTS = [
  ["font-family:Inter;font-weight:100 900", "inter/inter-latin-wght-normal.woff2"],
  ["font-family:KaTeX_Math;font-style:italic", "katex/fonts/KaTeX_Math-Italic.woff2"],
]

/** Draws `scene` afresh, with the styles and the episode dots of the board `visibleSvg`. */
export async function boardImage(scene, visibleSvg) {
  const drawing = new Drawing()
  const { svg } = drawing
  drawing.draw(scene, SLIDE)
  svg.querySelector(".agents").replaceWith(visibleSvg.querySelector(".agents").cloneNode(true))
  visibleSvg.after(svg)
  const background = getComputedStyle(svg).getPropertyValue("--card")
  const copy = svg.cloneNode(true)
  const copies = copy.querySelectorAll("*")
  svg.querySelectorAll("*").forEach((original, i) => {
    const style = getComputedStyle(original)
    for (const name of STYLES) {
      if (name !== "transform" || original.style.transform)
        copies[i].style.setProperty(name, style.getPropertyValue(name))
    }
  })
  svg.remove()
  for (const target of copy.querySelectorAll(".target")) target.remove()
  const faces = document.createElementNS(svg.namespaceURI, "style")
  faces.textContent = (await Promise.all(FONTS.map(fontFace))).join("")
  copy.prepend(faces)

  const [width, height] = [svg.viewBox.baseVal.width + 2 * MARGIN, svg.viewBox.baseVal.height + 2 * MARGIN]
  const scale = LONG_SIDE / Math.max(width, height)
  const canvas = new OffscreenCanvas(Math.round(scale * width), Math.round(scale * height))
  copy.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`)
  copy.setAttribute("width", canvas.width)
  copy.setAttribute("height", canvas.height)
  const image = new Image()
  image.src = await dataUrl(new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }))
  await image.decode()
  const context = canvas.getContext("2d")
  context.fillStyle = background
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.drawImage(image, 0, 0)
  return canvas.convertToBlob()
}

async function fontFace([descriptors, path]) {
  const font = await (await fetch(new URL(`../../vendor/${path}`, import.meta.url))).blob()
  return `@font-face{${descriptors};src:url(${await dataUrl(font)})}`
}

function dataUrl(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result)
    reader.readAsDataURL(blob)
  })
}
