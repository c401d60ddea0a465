// Starts the page, and shows the section that the address names.

import * as api from "./api.js";
import { messageOf, toast } from "./dom.js";
import { Lobby } from "./lobby.js";
import { LocalPlay } from "./local.js";
import { Setup } from "./setup.js";
import { Stage } from "./stage.js";
import { keep, recall } from "./storage.js";
import { StudyDesk, studyOf } from "./study.js";
import { OnlineTable } from "./table.js";

/**
 * @typedef {object} App What the sections share.
 * @property {api.Catalogue} catalogue
 * @property {Stage} stage
 * @property {Setup} setup
 * @property {(line: api.Line, names: import("./study.js").Study["names"]) => void} study Takes a game to the study.
 */
/** @typedef {{enter: (argument: string) => unknown, leave: () => void}} Section */

// A refusal needs nothing more than to be shown, so handlers let it come here.
addEventListener("unhandledrejection", (event) => toast(messageOf(event.reason)));
addEventListener("error", (event) => toast(messageOf(event.error)));

const catalogue = await api.catalogue();
/** @type {App} */
const app = {
  catalogue,
  stage: new Stage(),
  setup: new Setup(catalogue),
  study(line, names) {
    keep("study", studyOf(line, names));
    location.hash = "study";
  },
};

/** @type {Map<string, Section>} */
const sections = new Map(
  Object.entries({
    play: new LocalPlay(app),
    online: new Lobby(app),
    table: new OnlineTable(app),
    study: new StudyDesk(app),
  }),
);

function navigate() {
  const [asked, argument = ""] = location.hash.slice(1).split("/");
  const mode = sections.has(asked) ? asked : "play";
  for (const section of sections.values()) section.leave();
  app.setup.close();
  app.stage.release();
  document.title = "Halma Lab";
  document.body.dataset.section = mode;
  for (const part of document.querySelectorAll("[data-mode]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-mode") !== mode);
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.id === `to-${mode === "table" ? "online" : mode}` ? "page" : null;
  }
  return sections.get(mode)?.enter(argument);
}

// A position that was given on the command line is there to be studied, also in a tab from the last server.
const { opening } = catalogue;
if (opening.start && (!location.hash || JSON.stringify(opening) !== JSON.stringify(recall("opening")))) {
  keep("study", studyOf(opening));
  history.replaceState(null, "", location.hash || "#study");
}
keep("opening", opening);
addEventListener("hashchange", navigate);
navigate();
