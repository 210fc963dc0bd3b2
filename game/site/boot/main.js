// Runs in <head>, so that the first paint already has the player's theme and language.

import { snapshot } from "../runtime/snapshot.js";
import { applySettings } from "./appearance.js";
import { build, stored } from "./build-info.js";
import * as drawing from "./drawing.js";
import { listenEarly, stopListening, takePendingAction, takeUnanswered } from "./early-input.js";
import { catalogue, fetchCatalogue, fetchLate, isKept, qrCode } from "./late.js";
import { canDownload, status, update } from "./offline.js";
import { watchForLulls } from "./pacing.js";
import { facesOnShow, paint } from "./picture.js";
import { journalWasTaken, takeJournal } from "./quick-start.js";
import { keepSpares, takeSpares } from "./spares.js";
import { start } from "./start.js";
import { guardSwipes } from "./touch.js";

let screenIsDrawn = () => {};
const drawn = new Promise((resolve) => {
  screenIsDrawn = () => resolve(undefined);
});

/** All that Python and the page may use. game/browser/platform/boot.py describes it. */
const py2048 = {
  ...build.identity,
  edition: build.edition,
  languages: build.languages,
  themes: build.themes,
  get address() {
    // A file:// or content:// address would open on no other device.
    return location.protocol.startsWith("http") ? location.href.split(/[?#]/)[0] : build.address;
  },
  get offline() {
    return status.offline;
  },
  get updateWaiting() {
    return status.updateWaiting;
  },
  snapshot,
  applySettings,
  catalogue,
  fetchCatalogue,
  fetchLate,
  isKept,
  qrCode,
  update,
  canDownload,
  ...drawing,
  facesOnShow,
  takeUnanswered,
  takePendingAction,
  stopListening,
  takeJournal,
  journalWasTaken,
  takeSpares,
  keepSpares,
  /** The page calls this as soon as the main screen is parsed. */
  showScreen() {
    paint();
    guardSwipes();
    screenIsDrawn();
  },
};
Object.assign(globalThis, { py2048 });

applySettings(stored("settings").settings ?? {});
start(drawn);
listenEarly();
watchForLulls();
