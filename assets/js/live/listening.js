// On every page of a student's: a way to the lecture or the poll that is on.

import { element, whenChanged } from "../dom.js"
import { noteFollowing, returnAfterPoll } from "./returning.js"
import { connect, listen } from "./room.js"

const pill = (href, text) => element("a", { class: "pill", href }, text)
const holder = document.getElementById("live").appendChild(element("span"))
const isOn = (id) => document.getElementById(id) !== null

const draw = whenChanged((hasLecture, phase) => {
  holder.replaceChildren(
    hasLecture && !isOn("explorer") ? pill("./", "Follow") : "",
    phase === "open" && !isOn("poll") ? pill("class", "Poll") : "",
  )
})

listen(({ lecture, poll }) => draw(Boolean(lecture), poll?.phase))
if (isOn("poll")) returnAfterPoll()
else if (!isOn("explorer")) noteFollowing(false)
connect()
