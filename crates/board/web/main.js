// Starts the page, and shows the section that the address names.

import * as api from "./api.js";
import { putInStudy } from "./app.js";
import { Newest, messageOf, toast } from "./dom.js";
import { newGame, numbered, studying } from "./games.js";
import { wireHelp } from "./help.js";
import { Lobby } from "./lobby.js";
import { LocalPlay } from "./local.js";
import { migrate } from "./migration.js";
import { Setup } from "./setup.js";
import { Stage } from "./stage.js";
import { Slot, isSame } from "./storage.js";
import { StudyDesk } from "./study.js";
import { OnlineTable } from "./table.js";

// A refusal needs nothing more than to be shown, so handlers let it come here.
addEventListener("unhandledrejection", (event) => toast(messageOf(event.reason)));
addEventListener("error", (event) => toast(messageOf(event.error)));

migrate();
const stage = new Stage();
wireHelp(stage);

/** @type {() => Promise<api.Catalogue>} */
const loadCatalogue = () =>
  api.catalogue().catch((error) => new Promise((retry) => stage.fail(error, () => retry(0))).then(loadCatalogue));

const catalogue = await loadCatalogue();
const app = { catalogue, stage, setup: new Setup(catalogue) };

/** @type {Map<string, import("./app.js").Section>} */
const sections = new Map(
  Object.entries({
    play: new LocalPlay(app),
    online: new Lobby(app),
    table: new OnlineTable(app),
    study: new StudyDesk(app),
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
const [{ opening }, lastOpening] = [catalogue, new Slot("opening")];
if (opening.start && (!location.hash || !isSame(opening, lastOpening.read()))) {
  if (!isSame(opening, lastOpening.read()) || !studying.read()) {
    putInStudy(newGame(opening, [], { title: numbered("Given position"), isDraft: true }));
  }
  history.replaceState(null, "", location.hash || "#study");
}
lastOpening.write(opening);
addEventListener("hashchange", navigate);
navigate();
