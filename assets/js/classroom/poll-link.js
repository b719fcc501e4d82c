// A poll is prepared as a link that fills in its form.

import { remember } from "../address.js"

const button = document.getElementById("poll-link")

function linkTo(form) {
  const { prompt, world, ask, options, with_board } = form.elements
  const query = new URLSearchParams({ prompt: prompt.value })
  query.set(world.selectedOptions[0].hasAttribute("data-is-map") ? "map" : "world", world.value)
  for (const { name, value } of form.querySelectorAll("[name^='settings.']")) query.set(name.split(".")[1], value)
  if (prompt.value === "own") {
    query.set("ask", ask.value)
    query.set("options", options.value)
    query.set("board", Number(with_board.checked))
  }
  return `${location.origin}${location.pathname}?${query}`
}

if (button) {
  const label = button.textContent
  button.addEventListener("click", () => (button.nextElementSibling.textContent = linkTo(button.form)))
  button.form.addEventListener("input", () => (button.textContent = label))
  // The address bar is projected too, and the options hold the star.
  remember({ options: null })
}
