// Starts the page, and shows the section that the address names.

import * as api from "./api.js";
import { Newest, messageOf, toast } from "./dom.js";
import { wireHelp } from "./help.js";
import { Lobby } from "./lobby.js";
import { LocalPlay } from "./local.js";
import { Setup } from "./setup.js";
import { Stage } from "./stage.js";
import { isSame, keep, recall } from "./storage.js";
import { StudyDesk } from "./study.js";
import { OnlineTable } from "./table.js";

/**
 * @typedef {object} App What the sections share.
 * @property {api.Catalogue} catalogue
 * @property {Stage} stage
 * @property {Setup} setup
 * @property {(line: api.Line, names: import("./variations.js").Names) => void} study Takes a game to the study.
 * @property {App["study"]} review The same, and reviews it there.
 */
/** @typedef {{enter: (...address: string[]) => unknown, leave: () => void}} Section */

// A refusal needs nothing more than to be shown, so handlers let it come here.
addEventListener("unhandledrejection", (event) => toast(messageOf(event.reason)));
addEventListener("error", (event) => toast(messageOf(event.error)));

const stage = new Stage();
wireHelp(stage);

/** @type {() => Promise<api.Catalogue>} */
const loadCatalogue = () =>
  api.catalogue().catch((error) => new Promise((retry) => stage.fail(error, () => retry(0))).then(loadCatalogue));

const catalogue = await loadCatalogue();
/** @type {App} */
const app = {
  catalogue,
  stage,
  setup: new Setup(catalogue),
  study(line, names) {
    desk.receive(line, names);
    location.hash = "study";
  },
  review(line, names) {
    desk.receive(line, names);
    location.hash = "study/review";
  },
};
const desk = new StudyDesk(app);

/** @type {Map<string, Section>} */
const sections = new Map(
  Object.entries({
    play: new LocalPlay(app),
    online: new Lobby(app),
    table: new OnlineTable(app),
    study: desk,
  }),
);

const visits = new Newest();

async function navigate() {
  const [isNewest, [asked, ...address]] = [visits.begin(), location.hash.slice(1).split("/")];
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
  try {
    await sections.get(mode)?.enter(...address);
  } catch (error) {
    if (isNewest()) stage.fail(error, navigate);
  }
}

// A position that was given on the command line is there to be studied, also in a tab from the last server.
const { opening } = catalogue;
if (opening.start && (!location.hash || !isSame(opening, recall("opening")))) {
  desk.receive(opening, []);
  history.replaceState(null, "", location.hash || "#study");
}
keep("opening", opening);
addEventListener("hashchange", navigate);
navigate();
