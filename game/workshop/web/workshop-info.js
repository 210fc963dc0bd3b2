// What the build knows and the workshop's scripts need. site_files.py writes it into the page as JSON.

import { build } from "../../site/boot/build-info.js";

/**
 * @typedef {object} WorkshopInfo
 * @property {string[]} coach The files that only a bot that asks the coach needs.
 * @property {Record<string, Record<string, string>>} catalogues By language.
 * @property {string} relay The script of the sandbox's frame.
 */

/** The fields that it shares with the game's page are described in boot/build-info.js. */
export const info = /** @type {typeof build & WorkshopInfo} */ (build);
