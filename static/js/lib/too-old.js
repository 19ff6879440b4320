// Not a module, and in plain old syntax, so that it runs in the browsers that it has to turn away.

{
  const needs = [
    self.HTMLDialogElement,
    self.structuredClone,
    Object.hasOwn,
    [].at,
    [].findLast,
    typeof CSS === "object" && CSS.supports("selector(:has(a))"),
  ];
  if (!needs.every(Boolean)) /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
}
