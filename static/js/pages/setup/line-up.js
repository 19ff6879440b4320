// Offers the people of the group's last game, in their seats, in one tap.

import { fill, find } from "../../lib/dom.js";
import { listed } from "../../lib/words.js";
import { gamesSincePage } from "./regulars.js";

/** @typedef {import("../../table/outbox/outbox.js").Player} Player */

/**
 * @param {{at: string, ids: string[]} | null} served The server's last game. This phone may know a later one.
 * @param {string} group @param {Player[]} active @param {number} most
 * @param {(players: Player[]) => void} seat
 */
export function offerLastLineUp(served, group, active, most, seat) {
  const own = gamesSincePage(group).map(({ at, players }) => ({ at, ids: players.map(({ id }) => id) }));
  const [last] = [...own, ...(served ? [served] : [])].sort((one, other) => other.at.localeCompare(one.at));
  const players = (last?.ids ?? []).flatMap((id) => active.filter((player) => player.id === id));
  const offer = find("#last-line-up");
  fill(offer, { names: listed(players.map(({ name }) => name)) });
  find("button", offer).onclick = () => seat(players);
  offer.hidden = players.length < 2 || players.length > most;
}
