// A refused entry stays in the outbox, set aside, until a person has seen it.

import { dequeue, update, waitingIn } from "./outbox.js";

/** @typedef {import("./outbox.js").Waiting} Waiting */

/** The later entries that name a newcomer's seat, and so stand or fall with the join. @param {string} gameId @param {Waiting} entry */
export function followersOf(gameId, { player, order, body }) {
  return player
    ? waitingIn(gameId).filter((other) => other.order > order && other.body.seat === body.seat)
    : [];
}

/** A newcomer's seat may have gone to somebody else, who must not get their scores. @param {string} gameId @param {Waiting} entry @param {NonNullable<Waiting["refused"]>} refused */
export function setAside(gameId, entry, refused) {
  const others = waitingIn(gameId);
  for (const aside of [entry, ...followersOf(gameId, entry)]) {
    const undo = others.find((other) => other.body.of === aside.id);
    if (undo) for (const { id } of [aside, undo]) dequeue(gameId, id);
    else update(gameId, { ...aside, refused });
  }
}

/** Lets entries be sent again, for another seat if one is given. @param {string} gameId @param {Waiting[]} entries @param {number} [seat] */
export function release(gameId, entries, seat) {
  for (const entry of entries) {
    const body = seat === undefined ? entry.body : { ...entry.body, seat };
    update(gameId, { ...entry, body, refused: undefined });
  }
}
