// A student's explorer shows the lecturer's frames until the student changes anything.

import { asQuery } from "../address.js"
import { element } from "../dom.js"
import { keep, recall } from "../keepsakes.js"
import { noteFollowing } from "./returning.js"
import { listen } from "./room.js"

const LOOK = ["theme", "projector"]

/** `page` has `beforeFollowing()`, `show(frame)` and `showSweep(curves)`. Returns whether it is following now. */
export function follow(channel, page) {
  const header = document.getElementById("live")
  if (!header) return () => false
  const button = element("button", { type: "button", id: "follow", class: "pill", hidden: true, onclick: toggle })
  header.prepend(button)
  let latest = {}
  let leader
  let isFollowing = false

  function toggle() {
    setFollowing(!isFollowing)
    if (isFollowing) mirror({ ...latest.frame, run: null })
  }

  function setFollowing(wanted) {
    if (wanted && !isFollowing) page.beforeFollowing()
    isFollowing = wanted
    noteFollowing(wanted)
    keep("left lecture", wanted ? null : latest.lecture)
    button.textContent = wanted ? "Following" : "Rejoin"
    button.title = wanted
      ? "This is the lecturer’s explorer. Change anything to break away."
      : "Follow the lecturer again"
    button.ariaPressed = wanted
  }

  function mirror(frame) {
    // On a phone, scrolling over an open editor would paint the board.
    if (frame.panel === "editor") frame = { ...frame, panel: "zb", link: { ...frame.link, panel: null } }
    channel.startFrom(asQuery(frame.link))
    page.showSweep(latest.sweep ?? null)
    page.show({ ...frame, zbCurves: latest.curves })
  }

  channel.onChange = () => isFollowing && setFollowing(false)
  listen((room, news) => {
    if (room.lecture === undefined) return
    latest = room
    if (room.lecture !== leader)
      setFollowing(room.lecture !== null && (leader !== undefined || wantsToOnArrival(room.lecture)))
    const isFresh = room.lecture === leader
    leader = room.lecture
    button.hidden = leader === null
    if (isFollowing && (news.frame || !isFresh)) mirror({ ...room.frame, run: isFresh ? room.frame.run : null })
    else if (isFollowing && "sweep" in news) page.showSweep(room.sweep)
  })
  return () => isFollowing
}

/** A link to a case of its own, such as a worked solution's, is left alone. */
const hasOwnCase = [...new URLSearchParams(location.search).keys()].some((key) => !LOOK.includes(key))

function wantsToOnArrival(lecture) {
  return performance.getEntriesByType("navigation")[0]?.type === "navigate"
    ? !hasOwnCase
    : recall("left lecture", null) !== lecture
}
