// What every page of the course does. Its other modules each define one element.

import { element } from "../dom.js"
import "./answer-form.js"
import "./live-board.js"
import "./steps.js"
import "./terms.js"
import { typesetPage } from "./typesetting.js"

const ON_A_CLOCK = { weekday: "short", hour: "2-digit", minute: "2-digit" }
const LOCAL_TIME = { dateStyle: "medium", timeStyle: "short" }

typesetPage()
for (const time of document.querySelectorAll("time")) {
  const moment = new Date(time.dateTime)
  const clock = (timeZone) => moment.toLocaleString("en-GB", { ...ON_A_CLOCK, timeZone })
  if (!time.dataset.zone) time.textContent = moment.toLocaleString(undefined, LOCAL_TIME)
  else if (clock(time.dataset.zone) !== clock())
    time.append(element("span", { class: "own-time" }, `, ${clock()} your time`))
}
