// Starts the page, and shows the view that the address names: `#calcudoku/6` or `#workshop`.

import { $ } from "./dom.js";
import { startFrame } from "./frame.js";
import * as play from "./play/picker.js";
import * as workshop from "./workshop/view.js";

let view = null;

function follow() {
  const [path, query] = location.hash.slice(1).split(/\?(.*)/s);
  const [wanted, size] = path.toLowerCase().split("/");
  const linked = new URLSearchParams(query).get("puzzle");
  $("question").close(); // It was about the view that is left.
  view?.close();
  scrollTo(0, 0);
  view = wanted === "workshop" ? workshop : play;
  $("workshop").hidden = view !== workshop;
  $("play").hidden = view !== play;
  if (view === workshop) {
    // A reload must bring back the drawing as it is then, not the link's.
    arriveAt("workshop");
    workshop.open(linked);
  } else if (wanted === "play" && linked) play.openLink(linked, false, openGame);
  else if (play.replacedBoard()) play.openLink(play.replacedBoard(), true, openGame);
  else openGame(wanted, size);
}

function openGame(kind, size) {
  const game = play.nearestGame(kind, size);
  arriveAt(...game);
  play.open(game);
}

function arriveAt(...path) {
  history.replaceState(history.state, "", `#${path.join("/")}`);
  for (const link of $("views").children)
    link.ariaCurrent = link.hash === `#${path[0]}` ? "page" : null;
}

addEventListener("popstate", follow); // Unlike "hashchange", also between equal addresses.
startFrame(() => view.translate());
follow();
