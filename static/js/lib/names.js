// Names that show nothing, as is_visible and exported_name in store/games/inputs.py treat them.

/** @param {string} name */
export function isVisible(name) {
  return /[^\p{Cc}\p{Cf}\p{M}\p{Z}\u115f\u1160\u2800\u3164\uffa0]/u.test(name);
}

/**
 * Release 1.0 let a name be invisible. The server now refuses one, and what was left waiting must still arrive.
 * @template {{name: string}} Person @param {Person} person @returns {Person}
 */
export function withVisibleName(person) {
  return isVisible(person.name) ? person : { ...person, name: "?" };
}
